//! The ways into the analyser for scripts, and for texts that may hold commands.

use toolvet_rules::commands::Dialect;

use super::analyser::{Analyser, EmbeddedCode, MAX_SCRIPT_BYTES};
use super::embedded::{has_trigger, may_hold_command};
use super::known::is_known;
use super::script::Source;
use super::table::entries_for;
use super::value::Data;
use crate::doc::Document;
use crate::flow::{Action, Host, Place, SavedFiles, Taint};
use crate::model::{Act, Behaviour, Word};

/// In a line that other code has built, this variable stands for the data that was put into it.
pub const INSERTED: &str = "${__}";
/// And this one for any other text that is not known.
pub const UNKNOWN: &str = "${_}";

/// Shell text that stands in a file as it is: a whole script, or one step of a procedure.
pub struct Piece<'t> {
    pub text: &'t str,
    pub place: Place,
    pub dialect: Dialect,
}

#[derive(Default)]
pub struct ScriptFacts {
    pub actions: Vec<Action>,
    /// What a pattern or a guess found, and may never run.
    pub guesses: Vec<Action>,
    pub code: Vec<EmbeddedCode>,
    pub saved: SavedFiles,
    pub output: Taint,
    /// It also runs text of which nothing is known.
    pub may_run_more: bool,
    /// Where it is too long, or nested too deep, to follow.
    pub unresolved: Option<Place>,
}

/// Runs the pieces one after another in one shell, in which other code has written the files of `saved`.
pub fn analyse_script(pieces: &[Piece], saved: &SavedFiles) -> ScriptFacts {
    analyse(pieces.iter().map(|piece| piece.text.len()).sum(), saved, |analyser, blank| {
        let mut output = Data::default();
        for piece in pieces {
            (analyser.place, analyser.folder) = (piece.place, String::new());
            let mut offset = piece.place.start;
            for part in parts(piece.text) {
                let mut source = Source::new(blank.part(part), piece.dialect);
                (source.offset, offset) = (offset, offset + part.len());
                // Calls of .NET's methods are not parsed.
                if piece.dialect == Dialect::PowerShell {
                    analyser.match_patterns(&source.whole, Some(source.offset));
                }
                output.inherit(&analyser.script(&source, &[], &Data::default()));
                if analyser.facts.unresolved.is_some() {
                    return output;
                }
            }
        }
        output
    })
}

/// Runs a line that the call at `place` hands to a shell. See [`INSERTED`].
pub fn analyse_line(line: &str, place: Place, inserted: &Taint, input: &Taint, saved: &SavedFiles) -> ScriptFacts {
    analyse(line.len(), saved, |analyser, blank| {
        (analyser.place, analyser.depth) = (place, 1);
        analyser.bind(INSERTED.trim_matches(['$', '{', '}']), Data::of_taint(inserted, blank));
        let is_powershell = line.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("iex "));
        let dialect = if is_powershell { Dialect::PowerShell } else { Dialect::Posix };
        let input = if input.is_empty() { Data::default() } else { Data::of_taint(input, blank) };
        analyser.script(&Source::new(blank.part(line), dialect), &[], &input)
    })
}

/// Finds the commands that stand anywhere in a text, each by itself. `place` is that of the text.
pub fn analyse_text(text: &str, place: Place) -> ScriptFacts {
    if !may_hold_command(text) {
        return ScriptFacts::default();
    }
    let mut facts = analyse(text.len(), &SavedFiles::new(), |analyser, blank| {
        let whole = blank.part(text);
        analyser.place = place;
        analyser.match_patterns(&whole, Some(0));
        analyser.facts.acts.iter_mut().for_each(|act| act.is_guess = true);
        if has_trigger(text) {
            analyser.commands_in_text(&whole);
        }
        Data::default()
    });
    let shift = |at: &mut Place| (at.start, at.end) = (at.start + place.start, at.end + place.start);
    for action in facts.actions.iter_mut().chain(&mut facts.guesses) {
        shift(&mut action.sink);
        action.source.iter_mut().for_each(|source| shift(&mut source.place));
    }
    facts.unresolved = facts.unresolved.map(|_| place);
    facts
}

/// Whether a text of unknown language, such as a code span, starts as a command does.
pub fn is_command(text: &str) -> bool {
    let first = text.split_whitespace().next().unwrap_or_default();
    let is_name = |name: &str| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    let is_assignment = first.split_once('=').is_some_and(|(name, _)| is_name(name));
    let has_arguments = text.trim().len() > first.len();
    is_assignment || first.starts_with("./") || (has_arguments && (is_known(first) || !entries_for(first).is_empty()))
}

fn analyse(
    bytes: usize,
    saved: &SavedFiles,
    work: impl for<'d> FnOnce(&mut Analyser<'d>, &Word<'d>) -> Data<'d>,
) -> ScriptFacts {
    // Words need a node, but here places say where they stand.
    let Ok(document) = Document::of_text("", "") else { return ScriptFacts::default() };
    let (blank, mut analyser) = (Word::whole(document.root()), Analyser::for_input_of(bytes));
    for (name, taint) in saved {
        let contents = Data { saved_as: Some(name.as_str().into()), ..Data::of_taint(taint, &blank) };
        analyser.files.insert(name.clone(), contents);
    }
    let output = work(&mut analyser, &blank).taint();
    let (guesses, acts): (Vec<&Act>, Vec<&Act>) = analyser.facts.acts.iter().partition(|act| act.is_guess);
    let files = analyser.files.iter().map(|(name, contents)| (name.clone(), contents.taint()));
    ScriptFacts {
        actions: without_vague(acts.into_iter().map(Act::to_action).collect()),
        guesses: guesses.into_iter().map(Act::to_action).collect(),
        saved: files.filter(|(name, taint)| !taint.is_empty() && !name.is_empty() && name != UNKNOWN).collect(),
        output,
        may_run_more: false,
        unresolved: analyser.facts.unresolved.as_ref().map(|_| analyser.place),
        code: analyser.code,
    }
}

/// A function is read by itself, and again for each call. Where a call gives the address, that reading counts.
pub fn without_vague(mut actions: Vec<Action>) -> Vec<Action> {
    let is_vague = |action: &Action| action.source.as_ref().is_none_or(|it| Host::of(&it.name) == Host::Unknown);
    let downloads = actions.iter().filter(|action| action.behaviour == Behaviour::RunsDownload);
    let known: std::collections::BTreeSet<Place> = downloads.filter(|it| !is_vague(it)).map(|it| it.sink).collect();
    actions.retain(|it| it.behaviour != Behaviour::RunsDownload || !is_vague(it) || !known.contains(&it.sink));
    actions
}

/// A script that is too long for the parser, cut at blank lines.
fn parts(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let start = &text[..text.floor_char_boundary(MAX_SCRIPT_BYTES)];
        let cut = || ["\n}\n", "\n\n", "\n"].iter().find_map(|end| Some(start.rfind(end)? + end.len()));
        let (part, rest) =
            text.split_at(if start.len() == text.len() { text.len() } else { cut().unwrap_or(start.len()) });
        text = rest;
        (!part.is_empty()).then_some(part)
    })
}
