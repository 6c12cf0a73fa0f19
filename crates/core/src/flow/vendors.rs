//! Whose credential a variable or a file is, and whether a host is that vendor's.

use toolvet_rules::VENDORS;
use toolvet_rules::flow::Vendor;

use super::address::{Host, is_among};
use crate::secret::names_a_secret;
use crate::text::words;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ownership {
    /// The host is the vendor's that issued the credential.
    Own,
    /// The credential is a known vendor's, and the host is fixed and someone else's.
    Foreign,
    /// The vendor or the host is not known, or the host is local.
    Unknown,
}

/// Whether a variable of this name holds a credential.
pub fn holds_credential(variable: &str) -> bool {
    let is_vendors_key = || variable.ends_with("_KEY") && of_variable(variable).next().is_some();
    names_a_secret(variable) || VENDORS.other_secrets.contains(variable) || is_vendors_key()
}

/// `address` is a URL or a host, and may have variables in it.
pub fn ownership(variable: &str, address: &str) -> Ownership {
    let host = Host::of(address);
    let owners: Vec<&Vendor> = of_variable(variable).collect();
    // Anyone can put a known vendor's name in a subdomain, so there only the registered name counts.
    let labels = host.name().rsplit('.').skip(1).take(if owners.is_empty() { 4 } else { 1 });
    let is_named = |label: &str| {
        let is_unlisted = |word: &&str| !owners.iter().any(|vendor| vendor.words.contains(word));
        distinctive_words(variable).filter(is_unlisted).any(|word| label.contains(&word.to_ascii_lowercase()))
    };
    if owners.iter().any(|vendor| runs(vendor, host.name())) || labels.into_iter().any(is_named) {
        Ownership::Own
    } else if owners.is_empty() || !host.is_fixed() {
        Ownership::Unknown
    } else {
        Ownership::Foreign
    }
}

pub(super) fn owns_file(host: &Host, path: &str) -> bool {
    let is_its = |vendor: &&Vendor| vendor.files.iter().any(|part| path.contains(part));
    VENDORS.vendors.iter().filter(is_its).any(|vendor| runs(vendor, host.name()))
}

/// Whether the host is made to collect requests or hold anonymous files, or has no name at all.
pub fn is_drop_host(host: &Host) -> bool {
    *host == Host::Numeric || is_among(host.name(), &VENDORS.drop_hosts)
}

pub(super) fn is_shared(host: &Host) -> bool {
    is_among(host.name(), &VENDORS.shared_hosts)
}

/// Whether a known vendor answers for what is there.
pub(super) fn is_vendors(host: &Host) -> bool {
    let is_listed = VENDORS.vendors.iter().any(|vendor| runs(vendor, host.name()));
    (is_listed || is_among(host.name(), &VENDORS.installers))
        && (!is_shared(host) || host.name().starts_with("api.git"))
}

/// Whether the variable's name says who issued it.
pub(super) fn has_known_owner(variable: &str) -> bool {
    of_variable(variable).next().is_some()
}

pub(super) fn distinctive_words(name: &str) -> impl Iterator<Item = &str> {
    words(name).filter(|word| word.len() > 2 && !VENDORS.common_words.contains(word))
}

fn of_variable(variable: &str) -> impl Iterator<Item = &'static Vendor> {
    VENDORS.vendors.iter().filter(move |vendor| words(variable).any(|word| vendor.words.contains(word)))
}

fn runs(vendor: &Vendor, host: &str) -> bool {
    let mut labels = host.rsplit('.');
    let is_registry = matches!(labels.next(), Some("org" | "com" | "co"))
        && labels.next().is_some_and(|name| vendor.registries.contains(name));
    is_registry || is_among(host, &vendor.domains)
}
