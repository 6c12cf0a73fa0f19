//! A first policy, which allows what a repository has today.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;

use super::launches::{PackageNames, hosts};
use super::lists::escape_glob;
use crate::doc::Node;
use crate::finding::{Family, Hit, Severity};
use crate::model::{Inventory, Launch};
use crate::rules::registry::{LOOK_ALIKE_PACKAGE, MALICIOUS_PACKAGE};
use crate::secret::Redactor;
use crate::text::json_string;

/// Its names may be shown: one that holds a secret or an invisible character is left out.
#[derive(Default)]
pub struct Draft {
    pub servers: BTreeSet<String>,
    pub packages: BTreeSet<String>,
    pub hosts: BTreeSet<String>,
    /// By server or skill.
    pub capabilities: BTreeMap<String, BTreeSet<String>>,
    /// Whether nobody has seen the tools of some server.
    lacks_catalog: bool,
}

impl Draft {
    /// `hits` are those of a scan without a policy.
    pub fn of(inventory: &Inventory, hits: &[Hit], redactor: &Redactor) -> Self {
        let mut draft = Self::default();
        let high = || hits.iter().filter(|hit| hit.severity >= Severity::High);
        let is_bad_package = |hit: &&Hit| hit.rule.is(&MALICIOUS_PACKAGE) || hit.rule.is(&LOOK_ALIKE_PACKAGE);
        let bad_packages: FxHashSet<Node> = high().filter(is_bad_package).map(|hit| hit.node).collect();
        let packages_of = |launch: &Launch| -> Vec<String> {
            let good = launch.packages.iter().filter(|package| !bad_packages.contains(&package.word.node));
            good.filter_map(|package| PackageNames::of(package, launch).entry).collect()
        };
        draft.packages.extend(inventory.settings.iter().flat_map(|it| &it.launches).flat_map(packages_of));
        for server in inventory.servers.iter().filter(|server| !server.is_joined) {
            draft.servers.insert(server.id().into());
            for launch in &server.launches {
                draft.packages.extend(packages_of(launch));
                let urls = launch.endpoints().map(|url| hosts(&url.text, true));
                draft
                    .hosts
                    .extend(urls.chain(launch.hosts.iter().map(|it| hosts(&it.text, false))).flatten().flatten());
            }
            draft.lacks_catalog |= server.lacks_catalog();
        }

        // What a poisoned server says that it can do is no more to be trusted than the rest.
        let poisoned = high().filter(|hit| *hit.rule.family() == Family::POISONING);
        let poisoned: FxHashSet<&str> = poisoned.map(|hit| hit.artifact.server).collect();
        for hit in hits.iter().filter(|hit| !hit.artifact.kind.is_agent_file() && *hit.rule.family() != Family::AGENT) {
            let id = hit.artifact.server;
            if let Some(capability) = hit.rule.capability.clone().filter(|_| !poisoned.contains(id)) {
                draft.capabilities.entry(id.into()).or_default().insert(capability);
            }
        }

        let may_be_shown = |name: &String| !name.trim().is_empty() && redactor.safe(name).as_str() == name;
        [&mut draft.servers, &mut draft.packages, &mut draft.hosts].into_iter().for_each(|it| it.retain(may_be_shown));
        draft.capabilities.retain(|id, _| may_be_shown(id));
        draft
    }

    pub fn to_yaml(&self) -> String {
        let list = |key: &str, names: &BTreeSet<String>| match names.is_empty() {
            true => format!("  {key}: []\n"),
            false => names.iter().fold(format!("  {key}:\n"), |text, name| text + &format!("    - {}\n", entry(name))),
        };
        let lists =
            [("allow_servers", &self.servers), ("allow_packages", &self.packages), ("allow_hosts", &self.hosts)];
        let accepted = self.capabilities.iter().map(|(id, capabilities)| {
            let names = capabilities.iter().map(String::as_str).collect::<Vec<_>>().join(", ");
            format!("\n  {}:\n    accept_capabilities: [{names}]", entry(id))
        });
        format!(
            "# What this repository allows. Review a change to it as you would a new dependency.\n\
             version: \"1.1\"\n\n\
             defaults:\n  \
               fail_on: high\n  \
               # Fail a server that has no saved catalog. `toolvet sync` saves them.\n  \
               require_catalog: {}\n  \
               # Let drift pass that only narrows a tool, such as a lower maximum.\n  \
               allow_narrowing: false\n\n\
             rules:\n  \
               # A list that has entries allows only those. * and ? are wildcards.\n\
             {}  # `toolvet waive` adds to these.\n  \
               suppressions: []\n\n\
             # What each server is meant to be able to do.\n\
             servers:{}\n",
            !self.lacks_catalog,
            lists.map(|(key, names)| list(key, names)).concat(),
            if self.capabilities.is_empty() { " {}".into() } else { accepted.collect::<String>() },
        )
    }
}

/// A name that a config chose must not become a wildcard.
fn entry(name: &str) -> String {
    json_string(&escape_glob(name))
}
