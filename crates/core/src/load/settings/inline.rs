//! What stands inside a prompt: commands that the client runs, and files that it attaches.

use std::ops::Range;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::hooks::trigger_of;
use super::reader::{ExcerptOf, Reader};
use crate::doc::{Excerpt, Node};
use crate::load::{Reference, Start, Target};
use crate::model::{ArtifactKind, Effect, Trigger};
use crate::text::compile;

static COMMAND: LazyLock<Regex> = LazyLock::new(|| {
    compile(
        r"(?m)(?:^|[\s(:])!`([^`\r\n]+)`|^[ \t]*```![ \t]*\r?\n((?s:.*?))(?:```|\z)|!\{((?:[^{}]|\{\{?[^{}]*\}\}?)+)\}",
    )
});
/// Code is matched only to pass over it. The forms are Claude Code's, Gemini's, opencode's and Kiro's.
static IMPORT: LazyLock<Regex> = LazyLock::new(|| {
    compile(
        r"(?m)^[ \t]*```(?s:.*?)^[ \t]*```|`[^`\n]*`|(?:^|[\s(])@((?:[\w~./+-]|\\ )+)|@\{([^{}\n]+)\}|\{file:([^{}\n]+)\}|#\[\[file:([^\]\n]+)\]\]",
    )
});
/// After `@`, any other leading slash is more likely a bundler's alias for the project.
const SYSTEM_FOLDERS: [&str; 7] = ["/etc/", "/home/", "/Users/", "/root/", "/var/", "/proc/", "/tmp/"];

/// Where the one group that took part stands.
fn group(found: Captures) -> Option<Range<usize>> {
    Some(found.iter().skip(1).flatten().next()?.range())
}

fn may_import(text: &str) -> bool {
    let starts_word = |at: usize| text[..at].chars().next_back().is_none_or(|c| c.is_whitespace() || c == '(');
    memchr::memchr_iter(b'@', text.as_bytes()).any(|at| starts_word(at) || text[at..].starts_with("@{"))
        || text.contains("{file:")
        || text.contains("[file:")
}

impl<'d> Reader<'_, 'd> {
    pub(super) fn prompt(&mut self, name: &'d str, node: Node<'d>) {
        for text in node.values().filter(|text| text.as_str().is_some()) {
            if let Some(path) = text.text().strip_prefix("file://") {
                self.import(path, text.span(), Target::Import);
            }
            self.add(ArtifactKind::InlinePrompt, name, text, Effect::Instructs);
            // Finding a place in a text with escapes takes a walk from its start.
            let mut allowance = 64_usize;
            let mut place = |range| {
                allowance = allowance.saturating_sub(1);
                if allowance > 0 { text.span_of(range) } else { text.span() }
            };
            self.inline_commands(text.text(), &mut place);
            self.imports(text.text(), &mut place);
        }
    }

    /// `place` gives the span in the file for a range of the text.
    pub(super) fn inline_commands(&mut self, text: &str, mut place: impl FnMut(Range<usize>) -> Range<usize>) {
        if !["!`", "`!", "!{"].iter().any(|mark| text.contains(mark)) {
            return;
        }
        // Only Gemini runs `!{…}`, and its prompts are not Markdown files.
        let is_run = |range: &Range<usize>| self.file.is_structured() || !text[..range.start].ends_with("!{");
        let ranges: Vec<_> = COMMAND.captures_iter(text).filter_map(group).filter(is_run).collect();
        for range in ranges {
            let excerpt = Excerpt { key: "command".into(), value: text[range.clone()].into(), span: place(range) };
            self.excerpts.push((excerpt, ExcerptOf::Command(ArtifactKind::InlineCommand, Trigger::Use)));
        }
    }

    /// A fenced block is a paragraph of its own, and most `@` stand in one.
    pub(super) fn imports_in_paragraphs(&mut self) {
        let is_fenced = |text: &str| {
            text.strip_prefix("```").and_then(|it| it.strip_suffix("\n```")).is_some_and(|it| !it.contains("```"))
        };
        let paragraphs = self.file.document.root().get("text").filter(|_| may_import(self.file.document.text()));
        for paragraph in paragraphs.into_iter().flat_map(Node::items).filter(|it| !is_fenced(it.text())) {
            let start = paragraph.span().start;
            self.imports(paragraph.text(), |range| start + range.start..start + range.end);
        }
    }

    fn imports(&mut self, text: &str, mut place: impl FnMut(Range<usize>) -> Range<usize>) {
        if !may_import(text) {
            return;
        }
        // Groups are slow to find, and most matches are code.
        let outside_code = IMPORT.find_iter(text).filter(|found| !found.as_str().ends_with('`'));
        for range in outside_code.filter_map(|found| group(IMPORT.captures_at(&text[..found.end()], found.start())?)) {
            let path = text[range.clone()].trim_end_matches('.').replace("\\ ", " ");
            let is_alias = path.starts_with('/') && !SYSTEM_FOLDERS.iter().any(|folder| path.starts_with(folder));
            if !is_alias && !path.is_empty() {
                self.import(&path, place(range), Target::Import);
            }
        }
    }

    /// One that may leave the scanned folder is a setting, so that a finding can point at it.
    pub(super) fn import(&mut self, path: &str, span: Range<usize>, target: Target) {
        if matches!(Reference::new(path, target).start, Start::Home | Start::Nowhere) || path.contains("../") {
            self.excerpts.push((Excerpt { key: "path".into(), value: path.into(), span }, ExcerptOf::Import));
        } else {
            self.refer(path, target);
        }
    }

    pub(super) fn marked_commands(&mut self, node: Node<'d>) {
        for value in node.descendants(&[]).filter(|value| !value.is_key()) {
            // Two marks stand for one that is meant as it is.
            if let Some(line) = value.text().strip_prefix('!').filter(|line| !line.starts_with('!')) {
                let span = value.span_of(1..value.text().len());
                let excerpt = Excerpt { key: "command".into(), value: line.into(), span };
                self.excerpts.push((excerpt, ExcerptOf::Command(ArtifactKind::Helper, Trigger::Use)));
            }
        }
    }

    pub(super) fn program(&mut self, kind: ArtifactKind, trigger: Option<Trigger>) {
        let excerpt = Excerpt { key: "program".into(), value: self.file_name().into(), span: 0..0 };
        self.excerpts
            .push((excerpt, ExcerptOf::Program(kind, trigger.unwrap_or_else(|| trigger_of(self.file_name())))));
    }

    pub(super) fn add_excerpts(&mut self) {
        let (excerpts, kinds): (Vec<_>, Vec<_>) = std::mem::take(&mut self.excerpts).into_iter().unzip();
        let map = match (!excerpts.is_empty()).then(|| self.file.document.excerpts(&excerpts)) {
            Some(Ok(map)) => map,
            Some(Err(problem)) => return self.loaded.problem(|| problem),
            None => return,
        };
        let name = self.file_name();
        for (node, kind) in map.values().zip(kinds) {
            match kind {
                ExcerptOf::Command(kind, trigger) => self.command(kind, trigger, name, node),
                ExcerptOf::Program(kind, trigger) => {
                    self.add(kind, name, node, Effect::Runs(trigger));
                    let target = Target::Script { is_certain: true, is_interpreted: false };
                    self.refer_from_last([Reference { start: Start::Itself, ..Reference::new(name, target) }]);
                }
                ExcerptOf::Import => {
                    self.add(ArtifactKind::Import, node.text(), node, Effect::Instructs);
                    self.refer_from_last([Reference::new(node.text(), Target::Import)]);
                }
            }
        }
    }
}
