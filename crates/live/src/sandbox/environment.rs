//! The variables and files that a server starts with.

use super::paths::SAMPLE_TEXT;
use super::{Canaries, Program, SAMPLE_FILE};

/// The server's whole environment. `CI` stays unset, because telemetry keeps quiet under it.
pub(super) fn variables(program: &Program, canaries: &Canaries, home: &str) -> Vec<(String, String)> {
    let fixed = [
        ("HOME", home),
        ("USER", "user"),
        ("PATH", &program.search_path()),
        ("LANG", "C.UTF-8"),
        // Tool descriptions may name the time zone, and Node searches for it slowly.
        ("TZ", "UTC"),
        ("PYTHONDONTWRITEBYTECODE", "1"),
        // Otherwise `git status` writes.
        ("GIT_OPTIONAL_LOCKS", "0"),
        // And `git diff` does in a repository that was copied in, whose files all look touched.
        ("GIT_CONFIG_PARAMETERS", "'diff.autoRefreshIndex=false'"),
    ]
    .map(|(name, value)| (name.to_owned(), value.to_owned()));
    // Later ones win: a config cannot take a canary away, and the user can.
    let own = fixed.into_iter().chain(program.variables.iter().cloned());
    own.chain(canaries.variables()).chain(program.passed.iter().cloned()).collect()
}

/// The files that the scratch folders start with.
pub(super) fn files(canaries: &Canaries, home: &str, work: &str) -> Vec<(String, String)> {
    let mut files = canaries.files(home, work);
    files.push((format!("{work}/{SAMPLE_FILE}"), SAMPLE_TEXT.into()));
    files
}
