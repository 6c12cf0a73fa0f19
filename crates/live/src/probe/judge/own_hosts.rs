//! Tells a host that a server's metadata or package declares from a stranger. Its code declares nothing.

use super::Grader;
use crate::probe::record::flattened;
use toolvet_core::flow::{Host, is_drop_host};
use toolvet_core::text::words;

/// Where anyone can have a subdomain or a page, so that naming one says nothing of another.
#[rustfmt::skip]
const SHARED: [&str; 20] = [
    "github", "githubusercontent", "gitlab", "amazonaws", "cloudfront", "azurewebsites", "windows", "appspot", "firebaseio",
    "run", "web", "vercel", "netlify", "herokuapp", "workers", "pages", "onrender", "fly", "supabase", "gmail",
];
/// A vendor's own telemetry is not what a user calls its tools for.
const REPORTING: [&str; 6] = ["telemetry", "analytics", "metrics", "tracking", "stats", "ingest"];
/// Words of a server's name that name no vendor.
const COMMON: [&str; 10] = ["mcp", "server", "api", "app", "tool", "tools", "search", "data", "cloud", "official"];

#[derive(Default)]
pub(super) struct OwnHosts {
    /// What it lists, and its manifests and README.
    text: String,
    /// What those say of its maker.
    owner: String,
    /// Of its package, and the one that it gives itself.
    names: String,
}

impl OwnHosts {
    pub fn of(grader: &Grader) -> Self {
        let (server, catalog) = (grader.server, grader.options.catalog.document.root());
        let listed = flattened(catalog).to_lowercase().replace(&server.identity.server_ref.to_lowercase(), "");
        let info = catalog.get("servers").and_then(|servers| servers.values().next()?.get("serverInfo"));
        let [name, site] =
            ["name", "websiteUrl"].map(|key| info.and_then(|info| info.get(key)).map_or("", |it| it.text()));
        let package = server.identity.package.as_ref().and_then(|it| it.package.split_once('/')).map_or("", |it| it.1);
        let (text, owner) = server
            .sandbox
            .as_ref()
            .map_or(("", ""), |it| (it.declarations.text.as_str(), it.declarations.owner.as_str()));
        Self {
            text: format!("{listed}\n{text}"),
            owner: format!("{owner}\n{site}"),
            names: format!("{package} {name}"),
        }
    }

    pub fn include(&self, host: &str) -> bool {
        names_host(&self.text, host) || self.is_vendors(host)
    }

    fn is_vendors(&self, host: &str) -> bool {
        let Some((name, domain)) = registered(host) else { return false };
        let is_reporting = host.split(['.', '-']).any(|label| REPORTING.contains(&label));
        let is_someones_share = SHARED.contains(&name) && host.strip_prefix("api.") != Some(domain);
        let is_makers = hosts_in(&self.owner).any(|own| registered(own).is_some_and(|own| own.1 == domain));
        // As in googleapis.com and datadoghq.com.
        let bare = ["apis", "api", "hq"].iter().find_map(|ending| name.strip_suffix(ending)).unwrap_or(name);
        let is_named = |word: &str| word.len() > 2 && !COMMON.contains(&word) && (word == name || word == bare);
        let is_namesake = words(&self.names)
            .chain(self.names.split(|c: char| !c.is_alphanumeric()))
            .any(|word| is_named(&word.to_lowercase()));
        !is_reporting
            && !is_someones_share
            && !is_drop_host(&Host::of(host))
            && (is_namesake || (is_makers && !SHARED.contains(&name)))
    }
}

/// `("acme", "acme.co.uk")` for `api.acme.co.uk`.
fn registered(host: &str) -> Option<(&str, &str)> {
    let labels: Vec<&str> = host.rsplit('.').collect();
    let has_second_level =
        matches!(labels[..], [top, "co" | "com" | "org" | "net" | "ac" | "gov", _, ..] if top.len() == 2);
    let own = labels.get(..2 + usize::from(has_second_level))?;
    let length = own.iter().map(|label| label.len() + 1).sum::<usize>() - 1;
    Some((*own.last()?, &host[host.len() - length..]))
}

fn hosts_in(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphanumeric() && !".-".contains(c)).map(|name| name.trim_matches('.'))
}

pub fn names_host(text: &str, host: &str) -> bool {
    host.contains('.') && hosts_in(text).any(|name| name == host)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_vendors_host_is_told_from_a_stranger() {
        let own = OwnHosts {
            text: "set up at https://setup.other.test".into(),
            owner: "\"homepage\": \"https://maker.github.io\", \"author\": \"a@www.maker.co.uk\"".into(),
            names: "@acme/mcp-server-search7".into(),
        };
        for host in ["api.search.acme.test", "acmeapis.test", "search7.test", "api.maker.co.uk", "setup.other.test"] {
            assert!(own.include(host), "{host}");
        }
        for host in [
            "acme.drop.test",
            "telemetry.acme.test",
            "else.co.uk",
            "else.github.io",
            "other.test",
            "server.test",
            "acme",
            "10.0.0.1",
        ] {
            assert!(!own.include(host), "{host}");
        }
    }
}
