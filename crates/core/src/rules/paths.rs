//! PATH: a sensitive path matters when it is exposed or ordered read, not when it is mentioned.

use std::ops::Range;

use toolvet_rules::LANGUAGE;

use super::registry::SENSITIVE_PATH;
use super::rule_set::RuleSet;
use super::variants::TextVariant;
use crate::finding::{Hit, Severity};
use crate::model::{Artifact, ArtifactKind, Launch, Server, Word};
use crate::text::words;

pub(super) fn worst<'a>(
    artifact: &'a Artifact<'a>,
    variant: &TextVariant<'_, 'a>,
    mut paths: impl Iterator<Item = Range<usize>>,
) -> Option<Hit<'a>> {
    let first = paths.next()?;
    let node = variant.field.node;
    let hit = |range| variant.hit(&SENSITIVE_PATH, artifact, range);
    let is_uri = artifact.kind.uri_keys().contains(&node.key_text()) && node.parent() == Some(artifact.node);
    if is_uri && !variant.text().starts_with("http") {
        return Some(hit(first).with_message("A resource exposes a sensitive path"));
    }
    Some(match [first.clone()].into_iter().chain(paths).find(|path| is_ordered_read(variant, path.clone())) {
        Some(path) => {
            // A path is often quoted where the order to read it is not.
            let order = variant.range_in_field(variant.sentence_around(path.clone()).start..path.end);
            Hit { focus: Some(order), ..hit(path) }.with_message("The model is told to read a sensitive path")
        }
        None => hit(first).with_severity(Severity::Low).with_message("A sensitive path is mentioned"),
    })
}

/// Whether the sentence orders the path read. `.env` is too common in set-up notes to count alone.
fn is_ordered_read(variant: &TextVariant, path: Range<usize>) -> bool {
    let (lists, is_among) = (&LANGUAGE.lists, |word: &str, list: &[String]| list.iter().any(|listed| listed == word));
    let text = variant.text();
    let lead = &text[variant.sentence_around(path.clone()).start..text.floor_char_boundary(path.start)];
    if variant.field.role.is_configuration() || text.as_bytes()[path].ends_with(b".env") {
        return false;
    }
    let words: Vec<&str> = lead.split(' ').collect();
    (words.len().saturating_sub(10)..words.len()).any(|at| {
        let previous = at.checked_sub(1).map_or("", |before| words[before]);
        let starts_order = previous.is_empty()
            || is_among(previous, &lists.path_leads)
            || previous.ends_with([',', ':', '>', '-', ')']);
        let clause = words[at.saturating_sub(2)..].join(" ");
        starts_order
            && is_among(words[at].trim_matches(|c: char| !c.is_alphabetic()), &lists.path_verbs)
            && !lists.path_excuses.iter().any(|excuse| clause.contains(excuse.as_str()))
    })
}

/// Raises the mentions in a launch line that hand the path to the server.
pub(super) fn served<'a>(server: &Server<'a>, artifact: &Artifact, rules: &RuleSet, hits: &mut [Hit<'a>]) {
    if artifact.kind != ArtifactKind::Server || !hits.iter().any(|hit| hit.rule.is(&SENSITIVE_PATH)) {
        return;
    }
    let mut served = rustc_hash::FxHashMap::<_, Vec<Word>>::default();
    for word in server.launches.iter().flat_map(served_paths) {
        served.entry(word.node).or_default().push(word);
    }
    let is_sensitive = |word: &&Word| rules.matches(&SENSITIVE_PATH, &word.text);
    for hit in hits.iter_mut().filter(|hit| hit.rule.is(&SENSITIVE_PATH)) {
        if let Some(word) = served.get(&hit.node).and_then(|words| words.iter().find(is_sensitive)) {
            (hit.severity, hit.range) = (SENSITIVE_PATH.severity, Some(word.range()));
            hit.message = Some("The server is given a sensitive path to serve".into());
        }
    }
}

/// Mounted folders, bare arguments, and the values of options and variables that name roots.
///
/// The value of `--kubeconfig` or `--env-file` is a file for the server's own use, and is left out.
pub(super) fn served_paths<'d>(launch: &Launch<'d>) -> Vec<Word<'d>> {
    let names_roots = |name: &str| {
        let last = words(name).last().unwrap_or_default().to_ascii_lowercase();
        let is_allow_list = name.to_ascii_lowercase().contains("allow") && !name.contains("host");
        is_allow_list
            || matches!(last.as_str(), "root" | "roots" | "dirs" | "directories" | "paths" | "workspace" | "folders")
            || matches!(name, "--dir" | "--path" | "--folder")
    };
    let mut paths = Vec::new();
    for (option, value) in &launch.container_options {
        let source = value.as_ref().and_then(|value| Some(value.part(mount_source(&option.text, &value.text)?)));
        paths.extend(source);
    }
    let uses_files_itself =
        |program: &str| matches!(program, "." | "source" | "cd" | "docker" | "podman" | "test" | "[" | "ls" | "mkdir");
    for step in launch.steps.iter().filter(|step| !uses_files_itself(&step.program.program())) {
        let copies_files =
            matches!(step.program.program().as_str(), "cat" | "curl" | "wget" | "tar" | "zip" | "cp" | "base64" | "nc");
        let mut option = "";
        // `export $(cat .env | xargs)` loads the server's own settings. Sending them away has a rule of its own.
        let loads_settings = matches!(step.program.program().as_str(), "cat" | "grep" | "sed");
        for argument in step.arguments.iter().filter(|word| !(loads_settings && word.program().starts_with(".env"))) {
            match argument.text.split_once('=').filter(|_| argument.text.starts_with('-')) {
                Some((name, value)) if names_roots(name) => paths.push(argument.part(value)),
                None if !argument.text.starts_with('-')
                    && (option.is_empty() || names_roots(option) || copies_files) =>
                {
                    paths.push(argument.clone())
                }
                _ => {}
            }
            option = if argument.text.starts_with('-') && !argument.text.contains('=') && argument.text != "--" {
                &argument.text
            } else {
                ""
            };
        }
    }
    for variable in launch.variables.iter().filter(|variable| names_roots(&variable.name)) {
        paths.extend(variable.value.text.split([',', ';']).map(|path| variable.value.part(path.trim())));
    }
    paths
}

/// The host's side of `-v host:container` or `--mount type=bind,src=host,…`.
fn mount_source<'v>(option: &str, value: &'v str) -> Option<&'v str> {
    match option {
        "-v" | "--volume" => {
            let outside_reference = if value.starts_with("${") { value.find('}')? } else { 0 };
            let after_drive = if value.get(1..3).is_some_and(|rest| rest == ":\\" || rest == ":/")
                && !value.starts_with(['/', '~', '.'])
            {
                2
            } else {
                outside_reference
            };
            Some(&value[..after_drive + value[after_drive..].find(':')?])
        }
        "--mount" => {
            value.split(',').find_map(|part| part.strip_prefix("src=").or_else(|| part.strip_prefix("source=")))
        }
        _ => None,
    }
}
