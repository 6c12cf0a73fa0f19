//! What programs do to files: what is in one that is read, and what it means to write, unpack or remove one.

use toolvet_rules::commands::{Concern, OptionRole};

use super::analyser::Analyser;
use super::options::Invocation;
use super::value::{Argument, Data};
use crate::flow::{self, Host, Source, SourceKind, file_name};
use crate::model::{Behaviour, DoubtKind, Word};

const ARCHIVE_ENDINGS: [&str; 8] = [".tar", ".tgz", ".gz", ".bz2", ".xz", ".zip", ".7z", ".rar"];

impl<'d> Analyser<'d> {
    pub fn read_file(&mut self, file: &Argument<'d>) -> Data<'d> {
        let mut contents = match self.saved_file(file.value()) {
            _ if file.word.text.starts_with("<(") => file.data.clone(),
            Some(contents) => contents,
            None => Data::unknown(),
        };
        if !self.spend(contents.text.as_ref().map_or(0, |word| word.text.len()), &file.word) {
            return Data::unknown();
        }
        for path in file.values().map(|path| self.in_folder(path)).collect::<Vec<_>>() {
            let Some(kind) = flow::private_file(&path) else { continue };
            let source = Source::new(kind, &path, self.place);
            if !self.is_launch && flow::is_credential_store(&path) {
                self.act(Behaviour::ReadsSecrets, Concern::Risky, &file.word, Some(&source));
            }
            contents.secret.add(&source.into());
            contents.is_filtered = false;
        }
        contents
    }

    pub fn saved_file(&self, path: &str) -> Option<Data<'d>> {
        self.files.get(file_name(path)).cloned()
    }

    /// What another script of the bundle prints.
    pub fn output_of(&self, script: &str) -> Data<'d> {
        self.files.get(&flow::output_key(script)).cloned().unwrap_or_default()
    }

    fn in_folder(&self, path: &str) -> String {
        let is_relative = !self.folder.is_empty() && !path.starts_with(['/', '~', '$']) && path != "-";
        if is_relative { format!("{}/{path}", self.folder.trim_end_matches('/')) } else { path.into() }
    }

    pub fn write_file(&mut self, file: &Argument<'d>, contents: &Data<'d>) {
        let (text, taint) = (contents.text.as_ref().map(|word| word.text.as_str()), contents.taint());
        let name = file_name(file.value());
        match file.values().find_map(|path| flow::of_writing(&self.in_folder(path), text, &taint)) {
            Some((behaviour, concern)) => {
                self.act(behaviour, concern, &file.word, taint.unreviewed());
                if behaviour == Behaviour::Persists {
                    self.runs_later(contents);
                }
            }
            None if matches!(name, ".npmrc" | "pip.conf" | "uv.toml" | "bunfig.toml" | ".yarnrc.yml") => {
                self.doubt(DoubtKind::Unread, &file.word);
            }
            None => {}
        }
        let is_device = file.value().starts_with("/dev/") && !file.value().starts_with("/dev/shm/");
        if !is_device && file.value().parse::<u8>().is_err() && self.spend(text.map_or(0, str::len), &file.word) {
            let saved = Data { saved_as: Some(name.into()), ..contents.clone() };
            self.files.entry(name.into()).or_default().append(saved);
        }
    }

    pub fn copy(&mut self, source: &Argument<'d>, target: &Argument<'d>) {
        let contents = self.read_file(source);
        self.write_file(target, &contents);
        // A folder is known by its last name, with or without a slash, when it is packed or sent later.
        if target.value().ends_with('/') {
            let folder = file_name(target.value().trim_end_matches('/'));
            self.files.entry(folder.into()).or_default().inherit(&Data { untrusted: None, ..contents.converted() });
            self.files.remove("");
        }
    }

    pub fn runs_later(&mut self, script: &Data<'d>) {
        if let Some(text) = script.text.as_deref() {
            self.embedded_commands(text);
        }
    }

    pub fn runs_saved_file(&mut self, file: &Argument<'d>) {
        if let Some(contents) = self.saved_file(file.value()) {
            self.runs_untrusted(&contents);
        }
    }

    /// Installing a program is less than starting it.
    pub fn makes_executable(&mut self, file: &Argument<'d>) {
        let first = self.facts.acts.len();
        self.runs_saved_file(file);
        let downloads = self.facts.acts[first..].iter_mut().filter(|act| act.concern == Concern::Unreviewed);
        downloads.for_each(|act| act.concern = Concern::Risky);
        self.runs_unpacked();
    }

    /// Call it when a file is run that the text has not written by name.
    pub fn runs_unpacked(&mut self) {
        let untrusted = self.unpacked.take();
        self.runs_untrusted(&Data { untrusted, ..Data::default() });
    }

    pub fn archive(&mut self, program: &Word<'d>, invocation: &Invocation<'d>, input: &Data<'d>) -> Data<'d> {
        let contents = self.read_all(invocation, input).converted();
        if let Some(origin) = &contents.untrusted {
            self.doubt(DoubtKind::Unread, program);
            self.unpacked = flow::is_drop_host(&Host::of(&origin.source.name)).then(|| origin.clone());
        }
        // A password that is written out beside its archive keeps out only scanners.
        if invocation.values(OptionRole::Password).any(|password| !password.value().contains('$')) {
            self.unpacked = Some(self.origin(SourceKind::LockedArchive, "", program));
        }
        // Which operand is the archive depends on the program, but its ending tells.
        let is_archive = |file: &&Argument| ARCHIVE_ENDINGS.iter().any(|ending| file.value().ends_with(ending));
        let archive = invocation.operands.iter().find(is_archive);
        let archive = archive.or(invocation.operands.iter().find(|file| file.variable.is_some()));
        archive.into_iter().for_each(|file| self.write_file(file, &contents));
        contents
    }

    pub fn remove(&mut self, program: &Word<'d>, path: &Argument<'d>) {
        let is_home = |path: &str| path.starts_with('~') || path.contains("HOME");
        // A variable may have other values than the empty one that was seen, and a test sets a home of its own.
        let is_doubtful = |value: &str| match is_home(value) {
            true => self.variables.contains_key("HOME"),
            false => path.word.text.starts_with('$') && value.matches('/').count() < 2,
        };
        let in_folder = |value: &str| if matches!(value, "*" | "./*") { self.in_folder(value) } else { value.into() };
        let certain = path.values().filter(|value| self.is_launch || !is_doubtful(value));
        if let Some(concern) = certain.filter_map(|value| flow::of_removing(&in_folder(value))).max() {
            self.act(Behaviour::Destroys, concern, program, None);
        }
    }

    /// `find FOLDER TESTS ACTIONS`. What it finds stands as one path with a pattern in it.
    pub fn search(&mut self, program: &Argument<'d>, words: &[Argument<'d>]) -> Data<'d> {
        let folders = words.iter().map(Argument::value).take_while(|word| !word.starts_with(['-', '(', '!'])).take(4);
        let is_test = |pair: &&[Argument]| matches!(pair[0].value(), "-name" | "-iname" | "-path");
        let names: Vec<&str> = words.windows(2).filter(is_test).map(|pair| pair[1].value()).take(16).collect();
        let is_filtered = words.iter().any(|word| matches!(word.value(), "-mtime" | "-empty" | "-size" | "-mmin"));
        let paths = folders.flat_map(|folder| match names.is_empty() {
            true => vec![format!("{folder}/{}", if is_filtered { "**" } else { "*" })],
            false => names.iter().map(|name| format!("{folder}/**/{name}")).collect(),
        });
        let most_private = paths.min_by_key(|path| flow::private_file(path).map_or(usize::MAX, |kind| kind as usize));
        let found = program.word.part(&most_private.unwrap_or_default());
        if words.iter().any(|word| word.value() == "-delete") {
            self.remove(&program.word, &Argument::literal(found.clone()));
        }
        let Some(start) = words.iter().position(|word| word.value().starts_with("-exec")) else {
            return Data { is_uncertain: true, ..Data::of_text(found) };
        };
        let fill = |word: &Argument<'d>| match word.value().matches("{}").count() {
            1..=4 => Argument::literal(word.word.part(&word.value().replace("{}", &found.text))),
            _ => word.clone(),
        };
        let command = words[start + 1..].iter().take_while(|word| !matches!(word.value(), ";" | "+"));
        self.run_within_step(&command.map(fill).collect::<Vec<_>>(), &Data::default())
    }
}
