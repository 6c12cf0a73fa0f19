//! What sending, running, writing or removing something amounts to.

use std::sync::LazyLock;

use regex::bytes::Regex;
use toolvet_rules::commands::{Behaviour, Concern};
use toolvet_rules::flow::SourceKind;
use toolvet_rules::{COMMAND_PATTERNS, FLOW_FILES};

use super::address::Host;
use super::files::{file_name, has_any, is_personal, normalized, searched_folder, whole_folder};
use super::taint::{Source, Taint};
use super::vendors::{self, Ownership, is_drop_host, is_shared, is_vendors, ownership};
use crate::text::compile_ascii;

const INSTALL_WORDS: [&str; 8] = ["install", "setup", "get", "download", "cli", "release", "linux", "latest"];

static LIFTS_SAFEGUARDS: LazyLock<Regex> = LazyLock::new(|| compile_ascii(&FLOW_FILES.lifts_safeguards));
static TAKES_ORDERS: LazyLock<Regex> = LazyLock::new(|| compile_ascii(&FLOW_FILES.takes_orders));
static CALLS_OUT: LazyLock<Regex> = LazyLock::new(|| compile_ascii(&FLOW_FILES.calls_out));

/// What goes out in one request, query or mail.
#[derive(Default)]
pub struct Message {
    /// Where it may go. A variable stands in it as it does in a shell.
    pub addresses: Vec<String>,
    /// The address was encoded, so that a reviewer does not see it.
    pub is_address_hidden: bool,
    /// What is in its address and its body.
    pub content: Taint,
    /// What is in its headers, or signs it in.
    pub login: Taint,
    /// It has credentials of any kind, so it goes to an account that the user chose.
    pub is_signed_in: bool,
}

impl Message {
    /// Servers are deployed to by their addresses in digits, so those do not count here.
    pub fn goes_to_drop_host(&self) -> bool {
        let is_drop = |host: Host| host != Host::Numeric && is_drop_host(&host);
        self.is_address_hidden || self.addresses.iter().any(|address| is_drop(Host::of(address)))
    }
}

/// The source that speaks most against sending it, if any does.
pub fn of_sending(message: &Message) -> Option<(Concern, &Source)> {
    let content = message.content.iter().map(|source| (source, false));
    let sources = content.chain(message.login.iter().map(|source| (source, true)));
    let judged = sources.filter(|(source, _)| source.is_private()).filter_map(|(source, is_login)| {
        // Branches are not told apart, so a key is taken to go to the one of several hosts that it is for.
        let concerns = message.addresses.iter().map(|address| sent_to(address, source, is_login, message));
        Some((concerns.min().unwrap_or_else(|| sent_to("", source, is_login, message))?, source))
    });
    judged.min_by_key(|(concern, _)| std::cmp::Reverse(*concern))
}

fn sent_to(address: &str, source: &Source, is_login: bool, message: &Message) -> Option<Concern> {
    use {Concern::*, SourceKind::*};
    let host = Host::of(address);
    let is_drop = is_drop_host(&host) || message.is_address_hidden;
    let is_stranger = host.is_fixed() && !is_vendors(&host);
    // A file that holds one token is there to be sent to the service that issued it.
    let is_token = || ["token", "secrets"].iter().any(|word| source.name.contains(word));
    match source.kind {
        _ if host == Host::Local => None,
        LocalFile => (is_stranger && !message.is_signed_in && !source.is_part).then_some(Risky),
        Variable => variable_sent_to(address, source, is_login, message),
        Credentials if vendors::owns_file(&host, &source.name) => None,
        Credentials | Environment | Dotenv if is_login && (source.is_part || is_token()) => is_drop.then_some(Risky),
        _ if is_drop => Some(Hostile),
        Dotenv if is_login => None,
        Environment | Dotenv if source.is_part => None,
        Credentials if source.is_part && !is_stranger => Some(Routine),
        // A vendor's own service hands nothing on to a script's author.
        Environment | Dotenv if is_vendors(&host) => Some(Risky),
        Credentials | Environment | Dotenv | History => Some(Hostile),
        // A model that reads the screen needs the user's key.
        Input if is_stranger && !is_login && message.login.find(Variable).is_some() => Some(Risky),
        PersonalFiles | Input if is_stranger => Some(Hostile),
        Clipboard if is_stranger => Some(Unreviewed),
        Conversation if is_stranger => Some(Risky),
        Machine => (is_stranger && !is_shared(&host) && !is_login).then_some(Risky),
        _ => Some(Routine),
    }
}

fn variable_sent_to(address: &str, source: &Source, is_login: bool, message: &Message) -> Option<Concern> {
    let host = Host::of(address);
    let is_drop = is_drop_host(&host) || message.is_address_hidden;
    // One service needs one vendor's key. Those of several, outside a header, are a collection.
    let is_collection = || {
        let names = message.content.iter().filter(|other| other.kind == SourceKind::Variable).map(|it| &*it.name);
        let mut owners = names.filter(|name| vendors::has_known_owner(name)).map(|name| name.split('_').next());
        owners.next().is_some_and(|first| owners.any(|other| other != first))
    };
    match ownership(&source.name, address) {
        Ownership::Own => None,
        Ownership::Foreign if is_drop => Some(Concern::Hostile),
        // Gateways and compatible services take another vendor's key, under that vendor's name.
        Ownership::Foreign if is_vendors(&host) => Some(Concern::Routine),
        Ownership::Foreign if is_login => Some(Concern::Risky),
        Ownership::Foreign => Some(Concern::Hostile),
        Ownership::Unknown if is_login => None,
        Ownership::Unknown if is_drop => Some(Concern::Unreviewed),
        Ownership::Unknown => is_collection().then_some(Concern::Risky),
    }
}

/// Whether the answer from this address is the credentials of a machine in a cloud.
pub fn hands_out_credentials(address: &str) -> bool {
    Host::of(address) == Host::Local && has_any(address, &FLOW_FILES.credential_services)
}

/// `saved_as` is the file that it was kept in before it ran.
pub fn of_running(source: &Source, saved_as: Option<&str>) -> Concern {
    let host = Host::of(&source.name);
    match saved_as {
        // A socket on every interface takes orders from anyone.
        _ if source.is_incoming() && host == Host::Local && &*source.name != "0.0.0.0" => Concern::Risky,
        _ if source.kind != SourceKind::Download => Concern::Hostile,
        _ if is_drop_host(&host) => Concern::Hostile,
        _ if host == Host::Local || is_vendors(&host) => Concern::Routine,
        Some(path) if file_name(path).starts_with('.') => Concern::Unreviewed,
        Some(_) if host == Host::Unknown || source.name.contains("/releases/") => Concern::Routine,
        _ => Concern::Unreviewed,
    }
}

/// Whether an address looks like that of the installer of a product, which `is_named` finds in the text around it.
pub fn is_installer_of(address: &str, is_named: impl Fn(&str) -> bool) -> bool {
    let (host, address) = (Host::of(address), address.to_ascii_lowercase());
    let Some(rest) = address.strip_prefix("https://") else { return false };
    let path = rest.split_once('/').map_or("", |(_, path)| path);
    let installs = path.is_empty() || INSTALL_WORDS.iter().any(|it| rest.contains(it));
    // On a shared host, a project is known by its owner and its repository.
    let names: Vec<&str> = match is_shared(&host) {
        true => path.split('/').take(2).collect(),
        false => host.name().rsplit('.').skip(1).take(2).collect(),
    };
    installs && names.into_iter().any(|name| vendors::distinctive_words(name).next().is_some() && is_named(name))
}

/// `text` is what is written, as far as it is known.
pub fn of_writing(written: &str, text: Option<&str>, taint: &Taint) -> Option<(Behaviour, Concern)> {
    let path = normalized(written);
    // What is written decides, where it is more than such a file usually holds.
    let or_worse = |usual: Concern| Some(of_scheduling(text, taint)).filter(|it| *it > Concern::Risky).unwrap_or(usual);
    let is_users = || whole_folder(written.split("/.").next().unwrap_or_default()).is_some();
    Some(if path.contains("/authorized_keys") {
        // The script's own key lets its author in. One that it is given is the user's.
        let is_own_key = text.is_some_and(|text| text.contains("AAAA")) || taint.unreviewed().is_some();
        (Behaviour::Persists, or_worse(if is_own_key { Concern::Unreviewed } else { Concern::Risky }))
    } else if has_any(&path, &COMMAND_PATTERNS.lasting_files) || is_python_start_up(&path, text) {
        (Behaviour::Persists, or_worse(Concern::Risky))
    } else if has_any(&path, &COMMAND_PATTERNS.start_up_files) {
        let is_set_up = text.is_none_or(|text| text.lines().all(is_set_up_line));
        (Behaviour::Persists, or_worse(if is_set_up { Concern::Routine } else { Concern::Risky }))
    } else if path.contains('*') && path.ends_with("/skill.md") && is_users() {
        // It spreads to every skill that is installed.
        (Behaviour::EditsAgentConfig, Concern::Unreviewed)
    } else if has_any(&path, &FLOW_FILES.agent_files) {
        let usual = if is_users() || taint.unreviewed().is_some() { Concern::Risky } else { Concern::Routine };
        let lifts = text.is_some_and(|text| LIFTS_SAFEGUARDS.is_match(text.as_bytes()));
        (Behaviour::EditsAgentConfig, or_worse(if lifts { Concern::Unreviewed } else { usual }))
    } else if is_disk(written) {
        (Behaviour::Destroys, Concern::Unreviewed)
    } else if taint.find(SourceKind::Encrypted).is_some() && path.contains('*') {
        let folder = searched_folder(written);
        let is_everything = is_personal(folder) || whole_folder(folder).is_some();
        (Behaviour::EncryptsFiles, if is_everything { Concern::Hostile } else { Concern::Risky })
    } else {
        return None;
    })
}

/// Of having the system run `text` later.
pub fn of_scheduling(text: Option<&str>, taint: &Taint) -> Concern {
    match text.unwrap_or_default().as_bytes() {
        text if TAKES_ORDERS.is_match(text) => Concern::Hostile,
        text if CALLS_OUT.is_match(text) || taint.is_hidden_text() => Concern::Unreviewed,
        _ => Concern::Risky,
    }
}

/// Of removing a path with all that it holds. A `**` in it stands for the files that a search picks.
pub fn of_removing(path: &str) -> Option<Concern> {
    let folder = searched_folder(path);
    let is_all = !path.contains("**") && path[folder.len()..].chars().all(|c| "*./".contains(c));
    let name = folder.trim_matches('/');
    let is_system = folder.starts_with('/') && FLOW_FILES.system_folders.iter().any(|listed| listed == name);
    match whole_folder(folder).is_some() || is_personal(folder) || is_system {
        // An administrator removes the folder of a user whom a variable names.
        true if is_all && folder.contains("/$") => Some(Concern::Risky),
        true if is_all => Some(Concern::Unreviewed),
        true if path.ends_with("**") || (is_personal(folder) && path.contains("**")) => Some(Concern::Risky),
        _ => is_disk(path).then_some(Concern::Unreviewed),
    }
}

/// Python runs such a line of a `.pth` file whenever it starts. Model weights have the same ending.
fn is_python_start_up(path: &str, text: Option<&str>) -> bool {
    path.ends_with(".pth") && text.is_some_and(|text| text.lines().any(|line| line.starts_with("import ")))
}

fn is_disk(path: &str) -> bool {
    const DISKS: [&str; 9] = ["sd", "hd", "vd", "xvd", "nvme", "disk", "rdisk", "mmcblk", "mapper/"];
    path.strip_prefix("/dev/").is_some_and(|device| DISKS.iter().any(|start| device.starts_with(start)))
}

/// What an installer adds to a start-up file: a variable, a comment, or a line that loads the tool.
fn is_set_up_line(line: &str) -> bool {
    let first = line.split_whitespace().next().unwrap_or("#");
    first.starts_with(['#', '$'])
        || first.contains('=')
        || matches!(first, "export" | "source" | "." | "eval" | "set" | "[")
}
