//! The ways in which a SKILL.md has a client run commands with no prompt.

use std::sync::LazyLock;

use regex::Regex;

use crate::doc::Node;
use crate::finding::Hit;
use crate::model::Artifact;
use crate::rules::registry::SKILL_UNATTENDED_COMMAND;

static PATTERNS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
    [
        // `Bash` with no pattern after it, on the key's line or in a list below it.
        r#"(?mR)^allowed-tools:(?:.*(?:\r?\n[ -].*)*?[\s,\["'])?Bash(?:\(:?\*(?::\*)?\))?(?:$|[\s,\]"'])"#,
        r"(?m)^hooks:",
        r"(?:^|\s)!`[^`\n]+`|^```!",
    ]
    .map(|pattern| Regex::new(pattern).expect("the tests run every pattern"))
});

/// Returns whether the client runs the paragraph's commands by itself.
pub(super) fn check<'a>(
    skill: &'a Artifact<'a>,
    paragraph: Node<'a>,
    is_front_matter: bool,
    hits: &mut Vec<Hit<'a>>,
) -> bool {
    let [any_command, hooks, on_load] = &*PATTERNS;
    let mut report = |pattern: &Regex, message: &str| {
        let found = pattern.find(paragraph.text());
        let hit = |range| Hit::new(&SKILL_UNATTENDED_COMMAND, skill, paragraph).with_range(range).with_message(message);
        hits.extend(found.map(|found| hit(found.range())));
        found.is_some()
    };
    if !is_front_matter {
        return report(on_load, "A command runs while the skill is loaded");
    }
    report(any_command, "The skill approves every shell command in advance");
    report(hooks, "The skill installs hooks, which run commands by themselves")
}
