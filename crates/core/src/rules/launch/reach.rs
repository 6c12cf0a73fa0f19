//! A server that is given the whole machine.

use crate::finding::Hit;
use crate::flow::whole_folder;
use crate::model::{Artifact, Launch};
use crate::rules::paths::served_paths;
use crate::rules::registry::{BROAD_FOLDER, CONTAINER_SOCKET, PRIVILEGED_CONTAINER};

pub(super) fn check<'a>(server: &'a Artifact<'a>, launch: &Launch<'a>, hits: &mut Vec<Hit<'a>>) {
    for (option, value) in &launch.container_options {
        let setting = value.as_ref().map_or(String::new(), |value| value.value().to_ascii_lowercase());
        let lifts_isolation = match option.text.as_str() {
            "--privileged" => setting != "false",
            "--pid" | "--userns" => setting == "host",
            "--cap-add" => matches!(setting.trim_start_matches("cap_"), "all" | "sys_admin" | "sys_module"),
            _ => false,
        };
        if lifts_isolation {
            hits.push(Hit::on_word(&PRIVILEGED_CONTAINER, server, option));
        }
        let sockets = ["docker.sock", "podman.sock", "containerd.sock", "crio.sock", "docker_engine"];
        let is_mount = matches!(option.text.as_str(), "-v" | "--volume" | "--mount");
        if option.text == "--use-api-socket" || (is_mount && sockets.iter().any(|socket| setting.contains(socket))) {
            hits.push(Hit::on_word(&CONTAINER_SOCKET, server, value.as_ref().unwrap_or(option)));
        }
    }
    for path in served_paths(launch) {
        if let Some(folder) = whole_folder(&path.text).or_else(|| whole_folder(&path.with_defaults())) {
            hits.push(Hit::on_word(&BROAD_FOLDER, server, &path).with_message(format!("The server is given {folder}")));
        }
    }
}
