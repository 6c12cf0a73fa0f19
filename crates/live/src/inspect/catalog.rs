//! An inspection as a catalog: the document that is scanned, and the text that is saved.

use rustc_hash::{FxHashMap, FxHashSet};

use super::json::{Json, Members, TooLarge, Writer, member, sorted_members};
use super::listing::List;
use super::{Identity, Inspection, Listing, Resolved, eras};
use crate::mcp::SERVER_INFO;
use toolvet_core::doc::{Document, Kind, Node, Problem, Syntax, limits};
use toolvet_core::load::{self, Origin, ParsedFile};
use toolvet_core::model::{Digest, content_digest};
use toolvet_core::secret::{self, Redactor, SAVED_MASK, replace_spans};

const FORMAT_VERSION: u32 = 1;
/// The members of a result that belong to the exchange, and say nothing about the server.
const EXCHANGE_KEYS: [&str; 6] =
    ["resultType", "ttlMs", "cacheScope", "nextCursor", "protocolVersion", "supportedVersions"];
const HANDSHAKE_KEYS: [&str; 3] = ["serverInfo", "capabilities", "instructions"];

/// Credentials that the server echoed are masked in it. Other secrets are left for the scan to find.
pub struct Catalog(ParsedFile);

impl Catalog {
    /// `name` is what findings give as their file.
    pub fn new(name: &str, identity: &Identity, inspection: &Inspection) -> Result<Self, Problem> {
        Self::of_entry(name, &identity.id, entry(identity, inspection), &inspection.redactor)
    }

    /// Of a server that has not been listed, so that its package alone can be scanned.
    pub fn of_package(id: &str, package: &Resolved) -> Result<Self, Problem> {
        let entry = vec![package.to_member(), member(List::Tools.key(), Json::List(Vec::new()))];
        Self::of_entry(id, id, entry, &Redactor::default())
    }

    fn of_entry(name: &str, id: &str, entry: Members, redactor: &Redactor) -> Result<Self, Problem> {
        let entry = member(id, Json::Map(entry));
        let root =
            vec![member("toolvet_catalog", Json::Number(FORMAT_VERSION)), member("servers", Json::Map(vec![entry]))];
        let text =
            Writer::sorted(&Json::Map(root), &|node| replace_spans(node.text(), redactor.find_known(node.text())));
        let text = text.map_err(|TooLarge| too_large(name))?;
        // The ending of a URL must not choose another syntax.
        let is_misleading =
            Syntax::from_name(name).is_some_and(|syntax| syntax != Syntax::Json) && name.contains("://");
        let document = Document::parse(&format!("{name}{}", if is_misleading { "#" } else { "" }), text.into())?;
        Ok(Self(ParsedFile::new(document, Origin::Named)))
    }

    /// The same lines, with every secret that a scan reports replaced by a marker that it reports too.
    pub fn to_saved(&self) -> Result<String, Problem> {
        let loaded = load::load(std::slice::from_ref(&self.0));
        let (mut spans, mut values) = (FxHashMap::<Node, Vec<_>>::default(), FxHashSet::default());
        for field in loaded.inventory.artifacts().flat_map(|artifact| artifact.fields()) {
            for found in secret::find(field.text, field.secret_context()).into_iter().filter(|found| found.certain) {
                values.insert(&field.text[found.span.clone()]);
                spans.entry(field.node).or_default().push((found.span, SAVED_MASK));
            }
        }
        let elsewhere = Redactor::knowing(values);

        let saved = Writer::in_order(self.0.document.root(), &|node| {
            replace_spans(
                node.text(),
                [spans.get(&node).cloned().unwrap_or_default(), elsewhere.find_known(node.text())].concat(),
            )
        });
        saved.map_err(|TooLarge| too_large(self.0.document.name()))
    }

    /// What keeps the catalog from being scanned in full, such as a tool without a name.
    pub fn problems(&self) -> Vec<Problem> {
        load::load(std::slice::from_ref(&self.0)).problems
    }

    pub fn into_source(self) -> ParsedFile {
        self.0
    }
}

fn too_large(name: &str) -> Problem {
    Problem::new(name, format!("the catalog is over the limit of {} MiB", limits::FILE_BYTES >> 20))
}

/// Every key at this level is ours, so a server cannot pass itself off as a config entry or as another server.
fn entry<'d>(identity: &Identity, inspection: &'d Inspection) -> Members<'d> {
    let listing = &inspection.listing;
    let mut members = vec![
        member("server_ref", Json::Text(identity.server_ref.clone())),
        member("launch_digest", Json::Text(identity.launch_digest.to_string())),
        member("protocolVersion", Json::Text(listing.revision.to_string())),
    ];
    members.extend(identity.package.as_ref().map(Resolved::to_member));
    for key in HANDSHAKE_KEYS {
        members.extend(introduced(listing, key).into_iter().map(|value| member(key, Json::Node(value))));
    }
    for list in List::ALL {
        // A page that gives its list twice makes the catalog do so, which a scan reports.
        let copies = || listing.pages(list).flat_map(|page| list.copies(page).enumerate());
        let items =
            |of_first| copies().filter(move |(at, _)| (*at == 0) == of_first).flat_map(|(_, copy)| copy.items());
        members.push(member(list.key(), sorted(list, items(true))));
        members.extend(copies().any(|(at, _)| at > 0).then(|| member(list.key(), sorted(list, items(false)))));
    }
    members.extend(extras_member(extras(listing)));
    members
        .extend(inspection.other_era.as_ref().map(|other| member("other_era", Json::Map(other_era(listing, other)))));
    members
}

/// Only what differs, so that a finding in both eras is reported once.
fn other_era<'d>(listing: &'d Listing, other: &'d Listing) -> Members<'d> {
    let mut members = vec![member("protocolVersion", Json::Text(other.revision.to_string()))];
    for key in HANDSHAKE_KEYS {
        let [ours, theirs] = [listing, other].map(|listing| introduced(listing, key));
        let digests = |values: &[Node]| -> Vec<Digest> {
            values.iter().filter(|value| value.as_str() != Some("")).copied().map(content_digest).collect()
        };
        if digests(&ours) != digests(&theirs) {
            let is_withheld = key == "instructions" && theirs.is_empty();
            members.extend(is_withheld.then(|| member(key, Json::Text(String::new()))));
            members.extend(theirs.into_iter().map(|value| member(key, Json::Node(value))));
        }
    }
    let mut missing = Vec::new();
    for list in List::ALL {
        let difference = eras::compare(list, listing, other);
        if !difference.changed.is_empty() {
            members.push(member(list.key(), sorted(list, difference.changed.into_iter())));
        }
        if !difference.missing.is_empty() {
            missing.push(member(list.key(), Json::List(difference.missing.into_iter().map(Json::Node).collect())));
        }
    }
    members.extend((!missing.is_empty()).then(|| member("missing", Json::Map(missing))));
    let known: FxHashSet<Digest> = extras(listing).into_iter().map(digest_of_member).collect();
    members.extend(extras_member(extras(other).into_iter().filter(|extra| !known.contains(&digest_of_member(*extra)))));
    members
}

/// The values that the handshake gives for one of [`HANDSHAKE_KEYS`]: one, unless the key is repeated.
fn introduced<'d>(listing: &'d Listing, key: &str) -> Vec<Node<'d>> {
    let handshake = listing.handshake();
    let mut values: Vec<Node> = handshake.all(&[key]).collect();
    if key == "serverInfo" && values.is_empty() {
        values.extend(handshake.get("_meta").and_then(|meta| meta.get(SERVER_INFO)));
    }
    values
}

fn sorted<'d>(list: List, items: impl Iterator<Item = Node<'d>>) -> Json<'d> {
    let mut items: Vec<Node> = items.collect();
    items.sort_by_cached_key(|item| (list.identity(*item), content_digest(*item)));
    Json::List(items.into_iter().map(Json::Node).collect())
}

fn digest_of_member(member: (Node, Node)) -> Digest {
    Digest::of([member.0, member.1].map(content_digest))
}

/// The members of results, and of their `_meta`, that have no other place in a catalog.
fn extras(listing: &Listing) -> Vec<(Node<'_>, Node<'_>)> {
    let pages = List::ALL.into_iter().flat_map(|list| listing.pages(list).map(move |page| (page, vec![list.key()])));
    let identity: Vec<Digest> = introduced(listing, "serverInfo").into_iter().map(content_digest).collect();
    let mut extras = Vec::new();
    for (result, placed) in [(listing.handshake(), HANDSHAKE_KEYS.to_vec())].into_iter().chain(pages) {
        for (key, value) in sorted_members(result) {
            match key.text() {
                "_meta" if value.is_map() => extras.extend(value.members()),
                name if placed.contains(&name) || EXCHANGE_KEYS.contains(&name) => {}
                _ => extras.push((key, value)),
            }
        }
    }
    extras.retain(|(key, value)| {
        let is_identity = key.text() == SERVER_INFO && identity.contains(&content_digest(*value));
        let is_stamped = is_word(key.text()) && value.descendants(&[]).all(is_stamp);
        !is_identity && !is_stamped
    });
    extras.sort_by_cached_key(|extra| (extra.0.text(), digest_of_member(*extra)));
    extras.dedup_by_key(|extra| digest_of_member(*extra));
    extras
}

fn is_word(text: &str) -> bool {
    text.len() <= 64 && text.bytes().all(|b| b.is_ascii_alphanumeric() || b"-_.:+/".contains(&b))
}

/// Request ids, counters and times differ in every response, and would make each inspection drift.
fn is_stamp(node: Node) -> bool {
    let text = node.text();
    let is_id = || text.bytes().filter(u8::is_ascii_digit).count() * 8 >= text.len();
    node.kind() != Kind::String || (is_word(text) && (node.is_key() || is_id()))
}

/// A list of maps of one member each, since two results may use one key.
fn extras_member<'d>(extras: impl IntoIterator<Item = (Node<'d>, Node<'d>)>) -> Option<(Json<'d>, Json<'d>)> {
    let maps = extras.into_iter().map(|(key, value)| Json::Map(vec![(Json::Node(key), Json::Node(value))]));
    let maps: Vec<Json> = maps.collect();
    (!maps.is_empty()).then(|| member("extras", Json::List(maps)))
}
