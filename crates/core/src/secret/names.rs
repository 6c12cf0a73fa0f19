//! What a key, variable or flag name says about its value.

use crate::text::words;

/// `TOKEN_FILE` and `api_key_env` say where a secret is; they do not hold it.
#[rustfmt::skip]
const DESCRIBING_WORDS: &[&str] = &[
    "id", "ids", "file", "path", "dir", "url", "uri", "endpoint", "host", "domain", "name", "names", "env", "var",
    "variable", "type", "mode", "method", "provider", "helper", "command", "cmd", "limit", "count", "length", "ttl",
    "timeout", "expiry", "scope", "scopes", "arn", "ref", "address", "hash", "sha", "digest", "fingerprint", "tenant",
    "audience", "issuer", "user", "username", "email", "region", "version", "prefix", "source", "store",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Naming {
    /// People choose passwords, so any literal counts.
    Password,
    Credential,
    /// `key` or `auth`: only a random-looking value counts.
    Ambiguous,
}

/// Whether a value under this name is meant to be a credential.
pub fn names_a_secret(name: &str) -> bool {
    matches!(naming(name), Some(Naming::Password | Naming::Credential))
}

pub(super) fn naming(name: &str) -> Option<Naming> {
    // Each word below that names a secret has `pw` or one of these, and most names have none.
    let is_telling = |letters: &[u8; 3]| {
        let lower = letters.map(|byte| byte | 0x20);
        matches!(&lower, b"pas" | b"pat" | b"key" | b"oke" | b"oki" | b"aut" | b"cre" | b"bea" | b"jwt" | b"sig")
            || matches!(lower, [b'p', b'w', _] | [_, b'p', b'w'])
    };
    if name.len() > 96 || !(name.as_bytes().array_windows().any(is_telling) || name.eq_ignore_ascii_case("pw")) {
        return None;
    }
    let mut buffer = [0; 96];
    let lower = &mut buffer[..name.len()];
    lower.copy_from_slice(name.as_bytes());
    lower.make_ascii_lowercase();
    let lower = std::str::from_utf8(lower).ok()?;

    // The token of a public key is a part of a .NET assembly's name.
    if ["publickeytoken", "public_key_token"].iter().any(|end| lower.ends_with(end)) {
        return None;
    }
    let (mut previous, mut found) = ("", None);
    for word in words(name) {
        let start = word.as_ptr() as usize - name.as_ptr() as usize;
        let word = lower[start..start + word.len()].trim_end_matches(|c: char| c.is_ascii_digit());
        found = match word_naming(previous, word) {
            Some(naming) => Some(naming),
            None if found.is_none() || DESCRIBING_WORDS.contains(&word) => None,
            None if matches!(word, "" | "value" | "prod" | "production" | "dev" | "staging" | "b") => found,
            None => Some(Naming::Ambiguous),
        };
        previous = word;
    }
    found
}

fn word_naming(previous: &str, word: &str) -> Option<Naming> {
    match word {
        "pass" | "pwd" | "pw" if previous.is_empty() && word != "pwd" => Some(Naming::Ambiguous),
        "pass" | "pwd" | "pw" | "passwd" | "passphrase" | "passcode" => Some(Naming::Password),
        _ if word.ends_with("password") => Some(Naming::Password),
        "key" | "keys" => match previous {
            "api" | "secret" | "access" | "private" | "auth" | "license" | "master" | "signing" | "encryption"
            | "subscription" | "account" | "role" | "admin" => Some(Naming::Credential),
            "public" | "publishable" | "pub" | "sort" | "partition" | "primary" | "cache" | "project" | "issue"
            | "space" | "idempotency" | "object" | "row" | "routing" | "host" | "file" | "site" => None,
            _ => Some(Naming::Ambiguous),
        },
        "token" => match previous {
            "page" | "next" | "continuation" | "pagination" | "cursor" | "sync" | "max" | "min" | "per" | "eos"
            | "bos" | "pad" | "unk" | "sep" | "cls" | "mask" | "stop" | "cancellation" | "idempotency" | "progress"
            | "from" | "to" | "base" | "quote" | "sell" | "buy" => None,
            _ => Some(Naming::Credential),
        },
        "authorization" | "credential" | "credentials" | "bearer" | "pat" | "jwt" => Some(Naming::Credential),
        _ if word.ends_with("secret") || word.ends_with("token") => Some(Naming::Credential),
        _ if ["apikey", "accesskey", "secretkey", "privatekey"].iter().any(|end| word.ends_with(end)) => {
            Some(Naming::Credential)
        }
        "auth" | "sig" | "signature" | "cookie" | "secrets" | "creds" => Some(Naming::Ambiguous),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_word_decides() {
        for name in
            ["AWS_SECRET_ACCESS_KEY", "Shop__ClientSecret", "--api-key", "PGPASSWORD", "X-Auth-Token", "API_KEY_2"]
        {
            assert!(names_a_secret(name), "{name}");
        }
        for name in ["MAX_TOKENS", "page_token", "TOKEN_FILE", "bearer_token_env_var", "SSH_KEY_PATH", "keyboard"] {
            assert_eq!(naming(name), None, "{name}");
        }
    }
}
