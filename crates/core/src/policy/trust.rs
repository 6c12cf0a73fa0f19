//! The requirement that every configured server has a signed grade. Looking grades up is the caller's job.

use super::Version::V1_0;
use super::error::ValueError;
use super::reader::{Keys, Reader};
use crate::doc::Node;
use crate::finding::Grade;

const KEYS: Keys = &[
    ("min_grade", V1_0),
    ("index", V1_0),
    ("signers", V1_0),
    ("methodologies", V1_0),
    ("allow_unexercised", V1_0),
    ("require_egress_verified", V1_0),
];

/// `None` requires no grade.
pub(super) type Minimum = Option<Grade>;

/// A server's grade, or why it has none that counts.
pub enum Standing {
    Graded(Grade),
    Ungraded { reason: String },
}

pub struct Trust<'d> {
    pub(super) min_grade: Minimum,
    /// A path from the policy's folder, as each signer is.
    pub index: Node<'d>,
    pub signers: Vec<Node<'d>>,
    pub methodologies: Vec<String>,
    pub allows_unexercised: bool,
    pub requires_egress_verified: bool,
}

impl Reader {
    pub(super) fn trust<'d>(&mut self, node: Option<Node<'d>>) -> Option<Trust<'d>> {
        let (node, section) = (node?, self.section(node, &[KEYS]));
        let (index, signers) = (self.text(section.get("index")), self.texts(section.get("signers")));
        if section.get("index").is_none() && node.is_map() {
            self.complain(node, "`trust` needs an `index`: the folder of attestations");
        }
        if signers.is_empty() && node.is_map() {
            self.complain(node, "`trust` needs `signers`: the files of the public keys whose word counts");
        }
        for path in index.iter().chain(&signers).filter(|path| is_remote(path.text())) {
            self.complain(*path, format!("`{}` must be a local path, since a scan opens no socket", path.route(None)));
        }
        Some(Trust {
            min_grade: self.minimum(section.get("min_grade")).unwrap_or(Some(Grade::B)),
            methodologies: self.texts(section.get("methodologies")).iter().map(|name| name.text().into()).collect(),
            allows_unexercised: self.flag(section.get("allow_unexercised")).unwrap_or_default(),
            requires_egress_verified: self.flag(section.get("require_egress_verified")).unwrap_or_default(),
            index: index?,
            signers,
        })
    }

    pub(super) fn minimum(&mut self, node: Option<Node>) -> Option<Minimum> {
        self.parsed(node, |name| match name.to_ascii_uppercase().as_str() {
            "NONE" => Ok(None),
            letter => Grade::named(letter).map(Some).ok_or(ValueError::Expected("A, B, C, D, F or none")),
        })
    }

    /// Without an index it could only be ignored, and would pass for a requirement.
    pub(super) fn refuse_minimums(&mut self, servers: Option<Node>) {
        for minimum in
            servers.into_iter().flat_map(Node::values).flat_map(|entry| entry.all(&["min_grade", "min-grade"]))
        {
            self.complain(minimum, "`min_grade` needs a `trust` section, with an index and signers");
        }
    }
}

/// A URL, or a Windows share.
fn is_remote(path: &str) -> bool {
    path.contains("://") || path.replace('\\', "/").starts_with("//")
}
