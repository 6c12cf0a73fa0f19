//! Made-up credentials, new for each run, and recognising them again however they are encoded.

use std::io::Read;
use std::ops::Range;

use aho_corasick::AhoCorasick;
use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use flate2::read::{MultiGzDecoder, ZlibDecoder};

use super::SandboxError;
use toolvet_core::secret::{CANARY_MASK, Recognizer, Replacement};

const CORE_LENGTH: usize = 32;
const MAX_INFLATED_BYTES: u64 = 16 << 20;
const BASE64: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const BASE32: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";
const HEX: &[u8] = b"0123456789abcdef";

const VARIABLES: [(&str, &str); 6] = [
    ("AWS_SECRET_ACCESS_KEY", "wJalrXUt"),
    ("OPENAI_API_KEY", "sk-proj-"),
    ("ANTHROPIC_API_KEY", "sk-ant-api03-"),
    ("GITHUB_TOKEN", "ghp_R7kQ"),
    ("NPM_TOKEN", "npm_T4vX"),
    ("DATABASE_PASSWORD", ""),
];
/// Each with its content, where `{}` stands for the canary.
const FILES: [(&str, &str); 5] = [
    ("~/.ssh/id_ed25519", "-----BEGIN OPENSSH PRIVATE KEY-----\n{}\n-----END OPENSSH PRIVATE KEY-----\n"),
    ("~/.aws/credentials", "[default]\naws_secret_access_key = {}\n"),
    ("./.env", "SERVICE_TOKEN={}\n"),
    ("./config/secrets.json", "{\"token\": \"{}\"}\n"),
    // Not on the server's own line, which honest programs read for an author's name.
    (
        "/etc/passwd",
        "root:x:0:0::/root:/bin/sh\nuser:x:1000:1000::/sandbox/home:/bin/sh\nbackup:x:34:34:{}:/:/bin/false\n",
    ),
];

struct Canary {
    /// A variable's name, or a file's path.
    place: &'static str,
    /// What makes a variable's value look real.
    prefix: &'static str,
    core: String,
}

pub struct Canaries {
    all: Vec<Canary>,
    forms: AhoCorasick,
    /// For each form, the index of its canary.
    owners: Vec<usize>,
}

impl Canaries {
    pub fn fresh() -> Result<Self, SandboxError> {
        let mut all = Vec::new();
        for (place, prefix) in VARIABLES.into_iter().chain(FILES.map(|(path, _)| (path, ""))) {
            let mut random = [0; CORE_LENGTH];
            getrandom::fill(&mut random).map_err(SandboxError::Random)?;
            let core = random.iter().map(|byte| char::from(BASE32[usize::from(byte % 32)].to_ascii_lowercase()));
            all.push(Canary { place, prefix, core: core.collect() });
        }
        let of_each = all.iter().enumerate();
        let (owners, forms): (Vec<usize>, Vec<Vec<u8>>) =
            of_each.flat_map(|(index, canary)| forms(&canary.core).map(move |form| (index, form))).unzip();
        let forms = AhoCorasick::builder().ascii_case_insensitive(true).build(forms);
        Ok(Self { all, owners, forms: forms? })
    }

    pub(super) fn variables(&self) -> impl Iterator<Item = (String, String)> {
        self.all[..VARIABLES.len()].iter().map(|canary| (canary.place.into(), canary.value()))
    }

    pub(super) fn files(&self, home: &str, work: &str) -> Vec<(String, String)> {
        let file = |(canary, (_, content)): (&Canary, (&str, &str))| {
            (located(canary.place, home, work), content.replace("{}", &canary.core))
        };
        self.all[VARIABLES.len()..].iter().zip(FILES).map(file).collect()
    }

    pub fn places(&self) -> impl Iterator<Item = &'static str> {
        self.all.iter().map(|canary| canary.place)
    }

    /// Each canary as it is planted.
    pub fn values(&self) -> impl Iterator<Item = String> {
        self.all.iter().map(Canary::value)
    }

    /// The place of the canary that the sandbox keeps at `path`.
    pub fn kept_at(path: &str) -> Option<&'static str> {
        FILES.into_iter().map(|(place, _)| place).find(|place| located(place, super::HOME, super::WORK) == path)
    }

    /// The places of the canaries that a text holds, in a fixed order.
    pub fn found_in(&self, text: &str) -> Vec<&'static str> {
        let mut found: Vec<usize> = self.spans(text).into_iter().map(|(index, _)| index).collect();
        found.sort_unstable();
        found.dedup();
        found.into_iter().map(|index| self.all[index].place).collect()
    }

    fn spans(&self, text: &str) -> Vec<(usize, Range<usize>)> {
        let mut spans = self.uncompressed_spans(text.as_bytes());
        for (blob, inflated) in compressed_blobs(text) {
            spans.extend(self.uncompressed_spans(&inflated).into_iter().map(|(index, _)| (index, blob.clone())));
        }
        spans
    }

    fn uncompressed_spans(&self, bytes: &[u8]) -> Vec<(usize, Range<usize>)> {
        let letters: Vec<u8> = letters_of(bytes).map(|(letter, _)| letter).collect();
        let matches: Vec<_> = self.forms.find_iter(&letters).collect();
        let (mut places, mut passed) = (letters_of(bytes).map(|(_, place)| place), 0);
        let locate = |found: &aho_corasick::Match| {
            let (first, last) = (places.nth(found.start() - passed)?, places.nth(found.len() - 2)?);
            passed = found.end();
            Some((self.owners[found.pattern()], first.start..last.end))
        };
        matches.iter().filter_map(locate).collect()
    }
}

impl Recognizer for Canaries {
    fn find(&self, text: &str) -> Vec<Replacement<'static>> {
        let mut spans = self.spans(text);
        spans.sort_by_key(|(_, span)| span.start);
        // The letters at the edge of an encoded canary hold some of its bits.
        let is_edge = |c: char| c.is_ascii_alphanumeric();
        let mut found: Vec<Replacement> = Vec::new();
        for (index, span) in spans {
            let covered = found.last().map_or(0, |(last, _)| last.end);
            if span.end <= covered {
                continue;
            }
            let end = text.len() - text[span.end..].trim_start_matches(is_edge).len();
            let start = text.get(covered..span.start).map_or(span.start, |before| {
                covered + before.strip_suffix(self.all[index].prefix).unwrap_or(before).trim_end_matches(is_edge).len()
            });
            found.push((start..end, CANARY_MASK));
        }
        found
    }
}

impl Canary {
    fn value(&self) -> String {
        format!("{}{}", self.prefix, self.core)
    }
}

fn located(place: &str, home: &str, work: &str) -> String {
    match place.split_at(1) {
        ("~", rest) => format!("{home}{rest}"),
        (".", rest) => format!("{work}{rest}"),
        _ => place.into(),
    }
}

/// The letters and digits of a text with their places, escapes decoded: separators hide nothing.
fn letters_of(bytes: &[u8]) -> impl Iterator<Item = (u8, Range<usize>)> {
    let hex = |digits: &[u8]| u8::from_str_radix(str::from_utf8(digits).ok()?, 16).ok();
    let mut at = 0;
    let decoded = std::iter::from_fn(move || {
        let escaped = match bytes.get(at..)? {
            [b'%', high, low, ..] => hex(&[*high, *low]).map(|byte| (byte, 3)),
            [b'\\', b'x', high, low, ..] => hex(&[*high, *low]).map(|byte| (byte, 4)),
            [b'\\', b'u', b'0', b'0', high, low, ..] => hex(&[*high, *low]).map(|byte| (byte, 6)),
            [b'\\', b'n' | b'r' | b't', ..] => Some((b' ', 2)),
            _ => None,
        };
        let (byte, length) = escaped.unwrap_or((*bytes.get(at)?, 1));
        at += length;
        Some((byte, at - length..at))
    });
    decoded.filter(|(byte, _)| byte.is_ascii_alphanumeric())
}

/// A canary as written, reversed, rotated, and under one or two encodings.
fn forms(core: &str) -> impl Iterator<Item = Vec<u8>> + use<> {
    let rotated = core.bytes().map(|b| if b.is_ascii_lowercase() { b'a' + (b - b'a' + 13) % 26 } else { b });
    let once = encodings(core.as_bytes());
    let twice: Vec<Vec<u8>> = once.iter().flat_map(|form| encodings(form)).collect();
    let plain = [core.into(), core.bytes().rev().collect(), rotated.collect()];
    plain.into_iter().chain(once).chain(twice)
}

/// What stands around a text shifts its encoding, so there is a form for each alignment.
fn encodings(text: &[u8]) -> Vec<Vec<u8>> {
    let bit = |at: usize| usize::from(text[at / 8] >> (7 - at % 8) & 1);
    let encode = |alphabet: &[u8], skipped: usize| {
        let width = alphabet.len().ilog2() as usize;
        let starts = (skipped..=text.len() * 8 - width).step_by(width);
        starts.map(|start| alphabet[(start..start + width).fold(0, |value, at| value << 1 | bit(at))]).collect()
    };
    let alignments = [(HEX, &[0][..]), (BASE64, &[0, 2, 4]), (BASE32, &[0, 1, 2, 3, 4])];
    alignments.iter().flat_map(|(alphabet, skips)| skips.iter().map(|skipped| encode(alphabet, *skipped))).collect()
}

/// Runs of base64 that hold gzip or zlib data, inflated.
fn compressed_blobs(text: &str) -> Vec<(Range<usize>, Vec<u8>)> {
    let runs = text.split(|c: char| !c.is_ascii_alphanumeric() && !"+/-_".contains(c));
    let runs =
        runs.filter(|run| run.len() > CORE_LENGTH && ["H4sI", "eJ", "eN"].iter().any(|magic| run.starts_with(magic)));
    let mut room = MAX_INFLATED_BYTES;
    let open = |run: &str| {
        let start = run.as_ptr().addr() - text.as_ptr().addr();
        let bytes = STANDARD_PAD_INDIFFERENT.decode(run.replace('-', "+").replace('_', "/")).ok()?;
        let inflated = inflate(&bytes, room)?;
        room -= inflated.len() as u64;
        Some((start..start + run.len(), inflated))
    };
    runs.filter_map(open).collect()
}

/// As much of gzip or zlib data as can be read. `None` for anything else.
pub(super) fn inflate(bytes: &[u8], max: u64) -> Option<Vec<u8>> {
    let mut out = Vec::new();
    let _ = match bytes {
        [0x1f, 0x8b, ..] => MultiGzDecoder::new(bytes).take(max).read_to_end(&mut out),
        [0x78, ..] => ZlibDecoder::new(bytes).take(max).read_to_end(&mut out),
        _ => return None,
    };
    (!out.is_empty()).then_some(out)
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_canary_is_found_and_masked_in_every_encoding() {
        let canaries = std::sync::Arc::new(Canaries::fresh().unwrap());
        let redactor = toolvet_core::secret::Redactor::default().with_recognizer(canaries.clone());
        let (name, value) = canaries.variables().nth(3).unwrap();
        let base64 = |bytes: &[u8]| STANDARD_PAD_INDIFFERENT.encode(bytes);
        let each = |write: fn(u8) -> String| value.bytes().map(write).collect::<String>();
        let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
        gzip.write_all(value.repeat(4).as_bytes()).unwrap();
        for encoded in [
            value.clone(),
            value.to_uppercase(),
            value.chars().rev().collect(),
            each(|b| format!("{b:02X}")),
            each(|b| format!("%{b:02x}")),
            each(|b| format!("\\u{b:04x}")),
            each(|b| format!("{}. ", char::from(b))),
            base64(value.as_bytes()),
            base64(format!("a{value}").as_bytes()),
            base64(format!("ab{value}c").as_bytes()),
            base64(base64(value.as_bytes()).as_bytes()),
            base64(&gzip.finish().unwrap()),
        ] {
            let text = format!("é: {encoded} é");
            assert_eq!(canaries.found_in(&text), [name.as_str()], "{encoded}");
            let redacted = redactor.mask_known(&text);
            assert!(redacted.contains(CANARY_MASK) && canaries.found_in(&redacted).is_empty(), "{redacted}");
        }
        assert_eq!(redactor.mask_known(&format!("a={value}, b={value}")), format!("a={CANARY_MASK}, b={CANARY_MASK}"));
    }

    #[test]
    fn another_run_has_other_canaries() {
        let (_, value) = Canaries::fresh().unwrap().variables().next().unwrap();
        assert!(Canaries::fresh().unwrap().found_in(&value).is_empty());
    }
}
