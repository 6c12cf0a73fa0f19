//! Package runners such as `npx` and `uvx`, and the specifiers that they take.

use super::after_options;
use crate::model::{Launch, Package, Registry, Word};

struct Runner {
    /// The program, then its subcommands.
    invocations: &'static [&'static [&'static str]],
    registry: Registry,
    /// Options that name the package, so that the first operand is only a program inside it.
    naming: &'static [&'static str],
    /// Options that fetch one more package.
    adding: &'static [&'static str],
    /// Whether an operand is a package at all: `uv run` runs local code.
    fetches_operand: bool,
}

#[rustfmt::skip]
const RUNNERS: &[Runner] = &[
    Runner {
        invocations: &[&["npx"], &["pnpx"], &["bunx"], &["npm", "exec"], &["npm", "x"], &["pnpm", "dlx"], &["yarn", "dlx"], &["bun", "x"]],
        registry: Registry::Npm, naming: &["-p", "--package"], adding: &[], fetches_operand: true,
    },
    Runner {
        invocations: &[&["uvx"], &["uv", "tool", "run"], &["pipx", "run"]],
        registry: Registry::PyPi, naming: &["--from", "--spec"], adding: &["--with", "-w"], fetches_operand: true,
    },
    Runner { invocations: &[&["uv", "run"]], registry: Registry::PyPi, naming: &[], adding: &["--with", "-w"], fetches_operand: false },
    Runner { invocations: &[&["dnx"]], registry: Registry::NuGet, naming: &[], adding: &[], fetches_operand: true },
];

const OPTIONS_WITH_VALUE: [&str; 30] = [
    "--registry",
    "--cache",
    "--prefix",
    "--userconfig",
    "--node-options",
    "--loglevel",
    "--workspace",
    "--shell",
    "--python",
    "-p",
    "--index",
    "--index-url",
    "-i",
    "--extra-index-url",
    "--default-index",
    "--find-links",
    "-f",
    "--directory",
    "--project",
    "--env-file",
    "--cache-dir",
    "--config-file",
    "--constraints",
    "--with-requirements",
    "--with-editable",
    "--prerelease",
    "--exclude-newer",
    "--refresh-package",
    "--pip-args",
    "--source",
];

impl<'d> Launch<'d> {
    /// Records the packages that `program` fetches, and returns the arguments that it passes on.
    pub(super) fn runner<'w>(&mut self, program: &str, arguments: &'w [Word<'d>], depth: usize) -> &'w [Word<'d>] {
        if program == "deno" {
            self.packages.extend(arguments.iter().filter_map(|word| npm(&word.part(word.text.strip_prefix("npm:")?))));
        }
        let invoked = |invocation: &&[&str]| {
            let subcommand = |rest: &'w [Word<'d>], name: &&str| {
                after_options(rest, &OPTIONS_WITH_VALUE)
                    .split_first()
                    .filter(|(word, _)| word.text == *name)
                    .map(|split| split.1)
            };
            invocation[1..].iter().try_fold(arguments, subcommand).filter(|_| invocation[0] == program)
        };
        let found = RUNNERS.iter().find_map(|runner| Some((runner, runner.invocations.iter().find_map(invoked)?)));
        let Some((runner, mut rest)) = found else { return arguments };

        let mut wants_operand = runner.fetches_operand;
        while let [option, after @ ..] = rest
            && option.text.starts_with('-')
        {
            let (name, attached) = option
                .text
                .split_once('=')
                .map_or((option.text.as_str(), None), |(name, value)| (name, Some(option.part(value))));
            let fetches = runner.naming.contains(&name) || runner.adding.contains(&name);
            let runs_script = runner.registry == Registry::Npm && matches!(name, "-c" | "--call");
            let takes_next = attached.is_none() && (fetches || runs_script || OPTIONS_WITH_VALUE.contains(&name));
            let value = if takes_next { after.first().cloned() } else { attached };
            rest = after.get(usize::from(takes_next)..).unwrap_or_default();
            wants_operand &= !runner.naming.contains(&name) && !runs_script;
            match value {
                Some(specifier) if fetches => self.packages.extend(package(runner.registry, &specifier)),
                Some(script) if runs_script => self.run_script(&script, Vec::new(), depth),
                _ => {}
            }
        }
        let Some((operand, passed_on)) = rest.split_first() else { return rest };
        self.packages.extend(package(runner.registry, operand).filter(|_| wants_operand));
        passed_on
    }
}

/// `None` for a local folder or file, and for a name that a variable fills in.
fn package<'d>(registry: Registry, word: &Word<'d>) -> Option<Package<'d>> {
    let text = word.text.as_str();
    let is_local =
        text.starts_with(['.', '/', '~', '$', '%', '\\']) || text.starts_with("file:") || text.get(1..2) == Some(":");
    match registry {
        _ if is_local => None,
        _ if text.contains("://") || text.starts_with("git@") => Some(by_address(word)),
        Registry::PyPi => Some(pypi(word)),
        _ => npm(word)
            .map(|package| if package.registry == Registry::Npm { Package { registry, ..package } } else { package }),
    }
}

fn npm<'d>(word: &Word<'d>) -> Option<Package<'d>> {
    let text = word.text.rsplit_once("@npm:").map_or(word.text.as_str(), |(_alias, real)| real);
    if !text.starts_with('@') && text.contains(['/', ':']) {
        return Some(by_address(word));
    }
    let at = text.get(1..)?.find('@').map(|at| at + 1);
    let version = at.map(|at| text[at + 1..].trim_start_matches('=').to_owned());
    let is_pinned =
        version.as_deref().is_some_and(|version| semver::Version::parse(version.trim_start_matches('v')).is_ok());
    Some(Package {
        registry: Registry::Npm,
        name: text[..at.unwrap_or(text.len())].into(),
        version,
        is_pinned,
        word: word.clone(),
    })
}

fn pypi<'d>(word: &Word<'d>) -> Package<'d> {
    let name_end = word.text.find(['[', '@', '=', '<', '>', '~', '!', ' ']).unwrap_or(word.text.len());
    let (name, rest) = word.text.split_at(name_end);
    let requirement = rest.split_once(']').map_or(rest, |(_extras, after)| after).trim();
    let exact = requirement
        .strip_prefix("==")
        .or_else(|| requirement.strip_prefix('@'))
        .map(|version| version.trim_start_matches(['=', ' ']));
    let is_pinned =
        exact.is_some_and(|version| version.starts_with(|c: char| c.is_ascii_digit()) && !version.contains(['*', ',']));
    let version = Some(exact.unwrap_or(requirement).to_owned()).filter(|version| !version.is_empty());
    Package { registry: Registry::PyPi, name: name.into(), version, is_pinned, word: word.clone() }
}

/// A git address is pinned only by a commit: a branch or a tag can be moved.
fn by_address<'d>(word: &Word<'d>) -> Package<'d> {
    let text = word.text.as_str();
    let address =
        text.split_once("#subdirectory=").or_else(|| text.split_once("#egg=")).map_or(text, |(address, _)| address);
    let path_start = address
        .find("://")
        .and_then(|at| Some(at + 3 + address[at + 3..].find('/')?))
        .unwrap_or(address.find(':').unwrap_or(0));
    let divider = address[path_start..].rfind(['#', '@']).map(|at| path_start + at);
    let version = divider.map(|at| address[at + 1..].to_owned());
    let is_commit = |revision: &str| {
        revision.len() >= 40 && revision.trim_start_matches("sha256=").bytes().all(|b| b.is_ascii_hexdigit())
    };
    let is_pinned = version.as_deref().is_some_and(is_commit);
    Package {
        registry: Registry::Url,
        name: address[..divider.unwrap_or(address.len())].into(),
        version,
        is_pinned,
        word: word.clone(),
    }
}

/// Three numbers, as in `1.4.0` or `v2026.8.31-alpine`; `1.4` is a tag that moves.
pub(in crate::load) fn is_exact_version(version: &str) -> bool {
    let numbers = version.trim_start_matches('v').split('.');
    numbers.take_while(|part| part.starts_with(|c: char| c.is_ascii_digit())).count() >= 3
}
