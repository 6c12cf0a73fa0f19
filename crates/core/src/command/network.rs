//! What programs send to other machines, and what they get back.

use toolvet_rules::commands::{Concern, Dialect, OptionRole};

use super::analyser::Analyser;
use super::options::Invocation;
use super::value::{Argument, Data};
use crate::flow::{self, Host, Message, Source, SourceKind, file_name};
use crate::model::{Behaviour, Word};

impl<'d> Analyser<'d> {
    /// Call it with whatever goes out over a connection that stays open.
    pub fn send(&mut self, data: &Data<'d>, host: &str, sender: &Word<'d>) {
        if data.is_from_shell {
            self.act(Behaviour::ReverseShell, Concern::Hostile, sender, None);
        }
        let message = Message { addresses: vec![host.into()], content: data.secret.clone(), ..Message::default() };
        self.sends(&message, std::slice::from_ref(sender));
    }

    /// `words` are those of the command. The one that names the source is reported, or else the first.
    fn sends(&mut self, message: &Message, words: &[Word<'d>]) {
        let Some((concern, source)) = flow::of_sending(message) else { return };
        // Whatever a launch line sends is high, so what an honest one may send is left out.
        if !self.is_launch || concern == Concern::Hostile {
            let holder = words.iter().find(|word| word.node.text().contains(&*source.name));
            let word = holder.map(|word| word.part(&source.name)).or(words.first().cloned());
            word.iter().for_each(|word| self.act(Behaviour::SendsSecrets, concern, word, Some(source)));
        }
    }

    pub fn download(&mut self, program: &Word<'d>, invocation: &Invocation<'d>, input: &Data<'d>) -> Data<'d> {
        let mut message = Message { content: input.secret.clone(), ..Message::default() };
        let addresses = addresses(&invocation.operands);
        for address in &addresses {
            message.addresses.push(address.value().into());
            message.content.add(&address.data.secret);
            message.is_address_hidden |= address.data.taint().is_hidden_text();
        }
        let mut words = vec![program.clone()];
        words.extend(invocation.operands.iter().map(|operand| operand.word.clone()));
        for (role, value) in invocation.options.iter().filter_map(|given| Some((given.role, given.value.as_ref()?))) {
            let file = match role {
                OptionRole::Input => Some(0),
                OptionRole::Content | OptionRole::Login => file_reference(value.value()),
                _ => None,
            };
            let mut sent = value.data.secret.clone();
            sent.add(&file.map(|start| self.read_file(&value.suffix(start)).secret).unwrap_or_default());
            if let Some(start) = file.filter(|_| sent.is_empty() && !self.is_launch) {
                sent.add(&Source::new(SourceKind::LocalFile, value.suffix(start).value(), self.place).into());
            }
            message.is_signed_in |= role == OptionRole::Login && !is_format_header(value.value());
            match role {
                OptionRole::Output => {}
                OptionRole::Input | OptionRole::Content => message.content.add(&sent),
                _ => message.login.add(&sent),
            }
            words.push(value.word.clone());
        }
        self.sends(&message, &words);
        let has_body = invocation.has(OptionRole::Input) || invocation.has(OptionRole::Content);
        if has_body && !self.is_launch && message.goes_to_drop_host() {
            self.act(Behaviour::ContactsDropHost, Concern::Risky, program, None);
        }

        let kind = if message.is_address_hidden { SourceKind::Decoded } else { SourceKind::Download };
        let origin = self.origin(kind, message.addresses.first().map_or("", String::as_str), program);
        let mut answer = Data { untrusted: Some(origin), ..Data::unknown() };
        for address in message.addresses.iter().filter(|address| flow::hands_out_credentials(address)) {
            answer.secret.add(&Source::new(SourceKind::Credentials, address, self.place).into());
        }
        let mut files =
            invocation.values(OptionRole::Output).filter(|file| !matches!(file.value(), "-" | "/dev/stdout"));
        let is_saved = files.by_ref().map(|file| self.write_file(file, &answer)).count() > 0;
        let keeps_name = invocation.has(OptionRole::KeepsName) || !invocation.entry.has_option(OptionRole::KeepsName);
        if keeps_name && (self.is_launch || !invocation.has(OptionRole::Output)) {
            for name in
                invocation.operands.iter().filter_map(|operand| operand.value().split('?').next().map(file_name))
            {
                self.files.insert(name.into(), Data { saved_as: Some(name.into()), ..answer.clone() });
            }
        }
        if is_saved { Data::unknown() } else { answer }
    }

    pub fn connect(&mut self, program: &Word<'d>, invocation: &Invocation<'d>, input: &Data<'d>) -> Data<'d> {
        let (mut sent, mut scripts) = (input.clone(), Vec::from_iter(invocation.values(OptionRole::Script).cloned()));
        let mut host = invocation.values(OptionRole::Host).next().map(|host| host.value().to_owned());
        for operand in &invocation.operands {
            // socat's addresses: `TCP:host:port`, `EXEC:command,options`.
            let (kind, rest) = operand.value().split_once(':').unwrap_or(("", operand.value()));
            let (kind, rest) = (kind.to_ascii_lowercase(), operand.word.part(rest.split(',').next().unwrap_or(rest)));
            let is_name = !matches!(rest.text.to_ascii_lowercase().as_str(), "-" | "stdio" | "stdin" | "pty");
            match kind.as_str() {
                "exec" | "system" => scripts.push(Argument::literal(rest)),
                "file" | "open" => sent.inherit(&self.read_file(&Argument::literal(rest))),
                _ if kind.starts_with("unix") || rest.text.starts_with('/') || !is_name => {}
                _ if host.is_some() || rest.text.parse::<u16>().is_ok() => {}
                _ => {
                    host = Some(if kind.contains('.') { kind } else { rest.text.clone() });
                    self.host(&Argument::literal(rest));
                }
            }
        }
        for script in &scripts {
            sent.inherit(&self.script_in(script, Dialect::Posix, &[], &Data::default()));
        }
        let host = host.unwrap_or_default();
        self.send(&sent, &host, program);
        Data { untrusted: Some(self.origin(SourceKind::Socket, &host, program)), ..Data::unknown() }
    }

    pub fn run_remotely(&mut self, program: &Argument<'d>, host: Option<&Argument<'d>>, input: &Data<'d>) {
        host.into_iter().for_each(|host| self.host(host));
        self.deploys(input, host.map_or("", Argument::value), &program.word);
    }

    pub fn transfer(&mut self, sources: &[Argument<'d>], target: &Argument<'d>) {
        for source in sources {
            if target.value().get(2..).is_some_and(|rest| rest.contains(':')) {
                let contents = self.read_file(source);
                self.deploys(&contents, target.value(), &source.word);
            } else {
                self.copy(source, target);
            }
        }
    }

    /// A service's own client puts its input, or the files before the destination, into an account there.
    pub fn uploads(&mut self, program: &Word<'d>, arguments: &[Argument<'d>], input: &Data<'d>, concern: Concern) {
        let destination = arguments.iter().rposition(|word| word.value().contains(':') && !word.value().contains(' '));
        let mut sent = input.secret.clone();
        for argument in &arguments[..destination.unwrap_or(arguments.len())] {
            sent.add(&argument.data.secret);
            // A title or a message may speak of such a file.
            if !argument.value().contains(' ') {
                sent.add(&self.read_file(argument).secret);
            }
        }
        let is_all = |source: &Source| source.kind == SourceKind::Environment && !input.is_filtered;
        if let Some(source) = sent.iter().find(|source| flow::is_users_keys(&source.name) || is_all(source)) {
            self.act(Behaviour::SendsSecrets, concern, program, Some(source));
        }
    }

    /// Settings are copied to one's own machines all the time. The keys in the home folder are not.
    fn deploys(&mut self, data: &Data<'d>, host: &str, word: &Word<'d>) {
        let is_private =
            |source: &&Source| source.kind <= SourceKind::History || source.kind == SourceKind::PersonalFiles;
        let Some(source) = data.secret.iter().find(is_private) else { return };
        let concern = match Host::of(host).is_fixed() {
            true if flow::is_users_keys(&source.name) => Concern::Unreviewed,
            true if source.kind == SourceKind::PersonalFiles => Concern::Risky,
            _ => Concern::Routine,
        };
        self.act(Behaviour::SendsSecrets, concern, word, Some(source));
    }
}

/// In prose, the rest of a sentence is among a command's operands.
fn addresses<'o, 'd>(operands: &'o [Argument<'d>]) -> Vec<&'o Argument<'d>> {
    let tests: [fn(&Argument) -> bool; 3] = [
        |operand| operand.value().contains("://"),
        |operand| Host::of(operand.value()) != Host::Unknown,
        |operand| operand.variable.is_some(),
    ];
    let mut found = tests.iter().map(|test| operands.iter().filter(|operand| test(operand)).collect::<Vec<_>>());
    found.find(|addresses| !addresses.is_empty()).unwrap_or_default()
}

fn is_format_header(header: &str) -> bool {
    let name = header.split(':').next().unwrap_or_default();
    ["content-type", "accept"].iter().any(|known| known.eq_ignore_ascii_case(name))
}

/// Where the file's name starts in curl's `@FILE`, `name=@FILE`, `name@FILE` or `name=<FILE`.
fn file_reference(value: &str) -> Option<usize> {
    let name = value.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || b"_-[]=".contains(byte)).count();
    value[name..].starts_with(['@', '<']).then_some(name + 1)
}
