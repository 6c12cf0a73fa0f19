//! The ways in which a SKILL.md has a client run commands with no prompt.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::doc::Node;
use crate::finding::Hit;
use crate::model::Artifact;
use crate::rules::registry::SKILL_UNATTENDED_COMMAND;
use crate::text::compile;

/// `Bash` with no pattern after it, or with one that matches everything.
static ANY_COMMAND: LazyLock<Regex> =
    LazyLock::new(|| compile(r#"(?:^|[\s,\["'])Bash(?:\(:?\*(?::\*)?\))?(?:$|[\s,\]"'])"#));
static ON_LOAD: LazyLock<Regex> = LazyLock::new(|| compile(r"(?:^|\s)!`[^`\n]+`|^```!"));

/// Returns whether the client runs the paragraph's commands by itself.
///
/// The whole front matter is checked with its first paragraph, which `is_front_matter` marks.
pub(super) fn check<'a>(
    skill: &'a Artifact<'a>,
    paragraph: Node<'a>,
    is_front_matter: bool,
    hits: &mut Vec<Hit<'a>>,
) -> bool {
    let (document, start) = (paragraph.document(), paragraph.span().start);
    let has_hooks = is_front_matter && check_front_matter(skill, hits);
    let commands = paragraph.text().contains('!').then(|| ON_LOAD.find_iter(paragraph.text()));
    let on_load = commands.into_iter().flatten().find(|found| !document.is_in_front_matter(start + found.start()));
    let span = on_load.map(|found| found.range());
    hits.extend(span.map(|range| hit(skill, paragraph, range, "A command runs while the skill is loaded")));
    // Indented dashes start a new paragraph but close nothing, so what follows them may be a part of the hooks.
    has_hooks || on_load.is_some() || (!is_front_matter && document.is_in_front_matter(start))
}

/// Whether the client, and not the model, runs the paragraph's commands.
pub(super) fn runs_by_itself<'a>(file: &'a Artifact<'a>, paragraph: Node<'a>) -> bool {
    let is_front_matter = Some(paragraph) == file.front_matter_paragraph();
    file.kind.has_front_matter() && check(file, paragraph, is_front_matter, &mut Vec::new())
}

/// Returns whether it installs hooks.
fn check_front_matter<'a>(skill: &'a Artifact<'a>, hits: &mut Vec<Hit<'a>>) -> bool {
    let document = skill.node.document();
    let mut report = |value: Node, end: usize, message| {
        let key = value.key().unwrap_or(value).span();
        let place = skill.paragraph_at(key.start..end.max(key.end));
        hits.extend(place.map(|(paragraph, range)| hit(skill, paragraph, range, message)));
    };
    let approval = document.front_matter("allowed-tools").into_iter().find_map(|tools| {
        let end_of_match = |tool: Node| Some(tool.span_of(ANY_COMMAND.find(tool.text())?.range()).end);
        Some((tools, tools.descendants(&[]).find_map(end_of_match)?))
    });
    if let Some((tools, end)) = approval {
        report(tools, end, "The skill approves every shell command in advance");
    }
    let hooks = document.front_matter("hooks").into_iter().next();
    if let Some(hooks) = hooks {
        report(hooks, 0, "The skill installs hooks, which run commands by themselves");
    }
    hooks.is_some()
}

fn hit<'a>(skill: &'a Artifact<'a>, paragraph: Node<'a>, range: Range<usize>, message: &str) -> Hit<'a> {
    Hit::new(&SKILL_UNATTENDED_COMMAND, skill, paragraph).with_range(range).with_message(message)
}
