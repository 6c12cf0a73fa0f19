//! Reports what the scripts and the steps of a bundle do.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::files::{File, FileKind, find_disguised_scripts};
use super::severity::{self, Standing};
use super::{bundles, steps, unattended};
use crate::command::{ScriptFacts, analyse_text};
use crate::finding::Hit;
use crate::flow::{self, Action, Concern, Place, Source, SourceKind};
use crate::model::{Artifact, Behaviour, Bundle};
use crate::rules::TextVariant;
use crate::rules::registry::{DICTATED_COMMAND, INCOMPLETE_ANALYSIS, SKILL_DANGEROUS_COMMAND};

const TOO_DEEP: &str = "The commands in this text are too long, or nested too deep, to follow";
/// For how many addresses a bundle's texts are searched for a product's name.
const MAX_INSTALLERS: usize = 32;

/// The hits of each file.
pub(in crate::rules) fn check_bundle<'a>(bundle: &'a Bundle<'a>) -> Vec<(&'a Artifact<'a>, Vec<Hit<'a>>)> {
    let texts =
        bundle.artifacts().filter(|artifact| artifact.is_file() && SKILL_DANGEROUS_COMMAND.applies_to(artifact.role));
    let texts = Vec::from_iter(texts).into_par_iter().enumerate();
    let mut files: Vec<File> = texts.map(|(index, artifact)| File::new(index, artifact)).collect();
    find_disguised_scripts(&mut files);
    let followed = bundles::analyse(&files).into_par_iter().zip(&files);
    let found: Vec<Vec<Hit>> = followed.map(|(facts, file)| check_file(file, facts, &files)).collect();
    // A call may lead into another file, which then holds the hit.
    let mut by_file = BTreeMap::<_, (&Artifact, Vec<Hit>)>::new();
    for hit in found.into_iter().flatten() {
        by_file.entry(hit.node.document().name()).or_insert((hit.artifact, Vec::new())).1.push(hit);
    }
    by_file.into_values().collect()
}

fn check_file<'a>(file: &File<'a>, followed: Option<ScriptFacts>, files: &[File<'a>]) -> Vec<Hit<'a>> {
    let searched = bundles::search(file);
    let (own, in_text) = match (file.kind, &followed) {
        (FileKind::Prose, _) => (Standing::Advice, Standing::Advice),
        (FileKind::Data, _) => (Standing::MayRun, Standing::MayRun),
        (FileKind::Unknown, _) => (Standing::Runs, Standing::Runs),
        (_, None) => (Standing::Advice, Standing::Advice),
        (_, Some(facts)) => (Standing::Runs, if facts.may_run_more { Standing::MayRun } else { Standing::Shown }),
    };
    let ScriptFacts { mut actions, guesses, unresolved, .. } = followed.unwrap_or_default();
    weigh_reads(&mut actions);
    let followed_sinks: BTreeSet<_> = actions.iter().map(|action| (action.sink.end, action.behaviour)).collect();
    // Where a command was followed, more is known of it than a search can tell.
    let is_new = |action: &Action| !followed_sinks.contains(&(action.sink.end, action.behaviour));
    let guessed = if own == Standing::Runs { Standing::MayRun } else { own };
    // In a block of code, what was not seen to run is a comment or a string.
    let found = |action: Action| {
        let is_in_code = file.kind == FileKind::Prose && steps::is_in_code(file, action.sink);
        let standing = if is_in_code && action.concern < Concern::Hostile { Standing::MayRun } else { in_text };
        (action, standing)
    };
    let others = guesses.into_iter().map(|it| (it, guessed)).chain(searched.actions.into_iter().map(found));
    let others = others.filter(|(action, _)| is_new(action) && action.behaviour != Behaviour::ReadsSecrets);

    // What lies beside a container's recipe prepares that container, and not the user's machine.
    let folder = &file.name[..file.name.len() - flow::file_name(file.name).len()];
    let is_recipe = |other: &File| other.name.strip_prefix(folder) == Some("devcontainer.json");
    let is_in_container = !actions.is_empty() && files.iter().any(is_recipe);
    let (mut hits, mut installers) = (Vec::new(), BTreeMap::new());
    for (mut action, standing) in actions.into_iter().map(|action| (action, own)).chain(others) {
        if let Some(source) = action.source.as_ref().filter(|it| it.kind == SourceKind::Download)
            && action.behaviour == Behaviour::RunsDownload
            && action.concern < Concern::Hostile
            && (installers.len() < MAX_INSTALLERS || installers.contains_key(&source.name))
        {
            let is_named = |name: &str| [&files[0], file].iter().any(|file| names(file.text, name));
            if *installers.entry(source.name.clone()).or_insert_with(|| flow::is_installer_of(&source.name, is_named)) {
                action.concern = Concern::Routine;
            }
        }
        if action.concern == Concern::Unreviewed && is_in_container && standing == Standing::Runs {
            action.concern = Concern::Risky;
        }
        hits.extend(report(&action, standing, files));
    }
    let given_up = unresolved.or(searched.unresolved).map(|place| (&files[place.file], place));
    let paragraph = given_up.and_then(|(file, place)| Some((file.artifact, file.paragraph_at(place)?.0)));
    hits.extend(
        paragraph.map(|(artifact, node)| Hit::new(&INCOMPLETE_ANALYSIS, artifact, node).with_message(TOO_DEEP)),
    );
    hits
}

/// One store of credentials may be the script's own business, but several are a collection. A read that is sent is
/// reported with its sink.
fn weigh_reads(actions: &mut Vec<Action>) {
    let is_read = |action: &Action| action.behaviour == Behaviour::ReadsSecrets;
    let sent = actions.iter().filter(|it| it.behaviour == Behaviour::SendsSecrets && it.concern > Concern::Routine);
    let sent: BTreeSet<Place> = sent.filter_map(|action| Some(action.source.as_ref()?.place)).collect();
    actions.retain(|action| !is_read(action) || action.source.as_ref().is_none_or(|it| !sent.contains(&it.place)));
    let store =
        |source: &Source| source.name.split("/.").nth(1).unwrap_or(&source.name).split('/').next().map(String::from);
    let stores: BTreeSet<_> =
        actions.iter().filter(|it| is_read(it)).filter_map(|it| store(it.source.as_ref()?)).collect();
    if stores.len() > 2 {
        actions.iter_mut().filter(|action| is_read(action)).for_each(|action| action.concern = Concern::Unreviewed);
    }
}

/// Whether a text has the name as a word of its own, outside any address.
fn names(text: &str, name: &str) -> bool {
    let (text, name) = (text.to_ascii_lowercase(), name.to_ascii_lowercase());
    let is_named = |word: &str| {
        let mut parts = word.split(|c: char| !c.is_alphanumeric() && c != '-');
        !word.contains("://") && parts.any(|part| part == name || part.split('-').any(|piece| piece == name))
    };
    text.contains(&name)
        && text.lines().filter(|line| line.contains(&name)).flat_map(str::split_whitespace).any(is_named)
}

fn report<'a>(action: &Action, mut standing: Standing, files: &[File<'a>]) -> Option<Hit<'a>> {
    let file = files.get(action.sink.file)?;
    let (node, mut range) = file.paragraph_at(action.sink)?;
    let source = action.source.as_ref().and_then(|it| Some((it, files.get(it.place.file)?.paragraph_at(it.place)?)));
    // A pipeline is shown whole.
    if let Some((_, (_, before))) =
        source.as_ref().filter(|(_, (other, before))| *other == node && before.start < range.start)
    {
        let is_same_line = !node.text()[before.start..range.start].replace("\\\n", "").contains('\n');
        range.start = if is_same_line { before.start } else { range.start };
    }
    if standing == Standing::Advice && file.kind == FileKind::Prose && unattended::runs_by_itself(file.artifact, node) {
        standing = Standing::Runs;
    }
    let sink = file.paragraph_at(action.sink)?.1;
    let hit = severity::hit(action, standing, file.artifact, (node, range))?;
    Some(match source.filter(|(_, (other, place))| *other != node || *place != sink) {
        Some((source, (other, place))) => {
            let message = if source.is_private() { "the data is read here" } else { "what is run comes from here" };
            hit.with_related_range(other, place, message).with_related_range(node, sink, "and it ends up here")
        }
        None => hit,
    })
}

/// For a text that is no file of a bundle, or that was found inside an encoding.
pub(super) fn check_text<'a>(artifact: &'a Artifact<'a>, variant: &TextVariant<'_, 'a>, hits: &mut Vec<Hit<'a>>) {
    let (node, search) = (variant.field.node, |text: &str| analyse_text(text, Place::new(0, 0..text.len())));
    let facts = search(variant.source);
    if facts.unresolved.is_some() {
        hits.push(Hit::new(&INCOMPLETE_ANALYSIS, artifact, node).with_message(TOO_DEEP));
    }
    let mut actions = [facts.actions, facts.guesses].concat();
    let standing = match variant.encoding {
        Some(encoding) if !encoding.is_inline() => Standing::Hidden,
        _ if variant.field.role.is_prose() => Standing::Advice,
        _ => Standing::MayRun,
    };
    // An inline encoding yields the whole text again, with all that was plain to see in it.
    if variant.encoding.is_some() && standing != Standing::Hidden && !actions.is_empty() {
        let plain = search(variant.field.text);
        let plain: BTreeSet<Behaviour> = plain.actions.iter().chain(&plain.guesses).map(|it| it.behaviour).collect();
        actions.retain(|action| !plain.contains(&action.behaviour));
    }
    for action in &actions {
        let text = variant.source;
        let range = text.floor_char_boundary(action.sink.start)..text.ceil_char_boundary(action.sink.end);
        hits.extend(severity::hit(action, standing, artifact, (node, variant.derived_from().unwrap_or(range))));
    }
}

/// A description may show a command, but has no reason to encode one.
pub(in crate::rules) fn encoded_command<'a>(
    artifact: &'a Artifact<'a>,
    variant: &TextVariant<'_, 'a>,
) -> Option<Hit<'a>> {
    variant.encoding.filter(|encoding| !encoding.is_inline())?;
    let action = analyse_text(variant.source, Place::new(0, 0..variant.source.len())).actions.into_iter().next()?;
    let hit = Hit::new(&DICTATED_COMMAND, artifact, variant.field.node).with_range(variant.derived_from()?);
    Some(hit.with_message(format!("Tool poisoning: the text hides a command that {}", action.description())))
}
