//! Drift as one story for each server or skill: the worst first, and equal changes told once.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::diff::{Edit, FieldChange};
use super::drift::{Drift, DriftEntry};
use super::meaning::Meaning;
use crate::finding::Change;
use crate::model::ArtifactKind;
use crate::secret::Safe;

/// Where a catalog says which release it is of. The package's own word counts before the server's.
const VERSION_FIELDS: [&str; 2] = ["resolved_package.version", "serverInfo.version"];
const MAX_VERSION_LEN: usize = 40;
const MAX_CLAUSES: usize = 6;
/// A shorter change needs the words around it.
const MIN_LEN_WITHOUT_CONTEXT: usize = 24;
const NEW_VERSION: &str = "has a new version";

pub struct Story<'d> {
    /// The id of a server or the name of a skill. `None` for the settings of agent files.
    pub name: Option<&'d Safe>,
    /// Before and after.
    pub versions: Option<[String; 2]>,
    pub entries: Vec<&'d DriftEntry>,
    pub groups: Vec<Group<'d>>,
}

/// The artifacts of which one thing can be said.
pub struct Group<'d> {
    pub meaning: Meaning,
    pub predicate: &'d str,
    pub entries: Vec<&'d DriftEntry>,
    /// Empty where the predicate says all.
    pub details: Vec<Detail<'d>>,
}

/// Some changes, and the artifacts that had all of them.
pub struct Detail<'d> {
    pub entries: Vec<&'d DriftEntry>,
    pub fields: Vec<Cow<'d, FieldChange>>,
}

impl Drift {
    /// The most serious first.
    pub fn stories(&self) -> Vec<Story<'_>> {
        let mut by_owner = BTreeMap::<_, Vec<&DriftEntry>>::new();
        for entry in &self.entries {
            let kind = entry.subject_type;
            let owner = (!kind.is_setting()).then(|| (&entry.server_id, kind.owner().unwrap_or(kind)));
            by_owner.entry(owner).or_default().push(entry);
        }
        let mut stories: Vec<Story> =
            by_owner.into_iter().map(|(owner, entries)| Story::new(owner.map(|(name, _)| name), entries)).collect();
        stories.sort_by_key(Story::meaning);
        stories
    }
}

impl<'d> Story<'d> {
    fn new(name: Option<&'d Safe>, entries: Vec<&'d DriftEntry>) -> Self {
        let versions = versions(&entries);
        let mut members = BTreeMap::<_, Vec<(&DriftEntry, Option<&FieldChange>)>>::new();
        for &entry in &entries {
            let is_server = entry.subject_type == ArtifactKind::Server;
            let is_version = |field| is_server && versions.as_ref().is_some_and(|it| only_follows(field, it));
            let by_field = entry.change_type == Change::Changed && !entry.fields.is_empty();
            for field in entry.fields.iter().filter(|_| by_field) {
                let (meaning, predicate) = match is_version(field) {
                    true => (Meaning::Wording, NEW_VERSION),
                    false => (field.meaning, field.predicate.as_str()),
                };
                members.entry((meaning, entry.subject_type, predicate)).or_default().push((entry, Some(field)));
            }
            if !by_field {
                let key = (entry.meaning, entry.subject_type, entry.predicate.as_str());
                members.entry(key).or_default().push((entry, None));
            }
        }
        let mut groups: Vec<Group> = members
            .into_iter()
            .map(|((meaning, _, predicate), members)| Group::new(meaning, predicate, members))
            .collect();
        groups.sort_by_key(|it| {
            (it.predicate == NEW_VERSION, it.meaning, !it.is_about_owner(), Reverse(it.entries.len()))
        });
        Self { name, versions, entries, groups }
    }

    pub fn meaning(&self) -> Meaning {
        self.entries.iter().map(|entry| entry.meaning).min().unwrap_or(Meaning::Other)
    }

    /// As in "one tool gained a capability; 14 gained `openWorldHint: false`; 3 were reworded".
    pub fn summary(&self) -> String {
        let told = self.groups.iter().filter(|group| group.predicate != NEW_VERSION);
        let mut previous = None;
        let clause = |group: &Group| {
            let kind = Some(group.entries[0].subject_type);
            group.clause(std::mem::replace(&mut previous, kind) != kind)
        };
        let mut clauses: Vec<String> = told.map(clause).collect();
        if clauses.len() > MAX_CLAUSES {
            let more = clauses.split_off(MAX_CLAUSES - 1).len();
            clauses.push(format!("and {more} more kinds of change"));
        }
        if clauses.is_empty() { "only the version changed".into() } else { clauses.join("; ") }
    }
}

impl<'d> Group<'d> {
    fn new(meaning: Meaning, predicate: &'d str, mut members: Vec<(&'d DriftEntry, Option<&'d FieldChange>)>) -> Self {
        members.sort_by_key(|(entry, _)| (&entry.subject_name, entry.key));
        let mut entries: Vec<&DriftEntry> = members.iter().map(|(entry, _)| *entry).collect();
        entries.dedup_by_key(|entry| entry.key);
        let (mut details, mut places) = (Vec::<Detail>::new(), BTreeMap::new());
        for (entry, field) in members {
            match field {
                // The title gives the version. Where a config gives it too, that is the place to look.
                Some(field) if field.says_all || (predicate == NEW_VERSION && entry.is_catalog) => {}
                Some(field) => {
                    let place = *places.entry((&field.field, telling_edits(field))).or_insert(details.len());
                    match details.get_mut(place) {
                        Some(detail) => detail.add(entry, field),
                        None => details.push(Detail { entries: vec![entry], fields: vec![Cow::Borrowed(field)] }),
                    }
                }
                // What was removed is in the baseline for whoever wants it.
                None if entry.change_type == Change::Removed => {}
                None => details
                    .push(Detail { entries: vec![entry], fields: entry.fields.iter().map(Cow::Borrowed).collect() }),
            }
        }
        // Several changes to the same artifacts are listed under one heading.
        details.dedup_by(|next, kept| {
            let is_same = next.entries.iter().map(|it| it.key).eq(kept.entries.iter().map(|it| it.key));
            if is_same {
                kept.fields.append(&mut next.fields);
            }
            is_same
        });
        Self { meaning, predicate, entries, details }
    }

    /// Whether it is about the server or the skill itself, and not about its parts.
    pub fn is_about_owner(&self) -> bool {
        let kind = self.entries[0].subject_type;
        kind.owner().is_none() && !kind.is_setting()
    }

    /// As in "14 tools gained a capability".
    pub fn clause(&self, with_noun: bool) -> String {
        let (noun, predicate) = (self.entries[0].subject_type.noun(), self.predicate);
        let plural = match predicate.split_once(' ') {
            Some(("is", rest)) => format!("are {rest}"),
            Some(("was", rest)) => format!("were {rest}"),
            _ => predicate.into(),
        };
        match (self.entries.len(), with_noun) {
            _ if self.entries.iter().all(|it| it.is_catalog) && predicate != NEW_VERSION => {
                format!("its catalog {predicate}")
            }
            _ if self.is_about_owner() => format!("the {noun} {predicate}"),
            (1, true) => format!("one {noun} {predicate}"),
            (1, false) => format!("one {predicate}"),
            (count, true) => format!("{count} {noun}s {plural}"),
            (count, false) => format!("{count} {plural}"),
        }
    }

    pub fn needs_review(&self) -> bool {
        self.entries.iter().any(|entry| entry.needs_review)
    }
}

impl<'d> Detail<'d> {
    /// The same words in another text are shown without either text.
    fn add(&mut self, entry: &'d DriftEntry, field: &FieldChange) {
        self.entries.push(entry);
        if self.fields[0].edits != field.edits {
            let kept = self.fields[0].to_mut().edits.iter_mut().filter(|(edit, _)| *edit == Edit::Keep);
            kept.for_each(|(_, text)| *text = Safe::new(" … "));
        }
    }
}

/// What two fields must share to have had the same change.
fn telling_edits(field: &FieldChange) -> Vec<&(Edit, Safe)> {
    let changed: Vec<_> = field.edits.iter().filter(|(edit, _)| *edit != Edit::Keep).collect();
    let is_one_passage = matches!(changed[..], [(_, text)] if text.as_str().len() >= MIN_LEN_WITHOUT_CONTEXT);
    if is_one_passage { changed } else { field.edits.iter().collect() }
}

/// Each text that was replaced, with what replaced it. `None` if anything was only added or only deleted.
fn replaced(field: &FieldChange) -> Option<Vec<[&str; 2]>> {
    let changed: Vec<_> = field.edits.iter().filter(|(edit, _)| *edit != Edit::Keep).collect();
    let pairs = changed.chunks(2).map(|pair| match pair {
        [(Edit::Delete, old), (Edit::Insert, new)] => Some([old.as_str(), new.as_str()]),
        _ => None,
    });
    pairs.collect()
}

fn versions(entries: &[&DriftEntry]) -> Option<[String; 2]> {
    let of_server =
        entries.iter().filter(|it| it.subject_type == ArtifactKind::Server && it.change_type == Change::Changed);
    let fields = || of_server.clone().flat_map(|entry| &entry.fields);
    let stated = VERSION_FIELDS.iter().flat_map(|name| fields().filter(move |field| field.field.as_str() == *name));
    let stated = stated.filter(|field| field.edits.len() == 2).filter_map(|field| replaced(field)?.pop());
    let launched = fields().filter(|field| matches!(field.field.as_str(), "args" | "command"));
    let launched = launched.filter_map(replaced).flatten().filter_map(|words| {
        let [old, new] = words.map(|word| word.trim_matches('"').rsplit_once(['@', '=', ':']));
        old.zip(new).filter(|(old, new)| old.0 == new.0).map(|(old, new)| [old.1, new.1])
    });
    let is_version = |text: &&str| {
        text.len() <= MAX_VERSION_LEN
            && text.trim_start_matches('v').starts_with(|c: char| c.is_ascii_digit())
            && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".+-_".contains(&byte))
    };
    stated.chain(launched).find(|pair| pair.iter().all(is_version)).map(|pair| pair.map(Into::into))
}

/// Whether the new version explains all of the field's change.
fn only_follows(field: &FieldChange, [old, new]: &[String; 2]) -> bool {
    let Some(pairs) = replaced(field).filter(|pairs| !pairs.is_empty()) else { return false };
    let is_one_word = field.edits.len() == 2 && !pairs[0][1].contains(' ') && field.meaning >= Meaning::Other;
    match field.field.as_str() {
        "resolved_package.integrity" | "serverInfo.version" => is_one_word,
        _ => {
            field.meaning >= Meaning::LaunchChanged
                && pairs.iter().all(|[before, after]| before.replace(old, new) == *after)
        }
    }
}
