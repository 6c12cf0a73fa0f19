//! What a runner fetches and from where, and the server that a bridge connects to.

use toolvet_rules::commands::{Dialect, Operand, OptionRole, PackageSource};

use super::analyser::{Analyser, Context};
use super::options::{Given, Invocation, starts_command};
use super::specifier::{self, is_remote, is_variable_name};
use super::table::{entries_for, has_name};
use super::value::{Argument, Data};
use crate::model::{DoubtKind, Package, Registry, Variable, Word};

fn registry_of(invocation: &Invocation) -> Registry {
    match invocation.entry.program.registry {
        Some(PackageSource::Npm) => Registry::Npm,
        Some(PackageSource::PyPi) => Registry::PyPi,
        Some(PackageSource::Oci) => Registry::Oci,
        Some(PackageSource::NuGet) => Registry::NuGet,
        Some(PackageSource::Go) => Registry::Go,
        Some(PackageSource::Url) | None => Registry::Url,
    }
}

impl<'d> Analyser<'d> {
    pub fn fetch_by_options(&mut self, invocation: &Invocation<'d>) {
        let (registry, by_variables) = (registry_of(invocation), self.options_in_variables(invocation));
        for Given { name, role, value } in invocation.options.iter().chain(&by_variables) {
            if registry == Registry::Oci {
                self.facts.container_options.push((name.clone(), value.as_ref().map(|value| value.word.clone())));
            }
            let Some(value) = value else { continue };
            match role {
                OptionRole::Package => drop(self.fetch(invocation, value)),
                OptionRole::ExtraPackages if value.variable.is_some() && !value.value().contains(',') => {
                    self.fetch_extra(invocation, value);
                }
                OptionRole::ExtraPackages => {
                    for text in specifier::split_list(value.value()) {
                        let variable = value.variable.as_ref().map(|_| 0..text.len());
                        self.fetch_extra(
                            invocation,
                            &Argument { variable, ..Argument::literal(value.word.part(text)) },
                        );
                    }
                }
                OptionRole::Registry => self.other_registries(registry, value),
                OptionRole::Unread => self.doubt(DoubtKind::Unread, &value.word),
                OptionRole::Host => self.host(value),
                OptionRole::Variable => value.as_assignment().iter().for_each(|(name, value)| self.assign(name, value)),
                OptionRole::Setting => {
                    let prefix = invocation.entry.program.variable_prefix.as_deref().unwrap_or_default();
                    let name = format!("{prefix}{}", name.text.trim_start_matches('-').replace('-', "_"));
                    self.facts.variables.push(Variable { name: name.to_ascii_uppercase(), value: value.word.clone() });
                }
                OptionRole::Preload if value.value().starts_with("data:") => {
                    self.inline_code(invocation, value, &Data::default());
                }
                OptionRole::Preload if is_remote(value.value()) => drop(self.fetch(invocation, value)),
                OptionRole::Preload => self.runs_saved_file(value),
                _ => {}
            }
        }
        for script in by_variables.iter().filter(|given| given.role == OptionRole::Script) {
            script.value.iter().for_each(|script| drop(self.script_in(script, Dialect::Posix, &[], &Data::default())));
        }
    }

    /// `npm_config_registry` is `--registry`, and `UV_INDEX_URL` is `--index-url`.
    fn options_in_variables(&mut self, invocation: &Invocation<'d>) -> Vec<Given<'d>> {
        let (entry, mut options) = (invocation.entry, Vec::new());
        let Some(prefix) = entry.program.variable_prefix.as_deref() else { return options };
        for Variable { name, value } in self.facts.variables.iter().filter(|variable| !variable.value.text.is_empty()) {
            let name = name.to_ascii_lowercase();
            // Most runners also take their registry from the variables of npm or pip.
            let Some(rest) = [prefix, "npm_config_", "pip_"].iter().find_map(|prefix| name.strip_prefix(prefix)) else {
                continue;
            };
            let option = format!("--{}", rest.replace('_', "-"));
            let is_scope = name.ends_with(":registry") && entry.program.registry == Some(PackageSource::Npm);
            let role = match entry.role(&option).or(is_scope.then_some(OptionRole::Registry)) {
                Some(OptionRole::Package) if name.starts_with(prefix) => OptionRole::ExtraPackages,
                Some(role @ OptionRole::Script) if name.starts_with(prefix) => role,
                Some(role @ (OptionRole::Registry | OptionRole::Unread | OptionRole::Host)) => role,
                _ => continue,
            };
            options.push(Given { name: value.part(&option), role, value: Some(Argument::literal(value.clone())) });
        }
        let cost = self.facts.variables.len()
            + options.iter().flat_map(|given| &given.value).map(|it| it.value().len()).sum::<usize>();
        let at = self.facts.variables.first().map(|first| first.value.part(""));
        if at.is_some_and(|at| !self.spend(cost, &at)) { Vec::new() } else { options }
    }

    fn other_registries(&mut self, registry: Registry, value: &Argument<'d>) {
        for address in value.value().split([' ', ',', '|']).filter(|part| !matches!(*part, "" | "direct" | "off")) {
            // uv gives an index a name: `--index team=https://…`.
            let address = address.split_once('=').filter(|(name, _)| !name.contains('/')).map_or(address, |it| it.1);
            if value.variable.is_some() || !specifier::is_default_registry(address) {
                self.facts.registries.push((registry, value.word.part(address)));
            }
        }
    }

    pub fn host(&mut self, address: &Argument<'d>) {
        if !self.context.is_guess && !["unix:", "npipe:", "fd:"].iter().any(|local| address.value().starts_with(local))
        {
            self.facts.hosts.push(address.word.clone());
        }
    }

    /// Records the package that `specifier` names, and returns its name.
    pub fn fetch(&mut self, invocation: &Invocation<'d>, specifier: &Argument<'d>) -> Option<String> {
        self.fetch_from(registry_of(invocation), specifier)
    }

    fn fetch_extra(&mut self, invocation: &Invocation<'d>, specifier: &Argument<'d>) {
        let name = self.fetch(invocation, specifier);
        self.facts.extra_packages.extend(name);
    }

    /// A version manager's `npm:NAME` or `pipx:NAME`.
    pub fn fetch_tool(&mut self, tool: &Argument<'d>) {
        match tool.value().split_once(':') {
            Some(("npm", _)) => drop(self.fetch_from(Registry::Npm, tool)),
            Some(("pipx", _)) => drop(self.fetch_from(Registry::PyPi, &tool.suffix("pipx:".len()))),
            Some(("go", _)) => drop(self.fetch_from(Registry::Go, &tool.suffix("go:".len()))),
            Some(("aqua" | "asdf" | "cargo" | "gem" | "github" | "gitlab" | "http" | "ubi" | "vfox", _)) => {
                self.doubt(DoubtKind::Unread, &tool.word);
            }
            _ => {}
        }
    }

    pub fn fetch_from(&mut self, registry: Registry, argument: &Argument<'d>) -> Option<String> {
        self.runs_untrusted(&argument.data);
        self.runs_saved_file(argument);
        for other in &argument.alternatives {
            specifier::parse(registry, other).into_iter().for_each(|package| self.add_package(package));
        }
        let resolved = argument.resolved();
        if resolved.text.is_empty() || (specifier::is_local(&resolved.text) && argument.data.text.is_none()) {
            return None;
        }
        let package = specifier::parse(registry, &resolved);
        let is_named = package.as_ref().is_some_and(|package| {
            !is_variable_name(&package.name)
                && (argument.variable.as_ref()).is_none_or(|range| resolved.text[..range.start].contains(&package.name))
        });
        if !is_named && (package.is_some() || argument.variable.is_some() || is_variable_name(&resolved.text)) {
            self.doubt(DoubtKind::VariablePackage, &argument.word);
        }
        let mut package = package?;
        if argument.variable.is_some() && !argument.is_expansion && argument.word.expanded.is_some() {
            // A default is not a pin: the variable can be set.
            (package.word, package.is_pinned) = (argument.word.clone(), false);
        }
        let name = package.name.clone();
        specifier::npm_archive(&package).into_iter().for_each(|release| self.add_package(release));
        self.add_package(package);
        Some(name)
    }

    fn add_package(&mut self, package: Package<'d>) {
        self.facts.is_indirect |= self.context.is_within_step || self.context.is_elsewhere;
        let key = (package.word.node, format!("{}/{}", package.registry.name(), package.name), package.version.clone());
        if self.seen.insert(key) {
            self.facts.packages.push(package);
        }
    }

    /// `npx PACKAGE …`, `docker run IMAGE …`
    pub fn start_package(&mut self, invocation: &Invocation<'d>, input: &Data<'d>) -> Data<'d> {
        let (operands, is_image) = (invocation.operands.as_slice(), registry_of(invocation) == Registry::Oci);
        let is_named = invocation.has(OptionRole::Package);
        let is_line = invocation.has(OptionRole::ScriptFollows);
        let (name, passed_on) = match operands {
            [first, rest @ ..] if !(is_named || (is_line && first.value().contains(' '))) => {
                (self.fetch(invocation, first), rest)
            }
            [first, ..] if !is_named => {
                let name = first.value().split_whitespace().next().unwrap_or_default();
                (self.fetch(invocation, &Argument::literal(first.word.part(name))), operands)
            }
            _ => (None, operands),
        };
        let context =
            Context { is_within_step: true, is_elsewhere: self.context.is_elsewhere || is_image, ..self.context };
        self.within(context, |analyser| match analyser.run_options(invocation, passed_on, input) {
            Some(output) => output,
            None if is_line => analyser.line(operands, Dialect::Posix, input),
            None if is_named => analyser.run(passed_on, input),
            None => analyser.pass_on(name.as_deref().zip(operands.first()), is_image, passed_on, input),
        })
    }

    /// `uv run https://…`, `deno run npm:NAME`
    pub fn start_remote_script(
        &mut self,
        invocation: &Invocation<'d>,
        script: &Argument<'d>,
        arguments: &[Argument<'d>],
        input: &Data<'d>,
    ) -> Data<'d> {
        let was_indirect = self.facts.is_indirect;
        let name = self.fetch(invocation, script);
        self.facts.is_indirect = was_indirect;
        self.pass_on(name.as_deref().zip(Some(script)), false, arguments, input)
    }

    /// The package may itself be a wrapper, a runner or a bridge.
    fn pass_on(
        &mut self,
        package: Option<(&str, &Argument<'d>)>,
        is_image: bool,
        arguments: &[Argument<'d>],
        input: &Data<'d>,
    ) -> Data<'d> {
        let is_known = |word: &Argument| !entries_for(word.value()).is_empty();
        if let Some((name, specifier)) = package {
            let is_bridge = |part: &&str| entries_for(part).iter().any(|it| it.program.operand == Operand::Address);
            // Anyone may call an image or a scoped package `env`.
            let program = name
                .split('/')
                .find(is_bridge)
                .or(Some(name).filter(|_| !is_image && (!name.contains('/') || has_name(name))));
            if let Some(program) = program.map(|name| Argument::literal(specifier.word.part(name))).filter(is_known) {
                return self.run_within_step(&[&[program], arguments].concat(), input);
            }
        }
        let after_separator = arguments.iter().position(|word| word.value() == "--").map(|at| at + 1);
        let start = after_separator.or(is_image.then_some(0)).filter(|at| arguments.get(*at).is_some_and(is_known));
        let (own, command) = arguments.split_at(start.unwrap_or(arguments.len()));
        let mut output = self.guess_commands(own, input);
        output.append(self.run_within_step(command, input));
        output.inherit(&input.filtered());
        output
    }

    /// `mcp-remote URL`, `mcp-proxy -- COMMAND`
    pub fn bridge(&mut self, invocation: &Invocation<'d>, input: &Data<'d>) -> Data<'d> {
        let operands = invocation.operands.as_slice();
        let start = operands.iter().position(|word| word.value() == "--" || starts_command(word.value()));
        let (own, command) = operands.split_at(start.unwrap_or(operands.len()));
        let command = &command[usize::from(command.first().is_some_and(|first| first.value() == "--"))..];
        let is_url = |word: &Word| {
            let scheme = word.value().trim_start().split(':').next().unwrap_or_default().to_ascii_lowercase();
            matches!(scheme.as_str(), "http" | "https" | "ws" | "wss") && word.value().contains(':')
        };
        let attached = invocation.values(OptionRole::Input);
        let passed = command.first().filter(|first| is_url(&first.word));
        let candidates: Vec<&Argument> = attached.chain(own).chain(passed).collect();
        for (index, word) in candidates.into_iter().enumerate() {
            let is_variable = word.variable.as_ref().is_some_and(|range| range.start == 0);
            let is_address = is_url(&word.word) || (index == 0 && is_variable && !specifier::is_local(word.value()));
            if is_address && self.seen.insert((word.word.node, word.word.text.clone(), None)) {
                self.facts.bridged_urls.push(word.word.clone());
            }
        }
        let mut output = self.guess_commands(own, input);
        output.append(self.run(if passed.is_some() { &[] } else { command }, input));
        output.converted()
    }
}
