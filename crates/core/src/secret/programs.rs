//! Passwords after options that only their program gives away, as in `curl -u me:…` and `mysql -p…`.

use std::ops::Range;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};

use super::assigned::without_expansion;
use super::names::Naming;
use super::values::{is_placeholder, judge, looks_random};
use super::{Context, Secret, SecretKind};

/// How an option carries its password.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    /// `-u USER:PASSWORD`
    WithUser,
    /// `-pPASSWORD`. After a space it would be another argument.
    Attached,
    /// `-a PASSWORD`
    Separate,
}

struct Program {
    names: &'static [&'static str],
    options: &'static [&'static str],
    form: Form,
}

#[rustfmt::skip]
const PROGRAMS: [Program; 6] = [
    Program { names: &["curl"], options: &["-u", "-U", "--user", "--proxy-user"], form: Form::WithUser },
    Program {
        names: &[
            "mysql", "mysqladmin", "mysqlcheck", "mysqldump", "mysqlimport", "mysqlsh", "mysqlshow", "mariadb",
            "mariadb-admin", "mariadb-dump",
        ],
        options: &["-p"],
        form: Form::Attached,
    },
    Program {
        names: &["mongosh", "mongodump", "mongoexport", "mongoimport", "mongorestore"],
        options: &["-p"],
        form: Form::Separate,
    },
    Program { names: &["redis-cli", "valkey-cli"], options: &["-a"], form: Form::Separate },
    Program { names: &["sqlcmd"], options: &["-P"], form: Form::Separate },
    Program { names: &["sshpass"], options: &["-p"], form: Form::Separate },
];

/// curl's switches that take no value, and so can stand before `u` in `-fsSLu`.
const CURL_SWITCHES: &str = "046fgGiIjJkLnNOqRsSv";
/// How far back in a list of arguments the program is looked for.
const MAX_ARGUMENTS: usize = 64;

static NAMES: LazyLock<(AhoCorasick, Vec<usize>)> = LazyLock::new(|| {
    let rows =
        PROGRAMS.iter().enumerate().flat_map(|(row, program)| program.names.iter().map(move |name| (*name, row)));
    let (names, rows): (Vec<&str>, Vec<usize>) = rows.unzip();
    let matcher = AhoCorasick::builder().match_kind(MatchKind::LeftmostLongest).build(names);
    (matcher.expect("the names are few and short"), rows)
});

impl Form {
    /// For an argument that is a text of its own. No real flag is written like these.
    fn label(self) -> &'static str {
        match self {
            Self::WithUser => "-u USER:PASSWORD",
            Self::Attached => "-p[PASSWORD]",
            Self::Separate => "-p PASSWORD",
        }
    }
}

impl Program {
    fn named(word: &str) -> Option<&'static Self> {
        let (folder, name) = word.split_at(word.rfind(['/', '\\']).map_or(0, |at| at + 1));
        let name = name.strip_suffix(".exe").unwrap_or(name);
        PROGRAMS.iter().find(|program| program.names.contains(&name) && holds_programs(folder))
    }

    /// Whether the word after this one is the option's value.
    fn takes_next(&self, word: &str) -> bool {
        let is_bundled = || {
            let switches = word.strip_prefix('-').and_then(|letters| letters.strip_suffix('u'));
            self.form == Form::WithUser && switches.is_some_and(|all| all.chars().all(|c| CURL_SWITCHES.contains(c)))
        };
        self.form != Form::Attached && (self.options.contains(&word) || is_bundled())
    }

    /// Where the value starts in a word that holds the option too.
    fn value_within(&self, word: &str) -> Option<usize> {
        let start = |option: &&str| match word.strip_prefix(*option)? {
            rest if option.starts_with("--") => rest.starts_with('=').then_some(option.len() + 1),
            rest => (!rest.is_empty()).then_some(option.len()),
        };
        self.options.iter().filter(|_| self.form != Form::Separate).find_map(start)
    }
}

/// `/var/lib/mysql` is data, and `/usr/bin/mysql` a program.
fn holds_programs(folder: &str) -> bool {
    let Some(folder) = folder.strip_suffix(['/', '\\']) else { return true };
    ["bin", ".", "System32"].iter().any(|end| folder.ends_with(end))
}

/// The flag that one of a program's arguments is the value of. `earlier` runs backwards from it to the program.
pub fn argument_label<'w>(word: &str, mut earlier: impl Iterator<Item = &'w str>) -> Option<&'w str> {
    let previous = earlier.next()?;
    let flag = Some(previous).filter(|flag| flag.starts_with('-') && !flag.contains('=') && !word.starts_with("--"));
    if flag.is_none() && !word.starts_with('-') {
        return None;
    }
    let program = [previous].into_iter().chain(earlier).take(MAX_ARGUMENTS).find_map(Program::named);
    let program = program.filter(|program| program.takes_next(previous) || program.value_within(word).is_some());
    program.map(|program| program.form.label()).or(flag)
}

/// `None` unless the text's label is one of those that [`argument_label`] makes up.
pub(super) fn in_argument(text: &str, context: Context) -> Option<Option<Secret>> {
    let program = PROGRAMS.iter().find(|program| context.label == Some(program.form.label()))?;
    Some(password(text, program.value_within(text).unwrap_or(0)..text.len(), program.form, context))
}

/// In the command lines that a text holds.
pub(super) fn find(text: &str, context: Context, found: &mut Vec<Secret>) {
    let (names, rows) = &*NAMES;
    // A command is read no further than the next one of its kind, which keeps this linear.
    let mut ends = [text.len(); PROGRAMS.len()];
    let commands: Vec<_> = names.find_iter(text).collect();
    for name in commands.into_iter().rev() {
        let (before, after) = (&text[..name.start()], &text[name.end()..]);
        let after = after.strip_prefix(".exe").unwrap_or(after);
        let is_in_word = before.ends_with(|c: char| c.is_alphanumeric() || "-_.".contains(c));
        if !is_in_word && holds_programs(before) && after.starts_with([' ', '\t']) {
            let row = rows[name.pattern()];
            let end = std::mem::replace(&mut ends[row], name.start());
            in_command(&text[..end], text.len() - after.len(), &PROGRAMS[row], context, found);
        }
    }
}

fn in_command(text: &str, mut at: usize, program: &Program, context: Context, found: &mut Vec<Secret>) {
    let mut is_value = false;
    while let Some(word) = next_word(text, at) {
        let written = &text[word.clone()];
        let start = if is_value { Some(0) } else { program.value_within(written) };
        found.extend(start.and_then(|start| password(text, word.start + start..word.end, program.form, context)));
        is_value = !is_value && program.takes_next(written);
        at = word.end;
    }
}

/// The next shell word, with its quotes. `None` at the end of the command.
fn next_word(text: &str, from: usize) -> Option<Range<usize>> {
    let bytes = text.as_bytes();
    let mut start = from;
    loop {
        start += match bytes.get(start..)? {
            [b' ' | b'\t', ..] => 1,
            [b'\\', b'\n', ..] => 2,
            [b'\\', b'\r', b'\n', ..] => 3,
            _ => break,
        };
    }
    let (mut end, mut depth) = (start, 0_usize);
    while let Some(byte) = bytes.get(end) {
        match byte {
            // A quote with no partner closes a string that holds the whole command.
            b'"' | b'\'' => match memchr::memchr2(*byte, b'\n', &bytes[end + 1..]) {
                Some(length) if bytes[end + 1 + length] == *byte => end += 1 + length,
                _ => break,
            },
            b'(' => depth += 1,
            b')' if depth > 0 => depth -= 1,
            b' ' | b'\t' | b';' | b'|' | b'&' if depth > 0 => {}
            b'\\' if matches!(bytes.get(end + 1), Some(b'\r' | b'\n')) => break,
            b' ' | b'\t' | b';' | b'|' | b'&' | b')' | b'`' | b'\r' | b'\n' => break,
            _ => {}
        }
        end += 1;
    }
    (end > start).then_some(start..end)
}

fn unquoted(text: &str, span: Range<usize>) -> Range<usize> {
    let inside = |quote: &str| text[span.clone()].strip_prefix(quote)?.strip_suffix(quote).map(|_| quote.len());
    ["\\\"", "\"", "'"].into_iter().find_map(inside).map_or(span.clone(), |width| span.start + width..span.end - width)
}

fn password(text: &str, value: Range<usize>, form: Form, context: Context) -> Option<Secret> {
    let secret = |span, certain| Secret { kind: SecretKind::ProgramOption, span, certain };
    let mut span = unquoted(text, value);
    if is_port_or_id(&text[span.clone()]) {
        return None;
    }
    if form == Form::WithUser {
        let pair = &text[span.clone()];
        let after_variable = if pair.starts_with("${") { pair.find('}')? } else { 0 };
        let colon = after_variable + pair[after_variable..].find(':')?;
        let (user, password) = (&pair[..colon], &pair[colon + 1..]);
        // Many APIs take their key as the user name. Their manuals show keys for a test mode.
        let is_key = user.len() >= 20 && looks_random(user) && !user.contains(['@', '$']) && !is_placeholder(user);
        if is_key && password.len() < 12 && !password.contains('$') {
            return Some(secret(span.start..span.start + colon, !user.contains("_test_")));
        }
        span = unquoted(text, span.start + colon + 1..span.end);
    }
    let span = without_expansion(text, span);
    let value = &text[span.clone()];
    // `find -name mysql -print` sets no password `rint`.
    let may_be_option =
        form == Form::Attached && value.len() <= 5 && value.starts_with(|c: char| c.is_ascii_lowercase());
    let certain = judge(value, Naming::Password, context.is_setting).filter(|_| !value.starts_with('-'))?;
    Some(secret(span, certain && !may_be_option))
}

/// As in docker's `-p 127.0.0.1:3306:3306` and `-u 1000:1000`, or ssh's `-p 2222`.
fn is_port_or_id(value: &str) -> bool {
    let is_small = |number: &str| number.len() <= 5 && number.bytes().all(|b| b.is_ascii_digit());
    value.trim_end_matches("/tcp").split([':', '.']).all(is_small)
}
