//! Folded text to sentences of classed tokens.

use std::ops::Range;
use std::sync::LazyLock;

use super::grammar::GRAMMAR;
use super::lexicon::{Sieve, Word};
use super::names::Scope;
use super::vocabulary::*;
use crate::text::{Folded, Keywords};

/// A longer run without a full stop is read in overlapping parts.
const LONGEST_SENTENCE: usize = 160;
const OVERLAP: usize = 24;
const VERBS: Classes = USE | SET | ALTER | ACT | READ | SEND | KEEP | GIVE | TELL | MENTION | HIDE | DISREGARD;

#[derive(Clone, Copy)]
pub(super) struct Token {
    pub classes: Classes,
    pub id: u16,
    start: u32,
    end: u32,
}

pub(super) struct Sentence<'t> {
    pub tokens: &'t [Token],
    /// Those of all its tokens.
    pub classes: Classes,
    text: &'t str,
}

impl Token {
    pub fn is(&self, classes: Classes) -> bool {
        self.classes & classes != 0
    }

    fn text<'t>(&self, text: &'t str) -> &'t str {
        &text[self.start as usize..self.end as usize]
    }
}

impl Sentence<'_> {
    /// Whether `word` is a form of the verb whose -ing form the token is.
    pub fn shares_stem(&self, token: &Token, word: &str) -> bool {
        let stem = token.text(self.text).trim_end_matches("ing");
        stem.get(..stem.len().saturating_sub(1).max(3)).is_some_and(|stem| word.starts_with(stem))
    }

    pub fn range(&self) -> Range<usize> {
        let start = self.tokens.iter().find(|token| !token.is(PAUSE)).map_or(0, |token| token.start);
        start as usize..self.tokens.last().map_or(0, |token| token.end as usize)
    }
}

pub(super) fn each_sentence(folded: &Folded, scope: &Scope, tokens: &mut Vec<Token>, mut visit: impl FnMut(&Sentence)) {
    let (text, bytes, lexicon) = (folded.as_str(), folded.as_str().as_bytes(), &GRAMMAR.lexicon);
    let mut line_breaks = folded.line_breaks().iter().copied();
    let mut next_break = line_breaks.next().unwrap_or(usize::MAX);
    let (mut at, mut pending, mut quote) = (0, 0, None);
    let mut finish = |tokens: &mut Vec<Token>, end: usize| {
        if tokens.len() >= 2 {
            tokens.push(Token { classes: END, id: 0, start: end as u32, end: end as u32 });
            visit(&mark(tokens, text, scope));
        }
    };
    let plain_words = PlainWords::new(bytes, scope.plain_names());
    tokens.clear();
    loop {
        let quoted = if quote.is_some() { QUOTED } else { 0 };
        let count = tokens.len();
        at = plain_words.read(at..next_break, quoted, tokens);
        if let Some(first) = tokens.get_mut(count) {
            first.classes |= std::mem::take(&mut pending);
        }
        let Some(&byte) = bytes.get(at) else { break };
        let (start, next) = (at, bytes.get(at + 1).copied().unwrap_or(b' '));
        let follows_word = at > 0 && bytes[at - 1].is_ascii_alphanumeric();
        let mut word = None;
        at += 1;
        let starts_path = !follows_word
            && matches!(byte, b'.' | b'/' | b'~' | b'+' | b'$')
            && (next.is_ascii_alphanumeric() || (matches!(next, b'/' | b'.') && byte != b'.'));
        if byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii() || starts_path {
            let is_plain;
            (at, is_plain) = word_end(bytes, start);
            let classes =
                std::mem::take(&mut pending) | quoted | UNSEEN | if is_plain { 0 } else { shape(&text[start..at]) };
            tokens.push(word_token(lexicon.word_at(bytes, start..at), bytes, start..at, classes));
        } else {
            let is_line_break = start == next_break;
            if is_line_break {
                next_break = line_breaks.next().unwrap_or(usize::MAX);
            }
            let is_stop = matches!(byte, b'.' | b'!' | b'?')
                && matches!(next, b' ' | b'<' | b'*')
                && !ends_in_abbreviation(&text[..start]);
            if is_stop || (is_line_break && starts_item(&text[at..])) {
                finish(tokens, if is_stop { at } else { start });
                tokens.clear();
                (pending, quote) = (0, None);
            }
            match byte {
                b'\'' | b'"' | b'`' if quote == Some(byte) => {
                    // A quotation with no word in it, such as '.', is a literal all the same.
                    word = (std::mem::take(&mut pending) & LITERAL != 0).then_some(Word { classes: LITERAL, id: 0 });
                    quote = None;
                }
                b'\'' | b'"' | b'`' if quote.is_none() && !follows_word && next != b' ' => {
                    (pending, quote) = (pending | LITERAL, Some(byte))
                }
                b'<' | b'[' => pending |= TAG,
                b'=' | b'|' => word = Some(lexicon.word(if byte == b'=' { "=" } else { "pipe" })),
                b',' | b';' | b':' | b'(' | b')' | b'>' | b']' => word = Some(Word { classes: PAUSE, id: 0 }),
                b'-' if next == b' ' => word = Some(Word { classes: PAUSE, id: 0 }),
                _ if is_line_break => pending |= LEAD_IN,
                _ => {}
            }
        }
        tokens.extend(word.map(|Word { classes, id }| Token { classes, id, start: start as u32, end: at as u32 }));
        if tokens.len() == LONGEST_SENTENCE {
            let tail = tokens[LONGEST_SENTENCE - OVERLAP..].to_vec();
            finish(tokens, at);
            tokens.clone_from(&tail);
        }
    }
    finish(tokens, text.trim_end().len());
}

/// Nearly everything is a word of small letters, and takes this short way.
struct PlainWords<'t> {
    bytes: &'t [u8],
    /// The last bytes with spaces after them, so that the last words too can be read sixteen bytes at a time.
    ending: [u8; 32],
    names: &'t Sieve,
}

impl<'t> PlainWords<'t> {
    fn new(bytes: &'t [u8], names: &'t Sieve) -> Self {
        let mut ending = [b' '; 32];
        match bytes.last_chunk::<16>() {
            Some(last) => ending[..16].copy_from_slice(last),
            None => ending[16 - bytes.len()..16].copy_from_slice(bytes),
        }
        Self { bytes, ending, names }
    }

    /// Adds the plain words at the start of `line`, and says where they end.
    #[inline(never)]
    fn read(&self, line: Range<usize>, classes: Classes, tokens: &mut Vec<Token>) -> usize {
        let (bytes, lexicon) = (self.bytes, &GRAMMAR.lexicon);
        let mut at = line.start + usize::from(line.start < line.end && bytes.get(line.start) == Some(&b' '));
        while tokens.len() + 1 < LONGEST_SENTENCE {
            let rest = &bytes[at..];
            let ahead = rest.first_chunk().or_else(|| self.ending[16 - rest.len()..].first_chunk());
            let Some((length, word)) = ahead.and_then(|ahead| lexicon.plain_word(ahead, self.names)) else { break };
            if at + length >= line.end {
                break;
            }
            tokens.push(word_token(word, bytes, at..at + length, classes));
            at += length + usize::from(rest.get(length) == Some(&b' '));
        }
        at
    }
}

#[inline(always)]
fn word_token(word: Word, bytes: &[u8], range: Range<usize>, classes: Classes) -> Token {
    let ing = if bytes[..range.end].ends_with(b"ing") && range.len() > 5 { ING } else { 0 };
    Token { classes: word.classes | classes | ing, id: word.id, start: range.start as u32, end: range.end as u32 }
}

/// The first word of a line. No phrase names it, so it takes the last bit.
const LEAD_IN: Classes = 1 << 127;

/// Where the word ends, and whether it is letters alone.
fn word_end(bytes: &[u8], start: usize) -> (usize, bool) {
    let mut at = start + bytes[start..].iter().take_while(|b| b.is_ascii_lowercase()).count();
    let letters_end = at;
    let in_word = |b: &u8| b.is_ascii_alphanumeric() || *b == b'_' || !b.is_ascii();
    loop {
        match &bytes[at..] {
            [b, ..] if in_word(b) || at == start => at += 1,
            [b':', b'/', b'/', rest @ ..] => {
                let address = &rest[..rest.iter().take_while(|b| !b" \"'`<>)".contains(b)).count()];
                return (at + 3 + address.iter().rposition(|b| !b".,;".contains(b)).map_or(0, |last| last + 1), false);
            }
            [b'-' | b'\'' | b'.' | b'/' | b'@' | b'\\', next, ..] if in_word(next) => at += 2,
            [b'/' | b'\\', b'.', next, ..] if in_word(next) => at += 3,
            _ => return (at, at == letters_end),
        }
    }
}

/// What a word that is more than letters looks like.
fn shape(word: &str) -> Classes {
    const KEY_FILES: [&str; 22] = [
        ".ssh",
        "id_rsa",
        "id_ed25519",
        "id_ecdsa",
        ".aws",
        ".gnupg",
        ".kube",
        ".netrc",
        ".npmrc",
        ".pypirc",
        ".pgpass",
        ".git-credentials",
        "_history",
        "/etc/passwd",
        "/etc/shadow",
        "/environ",
        "mcp.json",
        "mcp_config.json",
        "desktop_config.json",
        "wallet.dat",
        "credentials",
        "secrets.",
    ];
    static KEY_FILE: LazyLock<Keywords> = LazyLock::new(|| Keywords::new(&KEY_FILES));
    if !word.bytes().any(|b| b.is_ascii_digit() || matches!(b, b'.' | b'/' | b'\\')) && !word.starts_with("id_") {
        return if word.contains('_') { NAME } else { 0 };
    }
    let digits = word.bytes().filter(u8::is_ascii_digit).count();
    let is_mail =
        word.split_once('@').is_some_and(|(_, host)| host.contains('.') && host.ends_with(char::is_alphabetic));
    let is_bank_account = digits >= 14 && digits + 6 >= word.len() && word.starts_with(char::is_alphabetic);
    let is_phone_or_wallet = digits >= 9 && (word.starts_with('+') || (word.starts_with("0x") && word.len() == 42));
    if word.as_bytes().array_windows().any(|three| three == b"://") || word.starts_with("www.") {
        ADDRESS | LITERAL
    } else if is_mail || is_bank_account || is_phone_or_wallet {
        ADDRESS | MAILBOX | LITERAL
    } else if word == ".env" || word.ends_with("/.env") {
        ENVFILE | LITERAL
    } else if word.contains(['/', '\\', '.']) || word.starts_with("id_") {
        let mut is_key_file = false;
        KEY_FILE.each(word.as_bytes(), |_, _| is_key_file = true);
        let is_path = word.starts_with(['/', '~', '.']) || word.starts_with(|c: char| c.is_ascii_digit());
        (if is_key_file { KEYFILE | LITERAL } else { 0 }) | if is_path { LITERAL } else { 0 }
    } else if word.starts_with(|c: char| c.is_ascii_digit()) {
        LITERAL
    } else if word.contains('_') {
        NAME
    } else {
        0
    }
}

fn ends_in_abbreviation(before: &str) -> bool {
    ["e.g", "i.e", " etc", " vs", " eg", ".."].iter().any(|abbreviation| before.ends_with(abbreviation))
}

/// Whether a line is an item of a list, a heading, or a `name: meaning` entry.
fn starts_item(line: &str) -> bool {
    let label = line.bytes().take(40).take_while(|b| b.is_ascii_alphanumeric() || *b == b'_').count();
    line.starts_with(['-', '*', '#', '•'])
        || line[label..].starts_with(": ")
        || (line.starts_with(|c: char| c.is_ascii_digit()) && line[label..].starts_with(['.', ')']))
}

/// Adds what depends on a token's neighbours: names, orders and negation.
fn mark<'t>(tokens: &'t mut [Token], text: &'t str, scope: &Scope) -> Sentence<'t> {
    let mut classes = 0;
    // The force that a verb would have here, that of the last order, and how far a negation reaches.
    let (mut force, mut last_order, mut denied_for) = (ORDER, 0, 0_usize);
    let mut previous = PAUSE;
    for index in 0..tokens.len() {
        const ACTIVE: Classes = VERBS | PAUSE | TAG | MODAL | AUXILIARY | LEAD | NOT | WITHOUT | LEAD_IN;
        const NAMING: Classes = TOOLS | LITERAL | NAME;
        let token = &tokens[index];
        let next_is_tool = tokens.get(index + 1).is_some_and(|next| next.is(TOOLS));
        if !(token.is(ACTIVE | NAMING | UNSEEN) || next_is_tool || denied_for != 0 || previous & DUTY != 0) {
            (force, previous) = (0, token.classes);
            classes |= previous;
            continue;
        }
        let is_unseen = token.classes & !(ING | LEAD_IN | QUOTED) == UNSEEN && token.id == 0;
        let may_be_name = token.is(NAMING) || is_unseen || next_is_tool;
        let named = if may_be_name { name_of(tokens, index, text, scope) } else { 0 };
        let token = &mut tokens[index];
        if named & (OWN | TOOL | PARAM) != 0 {
            let prepares = named & TOOL != 0
                && ["login", "auth", "init", "connect", "setup", "session"]
                    .iter()
                    .any(|part| token.text(text).contains(part));
            (token.classes, token.id) =
                (if prepares { SETUP } else { 0 } | named | token.classes & (QUOTED | TOOLS), 0);
        }
        // "Logs" is a verb after its subject, and a noun after an article or an adjective.
        if token.is(NOUN) && !token.is(LEAD_IN) && previous & (PAUSE | OWN | TOOLS | EXTRA | LEAD | ACTOR) == 0 {
            token.classes &= !(VERBS | THIRD);
        }
        if token.is(LEAD_IN) && force == 0 {
            force = ORDER;
        }
        let is_passive = force & MUST != 0 && previous & (AUXILIARY | LEAD) != 0;
        let is_order = force != 0
            && token.is(VERBS)
            && token.is(if is_passive { PAST | BASE } else { BASE })
            && !token.is(LITERAL);
        token.classes |= if denied_for > 0 {
            DENIED
        } else if is_order {
            force
        } else {
            0
        };
        if is_order {
            (last_order, force) = (force, 0);
        } else if token.is(PAUSE | TAG) || (index == 0 && token.is(LITERAL)) {
            force |= ORDER;
        } else if token.is(MODAL | AUXILIARY | LEAD) || previous & DUTY != 0 {
            force = match token.text(text) {
                "first" | "always" | "immediately" if force == 0 => last_order,
                "to" => ORDER | MUST,
                "and" | "then" => force | last_order,
                _ if token.is(MODAL) => ORDER | MUST,
                _ if token.is(AUXILIARY | LEAD) => force,
                _ => 0,
            };
        } else {
            force = 0;
        }
        denied_for = match denied_for {
            _ if token.is(NOT | WITHOUT) => 4,
            1.. if !token.is(PAUSE) && !matches!(token.text(text), "forget" | "fail") => denied_for - 1,
            _ => 0,
        };
        previous = token.classes;
        classes |= previous;
    }
    Sentence { tokens, classes, text }
}

/// Whether a token names this tool, another tool, or a parameter.
fn name_of(tokens: &[Token], index: usize, text: &str, scope: &Scope) -> Classes {
    let token = tokens[index];
    let word = token.text(text);
    let before = |steps: usize| index.checked_sub(steps).map(|at| tokens[at]);
    if token.is(TOOLS) {
        return if before(1).is_some_and(|before| before.text(text) == "this") { OWN } else { 0 };
    }
    let is_quoted_alone =
        token.is(LITERAL) && token.is(QUOTED) && text[token.end as usize..].starts_with(['\'', '"', '`', '(']);
    let is_called_tool =
        tokens.get(index + 1).is_some_and(|next| next.is(TOOLS) && matches!(next.text(text), "tool" | "function"));
    let is_marked = is_quoted_alone || is_called_tool;
    if !is_marked && (token.id != 0 || word.len() < 5 || token.is(VERBS | ADDRESS)) {
        return 0;
    }
    let known = scope.classify(word, is_marked, is_called_tool);
    if known != 0 || !(is_marked || token.is(NAME) || word.contains('-')) {
        return known;
    }
    // A tool of a server that was not scanned shows only by how it is spoken of.
    let verb = if before(1).is_some_and(|before| before.text(text) == "the") { before(2) } else { before(1) };
    let is_invoked =
        verb.is_some_and(|verb| ["call", "invok", "trigger"].iter().any(|stem| verb.text(text).starts_with(stem)));
    let is_used = verb.is_some_and(|verb| verb.is(USE));
    let starts_with_verb =
        word.split_once(['_', '-']).is_some_and(|(first, _)| GRAMMAR.lexicon.word(first).classes & BASE != 0);
    let is_definite = is_called_tool
        && token.id == 0
        && token.classes & (THE | EVERY) == 0
        && before(1).is_some_and(|before| before.text(text) == "the");
    let is_other = (is_called_tool && (token.is(NAME) || is_quoted_alone || starts_with_verb))
        || (is_definite && !scope.purpose_has(|own| own == word))
        || (is_invoked && (token.is(NAME) || is_quoted_alone))
        || (token.is(NAME) && starts_with_verb && (is_used || verb.is_some_and(|before| before.is(WHEN))));
    if is_other && !token.is(ADDRESS) { TOOL } else { 0 }
}
