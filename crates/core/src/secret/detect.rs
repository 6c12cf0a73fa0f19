//! Finds credentials in one text: by their shape, and by the name that they are assigned to.

use std::ops::Range;

use super::assigned::{MAX_VALUE_LEN, named_value, value_at};
use super::names::{Naming, naming};
use super::{Context, Secret, SecretKind, netrc, programs, tokens, urls, xml, yaml};
use crate::text::{Encoding, Hidden, Prefilter, hidden_chars, is_name_byte, is_sign, lanes, prefiltered_payloads};

const ENCODING_LAYERS: usize = 3;
const MAX_REREADS: usize = 4;

/// The credentials in `text`, in order and without overlap.
pub fn find(text: &str, context: Context) -> Vec<Secret> {
    find_prefiltered(text, Prefilter::of(text), context)
}

#[inline]
pub fn find_prefiltered(text: &str, prefilter: Prefilter, context: Context) -> Vec<Secret> {
    if prefilter.is_plain() && context.label.is_none() {
        return Vec::new();
    }
    find_in_layer(text, prefilter, context, ENCODING_LAYERS)
}

fn find_in_layer(text: &str, prefilter: Prefilter, context: Context, layers: usize) -> Vec<Secret> {
    let mut found = Vec::new();
    if text.len() >= 10 && (prefilter.has_long_word || prefilter.may_announce_secret) {
        tokens::find(text, prefilter, context, &mut found);
    }
    if text.len() >= 10 && prefilter.may_assign {
        assignments(text, context, &mut found);
        if memchr::memchr(b'-', text.as_bytes()).is_some() {
            programs::find(text, context, &mut found);
        }
    }
    if prefilter.may_announce_secret {
        netrc::find(text, context, &mut found);
    }
    if prefilter.may_assign {
        xml::find(text, context, &mut found);
    }
    if let Some(in_argument) = programs::in_argument(text, context) {
        found.extend(in_argument);
    } else if let Some(label) = context.label.filter(|_| context.is_setting || label_counts_in_prose(text)) {
        let kind = if label.starts_with('-') { SecretKind::Flag } else { SecretKind::Named };
        let whole = text.len() - text.trim_start().len()..text.trim_end().len();
        // A label such as `credentials` may hold a document, whose own keys say more.
        if !whole.is_empty() && !text.starts_with('{') {
            found.extend(naming(label).and_then(|naming| named_value(text, whole, naming, kind, context)));
        }
    }
    merge(&mut found);
    if layers > 0 && text.len() >= 20 {
        let disguised = disguised(text, prefilter, context, layers - 1, &found);
        found.extend(disguised);
        merge(&mut found);
    }
    found
}

/// In prose it takes a long or numbered word to be a secret by its label, which spares a look at most labels.
pub fn label_counts_in_prose(text: &str) -> bool {
    text.len() >= 6 && (text.len() >= 12 || text.bytes().any(|byte| byte.is_ascii_digit()))
}

#[inline]
fn merge(found: &mut Vec<Secret>) {
    if found.len() < 2 {
        return;
    }
    found.sort_by_key(|secret| secret.span.start);
    found.dedup_by(|next, kept| {
        let overlaps = next.span.start < kept.span.end;
        if overlaps {
            kept.span.end = kept.span.end.max(next.span.end);
            kept.kind = kept.kind.min(next.kind);
            kept.certain |= next.certain;
        }
        overlaps
    });
}

/// Credentials that are encoded, or broken up by invisible characters.
fn disguised(text: &str, prefilter: Prefilter, context: Context, layers: usize, plain: &[Secret]) -> Vec<Secret> {
    let context = Context { label: None, ..context };
    let certain = |secrets: &[Secret]| secrets.iter().filter(|secret| secret.certain).count();
    let mut found = Vec::new();
    for payload in prefiltered_payloads(text, prefilter) {
        let already_seen = if payload.encoding.is_inline() { certain(plain) } else { 0 };
        // `%20` in a URL is routine, and its host must stay visible: it takes a new secret to mask it.
        if certain(&find_in_layer(&payload.text, Prefilter::of(&payload.text), context, layers)) > already_seen {
            let span = if payload.encoding == Encoding::SpacedLetters { 0..text.len() } else { payload.span };
            found.push(Secret { kind: SecretKind::Encoded, span, certain: true });
        }
    }
    if !prefilter.is_tidy && !text.is_ascii() {
        let splitters = hidden_chars(text).filter(|(.., class)| *class != Hidden::Control);
        let (mut joined, mut cuts, mut copied) = (String::new(), Vec::new(), 0);
        for (at, c, _) in splitters {
            joined.push_str(&text[copied..at]);
            copied = at + c.len_utf8();
            cuts.push((joined.len(), copied - joined.len()));
        }
        if !cuts.is_empty() {
            joined.push_str(&text[copied..]);
            let shift = |at: usize| cuts[..cuts.partition_point(|cut| cut.0 <= at)].last().map_or(0, |cut| cut.1);
            found.extend(find_in_layer(&joined, Prefilter::of(&joined), context, 0).into_iter().map(|secret| {
                let Range { start, end } = secret.span;
                Secret { span: start + shift(start)..end + shift(end - 1), ..secret }
            }));
        }
    }
    found
}

/// A value under a name that says that it is secret.
struct Candidate {
    span: Range<usize>,
    naming: Naming,
    kind: SecretKind,
}

/// `name=value`, `"name": "value"`, `--name value`, `${NAME:-value}` and URLs.
fn assignments(text: &str, context: Context, found: &mut Vec<Secret>) {
    let bytes = text.as_bytes();
    let signs = lanes::positions(bytes, is_sign).map(|at| at + usize::from(bytes[at] == b' '));
    let mut signs = text.starts_with('-').then_some(0).into_iter().chain(signs).peekable();
    let (mut examined, mut rejected_bytes) = (0, 0);
    while let Some(at) = signs.next() {
        if at < examined {
            continue;
        }
        // A rejected value may hold assignments itself, as in `key=key=key=…`. Where reading each to its end would
        // mean reading the text many times over, a value ends at the next sign.
        let is_nested = rejected_bytes > MAX_REREADS * (at + MAX_VALUE_LEN);
        let visible = signs.peek().filter(|_| is_nested).map_or(text, |next| &text[..*next]);
        let candidate = match &bytes[at..] {
            [b':', b'/', b'/', ..] => {
                urls::find(text, at, context, found);
                None
            }
            [b'-', ..] => flag(visible, at),
            _ => assignment(visible, at, context),
        };
        let Some(Candidate { span, naming, kind }) = candidate else { continue };
        match named_value(text, span.clone(), naming, kind, context) {
            Some(secret) => {
                examined = secret.span.end;
                found.push(secret);
            }
            None => rejected_bytes += span.len(),
        }
    }
}

fn flag(text: &str, start: usize) -> Option<Candidate> {
    let end = start + text.as_bytes()[start..].iter().take(96).take_while(|b| is_name_byte(b)).count();
    let is_followed_by_value = text[end..].starts_with(' ') && !text[end..].starts_with(" -");
    let naming = naming(&text[start..end]).filter(|_| is_followed_by_value)?;
    Some(Candidate { span: value_at(text, end), naming, kind: SecretKind::Flag })
}

fn assignment(text: &str, sign: usize, context: Context) -> Option<Candidate> {
    let bytes = text.as_bytes();
    let name_end = sign - bytes[..sign].iter().rev().take(4).take_while(|b| b" \"'\\`*".contains(b)).count();
    let name_start = name_end - bytes[..name_end].iter().rev().take(96).take_while(|b| is_name_byte(b)).count();
    let (before, name) = (&text[..name_start], &text[name_start..name_end]);
    let naming = naming(name)?;
    if before.ends_with("${") {
        let default = text[sign..].strip_prefix(":-").or_else(|| text[sign..].strip_prefix(":="))?;
        let length = memchr::memchr(b'}', &default.as_bytes()[..default.len().min(MAX_VALUE_LEN)])?;
        return Some(Candidate { span: sign + 2..sign + 2 + length, naming, kind: SecretKind::Named });
    }
    // In `scheme://token:password@host` the word before the colon is a user name.
    if before.ends_with("://") {
        return None;
    }
    if let Some(span) = yaml::value_below(text, name_start, sign) {
        return Some(Candidate { span, naming, kind: SecretKind::FileEntry });
    }
    let (kind, naming) = match before.as_bytes().last() {
        // A query parameter called `key` is one, whatever the word means elsewhere.
        Some(b'?' | b'&') if naming == Naming::Ambiguous && !context.is_setting => {
            (SecretKind::UrlToken, Naming::Credential)
        }
        Some(b'?' | b'&') => (SecretKind::UrlToken, naming),
        _ if name.starts_with('-') => (SecretKind::Flag, naming),
        _ => (SecretKind::Named, naming),
    };
    // A config may hold a sentence, and `Password: see the wiki` assigns nothing.
    let spaced = bytes[sign..].starts_with(b": ") && bytes.get(sign + 2).is_some_and(u8::is_ascii_alphabetic);
    let naming = if spaced && naming == Naming::Password { Naming::Credential } else { naming };
    Some(Candidate { span: value_at(text, sign + 1), naming, kind })
}

#[cfg(test)]
mod tests {
    use base64::Engine;

    use super::SecretKind::*;
    use super::*;

    const VALUE: &str = "u8Kq2Wm5Zr9Tb4Xn7Lc3Vd6H";

    fn reported<'t>(text: &'t str, label: Option<&str>) -> Vec<(SecretKind, &'t str)> {
        let found = find(text, Context { label, is_setting: true });
        found.into_iter().filter(|secret| secret.certain).map(|secret| (secret.kind, &text[secret.span])).collect()
    }

    #[test]
    fn the_span_is_the_credential_alone() {
        for (template, label, kind) in [
            ("@", Some("SHOP_API_KEY"), Named),
            ("@", Some("--token"), Flag),
            ("Token @", Some("Authorization"), Bearer),
            ("${OTHER:-@}", Some("API_KEY"), Named),
            ("run ${API_KEY:-@} now", None, Named),
            ("serve --api-key @ --stdio", None, Flag),
            ("--password=@", None, Flag),
            ("Authorization:Bearer @", None, Bearer),
            (r#"{"client_secret": "@", "v": 1}"#, None, Named),
            (r#"{\"password\":\"@\"}"#, None, Named),
            ("Server=db;Password=@;Encrypt=true", None, Named),
            ("https://a.test/mcp?key=@&region=eu", None, UrlToken),
            ("https://a.test/s/@/mcp", None, UrlToken),
        ] {
            assert_eq!(reported(&template.replace('@', VALUE), label), [(kind, VALUE)], "{template}");
        }
    }

    fn reported_in_prose(text: &str) -> Vec<&str> {
        let found = find(text, Context::default());
        assert_eq!(found, find_prefiltered(text, Prefilter::UNKNOWN, Context::default()), "{text}");
        found.into_iter().filter(|secret| secret.certain).map(|secret| &text[secret.span]).collect()
    }

    #[test]
    fn programs_and_file_formats_give_a_password_away() {
        for template in [
            "curl -u ada:§ https://a.test",
            "/usr/bin/curl -fsSLu 'ada@a.test:§' https://a.test | jq .",
            "curl -H 'Cookie: a=b; c=d' $(cat url | head -1) \\\n  --user=ada:\"§\"",
            "sh -c \"curl.exe -uada:§\"",
            "curl -u ${NAME:-ada}:${OTHER:-§} a.test",
            "Run `curl --proxy-user ada:§`.",
            "curl https://a.test -u §:",
            "docker exec -it mysql mysqldump -h mysql -uroot -p§ shop",
            "mariadb -p'§'; exit",
            "redis-cli -h cache -a § ping",
            "sshpass -p § ssh -p 2222 a.test",
            "machine a.test login ada password §",
            "machine intranet\n  password §\n  login ada\nmachine b.test login bo",
            "printf 'machine a.test\\nlogin ada\\npassword §\\n' > ~/.netrc",
            "default login ada password \"§\"",
            "<server><id>a</id><password>§</password></server>",
            "<wsse:Password Type=\"text\">\n  §\n</wsse:Password>",
            "<ApiKey><![CDATA[§]]></ApiKey>",
            "<add key=\"ClearTextPassword\" value=\"§\" />",
            "<entry key='db.password'>§</entry>",
            "<key>API_TOKEN</key>\n<string>§</string>",
            "shop:\n  api_key: >-\n    §\n  region: eu",
            "- password: | # rotated\r\n    §\r\n",
            "token:\n  '§'",
        ] {
            // The shorter one is below what the prefilter takes for a long word.
            for value in [VALUE, &VALUE[..16]].into_iter().take(if template.ends_with("§:") { 1 } else { 2 }) {
                assert_eq!(reported_in_prose(&template.replace('§', value)), [value], "{template}");
            }
        }
        let wrapped = format!("{VALUE}\n    {VALUE}\n    Qq");
        assert_eq!(reported_in_prose(&format!("secret: >\n    {wrapped}\nnext: 1")), [&wrapped]);
        assert_eq!(reported(&format!("{VALUE} {VALUE}\n"), Some("API_KEY")).len(), 1);
    }

    #[test]
    fn a_chosen_password_counts_in_a_setting_and_not_in_a_manual() {
        for text in [
            "curl -u ada:Winter-2031 a.test",
            "mysql -pWinter-2031",
            "machine a.test login ada password Winter-2031",
            "<password>Winter-2031</password>",
            "password: >\n  Winter-2031",
        ] {
            assert_eq!(reported(text, None).iter().map(|found| found.1).collect::<Vec<_>>(), ["Winter-2031"], "{text}");
            assert_eq!(reported_in_prose(text), [""; 0], "{text}");
        }
    }

    #[test]
    fn what_only_looks_like_them_is_no_password() {
        for text in [
            "curl -u ada https://a.test:8443/x",
            "curl -u \"$NAME:$PHRASE\" -u ada:<personal key> -u ada:$(pass show a) -u username:password",
            "curl -u sk_test_§: https://a.test",
            "curl a.test | sort -u a:§",
            "docker run -u 1000:1000 --name mysql -p3306:3306 -u node:node image",
            "mysql -u root -p shop2031",
            "mysql -p\"$PHRASE\" -P3306",
            "find /var/lib/mysql -printf x; find . -name mysql -print",
            "mysql shop\nmkdir -p§",
            "a machine learning password manager, with the default password rules",
            "machine a.test login ada password ${PHRASE}",
            "<password>${env.PHRASE}</password> <token></token> <secret>true</secret>",
            "login <password> §</b>",
            "<key>CFBundleName</key><string>§</string>",
            "token:\n  description: §",
            "password: >\n  Ask your team for it",
            "if not token:\n    retry2(§)",
        ] {
            assert_eq!(reported(&text.replace('§', VALUE), None), [], "{text}");
        }
    }

    #[test]
    fn a_secret_is_found_at_the_end_of_a_chain_of_names() {
        for length in [1, 3, 2000] {
            let text = format!("{}token={VALUE}", "password=your_".repeat(length));
            assert!(reported(&text, None).iter().any(|(_, found)| found.ends_with(VALUE)), "{length}");
        }
    }

    #[test]
    fn url_passwords_may_be_unescaped() {
        assert_eq!(reported("mongodb+srv://app:p@ss/w0rd@db.test/x", None)[0].0, DatabaseUrl);
        assert_eq!(reported("wss://app:h4x/y#z@db.test/x", None), [(UrlPassword, "h4x/y#z")]);
        assert_eq!(reported("redis://:a@b9c@db.test", None), [(DatabaseUrl, "a@b9c")]);
        assert_eq!(reported(&format!("https://{VALUE}@git.test/x"), None), [(UrlPassword, VALUE)]);
        assert_eq!(reported("https://registry.test:8443/@scope/name", None), []);
    }

    #[test]
    fn references_and_placeholders_are_not_secrets() {
        for value in [
            "${T}",
            "${env:T}",
            "$T",
            "%T%",
            "${{ secrets.T }}",
            "{{T}}",
            "{env:T}",
            "Bearer ${T}",
            "Bearer <token>",
            "${T:-}",
            "YOUR_KEY",
            "your-api-key-here",
            "",
            "xxxxxxxx",
            "sk-...",
            "/run/secrets/token",
            "GITHUB_TOKEN",
            "op://vault/item/field",
            "C:\\keys\\a",
            "changeme",
            "true",
        ] {
            assert_eq!(reported(value, Some("API_TOKEN")), [], "{value}");
            assert_eq!(reported(&format!("DB_PASSWORD={value}"), None), [], "{value}");
        }
        assert_eq!(reported("postgres://${USER}:${PASS}@db.test/x", None), []);
        assert_eq!(reported("Basic arithmetic, bearer authentication", None), []);
    }

    #[test]
    fn disguised_tokens_are_found() {
        let token = format!("ghp_{VALUE}");
        let encoded = base64::engine::general_purpose::STANDARD.encode(&token);
        assert_eq!(reported(&format!("x {encoded} y"), None), [(Encoded, encoded.as_str())]);
        let split = format!("{}\u{200b}{}", &token[..9], &token[9..]);
        assert_eq!(reported(&format!("é {split} y"), None), [(GitHub, split.as_str())]);
    }
}
