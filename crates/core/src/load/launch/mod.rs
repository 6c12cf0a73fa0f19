//! Reads a launch line through its wrappers, down to the package, image or address behind them.

mod container;
mod packages;
mod shell;

pub(super) use container::image;
pub(super) use packages::is_exact_version;

use crate::doc::Node;
use crate::model::{Launch, Step, Variable, Word};

const MAX_WRAPPER_DEPTH: usize = 16;
const BRIDGES: [&str; 6] =
    ["mcp-remote", "mcp-proxy", "supergateway", "mcp-remote-client", "mcp-stdio-proxy", "mcp-client-proxy"];

pub(super) fn parse<'d>(command: Node<'d>, arguments: Option<Node<'d>>) -> Launch<'d> {
    let mut launch = Launch::default();
    let given: Vec<Word> = arguments
        .iter()
        .flat_map(|list| list.values())
        .filter(|item| !item.text().is_empty())
        .map(Word::whole)
        .collect();
    launch.line = command.values().map(Word::whole).chain(given.iter().cloned()).collect();
    launch.script_allowance = 2 * MAX_WRAPPER_DEPTH * launch.line.iter().map(|word| word.text.len()).sum::<usize>();

    let split = |text: &Word<'d>| shell::split(text).into_iter().flat_map(|command| command.words);
    let rest = match arguments {
        Some(text) if !text.is_list() => given.iter().flat_map(split).collect(),
        _ => given,
    };
    if command.is_list() || is_one_program(command.text(), !rest.is_empty()) {
        launch.run(command.values().map(Word::whole).chain(rest).collect(), false, 0);
    } else {
        launch.run_script(&Word::whole(command), rest, 0);
    }
    launch
}

/// Whether a command is one path, perhaps with spaces in it, and not a whole line.
fn is_one_program(command: &str, has_arguments: bool) -> bool {
    let is_path = command.split(' ').next().is_some_and(|first| first.contains(['/', '\\']));
    let ends_like_program =
        [".exe", ".cmd", ".bat"].iter().any(|ending| command.to_ascii_lowercase().ends_with(ending));
    let has_syntax = command.contains(" -") || command.contains(['|', ';', '"']);
    !command.contains(char::is_whitespace) || (is_path && !has_syntax && (has_arguments || ends_like_program))
}

/// The words after a program's own options; `with_value` names those that take one.
fn after_options<'w, 'd>(mut words: &'w [Word<'d>], with_value: &[&str]) -> &'w [Word<'d>] {
    while let [option, rest @ ..] = words
        && option.text.starts_with('-')
    {
        words = if with_value.contains(&option.text.as_str()) { rest.get(1..).unwrap_or_default() } else { rest };
        if option.text == "--" {
            break;
        }
    }
    words
}

fn assignment<'d>(word: &Word<'d>) -> Option<Variable<'d>> {
    let (name, value) = word.text.split_once('=')?;
    let is_name = !name.is_empty() && name.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_');
    is_name.then(|| Variable { name: name.into(), value: word.part(value) })
}

impl<'d> Launch<'d> {
    /// `trailing` words continue the script's last command.
    fn run_script(&mut self, script: &Word<'d>, trailing: Vec<Word<'d>>, depth: usize) {
        let Some(left) = self.script_allowance.checked_sub(script.text.len()) else {
            self.unresolved = Some(script.clone());
            return;
        };
        self.script_allowance = left;
        self.scripts.push(script.clone());
        let mut commands = shell::split(script);
        if let Some(last) = commands.last_mut() {
            last.words.extend(trailing);
        }
        // A substitution runs inside double quotes too.
        let quoted = commands
            .iter()
            .flat_map(|command| &command.words)
            .filter_map(|word| Some(word.part(word.text.split_once("$(")?.1)));
        for substitution in quoted.collect::<Vec<_>>().iter().filter(|_| depth < MAX_WRAPPER_DEPTH) {
            self.run_script(substitution, Vec::new(), depth + 1);
        }
        for command in commands {
            self.run(command.words, command.is_piped, depth + 1);
        }
    }

    fn run(&mut self, words: Vec<Word<'d>>, is_piped: bool, depth: usize) {
        let assignments = words.iter().map_while(assignment).collect::<Vec<_>>();
        let Some((program, arguments)) = words[assignments.len()..].split_first() else {
            return self.variables.extend(assignments);
        };
        self.variables.extend(assignments);
        if depth > MAX_WRAPPER_DEPTH {
            self.unresolved = Some(program.clone());
            return;
        }
        let inner = match program.program().as_str() {
            "env" | "cross-env" | "export" | "set" => after_options(arguments, &["-u", "--unset", "-C", "--chdir"]),
            "exec" | "call" | "command" | "nohup" | "time" | "stdbuf" | "setsid" => after_options(arguments, &[]),
            "sudo" | "doas" | "nice" => after_options(arguments, &["-u", "-g", "-n"]),
            "timeout" => after_options(arguments, &["-s", "-k"]).get(1..).unwrap_or_default(),
            "wsl" => after_options(arguments, &["-d", "--distribution", "-u", "--user", "--cd", "--shell-type"]),
            "op" | "doppler" | "infisical" | "dotenv" | "dotenvx" | "mise" | "aws-vault" | "envmcp" => {
                after_separator(arguments)
            }
            name => match shell::script_of(name, arguments) {
                Some([script, trailing @ ..]) if trailing.is_empty() || script.text.contains(' ') => {
                    let continues = !name.ends_with("sh") || name == "pwsh";
                    return self.run_script(script, if continues { trailing.to_vec() } else { Vec::new() }, depth);
                }
                Some(line) => {
                    return shell::split_at_operators(line)
                        .into_iter()
                        .for_each(|command| self.run(command.words, command.is_piped, depth + 1));
                }
                None => &[],
            },
        };
        if !inner.is_empty() {
            return self.run(inner.to_vec(), is_piped, depth + 1);
        }
        self.steps.push(Step { program: program.clone(), arguments: arguments.to_vec(), is_piped });
        self.identify(program, arguments, depth);
    }

    /// Records what a runner fetches, then follows what that in turn starts or connects to.
    fn identify(&mut self, program: &Word<'d>, arguments: &[Word<'d>], depth: usize) {
        let known = self.packages.len();
        let name = program.program();
        let passed_on = match name.as_str() {
            "docker" | "podman" | "nerdctl" | "finch" => self.container(arguments),
            _ => self.runner(&name, arguments, depth),
        };
        let fetched = self.packages[known..].iter().map(|package| package.name.as_str());
        let names = fetched.chain([name.as_str()]).chain(arguments.first().map(|script| script.text.as_str()));
        let is_bridge = names.flat_map(|name| name.split(['/', '\\'])).any(|part| BRIDGES.contains(&part));
        if is_bridge {
            let values = passed_on.iter().map(|word| {
                word.part(
                    word.text
                        .strip_prefix("--")
                        .and_then(|flag| flag.split_once('='))
                        .map_or(&word.text, |pair| pair.1),
                )
            });
            self.bridged_urls.extend(
                values
                    .filter(|word| {
                        ["http://", "https://", "ws://", "wss://"]
                            .iter()
                            .any(|scheme| word.text.to_ascii_lowercase().starts_with(scheme))
                    })
                    .take(1),
            );
            if let Some([_, script]) = passed_on.windows(2).find(|pair| pair[0].text == "--stdio") {
                self.run_script(script, Vec::new(), depth);
            }
        }
        // `npx dotenv-cli -- npx server` and `mcp-proxy -- uvx server` start a second package.
        if let inner @ [next, ..] = after_separator(passed_on)
            && (self.packages.len() > known || is_bridge)
            && !next.text.starts_with('-')
        {
            self.run(inner.to_vec(), false, depth + 1);
        }
    }
}

fn after_separator<'w, 'd>(words: &'w [Word<'d>]) -> &'w [Word<'d>] {
    words.iter().position(|word| word.text == "--").map_or(&[], |at| &words[at + 1..])
}

#[cfg(test)]
mod tests {
    use crate::doc::Document;

    /// What the line fetches and bridges to; a pinned version follows `=`, any other `~`.
    fn resolved(entry: &str) -> String {
        let document = Document::parse("a.yaml", entry.into()).unwrap();
        let launch = super::parse(document.root().get("command").unwrap(), document.root().get("args"));
        let packages = launch.packages.iter().map(|package| {
            let version = package
                .version
                .as_ref()
                .map(|version| format!("{}{version}", if package.is_pinned { '=' } else { '~' }));
            format!("{}:{}{}", package.registry.name(), package.name, version.unwrap_or_default())
        });
        packages.chain(launch.bridged_urls.iter().map(|url| url.text.clone())).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn wrappers_are_seen_through() {
        for (entry, expected) in [
            ("command: npx -y @acme/notes@1.2.3 --stdio", "npm:@acme/notes=1.2.3"),
            ("{command: cmd, args: [/c, npx, -y, notes@latest]}", "npm:notes~latest"),
            (r"{command: 'C:\Program Files\nodejs\npx.cmd', args: [notes@^1.2.0]}", "npm:notes~^1.2.0"),
            ("{command: bash, args: [-lc, 'cd /srv && A=1 exec uvx \"notes[all]==2.0\"']}", "pypi:notes=2.0"),
            ("{command: wsl.exe, args: [-d, Ubuntu, --, sh, -c, 'pnpm dlx notes']}", "npm:notes"),
            ("{command: powershell, args: [-NoProfile, -Command, bunx, notes@1.0.0]}", "npm:notes=1.0.0"),
            ("{command: npx, args: [--registry, 'https://r.test', -p, a@1.0.0, -p, b, serve]}", "npm:a=1.0.0 npm:b"),
            (
                "command: [uvx, --python, '3.12', --from, 'notes>=1', --with, extra@1.1, serve]",
                "pypi:notes~>=1 pypi:extra=1.1",
            ),
            ("command: uv tool run --from git+https://git.test/a/b@main b", "url:git+https://git.test/a/b~main"),
            ("command: pipx run notes==1.*", "pypi:notes~1.*"),
            ("command: npx alias@npm:other@2.0.0", "npm:other=2.0.0"),
            ("command: npx github:acme/notes", "url:github:acme/notes"),
            ("command: npx ./local/folder", ""),
            ("command: uv run --directory /srv server.py", ""),
            (
                "command: docker run -i --rm -e A --name x -v a:b r.test:5000/acme/notes:1.4.0 serve",
                "oci:r.test:5000/acme/notes=1.4.0",
            ),
            ("command: podman run -it acme/notes:3", "oci:acme/notes~3"),
            (
                "command: npx mcp-remote@0.1.30 https://a.test/mcp --header A:b",
                "npm:mcp-remote=0.1.30 https://a.test/mcp",
            ),
            ("command: npx supergateway --stdio 'uvx notes'", "npm:supergateway pypi:notes"),
            ("command: op run --env-file .env -- npx notes", "npm:notes"),
        ] {
            assert_eq!(resolved(entry), expected, "{entry}");
        }
    }
}
