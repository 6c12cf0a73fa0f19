//! URIs and templates, normalised so that no spelling slips past a rule.
//!
//! Servers differ in how they decode a URI, so each is read in more than one way. It is denied if
//! any reading is, and allowed only if all are.

use std::net::Ipv6Addr;

use percent_encoding::percent_decode_str;

/// What a template's expression may become: part of one segment, or all that follows.
const ONE: char = '\u{e000}';
const REST: char = '\u{e001}';

pub(super) struct Uri {
    scheme: String,
    host: String,
    port: String,
    segments: Vec<String>,
    query: Vec<String>,
}

impl Uri {
    pub fn rule(text: &str) -> Self {
        Self::parse(&with_wildcards(text), true)
    }

    pub fn readings(text: &str, is_template: bool) -> [Self; 2] {
        let text = if is_template { with_wildcards(text) } else { text.to_owned() };
        [Self::parse(&text, true), Self::parse(&text, false)]
    }

    /// With `lenient`, as a browser or a careless server reads it: backslashes and encoded slashes divide.
    fn parse(text: &str, lenient: bool) -> Self {
        let text: String = text.trim_matches(|c: char| c <= ' ').chars().filter(|c| !"\t\r\n".contains(*c)).collect();
        let text = if lenient { text.replace('\\', "/") } else { text };
        let text = text.split('#').next().unwrap_or_default();
        let (text, query) = text.split_once('?').unwrap_or((text, ""));
        let (scheme, rest) = text.split_once(':').filter(|(scheme, _)| !scheme.contains('/')).unwrap_or(("", text));
        let scheme = scheme.to_lowercase();
        let default_port = match scheme.as_str() {
            "http" | "ws" => "80",
            "https" | "wss" => "443",
            "ftp" => "21",
            _ => "",
        };
        let after_slashes =
            if default_port.is_empty() { rest.strip_prefix("//") } else { Some(rest.trim_start_matches('/')) };
        let (authority, path) = after_slashes.map_or(("", rest), |rest| rest.split_once('/').unwrap_or((rest, "")));
        let address = authority.rsplit('@').next().unwrap_or_default();
        let (host, port) = address.rsplit_once(':').filter(|(_, port)| !port.contains(']')).unwrap_or((address, ""));
        let (host, port) = (canonical_host(host), port.trim_start_matches('0'));

        let is_opaque = after_slashes.is_none() && scheme != "file";
        let path = if is_opaque { path.to_lowercase().replace(':', "/") } else { path.to_owned() };
        let segments = match lenient {
            true => resolved(decoded(&path).split(['/', '\\']), false),
            false => resolved(path.split('/').map(|segment| percent_decode_str(segment).decode_utf8_lossy()), false),
        };
        let mut query: Vec<String> = query.split('&').filter(|pair| !pair.is_empty()).map(decoded).collect();
        query.sort();
        let host =
            if scheme == "file" && matches!(host.as_str(), "localhost" | "127.0.0.1") { String::new() } else { host };
        Self { port: if port == default_port { String::new() } else { port.into() }, scheme, host, segments, query }
    }

    /// `notes://` alone stands for the whole scheme.
    fn is_whole_scheme(&self) -> bool {
        self.host.is_empty() && self.segments.is_empty()
    }

    /// Whether `uri`, and whatever it can expand to, lies within this rule.
    pub fn allows(&self, uri: &Self) -> bool {
        let same_origin = self.host == uri.host && self.port == uri.port;
        let within = same_origin
            && uri.segments.starts_with(&self.segments)
            && (self.query.is_empty() || self.query == uri.query);
        self.scheme == uri.scheme && (within || (self.is_whole_scheme() && self.scheme != "file"))
    }

    /// Whether `uri`, or anything it can expand to, lies within this rule. Case never saves it.
    pub fn denies(&self, uri: &Self) -> bool {
        if uri.scheme.is_empty() && uri.segments.first().is_some_and(|first| first.starts_with(REST)) {
            return true;
        }
        if !may_equal(&uri.scheme, &self.scheme) {
            return false;
        }
        // `notes://{name}` is commonly filled with a whole path.
        let is_open = |part: &str, is_last: bool| part.contains(REST) || (is_last && part.ends_with(ONE));
        let opens_to = |part: &str, wanted: &str| {
            may_equal(&format!("{}{ONE}", part.split([ONE, REST]).next().unwrap_or_default()), wanted)
        };
        if self.is_whole_scheme() || (is_open(&uri.host, uri.segments.is_empty()) && opens_to(&uri.host, &self.host)) {
            return true;
        }
        if !may_equal(&uri.host, &self.host) || !may_equal(&uri.port, &self.port) {
            return false;
        }
        for (index, wanted) in self.segments.iter().enumerate() {
            let Some(segment) = uri.segments.get(index) else { return false };
            if is_open(segment, index + 1 == uri.segments.len()) {
                return opens_to(segment, wanted);
            }
            // Windows ignores dots and spaces at the end of a name.
            if !may_equal(segment.trim_end_matches(['.', ' ']), wanted.trim_end_matches(['.', ' '])) {
                return false;
            }
        }
        self.query.iter().all(|wanted| uri.query.iter().any(|pair| may_equal(pair, wanted)))
    }
}

/// Whether two parts can be the same text, ignoring case, when each may hold wildcards.
fn may_equal(one: &str, other: &str) -> bool {
    let (one, other) = (one.to_lowercase(), other.to_lowercase());
    let fits = |pattern: &str, text: &str| {
        let ends = pattern.split_once([ONE, REST]).zip(pattern.rsplit_once([ONE, REST]));
        ends.is_some_and(|((start, _), (_, end))| text.starts_with(start) && text.ends_with(end))
    };
    one == other || fits(&one, &other) || fits(&other, &one)
}

fn with_wildcards(template: &str) -> String {
    let (mut out, mut rest) = (String::new(), template);
    while let Some((literal, (expression, after))) =
        rest.split_once('{').and_then(|(literal, rest)| Some((literal, rest.split_once('}')?)))
    {
        out.push_str(literal);
        match expression.chars().next() {
            Some(operator @ ('?' | '&' | '#')) => out.extend([operator, ONE]),
            Some('/') => out.extend(['/', REST]),
            Some('+') => out.push(REST),
            _ => out.push(if expression.ends_with('*') { REST } else { ONE }),
        }
        rest = after;
    }
    out + rest
}

/// Lower case, punycode, one form of an IP address, and no trailing dot.
pub(super) fn canonical_host(host: &str) -> String {
    let host = decoded(host.trim()).to_lowercase();
    let host = if host.parse::<Ipv6Addr>().is_ok() { format!("[{host}]") } else { host };
    let parsed = url::Host::parse(&host).map_or(host, |parsed| parsed.to_string());
    parsed.trim_end_matches('.').into()
}

/// A deny list's entry stands for its whole host, even if it has a scheme, a port or a path.
pub(super) fn denied_host(entry: &str) -> String {
    let rest = entry.split_once("://").map_or(entry, |(_, rest)| rest);
    let address = rest.split('/').next().unwrap_or_default().rsplit('@').next().unwrap_or_default();
    let with_port = address.rsplit_once(':').filter(|(host, _)| host.ends_with(']') || !host.contains(':'));
    canonical_host(with_port.map_or(address, |(host, _)| host))
}

/// The hosts that a client may take a URL to name. `None` where a variable decides.
pub(super) fn hosts(url: &str) -> [Option<String>; 2] {
    Uri::readings(url, false)
        .map(|uri| Some(uri.host).filter(|host| !host.is_empty() && !host.contains(['$', '{', '}', '%'])))
}

/// Decodes until nothing changes, since some servers decode twice.
pub(super) fn decoded(text: &str) -> String {
    let mut text = text.to_owned();
    for _ in 0..8 {
        match percent_decode_str(&text).decode_utf8_lossy() {
            same if same == text => break,
            once => text = once.into_owned(),
        }
    }
    text
}

/// Drops empty and dot segments. With `may_climb`, a `..` with nothing before it is kept.
pub(super) fn resolved(segments: impl Iterator<Item = impl AsRef<str>>, may_climb: bool) -> Vec<String> {
    let mut kept = Vec::<String>::new();
    for segment in segments {
        match segment.as_ref() {
            "" | "." => {}
            ".." if kept.last().is_some_and(|last| last != "..") => drop(kept.pop()),
            ".." if !may_climb => {}
            name => kept.push(name.into()),
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether the rule allows the URI, and whether it denies it.
    fn judged(rule: &str, uri: &str) -> (bool, bool) {
        let (rule, readings) = (Uri::rule(rule), Uri::readings(uri, uri.contains('{')));
        (readings.iter().all(|uri| rule.allows(uri)), readings.iter().any(|uri| rule.denies(uri)))
    }

    #[test]
    fn inside_outside_and_doubtful() {
        let (inside, outside, doubtful) = ((true, true), (false, false), (false, true));
        for (rule, uri, expected) in [
            ("file:///srv/docs", "file://localhost/srv//./%64ocs/a", inside),
            ("file:///srv/docs", "file:/srv/docs/{+path}", inside),
            ("file:///srv/docs", "file:///srv/docs-old", outside),
            ("file:///srv/docs", "file:///srv/docs/%2e%2E/x", outside),
            ("file:///srv/docs", "file:///srv/other/{+path}", outside),
            ("file:///srv/docs", "file:///srv/docs/..%2fx", doubtful),
            ("file:///srv/docs", "file:///srv/docs/..\\x", doubtful),
            ("file:///srv/docs", "file:///SRV/docs./a", doubtful),
            ("file:///srv/docs", "file:///{+path}", doubtful),
            ("file:///srv/docs", "file:///{folder}/docs/a", doubtful),
            ("file:///srv/docs", "file://{path}", doubtful),
            ("https://a.test/", "HTTPS://u:p@A.test.:443/x?y#z", inside),
            ("https://a.test/", "https://a.test:8443/", outside),
            ("https://a.test/", "https://a.test@b.test/", outside),
            ("https://a.test/", "https://a.test\\@b.test/", doubtful),
            ("https://x.a.test/", "https://{tenant}.a.test/", doubtful),
            ("http://127.0.0.1", "http://0x7f.1/", inside),
            ("https://a.test/x?v=1", "https://a.test/x?v=2", outside),
            ("https://a.test/x?v=1", "https://a.test/x?w=2&v=%31", doubtful),
            ("notes://", "notes://any/thing", inside),
            ("notes://all/{id}", "notes://all/{id}", inside),
            ("urn:notes", "URN:Notes:1", inside),
            ("urn:notes", "urn:notes2", outside),
        ] {
            assert_eq!(judged(rule, uri), expected, "{rule} {uri}");
        }
    }
}
