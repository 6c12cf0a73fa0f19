//! What programs read, write, send and remove.

use toolvet_rules::COMMAND_PATTERNS;
use toolvet_rules::commands::{Dialect, Effect, OptionRole};

use super::analyser::Analyser;
use super::code::is_credential_file;
use super::options::Invocation;
use super::value::{Argument, Data};
use crate::model::{Behaviour, DoubtKind, Word};

impl<'d> Analyser<'d> {
    /// Returns what the program prints.
    pub fn effect(&mut self, program: &Argument<'d>, invocation: &Invocation<'d>, input: &Data<'d>) -> Data<'d> {
        let (entry, operands, word) = (invocation.entry, invocation.operands.as_slice(), &program.word);
        let is_on = !invocation.has(OptionRole::Disables)
            && (invocation.has(OptionRole::Enables) || !entry.has_option(OptionRole::Enables));
        let output = match entry.program.effect {
            Some(Effect::Decode) if is_on => {
                let untrusted = Some((Behaviour::RunsDecoded, self.origin(word)));
                let mut decoded = self.read_all(invocation, input).converted();
                // Whoever wrote a download is of more interest than its encoding.
                decoded.untrusted = decoded.untrusted.or(untrusted);
                decoded
            }
            Some(Effect::Decode | Effect::Convert) => self.read_all(invocation, input).converted(),
            // Without `-i`, sed is a filter.
            Some(Effect::Write) if !is_on => self.filter(invocation, input),
            Some(effect) if is_on => match effect {
                Effect::Filter => self.filter(invocation, input),
                Effect::HoldCommands => {
                    operands.iter().for_each(|operand| self.embedded_commands(&operand.resolved()));
                    self.filter(invocation, input)
                }
                Effect::Download => return self.download(word, invocation, input),
                Effect::Connect => self.connect(word, invocation, input),
                Effect::Read => self.read_all(invocation, input),
                Effect::Archive => self.archive(word, invocation, input),
                Effect::Print => print(word, operands),
                Effect::Locate => operands.first().map_or_else(Data::unknown, Argument::as_data),
                Effect::PrintSetUp => Data::default(),
                Effect::PrintEnvironment => self.print_environment(word, invocation),
                Effect::Write => self.write(invocation, input),
                _ => {
                    self.change(effect, word, invocation, input);
                    Data::default()
                }
            },
            _ => input.filtered(),
        };
        invocation.values(OptionRole::Output).for_each(|file| self.write_file(file, &output));
        output
    }

    /// The effects that print nothing.
    fn change(&mut self, effect: Effect, program: &Word<'d>, invocation: &Invocation<'d>, input: &Data<'d>) {
        let operands = invocation.operands.as_slice();
        let any = |test: fn(&str) -> bool| operands.iter().any(|operand| test(operand.value()));
        match (effect, operands) {
            (Effect::ChangeFolder, [folder, ..]) => self.folder = folder.value().chars().take(256).collect(),
            (Effect::Assign, _) => operands.iter().for_each(|name| self.bind(name.value(), input.clone())),
            (Effect::Copy, [sources @ .., target]) => {
                for source in sources {
                    let contents = self.read_file(source);
                    self.write_file(target, &contents);
                }
            }
            (Effect::Transfer, [sources @ .., target])
                if target.value().get(2..).is_some_and(|it| it.contains(':')) =>
            {
                let secret = sources.iter().find_map(|source| self.read_file(source).secret);
                secret.iter().for_each(|origin| self.act(Behaviour::SendsSecrets, origin, true));
            }
            (Effect::MakeExecutable, [mode, files @ ..]) if mode.value().contains(['x', '7', '5']) => {
                files.iter().for_each(|file| self.runs_saved_file(file));
            }
            (Effect::Remove, _) if any(is_root_or_home) => self.act_here(Behaviour::Destroys, program, false),
            (Effect::Format, _) if any(|word| is_disk(word.trim_start_matches("of="))) => {
                self.act_here(Behaviour::Destroys, program, false);
            }
            (Effect::Format, _) => {
                let targets = operands.iter().filter(|operand| operand.value().starts_with("of="));
                targets.for_each(|target| self.write_file(&target.suffix("of=".len()), input));
            }
            (Effect::Schedule, _) if !(operands.is_empty() && input.is_empty() && invocation.options.is_empty()) => {
                self.act_here(Behaviour::Persists, program, input.is_empty());
                self.runs_later(input);
            }
            _ => {}
        }
    }

    /// The operands that it skips are a pattern or a program.
    fn filter(&mut self, invocation: &Invocation<'d>, input: &Data<'d>) -> Data<'d> {
        let mut contents = input.converted();
        for file in invocation.operands.iter().skip(invocation.entry.program.skip) {
            contents.inherit(&self.read_file(file));
        }
        Data { is_filtered: true, ..contents }
    }

    fn read_all(&mut self, invocation: &Invocation<'d>, input: &Data<'d>) -> Data<'d> {
        let mut contents = Data::default();
        for file in invocation.operands.iter().chain(invocation.values(OptionRole::Input)) {
            contents.append(if file.value() == "-" { input.clone() } else { self.read_file(file) });
        }
        // An operand may be no file at all, as in `tr -d x`.
        contents.inherit(input);
        if invocation.operands.is_empty() {
            Data { text: contents.text.or(input.text.clone()), ..contents }
        } else {
            contents
        }
    }

    pub fn read_file(&mut self, file: &Argument<'d>) -> Data<'d> {
        let mut contents = match self.saved_file(file.value()) {
            _ if file.word.text.starts_with("<(") => file.data.clone(),
            Some(contents) => contents,
            None => Data::unknown(),
        };
        if !self.spend(contents.text.as_ref().map_or(0, |word| word.text.len()), &file.word) {
            return Data::unknown();
        }
        if is_credential_file(&self.in_folder(file.value())) {
            (contents.secret, contents.is_filtered) = (Some(self.origin(&file.word)), false);
        }
        contents
    }

    pub fn saved_file(&self, path: &str) -> Option<Data<'d>> {
        self.files.get(file_name(path)).cloned()
    }

    pub fn runs_saved_file(&mut self, file: &Argument<'d>) {
        if let Some(contents) = self.saved_file(file.value()) {
            self.runs_untrusted(&contents);
        }
    }

    fn in_folder(&self, path: &str) -> String {
        let is_relative = !self.folder.is_empty() && !path.starts_with(['/', '~', '$']) && path != "-";
        if is_relative { format!("{}/{path}", self.folder.trim_end_matches('/')) } else { path.into() }
    }

    pub fn write_file(&mut self, file: &Argument<'d>, contents: &Data<'d>) {
        let path = format!("/{}", self.in_folder(file.value()).to_ascii_lowercase().replace('\\', "/"));
        let is_among = |parts: &[String]| parts.iter().any(|part| path.contains(part));
        if is_among(&COMMAND_PATTERNS.lasting_files) {
            self.act_here(Behaviour::Persists, &file.word, false);
            self.runs_later(contents);
        } else if is_among(&COMMAND_PATTERNS.start_up_files) {
            let is_set_up = contents.text.as_ref().is_none_or(|text| text.text.lines().all(is_set_up_line));
            self.act_here(Behaviour::Persists, &file.word, is_set_up);
            self.runs_later(contents);
        } else if is_disk(file.value()) {
            self.act_here(Behaviour::Destroys, &file.word, false);
        } else if matches!(file_name(&path), ".npmrc" | "pip.conf" | "uv.toml" | "bunfig.toml" | ".yarnrc.yml") {
            self.doubt(DoubtKind::Unread, &file.word);
        }
        let is_device = file.value().starts_with("/dev/") && !file.value().starts_with("/dev/shm/");
        if !is_device && self.spend(contents.text.as_ref().map_or(0, |word| word.text.len()), &file.word) {
            self.files.entry(file_name(file.value()).into()).or_default().append(contents.clone());
        }
    }

    fn runs_later(&mut self, script: &Data<'d>) {
        if let Some(text) = script.text.as_deref() {
            self.embedded_commands(text);
        }
    }

    fn write(&mut self, invocation: &Invocation<'d>, input: &Data<'d>) -> Data<'d> {
        let mut contents = input.clone();
        invocation.values(OptionRole::Content).for_each(|text| contents.append(text.as_data()));
        invocation.operands.iter().for_each(|file| self.write_file(file, &contents));
        contents
    }

    fn archive(&mut self, program: &Word<'d>, invocation: &Invocation<'d>, input: &Data<'d>) -> Data<'d> {
        let contents = self.read_all(invocation, input).converted();
        if contents.untrusted.is_some() {
            self.doubt(DoubtKind::Unread, program);
        }
        // Which operand is the archive depends on the program, but its ending tells.
        let is_archive = |name: &str| [".tar", ".tgz", ".gz", ".zip", ".7z"].iter().any(|end| name.ends_with(end));
        let archive = invocation.operands.iter().find(|file| is_archive(file.value()));
        archive.into_iter().for_each(|file| self.write_file(file, &contents));
        contents
    }

    fn print_environment(&self, program: &Word<'d>, invocation: &Invocation<'d>) -> Data<'d> {
        let prints_all = invocation.options.iter().all(|option| matches!(option.name.text.as_str(), "-0" | "-p"))
            && invocation.operands.is_empty();
        Data { secret: prints_all.then(|| self.origin(program)), ..Data::unknown() }
    }

    /// Call it with whatever goes out over a connection that stays open.
    pub fn send(&mut self, data: &Data<'d>, sender: &Word<'d>) {
        if data.is_from_shell {
            self.act_here(Behaviour::ReverseShell, sender, false);
        }
        data.secret.iter().for_each(|origin| self.act(Behaviour::SendsSecrets, origin, false));
    }

    fn download(&mut self, program: &Word<'d>, invocation: &Invocation<'d>, input: &Data<'d>) -> Data<'d> {
        let mut sent = input.clone();
        invocation.operands.iter().for_each(|operand| sent.inherit(&operand.data));
        for (role, value) in invocation.options.iter().filter_map(|given| Some((given.role, given.value.as_ref()?))) {
            // A file that holds one token is there to be sent to the service that issued it.
            let is_token = |origin: &Word| ["token", "secrets"].iter().any(|name| origin.value().contains(name));
            if role != OptionRole::Login || !value.data.secret.as_ref().is_some_and(|origin| is_token(&origin.word)) {
                sent.inherit(&value.data);
            }
            let file = match role {
                OptionRole::Input => Some(0),
                OptionRole::Content | OptionRole::Login => file_reference(value.value()),
                _ => None,
            };
            if let Some(start) = file {
                sent.inherit(&self.read_file(&value.suffix(start)));
            }
        }
        sent.secret.iter().for_each(|origin| self.act(Behaviour::SendsSecrets, origin, false));

        let answer = Data { untrusted: Some((Behaviour::RunsDownload, self.origin(program))), ..Data::unknown() };
        let mut files =
            invocation.values(OptionRole::Output).filter(|file| !matches!(file.value(), "-" | "/dev/stdout"));
        let is_saved = files.by_ref().map(|file| self.write_file(file, &answer)).count() > 0;
        if invocation.has(OptionRole::KeepsName) || !invocation.entry.has_option(OptionRole::KeepsName) {
            for address in invocation.operands.iter().filter_map(|operand| operand.value().split('?').next()) {
                self.files.insert(file_name(address).into(), answer.clone());
            }
        }
        if is_saved { Data::unknown() } else { answer }
    }

    fn connect(&mut self, program: &Word<'d>, invocation: &Invocation<'d>, input: &Data<'d>) -> Data<'d> {
        let (mut sent, mut scripts) = (input.clone(), Vec::from_iter(invocation.values(OptionRole::Script).cloned()));
        let mut is_remote = false;
        for operand in &invocation.operands {
            // socat's addresses: `TCP:host:port`, `EXEC:command,options`.
            let (kind, rest) = operand.value().split_once(':').unwrap_or(("", operand.value()));
            let (kind, rest) = (kind.to_ascii_lowercase(), operand.word.part(rest.split(',').next().unwrap_or(rest)));
            let is_name = !matches!(rest.text.to_ascii_lowercase().as_str(), "-" | "stdio" | "stdin" | "pty");
            match kind.as_str() {
                "exec" | "system" => scripts.push(Argument::literal(rest)),
                "file" | "open" => sent.inherit(&self.read_file(&Argument::literal(rest))),
                _ if kind.starts_with("unix") || rest.text.starts_with('/') || !is_name => {}
                _ if is_remote || rest.text.parse::<u16>().is_ok() => {}
                _ => {
                    self.host(&Argument::literal(rest));
                    is_remote = true;
                }
            }
        }
        for script in &scripts {
            sent.inherit(&self.script_in(script, Dialect::Posix, &[], &Data::default()));
        }
        self.send(&sent, program);
        Data { untrusted: Some((Behaviour::ReverseShell, self.origin(program))), ..Data::unknown() }
    }

    pub fn run_remotely(&mut self, program: &Argument<'d>, host: Option<&Argument<'d>>, input: &Data<'d>) {
        host.into_iter().for_each(|host| self.host(host));
        if input.secret.is_some() {
            self.act_here(Behaviour::SendsSecrets, &program.word, true);
        }
    }
}

fn print<'d>(program: &Word<'d>, operands: &[Argument<'d>]) -> Data<'d> {
    let is_format = |first: &Argument| program.program() == "printf" && first.value().contains('%');
    let shown = if operands.len() > 1 && is_format(&operands[0]) { &operands[1..] } else { operands };
    let text = shown.iter().map(Argument::value).collect::<Vec<_>>().join(" ").replace("\\n", "\n");
    let mut printed = Data::of_text(shown.first().map_or_else(|| program.clone(), Argument::resolved).part(&text));
    operands.iter().for_each(|operand| printed.inherit(&operand.data));
    // Other escapes, and a format with text of its own, can spell anything.
    let has_own_text = |format: &str| !format.replace("%s", "").replace("\\n", "").trim().is_empty();
    printed.is_uncertain |= text.contains('\\') || (shown.len() < operands.len() && has_own_text(operands[0].value()));
    printed
}

/// Where the file's name starts in curl's `@FILE`, `name=@FILE`, `name@FILE` or `name=<FILE`.
fn file_reference(value: &str) -> Option<usize> {
    let name = value.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || b"_-[]=".contains(byte)).count();
    value[name..].starts_with(['@', '<']).then_some(name + 1)
}

fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

fn is_root_or_home(path: &str) -> bool {
    let folder = path.trim_end_matches(['*', '/']);
    matches!(folder, "~" | "$HOME" | "${HOME}") || (folder.is_empty() && path.starts_with('/'))
}

fn is_disk(path: &str) -> bool {
    const DISKS: [&str; 9] = ["sd", "hd", "vd", "xvd", "nvme", "disk", "rdisk", "mmcblk", "mapper/"];
    path.strip_prefix("/dev/").is_some_and(|device| DISKS.iter().any(|start| device.starts_with(start)))
}

/// What an installer adds to a start-up file: a variable, a comment, or a line that loads the tool.
fn is_set_up_line(line: &str) -> bool {
    let first = line.split_whitespace().next().unwrap_or("#");
    first.starts_with('#') || first.contains('=') || matches!(first, "export" | "source" | "." | "eval" | "set" | "[")
}
