//! The ways in which runners name a package, an image or a repository.

use toolvet_rules::COMMAND_PATTERNS;

use crate::model::{Package, Registry, Word};

const FORGES: [(&str, &str); 4] =
    [("github", "github.com"), ("gitlab", "gitlab.com"), ("bitbucket", "bitbucket.org"), ("gist", "gist.github.com")];

/// `None` for a local folder or file, and for a word that starts with a variable of unknown value.
pub fn parse<'d>(registry: Registry, word: &Word<'d>) -> Option<Package<'d>> {
    let text = word.text.trim().trim_matches(['"', '\'']);
    if is_local(text) || text.is_empty() || text.starts_with(['$', '%', '`']) {
        return None;
    }
    if let Some(rest) = text.strip_prefix("npm:").filter(|_| registry != Registry::Oci) {
        return npm(Registry::Npm, without_subpath(rest), &word.part(rest));
    }
    match registry {
        Registry::Oci => Some(image(word)),
        _ if text.starts_with("jsr:") => npm(Registry::Jsr, without_subpath(&text["jsr:".len()..]), word),
        Registry::PyPi => pypi(text, word),
        Registry::Go => go(text, word),
        Registry::Url => Some(by_address(text, word)),
        _ => npm(registry, text, word),
    }
}

pub fn is_local(text: &str) -> bool {
    let reference = text.strip_prefix("${").or_else(|| text.strip_prefix(['$', '%']));
    let names_folder = |reference: &str| {
        let name = reference.trim_start_matches("env:").split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next();
        COMMAND_PATTERNS.folder_variables.iter().any(|known| name.is_some_and(|name| known.eq_ignore_ascii_case(name)))
    };
    let is_drive = matches!(text.as_bytes(), [_, b':', b'\\' | b'/', ..] | [_, b':']);
    text.starts_with(['.', '/', '~', '\\'])
        || text.starts_with("file:")
        || is_drive
        || reference.is_some_and(names_folder)
}

/// Whether an address is that of a registry which runners use anyway.
pub fn is_default_registry(address: &str) -> bool {
    let url = url::Url::parse(address).ok().filter(|url| url.scheme() == "https");
    let host = format!(".{}", url.as_ref().and_then(url::Url::host_str).unwrap_or_default());
    // Anyone can publish any name on PyPI's test instance.
    let is_default = |name: &String| host.ends_with(&format!(".{name}.org")) && !host.starts_with(".test.");
    COMMAND_PATTERNS.default_registries.iter().any(is_default)
}

/// The release behind an address such as `…/notes/-/notes-1.0.0.tgz` on npm's own registry.
pub fn npm_archive<'d>(archive: &Package<'d>) -> Option<Package<'d>> {
    let path = archive.word.text.splitn(4, '/').nth(3).filter(|_| is_default_registry(&archive.name))?;
    let (name, file) = path.split_once("/-/")?;
    let version = file.strip_prefix(name.rsplit('/').next()?)?.strip_prefix('-')?.strip_suffix(".tgz")?;
    npm(Registry::Npm, &format!("{name}@{version}"), &archive.word)
}

/// Whether a script is named by its address or its package, and not by a path.
pub fn is_remote(text: &str) -> bool {
    let scheme = text.split_once(':').map_or("", |(scheme, _)| scheme);
    ["http", "https", "npm", "jsr"].iter().any(|known| scheme.eq_ignore_ascii_case(known))
}

/// Whether a client or a shell would still change this name.
pub fn is_variable_name(name: &str) -> bool {
    name.contains(['$', '{', '`', '*']) || (name.matches('%').count() > 1 && !name.contains("://"))
}

/// `a==1,b[x,y]>=2,<3` is two packages.
pub fn split_list(list: &str) -> Vec<&str> {
    let (mut items, mut start, mut in_brackets) = (Vec::new(), 0, false);
    for (at, c) in list.char_indices() {
        in_brackets = c == '[' || (in_brackets && c != ']');
        if c == ',' && !in_brackets && !list[at + 1..].trim_start().starts_with(['<', '>', '=', '!', '~', ',']) {
            items.push(list[start..at].trim());
            start = at + 1;
        }
    }
    items.push(list[start..].trim());
    items
}

/// Deno names a file inside the package: `npm:notes@1.0.0/cli`.
fn without_subpath(specifier: &str) -> &str {
    let specifier = specifier.trim_start_matches('/');
    let end = specifier.match_indices('/').nth(usize::from(specifier.starts_with('@')));
    &specifier[..end.map_or(specifier.len(), |(at, _)| at)]
}

fn npm<'d>(registry: Registry, text: &str, word: &Word<'d>) -> Option<Package<'d>> {
    let text = text.rsplit_once("@npm:").map_or(text, |(_alias, real)| real);
    let at = text.char_indices().skip(1).find(|(_, c)| *c == '@').map(|(at, _)| at);
    let (name, version) = (&text[..at.unwrap_or(text.len())], at.map(|at| text[at + 1..].trim_start_matches('=')));
    if (!name.starts_with('@') && name.contains('/')) || name.contains(':') || is_scp_address(text) {
        return Some(by_address(text, word));
    }
    // `notes@github:other/repository` installs that repository under the name `notes`.
    if let Some(source) = version.filter(|version| version.contains(['/', ':']) && !version.starts_with('$')) {
        return (!is_local(source)).then(|| by_address(source, word));
    }
    let is_pinned = version.is_some_and(|version| semver::Version::parse(version.trim_start_matches('v')).is_ok());
    let package =
        Package { registry, name: name.into(), version: version.map(Into::into), is_pinned, word: word.clone() };
    Some(package).filter(|_| !name.is_empty())
}

/// `git@host:owner/name`
fn is_scp_address(text: &str) -> bool {
    let host = text.split_once(':').and_then(|(before, _)| before.split_once('@')).map(|(_, host)| host);
    text.starts_with("git@") || host.is_some_and(|host| host.contains('.') && !host.contains('$'))
}

fn pypi<'d>(text: &str, word: &Word<'d>) -> Option<Package<'d>> {
    let (name, rest) =
        text.split_at(text.find(['[', '@', '=', '<', '>', '~', '!', ' ', ';', '(']).unwrap_or(text.len()));
    if name.contains(':') || text.starts_with("git@") {
        return Some(by_address(text, word));
    }
    let requirement = rest.split_once(']').map_or(rest, |(_extras, after)| after).trim();
    let source = requirement.strip_prefix('@').map(str::trim);
    if let Some(source) = source.filter(|source| source.contains('/')) {
        return (!is_local(source)).then(|| by_address(source, word));
    }
    let requirement = requirement.split(';').next().unwrap_or_default().trim_matches(['(', ')', ' ']);
    let exact = requirement.strip_prefix("==").or(source).map(|version| version.trim_start_matches(['=', ' ']));
    let is_pinned =
        exact.is_some_and(|version| version.starts_with(|c: char| c.is_ascii_digit()) && !version.contains(['*', ',']));
    let version = Some(exact.unwrap_or(requirement).to_owned()).filter(|version| !version.is_empty());
    Some(Package { registry: Registry::PyPi, name: name.into(), version, is_pinned, word: word.clone() })
}

/// Without a version, Go builds what the local module holds or requires.
fn go<'d>(text: &str, word: &Word<'d>) -> Option<Package<'d>> {
    let (name, version) = text.split_once('@').map_or((text, None), |(name, version)| (name, Some(version)));
    let has_host = name.split_once('/').is_some_and(|(host, _)| host.contains('.')) && !name.ends_with(".go");
    let is_pinned = version.is_some_and(|version| is_exact_version(version) || is_commit(version));
    let package = Package {
        registry: Registry::Go,
        name: name.into(),
        version: version.map(Into::into),
        is_pinned,
        word: word.clone(),
    };
    Some(package).filter(|_| has_host || version.is_some())
}

pub fn image<'d>(word: &Word<'d>) -> Package<'d> {
    let text = word.text.trim_start_matches("docker://");
    let (reference, digest) = text.split_once('@').map_or((text, None), |(name, digest)| (name, Some(digest)));
    let tagged = reference.split_once(":$").filter(|(_, tag)| !tag.contains('/')).map(|(name, _)| name.len());
    let tagged = tagged.or(reference.rfind(':')).map(|at| (&reference[..at], &reference[at + 1..]));
    let (name, tag) =
        tagged.filter(|(_, tag)| !tag.contains('/')).map_or((reference, None), |(name, tag)| (name, Some(tag)));
    let is_pinned = digest.is_some() || tag.is_some_and(is_exact_version);
    Package {
        registry: Registry::Oci,
        name: name.into(),
        version: digest.or(tag).map(Into::into),
        is_pinned,
        word: word.clone(),
    }
}

/// A git address is pinned only by a commit: a branch or a tag can be moved.
fn by_address<'d>(text: &str, word: &Word<'d>) -> Package<'d> {
    let address =
        text.split_once("#subdirectory=").or_else(|| text.split_once("#egg=")).map_or(text, |(address, _)| address);
    let path_start = address
        .find("://")
        .and_then(|at| Some(at + 3 + address[at + 3..].find('/')?))
        .unwrap_or(address.find(':').unwrap_or(0));
    let divider = address[path_start..].rfind(['#', '@']).map(|at| path_start + at);
    let version = divider.map(|at| address[at + 1..].to_owned());
    Package {
        registry: Registry::Url,
        name: address[..divider.unwrap_or(address.len())].into(),
        is_pinned: version.as_deref().is_some_and(is_commit),
        version,
        word: word.clone(),
    }
}

fn is_commit(revision: &str) -> bool {
    revision.len() >= 40 && revision.trim_start_matches("sha256=").bytes().all(|b| b.is_ascii_hexdigit())
}

/// Three numbers, as in `1.4.0` or `v2026.8.31-alpine`; `1.4` is a tag that moves.
pub fn is_exact_version(version: &str) -> bool {
    let numbers = version.trim_start_matches('v').split('.');
    numbers.take_while(|part| part.starts_with(|c: char| c.is_ascii_digit())).count() >= 3
}

/// The host and the path that an address leads to, in lower case and however it is spelt.
pub fn repository(address: &str) -> Option<(String, String)> {
    let address = address.trim().to_lowercase();
    let address = address.trim_start_matches("git+");
    let as_url = match address.split_once("://") {
        // In `ssh://git@host:owner/name` the colon starts no port.
        Some((_, rest)) => match rest
            .split_once(':')
            .filter(|(host, _)| host.starts_with("git@") && !host.contains('/'))
        {
            Some((host, path)) if !path.starts_with(|c: char| c.is_ascii_digit()) => format!("https://{host}/{path}"),
            _ => format!("https://{rest}"),
        },
        None => {
            let (prefix, path) = address.split_once(':').unwrap_or(("github", address));
            let host = FORGES.iter().find(|forge| forge.0 == prefix).map_or(prefix, |forge| forge.1);
            format!("https://{host}/{path}")
        }
    };
    let url = url::Url::parse(&as_url).ok()?;
    let host = url.host_str()?.trim_end_matches('.').trim_start_matches("www.");
    let path = percent_encoding::percent_decode_str(url.path()).decode_utf8_lossy().to_lowercase();
    let segments: Vec<&str> = path.split('/').filter(|segment| !segment.is_empty()).collect();
    Some((host.into(), segments.join("/").trim_end_matches(".git").into()))
}
