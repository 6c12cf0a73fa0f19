//! A shortcut in front of the grammar: the branches, loops, functions and here-documents of a script with no fault.

use std::ops::Range;

use toolvet_rules::commands::Dialect;

use super::commands::{Splitter, here_document};
use super::tree::{Body, Command, Script, Token};
use super::words::{Lexer, RESERVED_WORDS, Substitutions};

const MAX_NESTING: usize = 24;

/// `None` if it takes the grammar to tell where the commands are.
pub fn parse(text: &str) -> Option<Script> {
    // A shell takes a lone carriage return for a letter.
    memchr::memchr_iter(b'\r', text.as_bytes()).all(|at| text[at..].starts_with("\r\n")).then_some(())?;
    let substitutions = Substitutions::default();
    let splitter = Splitter::new(Lexer::new(text, 0, Dialect::Posix, &substitutions), Dialect::Posix);
    let mut parser = Parser { text, splitter, depth: 0, bodies: None };
    let commands = parser.list(&[""])?;
    (!parser.splitter.lexer.has_error).then(|| Script { commands, ..Script::default() })
}

struct Parser<'t> {
    text: &'t str,
    splitter: Splitter<'t>,
    depth: usize,
    /// The here-documents after the line at hand, which have been read already.
    bodies: Option<Range<usize>>,
}

impl<'t> Parser<'t> {
    fn at(&self) -> usize {
        self.splitter.lexer.at
    }

    fn rest(&self) -> &'t str {
        self.splitter.lexer.rest()
    }

    /// The empty word stands for the end of the text.
    fn is_at(&self, word: &str) -> bool {
        self.rest().strip_prefix(word).is_some_and(|after| match word.bytes().next() {
            None => after.is_empty(),
            Some(b'(' | b')' | b';' | b'&' | b'|') => true,
            Some(_) => after.bytes().next().is_none_or(|next| b" \t\r\n;&|()<>".contains(&next)),
        })
    }

    fn accept(&mut self, word: &str) -> bool {
        self.is_at(word) && self.splitter.lexer.skip(word)
    }

    fn expect(&mut self, word: &str) -> Option<()> {
        self.accept(word).then_some(())
    }

    fn skip_blanks(&mut self) {
        let lexer = &mut self.splitter.lexer;
        while lexer.skip(" ") || lexer.skip("\t") || lexer.skip("\r") || lexer.skip_line_continuation() {}
        if lexer.rest().starts_with('#') {
            lexer.at += lexer.rest().find('\n').unwrap_or(lexer.rest().len());
        }
    }

    /// `None` if a line that opens a here-document goes on past its end, in quotes or after a backslash.
    fn skip_lines(&mut self) -> Option<()> {
        self.skip_blanks();
        while self.splitter.lexer.skip("\n") {
            let at = self.at();
            self.splitter.lexer.at = self.bodies.take_if(|bodies| bodies.start == at).map_or(at, |bodies| bodies.end);
            self.skip_blanks();
        }
        self.bodies.as_ref().is_none_or(|bodies| bodies.start > self.at()).then_some(())
    }

    /// The commands up to one of `ends`, which is not taken.
    fn list(&mut self, ends: &[&str]) -> Option<Vec<Command>> {
        let (mut commands, mut is_piped) = (Vec::new(), false);
        loop {
            self.skip_lines()?;
            if ends.iter().any(|end| self.is_at(end)) {
                return Some(commands);
            }
            if self.rest().starts_with("&>") || !["||", "&", ";", "!"].iter().any(|separator| self.accept(separator)) {
                match self.accept("|") {
                    true => is_piped = true,
                    false => commands.push(Command { is_piped: std::mem::take(&mut is_piped), ..self.command()? }),
                }
            }
        }
    }

    /// The commands between two words.
    fn between(&mut self, opener: &str, closer: &str) -> Option<Vec<Command>> {
        self.expect(opener)?;
        self.list(&[closer]).filter(|_| self.accept(closer))
    }

    fn made(&self, start: usize, body: Body) -> Command {
        Command { body, redirects: Vec::new(), is_piped: false, span: start..self.at() }
    }

    fn group(&mut self, read: impl FnOnce(&mut Self) -> Option<Vec<Command>>) -> Option<Command> {
        let start = self.at();
        read(self).map(|commands| self.made(start, Body::Group(commands)))
    }

    fn command(&mut self) -> Option<Command> {
        let first = self.rest().split([' ', '\t', '\r', '\n', ';', '&', '|', '(', ')', '<', '>']).next()?;
        if !RESERVED_WORDS.contains(&first) && !self.is_at("(") {
            let command = self.simple_command()?;
            return if self.is_at("(") { self.function(command.span) } else { Some(command) };
        }
        self.depth += 1;
        let mut command = match first {
            _ if self.depth > MAX_NESTING => None,
            "" => self.group(Self::subshell),
            "{" => self.group(|it| it.between("{", "}")),
            "if" => self.group(Self::branches),
            "while" | "until" => self.group(|it| it.expect(first).and_then(|()| it.rest_of_loop(Vec::new()))),
            "for" => self.group(Self::for_loop),
            "case" => self.group(Self::cases),
            "[[" => self.test(),
            "function" => self.expect(first).and_then(|()| self.value(None)).and_then(|name| self.function(name.span)),
            _ => None,
        }?;
        self.depth -= 1;
        self.skip_blanks();
        if self.rest().trim_start_matches(|c: char| c.is_ascii_digit() || c == '&').starts_with(['<', '>']) {
            let after =
                self.simple_command().filter(|it| matches!(&it.body, Body::Words(words) if words.is_empty()))?;
            (command.redirects, command.span.end) = (after.redirects, after.span.end);
        }
        Some(command)
    }

    /// Words and redirections, up to the next operator.
    fn simple_command(&mut self) -> Option<Command> {
        let (first, mut documents) = (self.at(), Vec::new());
        while let Some(c) =
            self.splitter.lexer.peek().filter(|c| !"\n;&|()".contains(*c) || self.rest().starts_with("&>"))
        {
            let start = self.at();
            self.splitter.read(c);
            let written = self.text[start..self.at()].trim_start_matches(|c: char| c.is_ascii_digit());
            if let Some(delimiter) = written.strip_prefix("<<").filter(|rest| !rest.starts_with('<')) {
                // In `a[1<<2]=b` it is a shift.
                (!self.text[first..start].contains('[')).then_some(())?;
                let is_expanded = !delimiter.contains(['\'', '"', '\\']);
                let body = self.body_of_document(delimiter)?;
                let (redirect, has_error) = here_document(self.text, body, is_expanded, &Substitutions::default());
                documents.push(Some(redirect).filter(|_| !has_error)?);
            }
        }
        let mut command = self.splitter.take_command()?;
        command.redirects.extend(documents);
        command.has_plain_ends().then_some(command)
    }

    /// `written` follows the `<<`.
    fn body_of_document(&mut self, written: &str) -> Option<Range<usize>> {
        let (strips_tabs, delimiter) = written.strip_prefix('-').map_or((false, written), |rest| (true, rest));
        let delimiter = delimiter.trim_start();
        let quoted = ['\'', '"'].into_iter().find_map(|quote| delimiter.strip_prefix(quote)?.strip_suffix(quote));
        let delimiter = quoted.or(delimiter.strip_prefix('\\')).unwrap_or(delimiter);
        (!delimiter.is_empty() && !delimiter.contains(['\'', '"', '\\'])).then_some(())?;
        let next_line = || self.rest().find('\n').map(|length| self.at() + length + 1).map(|at| at..at);
        let Range { start: first, end: start } = self.bodies.clone().or_else(next_line)?;
        let mut end = start;
        for line in self.text[start..].split_inclusive('\n') {
            let content = line.trim_start_matches(|c| strips_tabs && c == '\t').trim_end_matches(['\r', '\n']);
            // Bash may join this line and the next into the delimiter.
            content.strip_suffix('\\').is_none_or(|start| !delimiter.starts_with(start)).then_some(())?;
            if content == delimiter {
                self.bodies = Some(first..end + line.len());
                return Some(start..end);
            }
            end += line.len();
        }
        None
    }

    fn word(&mut self) -> Option<Token> {
        self.skip_blanks();
        Some(self.splitter.lexer.word(false)).filter(|word| self.at() > word.start && word.has_plain_ends())
    }

    /// One word that is not run.
    fn value(&mut self, variable: Option<String>) -> Option<Command> {
        let word = self.word()?;
        let command = self.made(word.start, Body::Value { variable, tokens: vec![word] });
        self.skip_blanks();
        Some(command)
    }

    fn function(&mut self, name: Range<usize>) -> Option<Command> {
        if self.accept("(") {
            self.skip_blanks();
            self.expect(")")?;
        }
        self.skip_lines()?;
        let (start, name) = (name.start, &self.text[name]);
        (!name.contains(|c: char| !c.is_ascii_alphanumeric() && !"_-:.".contains(c)) && self.is_at("{"))
            .then_some(())?;
        let body = self.command()?;
        Some(self.made(start, Body::Function { name: name.into(), body: body.span.clone(), commands: vec![body] }))
    }

    /// Two brackets are arithmetic to Bash. Read as commands, as other shells read them, a variable would be a program
    /// and a shift a here-document.
    fn subshell(&mut self) -> Option<Vec<Command>> {
        let (start, may_be_arithmetic) = (self.at(), self.is_at("(("));
        self.between("(", ")").filter(|_| !(may_be_arithmetic && self.text[start..self.at()].contains(['$', '`', '<'])))
    }

    fn branches(&mut self) -> Option<Vec<Command>> {
        let branch = |it: &mut Self, keyword| {
            let mut commands = it.between(keyword, "then")?;
            commands.extend(it.list(&["elif", "else", "fi"])?);
            Some(commands)
        };
        let mut commands = branch(self, "if")?;
        while self.is_at("elif") {
            commands.push(self.group(|it| branch(it, "elif"))?);
        }
        if !self.accept("fi") {
            commands.push(self.group(|it| it.between("else", "fi"))?);
        }
        Some(commands)
    }

    fn for_loop(&mut self) -> Option<Vec<Command>> {
        self.expect("for")?;
        let (variable, mut values) = (self.word()?.written(), Vec::new());
        self.skip_blanks();
        self.expect("in")?;
        while !self.rest().starts_with([';', '\n']) {
            values.push(self.value(Some(variable.clone()))?);
        }
        self.rest_of_loop(values)
    }

    fn rest_of_loop(&mut self, mut commands: Vec<Command>) -> Option<Vec<Command>> {
        commands.extend(self.list(&["do"])?);
        commands.push(self.group(|it| it.between("do", "done"))?);
        Some(commands)
    }

    fn cases(&mut self) -> Option<Vec<Command>> {
        self.expect("case")?;
        let mut commands = vec![self.value(None)?];
        self.expect("in")?;
        while self.skip_lines().map(|()| !self.accept("esac"))? {
            commands.push(self.group(Self::case)?);
        }
        Some(commands)
    }

    fn case(&mut self) -> Option<Vec<Command>> {
        self.accept("(");
        let mut commands = vec![self.value(None)?];
        while self.accept("|") {
            commands.push(self.value(None)?);
        }
        self.expect(")")?;
        commands.extend(self.list(&[";;", ";&", "esac"])?);
        _ = self.accept(";;&") || self.accept(";;") || self.accept(";&");
        Some(commands)
    }

    fn test(&mut self) -> Option<Command> {
        let (start, mut tokens) = (self.at(), Vec::new());
        while !self.accept("]]") {
            match self.rest().as_bytes() {
                [b'<' | b'>', b'(', ..] => return None,
                [b'&' | b'|' | b'(' | b')' | b'<' | b'>', ..] => self.splitter.lexer.at += 1,
                _ => tokens.push(self.word()?),
            }
            self.skip_blanks();
        }
        Some(self.made(start, Body::Value { variable: None, tokens }))
    }
}
