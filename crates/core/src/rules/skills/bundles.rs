//! Follows data through all the files of a bundle.

use std::ops::Range;

use rayon::prelude::*;

use super::files::{File, FileKind};
use super::{procedures, steps};
use crate::command::{EmbeddedCode, Piece, ScriptFacts, analyse_script, analyse_text};
use crate::flow::{Action, Place, SavedFiles, Source, SourceKind, Taint, file_name, output_key};
use crate::load::Language;
use crate::rules::source::Scripts;

/// How many files are passed between scripts, and how many scripts one may include.
const MAX_SHARED_FILES: usize = 64;
const MAX_INCLUDED: usize = 8;
/// What places call code that stands inside a file, until they are moved into that file.
const EMBEDDED: usize = usize::MAX / 2;

/// What each file does, where it is in a language that is followed.
pub(super) fn analyse(files: &[File]) -> Vec<Option<ScriptFacts>> {
    let language = |file: &File| if let FileKind::Parsed(language) = file.kind { Some(language) } else { None };
    let scripts = Scripts::new(files.iter().map(|file| (file.name, file.text, language(file))));
    let mut all: Vec<_> = files.par_iter().map(|file| run(file, files, &scripts, &SavedFiles::new())).collect();
    // One script may read what another wrote or printed, so those that name such a file are read once more.
    let shared = shared_files(files, &all);
    all.par_iter_mut().zip(files).for_each(|(facts, file)| {
        let is_others = |taint: &Taint| taint.iter().any(|source| source.place.file != file.index);
        let is_named = |key: &str| names_file(file.text, key.split('/').next().unwrap_or(key));
        let wanted = shared.iter().filter(|(name, taint)| is_others(taint) && is_named(name));
        let wanted: SavedFiles = wanted.map(|(name, taint)| (name.clone(), taint.clone())).collect();
        if !wanted.is_empty() {
            *facts = run(file, files, &scripts, &wanted);
        }
    });
    all
}

/// The commands that stand anywhere in a file, each read by itself.
pub(super) fn search(file: &File) -> ScriptFacts {
    let mut all = ScriptFacts::default();
    for span in &file.with_commands {
        let facts = analyse_text(&file.text[span.clone()], file.place(span.clone()));
        all.actions.extend(facts.actions.into_iter().chain(facts.guesses));
        all.unresolved = all.unresolved.or(facts.unresolved);
    }
    all
}

/// A name of a letter or two is in every text, so it counts only as the end of a path.
fn names_file(text: &str, name: &str) -> bool {
    let is_end_of_path = |(at, _): (usize, &str)| {
        text[..at].ends_with('/') && !text[at + name.len()..].starts_with(|c: char| c.is_alphanumeric() || c == '/')
    };
    if name.len() > 3 { text.contains(name) } else { text.match_indices(name).any(is_end_of_path) }
}

fn shared_files(files: &[File], all: &[Option<ScriptFacts>]) -> SavedFiles {
    let mut shared = SavedFiles::new();
    for (file, facts) in files.iter().zip(all).filter_map(|(file, facts)| Some((file, facts.as_ref()?))) {
        // What instructions download is an example, and says nothing of a script's file with the same name.
        // And whatever a script reads counts as a local file anyway.
        let is_telling = |source: &&Source| source.kind != SourceKind::LocalFile;
        let kept = |taint: &Taint| match file.kind {
            FileKind::Prose => taint.only_private(),
            _ => taint.iter().filter(is_telling).cloned().collect(),
        };
        let saved = facts.saved.iter().filter(|(name, _)| !name.contains('$'));
        let saved = saved.map(|(name, taint)| (name.clone(), kept(taint)));
        for (name, taint) in saved.chain([(output_key(file.name), facts.output.only_private())]) {
            if !taint.is_empty() && shared.len() < MAX_SHARED_FILES {
                shared.entry(name).or_default().add(&taint);
            }
        }
    }
    shared
}

/// `None` if the file is in no language that is followed.
fn run(file: &File, files: &[File], scripts: &Scripts, saved: &SavedFiles) -> Option<ScriptFacts> {
    let mut facts = match file.kind {
        FileKind::Parsed(_) => scripts.analyse(file.index, saved)?,
        FileKind::Shell(_) => analyse_script(&included(file, files).chain(whole(file)).collect::<Vec<_>>(), saved),
        FileKind::Prose => {
            let mut facts = analyse_script(&steps::shell_pieces(file), saved);
            for program in steps::programs(file) {
                let moved = |span| file.place(program.span_in_file(span));
                let actions = snippet(&program.text, &program.starts, program.language, &facts.saved, moved);
                facts.actions.extend(actions.into_iter().flatten());
            }
            facts.actions.extend(procedures::find(file.text, file.index));
            // What was given up on is searched for commands all the same.
            ScriptFacts { unresolved: None, output: Taint::default(), ..facts }
        }
        FileKind::OtherCode | FileKind::Data | FileKind::Unknown => return None,
    };
    for code in std::mem::take(&mut facts.code) {
        let found = embedded(&code, files[code.place.file].text, &facts.saved);
        match found {
            Some(actions) => facts.actions.extend(actions),
            // Patterns are all that there is to go by.
            None => facts.actions.extend(facts.guesses.iter().filter(|it| it.sink == code.place).take(8).cloned()),
        }
    }
    Some(facts)
}

fn whole<'a>(file: &File<'a>) -> Option<Piece<'a>> {
    let FileKind::Shell(dialect) = file.kind else { return None };
    Some(Piece { text: file.text, place: file.place(0..file.text.len()), dialect })
}

/// The scripts whose functions and variables a script takes over with `source`.
fn included<'a>(file: &File<'a>, files: &[File<'a>]) -> impl Iterator<Item = Piece<'a>> {
    let lines =
        file.text.lines().map(str::trim_start).filter(|line| line.starts_with("source ") || line.starts_with(". "));
    let named = lines.take(MAX_INCLUDED).filter_map(|line| {
        let name = file_name(line).split(['"', '\'', ';', '#']).next()?.split_whitespace().next_back()?;
        files
            .iter()
            .find(|other| other.index != file.index && file_name(other.name) == name && other.text.len() < 64 << 10)
    });
    named.filter_map(whole).collect::<Vec<_>>().into_iter()
}

/// What the code of `python -c`, `node -e` or a here-document does. `script` is the text that holds it.
fn embedded(code: &EmbeddedCode, script: &str, saved: &SavedFiles) -> Option<Vec<Action>> {
    let language = match code.interpreter {
        "python" => Language::Python,
        "node" | "deno eval" => Language::TypeScript,
        _ => return None,
    };
    let near = script.get(code.place.start..script.floor_char_boundary(code.place.end + code.text.len() + 256));
    let start = near.and_then(|near| near.find(&code.text)).map(|at| code.place.start + at);
    snippet(&code.text, &[], language, saved, |span| match start {
        Some(start) => Place::new(code.place.file, start + span.start..start + span.end),
        None => code.place,
    })
}

/// What some code does. `place_of` says where a part of it stands in its file.
fn snippet(
    code: &str,
    blocks: &[usize],
    language: Language,
    saved: &SavedFiles,
    place_of: impl Fn(Range<usize>) -> Place,
) -> Option<Vec<Action>> {
    let moved = |place: Place| if place.file == EMBEDDED { place_of(place.span()) } else { place };
    let source = |source: Source| Source { place: moved(source.place), ..source };
    let action = |action: Action| Action { sink: moved(action.sink), source: action.source.map(source), ..action };
    Some(Scripts::analyse_snippet(code, blocks, language, EMBEDDED, saved)?.actions.into_iter().map(action).collect())
}
