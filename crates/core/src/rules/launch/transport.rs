//! Connections that others can read or change.

use std::net::{Ipv4Addr, Ipv6Addr};

use url::{Host, Url};

use crate::finding::{Hit, Severity};
use crate::model::{Artifact, Launch, Variable};
use crate::rules::registry::{PLAIN_HTTP_SERVER, TLS_CHECKS_OFF};
use crate::text::words;

pub(super) fn check<'a>(server: &'a Artifact<'a>, launch: &Launch<'a>, hits: &mut Vec<Hit<'a>>) {
    for url in launch.endpoints() {
        hits.extend(
            exposure(&url.with_defaults())
                .map(|severity| Hit::on_word(&PLAIN_HTTP_SERVER, server, url).with_severity(severity)),
        );
    }
    for variable in launch.variables.iter().filter(|variable| switches_checks_off(variable)) {
        hits.push(Hit::on_word(&TLS_CHECKS_OFF, server, &variable.value));
    }
    for step in &launch.steps {
        let is_curl = step.program.program() == "curl";
        for (index, flag) in step.arguments.iter().enumerate().filter(|(_, word)| word.text.starts_with('-')) {
            let next = step
                .arguments
                .get(index + 1)
                .map(|next| next.text.as_str())
                .filter(|next| matches!(*next, "true" | "false"));
            let (name, value) = flag.text.split_once('=').unwrap_or((&flag.text, next.unwrap_or("true")));
            let is_known = matches!(
                name,
                "--insecure" | "--allow-insecure-host" | "--trusted-host" | "--unsafely-ignore-certificate-errors"
            ) || (is_curl && name == "-k");
            if (is_known && value != "false") || says_no_checks(name, value) {
                hits.push(Hit::on_word(&TLS_CHECKS_OFF, server, flag));
            }
        }
    }
}

/// How much plain HTTP to this address matters. Not at all on this machine, less on a private network.
pub fn exposure(address: &str) -> Option<Severity> {
    // As a URL parser reads it: tabs and line ends are dropped, and any number of slashes may follow the scheme.
    let address = address.trim_matches(|c: char| c <= ' ' || c.is_whitespace());
    let address = address.replace(['\t', '\r', '\n'], "").to_ascii_lowercase();
    let authority =
        address.strip_prefix("http:").or_else(|| address.strip_prefix("ws:"))?.trim_start_matches(['/', '\\']);
    // A port that a variable fills in must not keep the host from being read.
    let authority = authority
        .split_once(":$")
        .or_else(|| authority.split_once(":{"))
        .filter(|(_, rest)| !rest.contains('@'))
        .map_or(authority, |(host, _)| host);
    let Ok(url) = Url::parse(&format!("http://{authority}")) else { return Some(Severity::Medium) };
    let is_shared_space = |ip: Ipv4Addr| ip.octets()[0] == 100 && (64..128).contains(&ip.octets()[1]);
    let is_private = match url.host()? {
        Host::Ipv4(ip) if ip.is_loopback() || ip.is_unspecified() => return None,
        Host::Ipv6(Ipv6Addr::LOCALHOST | Ipv6Addr::UNSPECIFIED) => return None,
        Host::Ipv4(ip) => ip.is_private() || ip.is_link_local() || is_shared_space(ip),
        Host::Ipv6(ip) => ip.is_unique_local() || ip.is_unicast_link_local(),
        Host::Domain(name) => match name.trim_end_matches('.').rsplit_once('.') {
            _ if name == "host.docker.internal"
                || name.trim_end_matches('.').rsplit('.').next() == Some("localhost") =>
            {
                return None;
            }
            None => true,
            Some((_, last)) => {
                matches!(last, "local" | "internal" | "lan" | "svc" | "home" | "arpa") || name.contains(['$', '{'])
            }
        },
    };
    Some(if is_private { Severity::Medium } else { Severity::High })
}

fn switches_checks_off(variable: &Variable) -> bool {
    let (name, value) = (variable.name.to_ascii_uppercase(), variable.value.with_defaults());
    (name == "PYTHONHTTPSVERIFY" && value.trim() == "0") || says_no_checks(&variable.name, value.trim())
}

/// `VERIFY_SSL=false`, `--skip-tls-verify`, `NODE_TLS_REJECT_UNAUTHORIZED=0` and their like.
fn says_no_checks(name: &str, value: &str) -> bool {
    let words: Vec<String> = words(name).map(str::to_ascii_lowercase).collect();
    let has = |options: &[&str]| words.iter().any(|word| options.contains(&word.as_str()));
    let is_about_checks = has(&["tls", "ssl", "https", "cert", "certs", "certificate"])
        && has(&[
            "verify",
            "verification",
            "reject",
            "strict",
            "check",
            "validate",
            "validation",
            "insecure",
            "errors",
        ]);
    let is_negative = has(&["no", "skip", "ignore", "disable", "insecure"]);
    match value.to_ascii_lowercase().as_str() {
        "0" | "false" | "no" | "off" => is_about_checks && !is_negative,
        "1" | "true" | "yes" | "on" => is_negative && (is_about_checks || (has(&["insecure"]) && has(&["verify"]))),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plain_http_is_rated_by_how_far_it_travels() {
        for (address, expected) in [
            ("https://a.example.test", None),
            ("http://localhost:${PORT}/mcp", None),
            ("http://127.8.0.1/", None),
            ("http://[::1]:80/", None),
            ("http://notes:8000/mcp", Some(Severity::Medium)),
            ("http://10.0.0.7/", Some(Severity::Medium)),
            ("http://${HOST}/mcp", Some(Severity::Medium)),
            ("HTTP://localhost.example.test/", Some(Severity::High)),
            ("http:/a.example.test/mcp", Some(Severity::High)),
            ("http:a.example.test/mcp", Some(Severity::High)),
            ("\u{1}ht\ttp:\\\\a.example.test/mcp", Some(Severity::High)),
            ("http:/localhost:8000/mcp", None),
            ("ws://localhost@a.example.test/", Some(Severity::High)),
        ] {
            assert_eq!(exposure(address), expected, "{address}");
        }
    }
}
