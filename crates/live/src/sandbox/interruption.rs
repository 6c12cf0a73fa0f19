//! Removes containers and their scratch folders when toolvet is interrupted.
//!
//! A signal runs no destructor, and a scratch folder holds the real values of `--env`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, Once};
use std::{fs, thread};

use signal_hook::consts::{SIGINT, SIGTERM};

use super::engine::{self, VARIABLES};
use crate::mcp::locked;

/// By scratch folder: the client, and the name of the container that it last started.
static OPEN: Mutex<BTreeMap<PathBuf, (PathBuf, Option<String>)>> = Mutex::new(BTreeMap::new());

pub(super) fn track(scratch: &Path, client: &Path, name: Option<&str>) {
    static WATCH: Once = Once::new();
    locked(&OPEN).insert(scratch.into(), (client.into(), name.map(String::from)));
    WATCH.call_once(|| {
        // Not SIGHUP, since handling it would end a run under `nohup`.
        let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGINT, SIGTERM]) else { return };
        thread::spawn(move || signals.forever().for_each(clean_up_and_end));
    });
}

/// The folder goes first, so that no signal finds it there and untracked.
pub(super) fn release(scratch: &Path) {
    let _ = fs::remove_dir_all(scratch);
    locked(&OPEN).remove(scratch);
}

/// The lock is kept to the end, so that no other thread starts a container or exits meanwhile.
fn clean_up_and_end(signal: i32) {
    let open = locked(&OPEN);
    for scratch in open.keys() {
        let _ = fs::remove_file(scratch.join(VARIABLES));
    }
    for (scratch, (client, name)) in open.iter() {
        if let Some(name) = name {
            engine::remove_container(client, name);
        }
        let _ = fs::remove_dir_all(scratch);
    }
    let _ = signal_hook::low_level::emulate_default_handler(signal);
}
