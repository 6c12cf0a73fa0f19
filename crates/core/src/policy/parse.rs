//! From a document to a policy. `schemas/policy.schema.json` describes the same keys for editors.

use aho_corasick::AhoCorasick;
use std::sync::Arc;

use super::Version::{self, *};
use super::agents;
use super::error::ValueError;
use super::lists::{Lists, Names, denied_spelling, is_glob};
use super::path::PathRule;
use super::reader::{Keys, Reader, Section, did_you_mean};
use super::uri::{self, Uri};
use super::{Policy, Scope, Selector, ServerEntry};
use crate::doc::{Document, Node, Problem};
use crate::finding::{Family, Rule, Severity, Threshold};
use crate::model::{Artifact, ArtifactKind, Registry};
use crate::rules::registry;
use crate::text::{fold, listed, quoted};

const ROOT: Keys = &[
    ("version", V0_1),
    ("project", V0_1),
    ("defaults", V0_1),
    ("rules", V0_1),
    ("servers", V0_1),
    ("trust", V1_0),
    ("compatibility", V1_0),
    ("$schema", V1_0),
    ("exclude", V1_1),
];
const DEFAULTS: Keys = &[
    ("fail_on", V0_1),
    ("allowed_severity", V0_1),
    ("allow_unknown_tools", V0_1),
    ("allow_unknown_prompts", V0_3),
    ("allow_unknown_resources", V0_3),
    ("require_catalog", V1_0),
    ("pin_instructions", V1_1),
    ("allow_narrowing", V1_1),
    ("require_guard", V1_1),
];
const ANY_SCOPE: Keys = &[
    ("allow_tools", V0_1),
    ("deny_tools", V0_1),
    ("allow_prompts", V0_3),
    ("deny_prompts", V0_3),
    ("resource_uris", V0_3),
    ("allow_packages", V1_0),
    ("deny_packages", V1_0),
    ("allow_hosts", V1_0),
    ("deny_hosts", V1_0),
    ("allow_egress", V1_0),
    ("severity", V1_0),
];
const GLOBAL_SCOPE: Keys = &[
    ("deny_keywords", V0_1),
    ("paths", V0_1),
    ("suppressions", V0_2),
    ("allow_servers", V1_0),
    ("deny_servers", V1_0),
    ("custom", V1_0),
    ("accept_capabilities", V1_1),
];
const SERVER_SCOPE: Keys =
    &[("accept_capabilities", V1_0), ("require_catalog", V1_0), ("min_grade", V1_0), ("require_guard", V1_1)];
const ALLOW_DENY: Keys = &[("allow", V0_1), ("deny", V0_1)];

impl<'d> Policy<'d> {
    pub fn parse(document: &'d Document) -> Result<Self, Vec<Problem>> {
        Self::read(document, Reader::default())
    }

    /// Does not try the custom rules on their examples.
    pub fn parse_untested(document: &'d Document) -> Result<Self, Vec<Problem>> {
        Self::read(document, Reader { skips_examples: true, ..Reader::default() })
    }

    fn read(document: &'d Document, mut reader: Reader) -> Result<Self, Vec<Problem>> {
        let root = document.root();
        let is_known = |key: Node| ROOT.iter().any(|(known, _)| *known == key.text());
        if root.get("version").is_none() && root.members().filter(|(key, _)| !is_known(*key)).count() * 2 > root.count()
        {
            return Err(vec![root.problem("this is not a policy; `toolvet policy init` makes one")]);
        }
        if root.get("version").is_none() {
            reader.complain(root, "a policy needs a `version`, such as \"1.0\"");
        }
        reader.version = reader.parsed(root.get("version"), version).unwrap_or_default();
        let policy = reader.policy(root);
        reader.problems.sort_by_key(|problem| problem.position);
        if reader.problems.is_empty() { Ok(policy) } else { Err(reader.problems) }
    }
}

fn version(name: &str) -> Result<Version, ValueError> {
    let known = Version::ALL.into_iter().find(|version| version.name() == name || (name == "1" && *version == V1_0));
    known.ok_or(ValueError::UnknownVersion)
}

impl Reader {
    fn policy<'d>(&mut self, root: Node<'d>) -> Policy<'d> {
        let top = self.section(Some(root), &[ROOT]);
        let project = self.section(top.get("project"), &[&[("name", V0_1)]]);
        self.problems.extend(project.get("name").filter(|name| name.is_container()).map(|name| name.mismatch("text")));
        let defaults = self.section(top.get("defaults"), &[DEFAULTS]);
        let rules = self.section(top.get("rules"), &[ANY_SCOPE, GLOBAL_SCOPE, agents::KEYS]);
        let paths = self.section(rules.get("paths"), &[ALLOW_DENY]);
        let compatibility = self.parsed(top.get("compatibility"), |name| {
            if name == "argusgate" { Ok(()) } else { Err(ValueError::Expected("argusgate")) }
        });

        let custom_rules = self.custom_rules(rules.get("custom"));
        let mut path_rules =
            |key| self.texts(paths.get(key)).into_iter().map(|entry| PathRule::new(entry.text())).collect();
        let paths = Lists { allow: path_rules("allow"), deny: path_rules("deny") };
        self.refuse_capabilities_of_servers(rules.get("accept_capabilities"));
        if top.get("trust").is_none() {
            self.refuse_minimums(top.get("servers"));
        }
        Policy {
            version: self.version,
            threshold: self.threshold(&defaults),
            trust: self.trust(top.get("trust")),
            grades: Default::default(),
            artifact: Some(Artifact::new(ArtifactKind::Policy, "", "", root)),
            is_argusgate: self.version < V1_0 || compatibility.is_some(),
            allow_unknown_tools: self.flag(defaults.get("allow_unknown_tools")),
            allow_unknown_prompts: self.flag(defaults.get("allow_unknown_prompts")),
            allow_unknown_resources: self.flag(defaults.get("allow_unknown_resources")),
            global: Scope {
                require_catalog: self.flag(defaults.get("require_catalog")),
                require_guard: self.guard_requirement(defaults.get("require_guard")),
                ..self.scope(&rules, &custom_rules)
            },
            servers: self.servers(top.get("servers"), &custom_rules),
            server_ids: Lists {
                allow: self.names(rules.get("allow_servers"), str::to_owned),
                deny: self.names(rules.get("deny_servers"), denied_spelling),
            },
            keywords: self.keywords(rules.get("deny_keywords")),
            paths,
            agent_lists: self.agent_lists(&rules),
            excluded: self.texts(top.get("exclude")),
            pins_instructions: self.flag(defaults.get("pin_instructions")),
            allows_narrowing: self.flag(defaults.get("allow_narrowing")) == Some(true),
            suppressions: self.suppressions(rules.get("suppressions"), &custom_rules),
            custom_rules,
        }
    }

    fn threshold(&mut self, defaults: &Section) -> Threshold {
        let written = |key| defaults.get(key).filter(|node| node.is_container() || !node.text().is_empty());
        let has_none = self.version >= V1_0;
        let fail_on = self.parsed(written("fail_on"), |name| match name.parse() {
            Ok(Threshold(None)) if !has_none => Err("`none` needs policy version 1.0"),
            parsed => parsed,
        });
        let allowed = self.parsed(written("allowed_severity"), str::parse::<Severity>);
        let one_above = |allowed| {
            Threshold(Severity::WORST_FIRST.into_iter().rfind(|severity| *severity > allowed).or(Some(allowed)))
        };
        fail_on.or(allowed.map(one_above)).unwrap_or_default()
    }

    fn servers<'d>(&mut self, node: Option<Node<'d>>, custom: &[Arc<Rule>]) -> Vec<ServerEntry<'d>> {
        let members = self.members(node);
        let entry = |(key, value): (Node<'d>, Node<'d>)| {
            let section = self.section(Some(value), &[ANY_SCOPE, SERVER_SCOPE]);
            ServerEntry { key, id: self.matcher(key, [key.text().to_owned()]), scope: self.scope(&section, custom) }
        };
        let mut entries: Vec<ServerEntry> = members.into_iter().map(entry).collect();
        entries.sort_by_key(|entry| !is_glob(entry.key.text()));
        entries
    }

    fn scope(&mut self, section: &Section, custom: &[Arc<Rule>]) -> Scope {
        let mut lists = |noun: &str, allowed: fn(&str) -> String, denied: fn(&str) -> String| Lists {
            allow: self.names(section.get(&format!("allow_{noun}")), allowed),
            deny: self.names(section.get(&format!("deny_{noun}")), denied),
        };
        let (tools, prompts) =
            (lists("tools", str::to_lowercase, denied_spelling), lists("prompts", str::to_lowercase, denied_spelling));
        let (packages, hosts) =
            (lists("packages", package_entry, package_entry), lists("hosts", uri::canonical_host, uri::denied_host));
        for key in ["allow_hosts", "deny_hosts", "allow_egress"] {
            self.expect_hosts(section.get(key));
        }
        let uris = self.section(section.get("resource_uris"), &[ALLOW_DENY]);
        let mut uri_rules = |key| self.texts(uris.get(key)).into_iter().map(|entry| Uri::rule(entry.text())).collect();
        Scope {
            uris: Lists { allow: uri_rules("allow"), deny: uri_rules("deny") },
            tools,
            prompts,
            packages,
            hosts,
            egress: self.names(section.get("allow_egress"), uri::canonical_host),
            severities: self.severities(section.get("severity"), custom),
            accepted_capabilities: self.capabilities(section.get("accept_capabilities"), custom),
            require_catalog: self.flag(section.get("require_catalog")),
            require_guard: self.guard_requirement(section.get("require_guard")),
            min_grade: self.minimum(section.get("min_grade")),
        }
    }

    pub(super) fn names(&mut self, list: Option<Node>, spelling: impl Fn(&str) -> String) -> Names {
        let entries = self.texts(list);
        list.map(|list| self.matcher(list, entries.iter().map(|entry| spelling(entry.text())))).unwrap_or_default()
    }

    pub(super) fn matcher(&mut self, place: Node, entries: impl IntoIterator<Item = String>) -> Names {
        let names = Names::new(entries, self.version >= V1_0);
        names
            .map_err(|_| self.complain(place, format!("`{}` has too many wildcards", place.route(None))))
            .unwrap_or_default()
    }

    fn keywords<'d>(&mut self, list: Option<Node<'d>>) -> Option<(AhoCorasick, Vec<&'d str>)> {
        let keywords: Vec<&str> =
            self.texts(list).into_iter().map(Node::text).filter(|keyword| !fold(keyword).is_empty()).collect();
        let list = list.filter(|_| !keywords.is_empty())?;
        let matcher = AhoCorasick::new(keywords.iter().map(|keyword| fold(keyword)));
        Some((matcher.map_err(|_| self.complain(list, "there are too many keywords")).ok()?, keywords))
    }

    /// A rule that a policy may change or suppress.
    pub(super) fn rule(&mut self, name: Node, custom: &[Arc<Rule>]) -> Option<Arc<Rule>> {
        let found = custom.iter().find(|rule| rule.answers_to(name.text())).or_else(|| registry::find(name.text()));
        match found {
            Some(rule) if rule.is_mandatory() => {
                self.complain(name, "incomplete analysis can be neither suppressed nor rated")
            }
            Some(rule) => return Some(Arc::clone(rule)),
            None => {
                let meant =
                    registry::suggest(name.text()).map(|rule| format!("did you mean {} ({})?", rule.id, rule.name));
                self.complain(
                    name,
                    format!(
                        "there is no rule {}; {}",
                        quoted(name.text()),
                        meant.as_deref().unwrap_or("`toolvet rules list` names them all")
                    ),
                );
            }
        }
        None
    }

    fn severities(&mut self, map: Option<Node>, custom: &[Arc<Rule>]) -> Vec<(Selector, Option<Severity>)> {
        let mut overrides = Vec::new();
        for (key, value) in self.members(map) {
            let family = Family::named(key.text()).filter(|_| registry::find(key.text()).is_none());
            let selector = match family {
                Some(family) if family.code == "SCAN" => {
                    self.complain(key, "incomplete analysis can be neither suppressed nor rated");
                    None
                }
                Some(family) => Some(Selector::Family(family)),
                None => self.rule(key, custom).map(Selector::Rule),
            };
            let severity = self.parsed(Some(value), |name| match name {
                _ if name.eq_ignore_ascii_case("off") => Ok(None),
                _ => {
                    name.parse().map(Some).map_err(|_| ValueError::Expected("info, low, medium, high, critical or off"))
                }
            });
            overrides.extend(selector.zip(severity));
        }
        overrides
    }

    fn capabilities(&mut self, list: Option<Node>, custom: &[Arc<Rule>]) -> Vec<String> {
        let known = || registry::ALL.iter().chain(custom).filter_map(|rule| rule.capability.as_deref());
        let capability = |name: &str| {
            let advice =
                || did_you_mean(name, known()).unwrap_or_else(|| format!("expected {}", listed(known(), "or")));
            known()
                .find(|capability| *capability == name)
                .map(str::to_owned)
                .ok_or_else(|| ValueError::UnknownCapability { advice: advice() })
        };
        self.items(list).into_iter().filter_map(|item| self.parsed(Some(item), capability)).collect()
    }
}

/// `registry/name` or `registry/name@version`. Without a registry the entry is for all of them.
fn package_entry(entry: &str) -> String {
    let named = entry.trim().split_once(['/', ':']).and_then(|(prefix, rest)| {
        let registry = Registry::ALL.into_iter().find(|registry| registry.name().eq_ignore_ascii_case(prefix))?;
        Some((registry, rest))
    });
    let Some((registry, rest)) = named else { return entry.trim().to_lowercase() };
    let (name, version) = rest.split_at(rest.rfind('@').filter(|at| *at > 0).unwrap_or(rest.len()));
    format!("{}/{}{}", registry.name(), registry.canonical(name), version.to_lowercase())
}
