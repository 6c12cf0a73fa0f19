//! What a baseline holds of one server, for checking that server while it runs.

use std::sync::LazyLock;

use regex::Regex;

use super::copier::{Approved, Copier};
use super::inputs::Inputs;
use super::record::{Baseline, Revision, ServerRecord};
use super::value::{Form, Value};
use crate::doc::Node;
use crate::model::{ArtifactKind, Digest, Inventory, URL_KEYS};
use crate::secret::Redactor;
use crate::text::fits_around;

/// What a client fills in before it starts a server.
static VARIABLE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?-u)\$?\{\{[ -z|]*\}\}|(?:\$\{|\{env:|\{file:)[ -|~]*\}|\$[A-Za-z_]\w*|%[A-Za-z_]\w*%|^~")
        .expect("a test uses the pattern")
});
/// What stands for a secret in a stored word.
static MASKED: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"<(?:[a-z]+-)?credential>|<private-key>|\[REDACTED\]").expect("a test uses the pattern")
});

/// The config entries and the catalogs with one id.
pub struct Reviewed<'b> {
    records: Vec<&'b ServerRecord<'b>>,
    revision: Revision,
}

impl<'b> Baseline<'b> {
    fn server_records(&'b self) -> impl Iterator<Item = &'b ServerRecord<'b>> {
        self.servers.iter().filter(|server| server.own.artifact.kind == ArtifactKind::Server)
    }

    pub fn server_ids(&'b self) -> impl Iterator<Item = &'b str> {
        self.server_records().map(|server| server.own.name.shown())
    }

    /// Empty if it has no server with this id.
    pub fn reviewed(&'b self, id: &str) -> Reviewed<'b> {
        let name = Digest::of_text(id);
        let records = self.server_records().filter(|server| server.own.name.digest == name);
        Reviewed { records: records.collect(), revision: self.revision }
    }
}

/// The digest of what a node of a baseline is a copy of.
pub fn stored_digest(node: Node) -> Digest {
    Value::stored(node).digest
}

impl<'b> Reviewed<'b> {
    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    /// Whether a catalog was reviewed, and not only how the server starts.
    pub fn has_catalog(&self) -> bool {
        self.records.iter().any(|record| !record.own.artifact.is_configured || !record.artifacts.is_empty())
    }

    /// The stored copies of the tools, prompts, resources or templates, from both protocol eras.
    pub fn offers(&self, kind: ArtifactKind) -> Vec<Node<'b>> {
        let own = self.records.iter().flat_map(|record| &record.artifacts).filter(|it| it.artifact.kind == kind);
        let other = self.own_nodes().filter_map(|own| own.get("other_era")?.first_of(kind.collection_keys()));
        own.map(|record| record.content.node).chain(other.flat_map(Node::items)).collect()
    }

    /// The stored copies of the instructions, from both protocol eras.
    pub fn instructions(&self) -> Vec<Node<'b>> {
        let holders = self.own_nodes().flat_map(|own| [Some(own), own.get("other_era")]).flatten();
        holders.filter_map(|holder| holder.get("instructions")).collect()
    }

    fn own_nodes(&self) -> impl Iterator<Item = Node<'b>> {
        self.records.iter().map(|record| record.own.content.node)
    }

    /// Whether the one server of `inventory` starts as a reviewed one does, now that a client has filled it in.
    ///
    /// `reference` is its launch as a catalog gives it, which counts where no config entry was reviewed.
    pub fn starts_like(&self, inventory: &Inventory, reference: &str) -> bool {
        let Some(server) = inventory.servers.first() else { return false };
        let stored: Vec<Vec<&Value>> = self.records.iter().flat_map(|record| launches(&record.own.content)).collect();
        if stored.is_empty() {
            let mut references = self.own_nodes().filter_map(|own| own.get("server_ref"));
            return references.any(|stored| stored_digest(stored) == Digest::of_text(reference));
        }
        let approved: Approved = stored.iter().flatten().map(|word| word.digest).collect();
        let (redactor, inputs) = (&Redactor::default(), &Inputs::of(inventory));
        let copier =
            Copier { artifact: &server.artifact, redactor, approved: &approved, inputs, revision: self.revision };
        let content = copier.content();
        let has_inline_code = server.launches.iter().any(|launch| !launch.inline_code.is_empty());
        let is_same = |stored: &[&Value], given: &[&Value]| match stored {
            // Some clients split a command that is a whole line.
            [line] if given.len() > 1 => {
                fits(line.shown(), &given.iter().map(|word| word.node.text()).collect::<Vec<_>>().join(" "))
            }
            _ => {
                stored.len() == given.len()
                    && stored.iter().zip(given).all(|(stored, given)| is_same_word(stored, given, has_inline_code))
            }
        };
        launches(&content).iter().any(|given| stored.iter().any(|stored| is_same(stored, given)))
    }
}

/// The words of each command and each address in an entry.
fn launches<'v>(entry: &'v Value<'v>) -> Vec<Vec<&'v Value<'v>>> {
    let Form::Map(members) = &entry.form else { return Vec::new() };
    let under = |keys: &[&str]| -> Vec<&'v Value<'v>> {
        members.iter().filter(|(key, _)| keys.contains(&key.shown())).map(|(_, value)| value).collect()
    };
    let words = |value: &'v Value<'v>| match &value.form {
        Form::List(items) => items.iter().collect(),
        Form::Text { .. } => vec![value],
        _ => Vec::new(),
    };
    let command: Vec<_> = under(&["command", "cmd", "path"]).into_iter().flat_map(words).collect();
    let line = (!command.is_empty()).then(|| command.into_iter().chain(under(&["args"]).into_iter().flat_map(words)));
    let nested = under(&["command", "transport"]).into_iter().flat_map(launches);
    line.map(Vec::from_iter).into_iter().chain(under(&URL_KEYS).into_iter().map(words)).chain(nested).collect()
}

fn is_same_word(stored: &Value, given: &Value, has_inline_code: bool) -> bool {
    // Of `-e NAME=value` and of a header only the name is stored, so nothing says whether the value was a variable.
    let is_name_alone = matches!(stored.form, Form::Text { has_digest: true, .. })
        && stored.shown().ends_with(['=', ':'])
        && !has_inline_code;
    stored.digest == given.digest
        || (is_name_alone && stored.shown() == given.shown())
        || (VARIABLE.is_match(stored.shown()) && fits(stored.shown(), given.node.text()))
}

/// Whether `given` is `stored` with anything in the place of each variable and secret.
fn fits(stored: &str, given: &str) -> bool {
    let literals: Vec<&str> = VARIABLE.split(stored).flat_map(|literal| MASKED.split(literal)).collect();
    fits_around(&literals, given)
}

#[cfg(test)]
mod tests {
    use super::fits;

    #[test]
    fn only_variables_and_secrets_stand_for_other_text() {
        for stored in ["${HOME}/a", "~/a", "$HOME/a", "%HOME%/a", "{env:HOME}/a", "${{ inputs.HOME }}/a", "${A:-b}/a"] {
            assert!(fits(stored, "/home/ada/a"), "{stored}");
            assert!(!fits(stored, "/home/ada/b"), "{stored}");
        }
        assert!(fits("db://app:<credential>@${HOST}/notes", "db://app:pw@db.test/notes"));
        assert!(!fits("${A}/a/${B}", "x/b/y"));
    }
}
