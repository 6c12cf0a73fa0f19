//! What the baseline and the policy say about one server.

use std::borrow::Cow;

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::Offset;
use rustc_hash::{FxHashMap, FxHashSet};

use super::launch::Launch;
use super::message::written;
use crate::inspect::{List, meaning_with, with_texts};
use toolvet_core::baseline::{Reviewed, stored_digest};
use toolvet_core::doc::{Document, Node};
use toolvet_core::load::{self, Origin, ParsedFile};
use toolvet_core::model::{Artifact, ArtifactKind, Digest, content_digest};
use toolvet_core::policy::Policy;
use toolvet_core::secret::{self, SAVED_MASK, replace_spans};

/// Why something is withheld or refused. It quotes nothing that the server wrote, since a model reads it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Reason {
    #[error("it is not in the baseline")]
    New,
    #[error("it has changed since it was reviewed")]
    Changed,
    #[error("the policy denies it ({0})")]
    Denied(String),
    #[error("the server has not listed it in this session; list it first")]
    NotListed,
    #[error("it holds a prompt injection ({0})")]
    Injection(String),
    #[error("it cannot be scanned in full")]
    Unscanned,
}

pub struct Approval {
    pub(super) server: String,
    policy: Policy<'static>,
    /// For each list, by the digest of a name or URI: what each approved form of it means.
    offers: [FxHashMap<Digest, FxHashSet<Digest>>; 4],
    instructions: FxHashSet<Digest>,
}

impl Approval {
    pub fn new(server: &str, reviewed: &Reviewed, policy: Policy<'static>) -> Self {
        let offers = List::ALL.map(|list| {
            let mut offers = FxHashMap::<_, FxHashSet<_>>::default();
            for item in reviewed.offers(list.kind()) {
                let Some(identity) = item.first_of(list.kind().uri_keys()).or(item.get("name")) else { continue };
                offers.entry(stored_digest(identity)).or_default().insert(meaning_with(item, stored_digest));
            }
            offers
        });
        let instructions = reviewed.instructions().into_iter().map(stored_digest).collect();
        Self { server: server.into(), policy, offers, instructions }
    }

    pub fn check_launch(&self, launch: &Launch, reviewed: &Reviewed) -> Result<(), Reason> {
        let config = Document::parse("launch.json", launch.as_config(&self.server, |word, _| word.into()).into());
        let files = [ParsedFile::new(config.map_err(|_| Reason::New)?, Origin::Named)];
        let inventory = load::load(&files).inventory;
        if let Some(rule) = self.policy.denies_launch(&inventory, today()) {
            return Err(Reason::Denied(rule));
        }
        if reviewed.starts_like(&inventory, &launch.reference()) { Ok(()) } else { Err(Reason::New) }
    }

    pub(super) fn has(&self, list: List, identity: &str) -> bool {
        self.offers[list as usize].contains_key(&Digest::of_text(identity))
    }

    /// The JSON to relay for it.
    pub(super) fn check_item<'d>(&self, list: List, item: Node<'d>) -> Result<Cow<'d, str>, Reason> {
        self.check_policy(list.kind(), item)?;
        let forms = self.offers[list as usize].get(&Digest::of_text(list.identity(item))).ok_or(Reason::New)?;
        as_reviewed(item, |item| forms.contains(&meaning_with(item, content_digest))).ok_or(Reason::Changed)
    }

    /// The JSON to relay for them.
    pub(super) fn check_instructions<'d>(&self, text: Node<'d>) -> Result<Cow<'d, str>, Reason> {
        self.check_policy(ArtifactKind::Server, text)?;
        let is_approved = |text: Node| text.as_str() == Some("") || self.instructions.contains(&content_digest(text));
        as_reviewed(text, is_approved).ok_or(if self.instructions.is_empty() { Reason::New } else { Reason::Changed })
    }

    /// `node` is an item of a list, or the parameters that ask for one.
    pub(super) fn check_policy(&self, kind: ArtifactKind, node: Node) -> Result<(), Reason> {
        let name_node = node.get("name").unwrap_or(node);
        let name = if kind == ArtifactKind::Server { &self.server } else { name_node.text() };
        let offer = Artifact { name_node, ..Artifact::new(kind, name, &self.server, node) };
        self.policy.denies_offer(&offer, today()).map_or(Ok(()), |rule| Err(Reason::Denied(rule)))
    }
}

fn today() -> Date {
    Offset::UTC.to_datetime(Timestamp::now()).date()
}

/// Where a marker was reviewed, the client gets the marker: any text can be given the shape of a secret.
fn as_reviewed<'d>(node: Node<'d>, is_approved: impl Fn(Node) -> bool) -> Option<Cow<'d, str>> {
    if is_approved(node) {
        return Some(written(node).into());
    }
    as_saved(node).filter(|saved| is_approved(saved.root())).map(|saved| saved.text().replace('\n', "").into())
}

/// A saved catalog has a marker in the place of each secret.
fn as_saved(node: Node) -> Option<Document> {
    let artifact = Artifact::new(ArtifactKind::Tool, "", "", node);
    let text = with_texts(node, &|node| {
        let found = secret::find(node.text(), artifact.field(node).secret_context());
        replace_spans(node.text(), found.into_iter().filter(|it| it.certain).map(|it| (it.span, SAVED_MASK)).collect())
    })?;
    Document::parse("saved.json", text.into()).ok()
}
