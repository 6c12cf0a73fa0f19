//! The story of a server's drift, for a terminal and in Markdown.

use anstyle::{AnsiColor, Style};
use rustc_hash::FxHashSet;

use super::Report;
use super::escape::{code, markdown, markdown_with_code};
use super::style::{FAINT, STRONG, of_severity, paint, wrap};
use crate::baseline::{Detail, DriftEntry, Edit, FieldChange, Group, Meaning, Story};
use crate::finding::{Finding, Severity};
use crate::model::ArtifactKind;
use crate::secret::Safe;
use crate::text::counted;

const MAX_NAMES: usize = 40;
/// So that a description that is itself a table or a script stays readable.
const MAX_NAME_LEN: usize = 60;
const DIFF_MARGIN: &str = "        | ";

/// As in "filesystem 2026.7.4 to 2026.8.31".
pub(super) fn title(story: &Story) -> String {
    let name = story.name.map_or("agent settings", Safe::as_str);
    // It may start a line of a log, where a CI runner takes `::` for a command.
    let name = if name.starts_with(char::is_alphanumeric) { name.into() } else { format!("\"{name}\"") };
    let kind = story.entries[0].subject_type;
    let noun = Some(kind.owner().unwrap_or(kind)).filter(|owner| *owner != ArtifactKind::Server && !owner.is_setting());
    let versions = story.versions.as_ref().map(|[old, new]| format!(" {old} to {new}"));
    format!("{}{name}{}", noun.map(|it| format!("{} ", it.noun())).unwrap_or_default(), versions.unwrap_or_default())
}

/// The severity whose colour it takes.
pub(super) fn weight(meaning: Meaning) -> Severity {
    match meaning {
        meaning if meaning <= Meaning::CapabilityGained => Severity::High,
        meaning if meaning >= Meaning::Wording => Severity::Low,
        _ => Severity::Medium,
    }
}

/// The worst of its findings that count.
pub(super) fn worst_finding<'r>(story: &Story, report: &'r Report) -> Option<&'r Finding> {
    let own: FxHashSet<_> = story.entries.iter().map(|entry| entry.fingerprint).collect();
    report.active().iter().find(|finding| own.contains(&finding.fingerprint))
}

pub(super) fn heading(group: &Group) -> String {
    let is_allowed = !group.needs_review() && group.meaning.needs_review();
    group.clause(true) + if is_allowed { " (the policy allows it)" } else { "" }
}

fn name(entry: &DriftEntry) -> String {
    let name = entry.subject_name.as_str();
    let end = name.floor_char_boundary(MAX_NAME_LEN);
    format!("{}{}", &name[..end], if end < name.len() { "…" } else { "" })
}

pub(super) fn names(entries: &[&DriftEntry]) -> String {
    let mut names: Vec<String> = entries.iter().map(|entry| name(entry)).collect();
    names.dedup();
    let more = names.split_off(names.len().min(MAX_NAMES)).len();
    names.join(", ") + &if more > 0 { format!(" and {more} more") } else { String::new() }
}

/// The artifacts that no detail names.
pub(super) fn unnamed(group: &Group) -> Option<String> {
    let named: FxHashSet<_> = group.details.iter().flat_map(|detail| &detail.entries).map(|entry| entry.key).collect();
    let rest: Vec<&DriftEntry> = group.entries.iter().filter(|entry| !named.contains(&entry.key)).copied().collect();
    (!rest.is_empty() && !group.is_about_owner()).then(|| names(&rest))
}

/// As in "catalogs/notes.json:12". Many artifacts have no one place.
pub(super) fn place(detail: &Detail) -> Option<String> {
    let [only] = detail.entries[..] else { return None };
    Some(format!("{}:{}", only.file, only.line))
}

/// What the heading leaves unsaid of a field.
pub(super) fn remark(field: &FieldChange, group: &Group) -> Option<String> {
    let is_telling = field.meaning <= Meaning::CapabilityGained || field.meaning == Meaning::WiderPermission;
    (is_telling && field.meaning == group.meaning).then(|| field.label.to_string())
}

pub(super) fn omitted(story: &Story) -> Option<String> {
    let count: usize = story.entries.iter().map(|entry| entry.fields_omitted).sum();
    (count > 0).then(|| format!("And {}, too many to show.", counted(count, "more field")))
}

/// `prefix` goes before the title.
pub fn text_title(story: &Story, prefix: &str, width: usize) -> String {
    let line = format!("{prefix}{}: {}", paint(STRONG, title(story)), story.summary());
    wrap(&line, width - 2).join("\n  ") + "\n"
}

pub fn text_group(group: &Group, width: usize, max_details: usize) -> String {
    let indented = |text: &str, first: &str, rest: &str| {
        let lines: Vec<String> = wrap(text, width - rest.len()).iter().map(|line| line.trim_end().into()).collect();
        format!("{first}{}\n", lines.join(&format!("\n{rest}")))
    };
    let names_alone = unnamed(group).map(|names| format!(": {names}")).unwrap_or_default();
    let head = paint(of_severity(weight(group.meaning)), heading(group)) + &names_alone;
    let mut text = indented(&head, "  * ", "    ");
    for detail in group.details.iter().take(max_details) {
        let place = place(detail).map(|place| paint(FAINT, format!(" ({place})"))).unwrap_or_default();
        text += &indented(&(names(&detail.entries) + &place), "    - ", "      ");
        for field in &detail.fields {
            let remark = remark(field, group).map(|remark| paint(FAINT, format!(" ({remark})"))).unwrap_or_default();
            text += &indented(&format!("{}{remark}", field.field), "      @ ", "        ");
            text.extend(
                coloured(field, width - DIFF_MARGIN.len()).iter().map(|it| indented(it, DIFF_MARGIN, DIFF_MARGIN)),
            );
        }
    }
    if group.details.len() > max_details {
        text += &format!("    and {} more; `toolvet baseline diff` shows all\n", group.details.len() - max_details);
    }
    text
}

pub fn text(story: &Story, prefix: &str, width: usize, max_details: usize) -> String {
    let groups = story.groups.iter().map(|group| text_group(group, width, max_details));
    text_title(story, prefix, width) + &groups.chain(omitted(story).map(|it| format!("  {it}\n"))).collect::<String>()
}

/// Each part starts a line. A long word and its replacement are parted, since no space lies between them.
fn coloured(field: &FieldChange, width: usize) -> Vec<String> {
    let piece = |(edit, text): &(Edit, Safe)| match edit {
        Edit::Keep => paint(Style::new(), text),
        Edit::Delete => paint(AnsiColor::Red.on_default(), format!("[-{text}-]")),
        Edit::Insert => paint(AnsiColor::Green.on_default(), format!("{{+{text}+}}")),
    };
    let fit_on_a_line = |(edit, old): &(Edit, Safe), (next, new): &(Edit, Safe)| {
        let words = [old.as_str().rsplit(' ').next(), new.as_str().split(' ').next()];
        let length: usize = words.into_iter().flatten().map(|word| word.chars().count() + "[--]".len()).sum();
        *edit != Edit::Delete || *next != Edit::Insert || length < width
    };
    field.edits.chunk_by(fit_on_a_line).map(|part| part.iter().map(piece).collect()).collect()
}

/// In pieces, of which any first few make a whole document.
pub fn markdown_pieces(story: &Story) -> Vec<String> {
    let mut pieces = vec![format!("\n### {}: {}\n\n", markdown(&title(story)), markdown_with_code(&story.summary()))];
    for group in &story.groups {
        let names_alone = unnamed(group).map(|names| format!(": {}", code(&names))).unwrap_or_default();
        pieces.push(format!("- **{}**{names_alone}\n", markdown_with_code(&heading(group))));
        for detail in &group.details {
            let place = place(detail).map(|place| format!(" <sub>{}</sub>", markdown(&place))).unwrap_or_default();
            let field = |field: &FieldChange| {
                let remark = remark(field, group).map(|it| format!(" ({})", markdown(&it))).unwrap_or_default();
                format!("<br><i>{}</i>{remark}: {}", markdown(field.field.as_str()), markdown_edits(field))
            };
            let fields: String = detail.fields.iter().map(|it| field(it)).collect();
            pieces.push(format!("  - {}{place}{fields}\n", code(&names(&detail.entries))));
        }
    }
    pieces.extend(omitted(story).map(|omitted| format!("\n{omitted}\n")));
    pieces
}

fn markdown_edits(field: &FieldChange) -> String {
    let piece = |(edit, text): &(Edit, Safe)| match edit {
        Edit::Keep => markdown(text.as_str()),
        Edit::Delete => format!("<del>{}</del>", markdown(text.as_str())),
        Edit::Insert => format!("<ins>{}</ins>", markdown(text.as_str())),
    };
    format!("<code>{}</code>", field.edits.iter().map(piece).collect::<String>())
}
