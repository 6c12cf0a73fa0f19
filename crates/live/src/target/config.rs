//! Servers from a client config. Only the launch line, the transport, `env` and `cwd` are read.

use std::path::Path;

use super::words::expand;
use super::{ChoiceError, Given, Kind, Target, Unsupported, container};
use crate::mcp::http::HttpTransport;
use crate::sandbox::{LaunchLine, PackageSpec};
use toolvet_core::doc::Problem;
use toolvet_core::load::{self, Gathered};
use toolvet_core::model::{Launch, Registry, Server, Step, Word, launch_digests};
use toolvet_core::secret::{Safe, redacted};

const CONTAINER_TOOLS: [&str; 4] = ["docker", "podman", "nerdctl", "finch"];
const RUNNERS: [&str; 10] = ["npx", "pnpx", "bunx", "npm", "pnpm", "yarn", "bun", "uvx", "uv", "pipx"];

pub enum Choice<'c> {
    /// With none named, the only one. `offers_all` says whether the command has --all.
    Named {
        ids: &'c [String],
        offers_all: bool,
    },
    All,
}

/// `gathered` is what was read from the file `config`.
pub fn from_config(
    config: &Path,
    gathered: &Gathered,
    choice: &Choice,
    given: &Given,
) -> Result<Vec<Target>, Vec<Problem>> {
    let problem = |cause: ChoiceError| vec![Problem::new(&config.to_string_lossy(), cause.to_string())];
    let loaded = load::load(&gathered.parsed);
    let problems = [gathered.coverage.problems.clone(), loaded.problems.clone()].concat();
    if !problems.is_empty() {
        return Err(problems);
    }
    let is_launched = |server: &&Server| server.launches.iter().any(|launch| launch.digests().is_some());
    let servers: Vec<&Server> = loaded.inventory.servers.iter().filter(is_launched).collect();
    let all_ids = || servers.iter().map(|server| server.id().into()).collect();
    let find = |id: &String| match servers.iter().filter(|server| server.id() == id).collect::<Vec<_>>()[..] {
        [only] => Ok(target(only, config, given)),
        [] => Err(problem(ChoiceError::Unknown { id: id.clone(), ids: all_ids() })),
        _ => Err(problem(ChoiceError::Ambiguous(id.clone()))),
    };
    let unless_disabled = |server: &&Server| {
        let target = target(server, config, given);
        if server.is_disabled { Target { kind: Kind::Skipped("disabled"), ..target } } else { target }
    };
    match (choice, servers.as_slice()) {
        (_, []) => Err(problem(ChoiceError::NoServer)),
        (Choice::All, _) => Ok(servers.iter().map(unless_disabled).collect()),
        (Choice::Named { ids: [], .. }, [only]) => Ok(vec![target(only, config, given)]),
        (Choice::Named { ids: [], offers_all }, _) => {
            Err(problem(ChoiceError::NoneNamed { ids: all_ids(), offers_all: *offers_all }))
        }
        (Choice::Named { ids, .. }, _) => ids.iter().map(find).collect(),
    }
}

/// For an entry that a scan has found. A bridge such as `mcp-remote` stands for the server behind it, which it could
/// not reach from the sandbox. The given variables are filled into an address too.
pub fn of_entry(server: &Server, given: &Given) -> Target {
    let own = target(server, Path::new(server.file()), given);
    let bridged: Vec<&Word> = server.launches.iter().flat_map(|launch| &launch.bridged_urls).collect();
    let address = match (&own.kind, bridged.as_slice()) {
        (Kind::Remote(_), _) => server.launches.iter().find_map(|launch| launch.urls.first()),
        (_, [only]) => Some(*only),
        _ => None,
    };
    let Some(address) = address else { return own };
    let reference = Target::at(&address.text).reference;
    Target { reference, kind: Kind::Remote(expand(&address.text, given.variables)), ..own }
}

fn target(server: &Server, config: &Path, given: &Given) -> Target {
    let (entry, fill) = (server.artifact.node, |text: &str| expand(text, given.variables));
    let launches: Vec<&Launch> = server.launches.iter().filter(|launch| launch.starts_the_server()).collect();
    let written: Vec<String> =
        launches.iter().take(1).flat_map(|launch| &launch.line).map(|word| word.text.clone()).collect();
    let kind = match launches[..] {
        [launch] if launch.line.is_empty() => {
            Kind::Remote(launch.urls.first().map(Word::with_defaults).unwrap_or_default())
        }
        [launch] => {
            let line = LaunchLine {
                words: written.iter().map(|word| fill(word)).collect(),
                folder: entry.first_of(&["cwd", "workingDirectory"]).map(|folder| fill(folder.text()).into()),
                file: Some(config.into()),
                ..LaunchLine::default()
            };
            match kind_of(launch, line, &fill) {
                Kind::Local(mut line) => {
                    line.words.extend_from_slice(given.arguments);
                    Kind::Local(line)
                }
                other => other,
            }
        }
        _ => Kind::Unsupported(Unsupported::AmbiguousEntry),
    };
    let digests = server.launches.iter().find_map(Launch::digests).unwrap_or_else(|| launch_digests([]));
    let place = (Safe::new(server.file()), entry.document().region(server.artifact.name_node.span()).start);
    let reference = if let Kind::Remote(url) = &kind { Target::at(url).reference } else { redacted(&written) };
    let transport = HttpTransport::named_in_config(server.transport);
    Target { id: server.id().into(), reference, launch_digest: digests[0], place: Some(place), kind, transport }
}

/// `line` holds the words as they were written; this sees through a wrapper or a runner in them.
pub(super) fn kind_of(launch: &Launch, mut line: LaunchLine, fill: &dyn Fn(&str) -> String) -> Kind {
    if let Some(step) = launch.steps.iter().find(|step| CONTAINER_TOOLS.contains(&step.program.program().as_str())) {
        return container::image_of(launch, step, line, fill)
            .map_or_else(Kind::Unsupported, |line| Kind::Local(line.into()));
    }
    let is_plain = |step: &&Step| {
        !step.arguments.iter().any(|word| word.text.contains(['<', '>', '`'])) || launch.scripts.is_empty()
    };
    // With an unknown option, several words may be the package.
    let is_direct = !launch.is_indirect && (launch.doubts.is_empty() || launch.packages.len() <= 1);
    let only = launch.steps.first().filter(|step| launch.steps.len() == 1 && is_direct && is_plain(step));
    let variables = launch.variables.iter().filter(|variable| !variable.name.contains(['=', '\0']));
    line.variables.extend(variables.map(|variable| (variable.name.clone(), fill(&variable.value.text))));
    match only {
        Some(step) if !launch.packages.is_empty() && RUNNERS.contains(&step.program.program().as_str()) => {
            match staged(launch, step) {
                Ok((wanted, rest)) => {
                    (line.package, line.words) = (Some(wanted), rest.iter().map(|word| fill(&word.text)).collect())
                }
                Err(reason) => return Kind::Unsupported(reason),
            }
        }
        _ if !launch.packages.is_empty() => {
            return Kind::Unsupported(Unsupported::UnknownRunner);
        }
        // Behind a wrapper such as `cmd /c`, or split from a command that is a whole line.
        Some(step) if launch.line.first().is_some_and(|first| first.text != step.program.text) => {
            line.words = [&step.program].into_iter().chain(&step.arguments).map(|word| fill(&word.text)).collect();
        }
        _ => {}
    }
    Kind::Local(line.into())
}

/// The package that a runner would fetch, and the arguments that it would pass on. Its own options are dropped.
fn staged<'s, 'd>(launch: &Launch<'d>, step: &'s Step<'d>) -> Result<(PackageSpec, &'s [Word<'d>]), Unsupported> {
    let mut wanted = Vec::new();
    for package in &launch.packages {
        if !matches!(package.registry, Registry::Npm | Registry::PyPi) {
            return Err(Unsupported::NotFromRegistry);
        }
        let specifier = package.word.text.rsplit("@npm:").next().unwrap_or_default();
        wanted.extend(PackageSpec::parse(&format!("{}/{specifier}", package.registry.name())).transpose()?);
    }
    let words = &step.arguments;
    let is_specifier = |word: &Word, text: &str| word.text == text || word.text.ends_with(&format!("={text}"));
    let place = |text: &str| words.iter().position(|word| is_specifier(word, text));
    let option_at = |at: usize| match words[at].text.split_once('=').filter(|(option, _)| option.starts_with('-')) {
        Some((option, _)) => option,
        None => at.checked_sub(1).map_or("", |before| words[before].text.as_str()),
    };
    let places: Vec<usize> = launch.packages.iter().filter_map(|package| place(&package.word.text)).collect();
    let is_extra = |at: &usize| matches!(option_at(*at), "--with" | "-w");
    let main = places.iter().position(|at| !is_extra(at)).filter(|_| places.len() == wanted.len());
    let main = main.ok_or(Unsupported::LocalCodeWithPackages)?;
    let (mut package, mut last) = (wanted.remove(main), places.iter().copied().max().unwrap_or_default());
    package.companions = wanted;
    if matches!(option_at(places[main]), "-p" | "--package" | "--from" | "--spec") {
        let is_command = |at: &usize| !words[*at].text.starts_with('-') && option_at(*at) != "--python";
        last = (last + 1..words.len()).find(is_command).ok_or(Unsupported::NoCommand)?;
        package.command = Some(words[last].text.clone());
    }
    Ok((package, &words[last + 1..]))
}
