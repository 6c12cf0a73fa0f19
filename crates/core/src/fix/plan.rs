//! What the files become when their fixes are applied together.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::catalogs;
use crate::doc::edit::{Editor, Splice, spliced};
use crate::doc::{Document, Node, Problem, Syntax};
use crate::finding::{Finding, Hit, MovedSecret, ProposedFix, Replacement, Restructuring};
use crate::model::Inventory;
use crate::secret::{MASK, Redactor, Safe};

pub struct PlanOptions<'o> {
    pub includes_unsafe: bool,
    /// Whether a variable of this name holds this value, or will, so that the file need not.
    pub keeps_secret: &'o dyn Fn(&str, &str) -> bool,
}

#[derive(Default)]
pub struct Plan {
    pub files: Vec<FixedFile>,
    pub applied: Vec<Finding>,
    pub unapplied: Vec<Unapplied>,
    /// The variables that the fixed files refer to, with their values. These must never be shown.
    pub secrets: BTreeMap<String, String>,
}

/// The two texts are not redacted.
pub struct FixedFile {
    pub name: String,
    pub old: String,
    pub new: String,
    /// For each value that changes: its line, and how it reads before and after. A whole line could show a secret.
    pub changes: Vec<(usize, [Safe; 2])>,
}

pub struct Unapplied {
    pub finding: Finding,
    pub reason: Reason,
}

pub enum Reason {
    Unsafe,
    /// The file holds what may be the only copy of the value for this variable.
    OnlyCopy(Safe),
    /// The catalog could then describe only one of the entries that share it.
    SharedCatalog,
    Refused(Problem),
}

type Chosen<'h, 'a> = (&'h Hit<'a>, &'h ProposedFix<'a>);

impl Plan {
    pub fn new<'a>(hits: &[Hit<'a>], inventory: &'a Inventory<'a>, redactor: &Redactor, options: &PlanOptions) -> Self {
        let mut plan = Self::default();
        let mut leave =
            |hit: &Hit, reason| plan.unapplied.push(Unapplied { finding: hit.to_finding(redactor), reason });
        let mut chosen: Vec<Chosen> = Vec::new();
        for (hit, fix) in hits.iter().filter_map(|hit| Some((hit, hit.fix.as_deref()?))) {
            let is_lost = |secret: &&MovedSecret| !(options.keeps_secret)(&secret.variable, secret.value);
            match (fix.is_safe || options.includes_unsafe).then(|| fix.secrets.iter().find(is_lost)) {
                None => leave(hit, Reason::Unsafe),
                Some(Some(lost)) => leave(hit, Reason::OnlyCopy(redactor.safe(&lost.variable))),
                Some(None) => chosen.push((hit, fix)),
            }
        }
        // Without the unsafe ones, which differ between clients, the entries may still agree.
        for keeps_safe in [true, false] {
            let parting = parting_entries(&chosen, inventory);
            let is_parting = |(hit, fix): &mut Chosen| {
                parting.contains(&hit.artifact.node) && !fix.catalog_edits.is_empty() && !(keeps_safe && fix.is_safe)
            };
            chosen.extract_if(.., is_parting).for_each(|(hit, _)| leave(hit, Reason::SharedCatalog));
        }
        let refused: Vec<(&str, Problem)> =
            edits(&chosen, inventory).into_iter().filter_map(|(name, it)| Some((name, it.text().err()?))).collect();
        for (name, problem) in refused {
            let is_in_it = |(hit, _): &mut Chosen| hit.node.document().name() == name;
            chosen.extract_if(.., is_in_it).for_each(|(hit, _)| leave(hit, Reason::Refused(problem.clone())));
        }

        let files = edits(&chosen, inventory).into_values();
        plan.files = files.filter_map(|edits| edits.into_file(redactor)).collect();
        plan.applied = chosen.iter().map(|(hit, _)| hit.to_finding(redactor)).collect();
        let secrets = chosen.iter().flat_map(|(_, fix)| &fix.secrets);
        plan.secrets = secrets.map(|secret| (secret.variable.clone(), secret.value.into())).collect();
        plan
    }
}

fn replacements_by_entry<'h, 'a>(chosen: &[Chosen<'h, 'a>]) -> FxHashMap<Node<'a>, Vec<&'h Replacement<'a>>> {
    let mut by_entry = FxHashMap::<_, Vec<_>>::default();
    chosen.iter().for_each(|(hit, fix)| by_entry.entry(hit.artifact.node).or_default().extend(&fix.replacements));
    by_entry
}

/// The entries that share a catalog, and whose launch lines would no longer be the same.
fn parting_entries<'a>(chosen: &[Chosen<'_, 'a>], inventory: &'a Inventory<'a>) -> Vec<Node<'a>> {
    let (by_entry, mut by_catalog) = (replacements_by_entry(chosen), FxHashMap::<Node, Vec<_>>::default());
    for server in &inventory.servers {
        for catalog in catalogs::fresh(server, inventory) {
            let words = catalogs::words_after(server, by_entry.get(&server.artifact.node).map_or(&[], Vec::as_slice));
            let digest = crate::model::launch_digests(words.iter().map(String::as_str))[0];
            by_catalog.entry(catalog.artifact.node).or_default().push((server.artifact.node, digest));
        }
    }
    let parting = by_catalog.into_values().filter(|entries| entries.iter().any(|entry| entry.1 != entries[0].1));
    parting.flatten().map(|(entry, _)| entry).collect()
}

struct FileEdits<'h, 'a> {
    document: &'a Document,
    chosen: Vec<Chosen<'h, 'a>>,
    /// For a catalog.
    refreshed: Vec<Splice>,
}

fn edits<'h, 'a>(chosen: &[Chosen<'h, 'a>], inventory: &'a Inventory<'a>) -> BTreeMap<&'a str, FileEdits<'h, 'a>> {
    let empty = |document| FileEdits { document, chosen: Vec::new(), refreshed: Vec::new() };
    let mut files = BTreeMap::new();
    for (hit, fix) in chosen {
        let document = hit.node.document();
        files.entry(document.name()).or_insert_with(|| empty(document)).chosen.push((*hit, *fix));
    }
    let by_entry = replacements_by_entry(chosen);
    for (server, own) in inventory.servers.iter().filter_map(|it| Some((it, by_entry.get(&it.artifact.node)?))) {
        for (document, splice) in catalogs::refreshed(server, inventory, own) {
            files.entry(document.name()).or_insert_with(|| empty(document)).refreshed.push(splice);
        }
    }
    files
}

impl FileEdits<'_, '_> {
    fn text(&self) -> Result<String, Problem> {
        let (name, fixes) = (self.document.name(), self.chosen.iter().map(|(_, fix)| fix));
        let splices = fixes.clone().flat_map(|fix| &fix.edits).chain(&self.refreshed).cloned().collect();
        let text = spliced(self.document.text(), splices).ok_or_else(|| Problem::new(name, "two fixes overlap"))?;
        if self.document.is_plain() || Syntax::from_name(name).is_none() {
            return Ok(text);
        }
        let mut editor = Editor::open(name, text.into())?;
        if editor.document().root().size() != self.document.root().size() {
            return Err(Problem::new(name, "the fix would change how the file is read; edit it by hand"));
        }
        let mut moves: Vec<&Restructuring> = fixes.filter_map(|fix| fix.restructuring.as_ref()).collect();
        moves.dedup_by_key(|it| it.removed.clone());
        for Restructuring { removed, entry, keys, is_item, variable } in moves {
            let target = keys.iter().fold(entry.clone(), |route, key| route.key(key));
            if *is_item { editor.push(&target, &**variable) } else { editor.set(&target, &**variable) }?;
            editor.remove(removed)?;
        }
        Ok(editor.document().text().into())
    }

    fn into_file(self, redactor: &Redactor) -> Option<FixedFile> {
        let line = |at: usize| self.document.region(at..at).start.line;
        let mut changes: Vec<_> = self.chosen.iter().flat_map(|(hit, fix)| shown(hit, fix, redactor)).collect();
        for (span, text) in &self.refreshed {
            let sides = [&self.document.text()[span.clone()], text].map(|side| redactor.safe(side));
            changes.push((span.start, sides));
        }
        changes.sort();
        changes.dedup();
        Some(FixedFile {
            name: self.document.name().into(),
            old: self.document.text().into(),
            new: self.text().ok()?,
            changes: changes.into_iter().map(|(at, sides)| (line(at), sides)).collect(),
        })
    }
}

/// Each change with the place where it starts.
fn shown(hit: &Hit, fix: &ProposedFix, redactor: &Redactor) -> Vec<(usize, [Safe; 2])> {
    let (node, context) = (hit.node, hit.artifact.field(hit.node).secret_context());
    let with_key = |key: &str, value: &str| match key {
        "" => redactor.safe(value),
        key => redactor.safe(&format!("{key}: {value}")),
    };
    if let Some(Restructuring { keys, variable, .. }) = &fix.restructuring {
        return vec![(node.span().start, [with_key(node.key_text(), MASK), with_key(&keys.join("."), variable)])];
    }
    if fix.replacements.is_empty() {
        let edits = fix.edits.iter();
        return edits
            .map(|(span, new)| (span.start, [node.text(), new].map(|it| with_key(node.key_text(), it))))
            .collect();
    }
    let parts = fix.replacements.iter().map(|it| (it.part.clone(), it.text.clone())).collect();
    let (after, mut shift) = (spliced(node.text(), parts).unwrap_or_default(), 0);
    let change = |Replacement { part, text, .. }: &Replacement| {
        let start = part.start.wrapping_add_signed(shift);
        shift += text.len() as isize - part.len() as isize;
        let sides = [(node.text(), part.clone()), (&after, start..start + text.len())];
        let excerpts = sides.map(|(text, part)| redactor.excerpt(text, context, part));
        (node.span_of(part.clone()).start, excerpts.map(|it| with_key(node.key_text(), it.text().as_str())))
    };
    fix.replacements.iter().map(change).collect()
}
