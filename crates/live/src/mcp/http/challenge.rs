//! What a server asks for when it answers 401 or 403: the `Bearer` part of `WWW-Authenticate`.

use std::sync::LazyLock;

use regex::Regex;
use reqwest::header::{HeaderMap, WWW_AUTHENTICATE};

/// A scheme's name, or a parameter with its value.
static PART: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"([^ ,="]+)(?: *= *(?:"((?:[^"\\]|\\.)*)"|([^ ,]*)))?"#).expect("the pattern is fixed")
});

/// These are the server's own words.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Challenge {
    pub(super) resource_metadata: Option<String>,
    pub(super) scope: Option<String>,
    pub(super) lacks_scope: bool,
}

impl Challenge {
    pub(super) fn of(headers: &HeaderMap) -> Self {
        let values = headers.get_all(WWW_AUTHENTICATE).iter().filter_map(|value| value.to_str().ok());
        Self::parse(&values.collect::<Vec<_>>().join(", "))
    }

    fn parse(header: &str) -> Self {
        let (mut challenge, mut is_bearer) = (Self::default(), false);
        for part in PART.captures_iter(header) {
            let name = part[1].to_ascii_lowercase();
            let Some(value) = part.get(2).or(part.get(3)).map(|value| value.as_str().replace('\\', "")) else {
                is_bearer = name == "bearer";
                continue;
            };
            match name.as_str() {
                "resource_metadata" if is_bearer => challenge.resource_metadata = Some(value),
                "scope" if is_bearer => challenge.scope = Some(value),
                "error" if is_bearer => challenge.lacks_scope = value == "insufficient_scope",
                _ => {}
            }
        }
        challenge
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_bearer_challenge_is_read_and_quotes_hide_what_they_hold() {
        let header = r#"Basic scope="x", bearer error=insufficient_scope, error_description="no \" scope=y",
            Scope = "a b", resource_metadata="https://a.test/m?a=1,2", DPoP scope="z""#;
        let expected = Challenge {
            resource_metadata: Some("https://a.test/m?a=1,2".into()),
            scope: Some("a b".into()),
            lacks_scope: true,
        };
        assert_eq!(Challenge::parse(&header.replace('\n', "")), expected);
    }
}
