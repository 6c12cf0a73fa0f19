//! `docker run` and the programs that copy its command line.

use super::{after_options, assignment, is_exact_version};
use crate::model::{Launch, Package, Registry, Word};

/// Most options take a value, so the ones that do not are the shorter list.
const SWITCHES: [&str; 17] = [
    "--rm",
    "--init",
    "--interactive",
    "--tty",
    "--detach",
    "--privileged",
    "--read-only",
    "--quiet",
    "--publish-all",
    "--no-healthcheck",
    "--oom-kill-disable",
    "--sig-proxy",
    "--disable-content-trust",
    "--use-api-socket",
    "--replace",
    "--env-host",
    "--",
];

impl<'d> Launch<'d> {
    /// Records the options and the image, and returns the arguments that the container gets.
    pub(super) fn container<'w>(&mut self, arguments: &'w [Word<'d>]) -> &'w [Word<'d>] {
        let mut rest =
            match after_options(arguments, &["-H", "--host", "-c", "--context", "--config", "-l", "--log-level"]) {
                [container, run, rest @ ..] if container.text == "container" && run.text == "run" => rest,
                [run, rest @ ..] if run.text == "run" => rest,
                _ => return &[],
            };
        while let [option, after @ ..] = rest
            && option.text.starts_with('-')
        {
            let (name, value, takes_next) = read_option(option, after.first());
            rest = after.get(usize::from(takes_next)..).unwrap_or_default();
            if matches!(name.text.as_str(), "-e" | "--env") {
                self.variables.extend(value.as_ref().and_then(assignment));
            }
            self.container_options.push((name, value));
        }
        let Some((reference, passed_on)) = rest.split_first() else { return rest };
        self.packages.extend(Some(image(reference)).filter(|_| !reference.text.starts_with('$')));
        passed_on
    }
}

/// The option's name, its value, and whether that value was the next word.
fn read_option<'d>(option: &Word<'d>, next: Option<&Word<'d>>) -> (Word<'d>, Option<Word<'d>>, bool) {
    let text = option.text.as_str();
    let (name, attached) = match text.strip_prefix("--") {
        Some(_) if SWITCHES.contains(&text) => return (option.clone(), None, false),
        Some(_) => text.split_once('=').map_or((text.to_owned(), ""), |(name, value)| (name.to_owned(), value)),
        None => {
            // Short switches run together, and may end in an option with its value: `-itv/a:/b`.
            let mut rest = text[1..].trim_start_matches(['i', 't', 'd', 'P', 'q']).chars();
            let Some(letter) = rest.next() else { return (option.clone(), None, false) };
            (format!("-{letter}"), rest.as_str().trim_start_matches('='))
        }
    };
    // An array of arguments sometimes holds `-e NAME=value` as one item.
    let (name, attached) =
        name.split_once(' ').map_or((name.as_str(), attached), |(name, _)| (name, &text[name.len()..]));
    let value = if attached.is_empty() { next.cloned() } else { Some(option.part(attached.trim_start())) };
    (option.part(name), value, attached.is_empty())
}

pub(in crate::load) fn image<'d>(word: &Word<'d>) -> Package<'d> {
    let (reference, digest) =
        word.text.split_once('@').map_or((word.text.as_str(), None), |(name, digest)| (name, Some(digest)));
    let tagged = reference.rsplit_once(':').filter(|(_, tag)| !tag.contains('/'));
    let (name, tag) = tagged.map_or((reference, None), |(name, tag)| (name, Some(tag)));
    let is_pinned = digest.is_some() || tag.is_some_and(is_exact_version);
    Package {
        registry: Registry::Oci,
        name: name.into(),
        version: digest.or(tag).map(Into::into),
        is_pinned,
        word: word.clone(),
    }
}
