//! The names under which a policy's lists know a package or a host.

use super::lists::Names;
use super::uri;
use crate::command::{is_variable_name, repository};
use crate::model::{DoubtKind, Launch, Package, Registry, Word};

/// Hosts that serve a GitHub repository's files under its owner and name.
const GITHUB_HOSTS: [&str; 3] = ["github.com", "codeload.github.com", "raw.githubusercontent.com"];

pub(super) struct PackageNames {
    /// An allow list must have one of each: the package can come from any registry that the launch names.
    allowed_as: Vec<Vec<String>>,
    denied_as: Vec<String>,
    /// How a policy would list it, unless a variable decides it.
    pub entry: Option<String>,
}

impl PackageNames {
    pub fn of(package: &Package, launch: &Launch) -> Self {
        let (prefix, name) = (package.registry.name(), package.registry.canonical(&package.name));
        let with_versions = |names: Vec<String>| -> Vec<String> {
            let version = package.version.as_ref().map(|version| version.to_lowercase());
            let versioned = |name: &String| Some(format!("{name}@{}", version.as_ref()?));
            names.iter().filter_map(versioned).chain(names.iter().cloned()).collect()
        };
        let plain = vec![format!("{prefix}/{name}"), name.clone()];
        let (mut allowed_as, mut denied_as) = (vec![plain.clone()], plain);
        if package.registry == Registry::Url {
            let (exact, wider) = address_spellings(&name);
            // `owner/name` alone could also be an image, and `..` could leave a listed folder.
            allowed_as[0]
                .retain(|spelling| spelling.contains([':']) || *spelling != name || name.starts_with("github/"));
            allowed_as[0].retain(|spelling| !spelling.contains("..") && !spelling.contains("%2e"));
            if !name.starts_with("http://") && !name.contains("git://") && !name.contains("+http://") {
                allowed_as[0].extend(exact.iter().cloned());
            }
            denied_as.extend(exact.into_iter().chain(wider));
        }
        let others =
            launch.registries.iter().filter(|(registry, _)| *registry == package.registry).take(MAX_REGISTRIES + 1);
        let others: Vec<String> =
            others.map(|(_, address)| format!("{prefix}/{}/{name}", registry_host(address))).collect();
        if !others.is_empty() {
            allowed_as = others.iter().map(|spelling| vec![spelling.clone()]).collect();
        }
        let is_variable = is_variable_name(&name)
            || launch
                .doubts
                .first()
                .is_some_and(|it| it.kind == DoubtKind::VariablePackage && launch.packages.len() == 1);
        if is_variable || others.len() > MAX_REGISTRIES || others.iter().any(|spelling| is_variable_name(spelling)) {
            allowed_as = vec![Vec::new()];
        }
        denied_as.extend(others);
        Self {
            entry: allowed_as[0].first().cloned(),
            allowed_as: allowed_as.into_iter().map(with_versions).collect(),
            denied_as: with_versions(denied_as),
        }
    }

    pub fn is_denied_by(&self, list: &Names) -> bool {
        self.denied_as.iter().any(|spelling| list.contains(spelling))
    }

    pub fn is_allowed_by(&self, list: &Names) -> bool {
        self.allowed_as.iter().all(|spellings| spellings.iter().any(|spelling| list.contains(spelling)))
    }
}

/// A launch that names more can be on no allow list.
const MAX_REGISTRIES: usize = 16;

fn registry_host(address: &Word) -> String {
    let [one, other] = uri::hosts(&address.text);
    match one.filter(|host| other.as_ref() == Some(host)) {
        Some(host) => host,
        None if address.text.starts_with(['.', '/']) => "local".into(),
        None => "${unknown}".into(),
    }
}

/// Every way to write the same address, and then the names of the repository that it lies in.
fn address_spellings(address: &str) -> (Vec<String>, Vec<String>) {
    let Some((host, path)) = repository(address).filter(|_| !address.starts_with("github/")) else {
        return Default::default();
    };
    let spellings = |host: &str, path: &str| {
        let schemes = ["", "https://", "git+https://", "ssh://git@", "git+ssh://git@", "git://", "http://"];
        let mut written: Vec<String> = schemes.iter().map(|scheme| format!("{scheme}{host}/{path}")).collect();
        written.push(format!("git@{host}:{path}"));
        if let Some(forge @ ("github" | "gitlab" | "bitbucket")) =
            host.strip_suffix(".com").or(host.strip_suffix(".org"))
        {
            written.push(format!("{forge}:{path}"));
        }
        let mut all: Vec<String> =
            written.iter().flat_map(|it| [format!("url/{it}"), format!("url/{it}.git")]).collect();
        all.extend(written.into_iter().skip(1));
        if host == "github.com" && path.matches('/').count() == 1 {
            all.extend([format!("github/{path}"), format!("url/{path}")]);
        }
        all
    };
    let owner_and_name = path.split('/').take(2).collect::<Vec<_>>().join("/");
    let wider =
        GITHUB_HOSTS.contains(&host.as_str()).then(|| spellings("github.com", owner_and_name.trim_end_matches(".git")));
    (spellings(&host, &path), wider.unwrap_or_default())
}

/// The two readings of a URL's host, or of `user@host:port`. `None` where a variable decides it.
pub(super) fn hosts(address: &str, is_url: bool) -> [Option<String>; 2] {
    if is_url {
        return uri::hosts(address);
    }
    uri::hosts(&format!("https://{}", address.split_once("://").map_or(address, |(_, rest)| rest)))
}
