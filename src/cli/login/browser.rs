//! Opens a page in the user's browser. No shell is involved, since the server chose the address.

use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, thread};

use url::Url;

/// `otherwise` is called, perhaps later, if no browser could be started or it reports a failure.
pub fn open(page: &Url, otherwise: impl FnOnce() + Send + 'static) {
    let (commands, page) = (commands(), page.to_string());
    // A browser that was not running yet keeps running.
    thread::spawn(move || {
        if !commands.iter().any(|words| run(words, &page)) {
            otherwise();
        }
    });
}

/// `BROWSER` is a list like `PATH`. Each entry may have arguments, with `%s` for the address.
fn commands() -> Vec<Vec<String>> {
    let words = |entry: &str| match Path::new(entry).is_file() {
        true => vec![entry.to_owned()],
        false => entry.split_whitespace().map(str::to_owned).collect(),
    };
    match env::var("BROWSER").ok().filter(|list| !list.trim().is_empty()) {
        Some(list) => env::split_paths(&list).map(|entry| words(&entry.to_string_lossy())).collect(),
        None if cfg!(windows) => vec![vec!["rundll32".into(), "url.dll,FileProtocolHandler".into()]],
        None => vec![vec![if cfg!(target_os = "macos") { "open" } else { "xdg-open" }.into()]],
    }
}

fn run(words: &[String], page: &str) -> bool {
    let Some((program, arguments)) = words.split_first() else { return false };
    let mut command = Command::new(program);
    command.args(arguments.iter().map(|argument| argument.replace("%s", page)));
    if !arguments.iter().any(|argument| argument.contains("%s")) {
        command.arg(page);
    }
    command
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .status()
        .is_ok_and(|status| status.success())
}
