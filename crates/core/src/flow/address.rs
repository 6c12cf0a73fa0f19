//! The host of an address that may have variables in it.

use std::net::Ipv4Addr;

use toolvet_rules::flow::Names;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Host {
    /// A variable decides it.
    Unknown,
    /// This machine, or its private network.
    Local,
    /// A public address in digits.
    Numeric,
    /// In lower case. Labels that a variable decides are left off its start.
    Named(String),
}

impl Host {
    /// `address` is a URL, a host with or without a port, or a mail address.
    pub fn of(address: &str) -> Self {
        let address = address.trim().trim_start_matches(['"', '\'', '<']);
        let is_scheme = |scheme: &str| !scheme.contains(['/', '?', '(', '=']);
        let rest = address.split_once("://").filter(|(scheme, _)| is_scheme(scheme)).map_or(address, |it| it.1);
        let authority = authority(rest).to_ascii_lowercase();
        let host = authority.rsplit('@').next().unwrap_or_default();
        if host.starts_with("[::1]") {
            return Self::Local;
        }
        let host = host.split(':').next().unwrap_or_default();
        // In `https://a.test$path` the variable is a path.
        let host = host.strip_suffix('$').filter(|start| start.ends_with(char::is_alphanumeric)).unwrap_or(host);
        if let Ok(number) = host.parse::<Ipv4Addr>() {
            let is_local =
                number.is_loopback() || number.is_private() || number.is_unspecified() || number.is_link_local();
            return if is_local { Self::Local } else { Self::Numeric };
        }
        let is_label = |label: &&str| !label.is_empty() && label.chars().all(|c| c.is_alphanumeric() || c == '-');
        let mut labels: Vec<&str> = host.trim_end_matches('.').rsplit('.').take_while(is_label).collect();
        labels.reverse();
        match labels[..] {
            [.., "localhost"] | [_, .., "local" | "internal"] => Self::Local,
            [_, .., last] if last.starts_with(char::is_alphabetic) => Self::Named(labels.join(".")),
            _ => Self::Unknown,
        }
    }

    pub fn name(&self) -> &str {
        if let Self::Named(name) = self { name } else { "" }
    }

    pub fn is_fixed(&self) -> bool {
        matches!(self, Self::Numeric | Self::Named(_))
    }
}

/// What stands before the path, with one `$` in place of each variable or substitution.
fn authority(address: &str) -> String {
    let (mut kept, mut depth, mut in_name) = (String::new(), 0_usize, false);
    for c in address.chars().take(1024) {
        in_name &= c.is_ascii_alphanumeric() || c == '_';
        match c {
            '(' | '{' => depth += 1,
            ')' | '}' => depth = depth.saturating_sub(1),
            _ if depth > 0 || in_name => continue,
            '/' | '?' | '#' | ' ' | '\\' | '"' | '\'' | '`' | '>' | ',' => break,
            '$' => in_name = true,
            _ => {
                kept.push(c);
                continue;
            }
        }
        if !kept.ends_with('$') {
            kept.push('$');
        }
    }
    kept
}

/// Whether a host is one of these domains, or lies under one.
pub fn is_among(host: &str, domains: &Names) -> bool {
    domains.iter().any(|domain| host.strip_suffix(domain).is_some_and(|rest| rest.is_empty() || rest.ends_with('.')))
}
