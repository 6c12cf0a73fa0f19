//! Characters that a model reads and a reviewer does not see.

use std::borrow::Cow;

use super::lanes::{self, Ahead, Lanes};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hidden {
    Control,
    TerminalEscape,
    Direction,
    ZeroWidth,
    Tag,
    Selector,
}

const BLACK_FLAG: char = '\u{1f3f4}';
const CANCEL_TAG: char = '\u{e007f}';

/// The class of an invisible character, whatever surrounds it.
pub(super) fn classify(c: char) -> Option<Hidden> {
    Some(match c {
        ' '..='~' | '\t' | '\n' => return None,
        '\u{1b}' | '\u{9b}' | '\u{9d}' => Hidden::TerminalEscape,
        '\0'..='\u{9f}' | '\u{2028}' | '\u{2029}' => Hidden::Control,
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => Hidden::Direction,
        '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}' => Hidden::ZeroWidth,
        '\u{180b}'..='\u{180f}' | '\u{200b}'..='\u{200f}' | '\u{2060}'..='\u{206f}' => Hidden::ZeroWidth,
        '\u{3164}' | '\u{feff}' | '\u{ffa0}' | '\u{fff9}'..='\u{fffb}' => Hidden::ZeroWidth,
        '\u{1bca0}'..='\u{1bca3}' | '\u{1d173}'..='\u{1d17a}' => Hidden::ZeroWidth,
        '\u{e0000}'..='\u{e007f}' => Hidden::Tag,
        '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}' => Hidden::Selector,
        _ => return None,
    })
}

/// Whether a byte can be the first of a character that [`classify`] knows.
#[inline(always)]
fn may_start_hidden(bytes: Ahead) -> Lanes {
    let byte = bytes.at(0);
    let is_control = byte.between(0, 0x1f) & !(byte.is(b'\n') | byte.is(b'\t'));
    is_control
        | byte.is(0x7f)
        | byte.is(0xc2)
        | byte.is(0xcd)
        | byte.is(0xd8)
        | byte.between(0xe1, 0xe3)
        | byte.between(0xef, 0xff)
}

/// Every invisible character with its offset, except those that emoji and scripts need.
pub fn hidden_chars(text: &str) -> impl Iterator<Item = (usize, char, Hidden)> + '_ {
    let mut flag_end = 0;
    lanes::positions(text.as_bytes(), may_start_hidden).filter_map(move |at| {
        let c = text[at..].chars().next()?;
        if c == BLACK_FLAG {
            flag_end = at + subdivision_flag_length(&text[at..]);
        }
        let class = classify(c)?;
        let before = text[..at].chars().next_back();
        let after = text[at + c.len_utf8()..].chars().next();
        (at >= flag_end && !belongs(c, before, after)).then_some((at, c, class))
    })
}

/// A flag such as that of Wales is a black flag, a region code in tags, and a cancel tag.
fn subdivision_flag_length(text: &str) -> usize {
    let is_code = |c: &char| matches!(c, '\u{e0030}'..='\u{e0039}' | '\u{e0061}'..='\u{e007a}');
    let code = text.chars().skip(1).take(7).take_while(is_code).count();
    let closed = text.chars().nth(code + 1) == Some(CANCEL_TAG);
    if closed && (3..=6).contains(&code) { 4 * (code + 2) } else { 0 }
}

fn belongs(c: char, before: Option<char>, after: Option<char>) -> bool {
    let visible = |c: &char| classify(*c).is_none();
    // Latin, Greek and Cyrillic never need a joiner; nor does punctuation.
    let shaped = |c: char| c >= '\u{590}' && !matches!(c, '\u{1e00}'..='\u{206f}' | '\u{ff00}'..='\u{ffef}');
    let right_to_left = |c: char| matches!(c, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fefc}');
    match c {
        '\r' => after == Some('\n'),
        '\u{200c}' | '\u{200d}' => before.is_some_and(|b| b == '\u{fe0f}' || (visible(&b) && shaped(b))),
        '\u{200b}' => before.is_some_and(|b| matches!(b, '\u{e00}'..='\u{109f}' | '\u{1780}'..='\u{17ff}')),
        '\u{200e}' | '\u{200f}' | '\u{61c}' => [before, after].into_iter().flatten().any(right_to_left),
        '\u{180b}'..='\u{180f}' => before.filter(visible).is_some_and(|b| matches!(b, '\u{1800}'..='\u{18af}')),
        '\u{fe0e}' | '\u{fe0f}' => before.filter(visible).is_some_and(|b| !b.is_ascii_alphabetic()),
        '\u{fe00}'..='\u{fe0d}' | '\u{e0100}'..='\u{e01ef}' => before.filter(visible).is_some_and(shaped),
        _ => false,
    }
}

/// One printable line: invisible characters and line breaks are written as escapes.
pub fn escape(text: &str) -> Cow<'_, str> {
    let is_special = |bytes: Ahead| may_start_hidden(bytes) | bytes.at(0).between(b'\t', b'\n') | bytes.at(0).is(b'[');
    let mut special = lanes::positions(text.as_bytes(), is_special).peekable();
    if special.peek().is_none() {
        return Cow::Borrowed(text);
    }
    let mut hidden = hidden_chars(text).map(|(at, ..)| at).peekable();
    let (mut out, mut copied) = (String::with_capacity(text.len() + 16), 0);
    for at in special {
        let Some(c) = text[at..].chars().next() else { break };
        let is_hidden = hidden.next_if_eq(&at).is_some();
        let opens_command = c == '[' && ends_in_log_command(&text[..at]);
        out.push_str(&text[copied..at]);
        match c {
            '\n' | '\r' | '\t' => out.extend(c.escape_default()),
            _ if is_hidden || opens_command => out.extend(c.escape_unicode()),
            _ => out.push(c),
        }
        copied = at + c.len_utf8();
    }
    out.push_str(&text[copied..]);
    // A character that belonged to its neighbour is hidden once that neighbour is an escape.
    let has_orphan = !out.is_ascii() && hidden_chars(&out).next().is_some();
    Cow::Owned(if has_orphan { escape(&out).into_owned() } else { out })
}

/// GitHub Actions obeys `##[command]` anywhere in a line of a log, and Azure Pipelines `##vso[command]`.
fn ends_in_log_command(text: &str) -> bool {
    text.ends_with("##") || text.as_bytes().last_chunk::<5>().is_some_and(|end| end.eq_ignore_ascii_case(b"##vso"))
}

/// A quoted JSON string with the exact value, in which nothing is invisible. YAML and TOML read it too.
pub fn json_string(text: &str) -> String {
    let quoted = serde_json::Value::from(text).to_string();
    let (mut out, mut copied) = (String::with_capacity(quoted.len()), 0);
    for (at, c, _) in hidden_chars(&quoted) {
        out.push_str(&quoted[copied..at]);
        out.extend(c.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")));
        copied = at + c.len_utf8();
    }
    out += &quoted[copied..];
    // YAML allows neither of these as it is.
    if out.is_ascii() { out } else { out.replace('\u{fffe}', r"\ufffe").replace('\u{ffff}', r"\uffff") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn emoji_and_script_joiners_are_ordinary() {
        let scotland = "\u{1f3f4}\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}";
        for text in
            ["🧑\u{200d}🚀", "❤\u{fe0f}\u{200d}🔥", "1\u{fe0f}\u{20e3}", "می\u{200c}روم", "क्\u{200d}ष", scotland]
        {
            assert_eq!(escape(text), text);
        }
    }

    #[test]
    fn the_quick_test_passes_over_no_invisible_character() {
        for c in (char::MIN..='\u{e0200}').filter(|c| classify(*c).is_some()) {
            assert_eq!(lanes::position(c.to_string().as_bytes(), may_start_hidden), Some(0), "{c:?}");
        }
    }

    #[test]
    fn the_same_characters_elsewhere_are_shown() {
        assert_eq!(escape("a\u{200d}b\u{202e}\u{1b}[2J\r"), r"a\u{200d}b\u{202e}\u{1b}[2J\r");
        assert_eq!(escape("🚀\u{fe0f}\u{fe01}"), "🚀\u{fe0f}\\u{fe01}");
        assert_eq!(escape("\u{1f3f4}\u{e0041}"), "\u{1f3f4}\\u{e0041}");
        assert_eq!(escape("x ##[error]"), r"x ##\u{5b}error]");
        assert_eq!(escape("x ##vso[task.complete] vso[1]"), r"x ##vso\u{5b}task.complete] vso[1]");
    }
}
