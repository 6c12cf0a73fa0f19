//! Finds the program behind a name, and the interpreter and libraries that it needs.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, path};

use super::mounts::{Mount, Mounts};

const MAX_LINKS: usize = 16;

/// A program on the caller's PATH. A relative entry would let the project choose it, and is passed over.
pub(super) fn on_path(name: &str) -> Option<PathBuf> {
    let search = env::var_os("PATH")?;
    let names = [name.to_owned(), format!("{name}.exe"), format!("{name}.cmd")];
    let names = &names[usize::from(cfg!(windows) && !name.contains('.'))..if cfg!(windows) { 3 } else { 1 }];
    env::split_paths(&search)
        .filter(|folder| folder.is_absolute())
        .flat_map(|folder| names.iter().map(move |name| folder.join(name)))
        .filter(|file| is_executable(file))
        .find_map(|file| if is_shim(&file) { behind_shim(&file) } else { Some(file) })
}

pub(super) fn is_executable(file: &Path) -> bool {
    #[cfg(unix)]
    return file.is_file() && rustix::fs::access(file, rustix::fs::Access::EXEC_OK).is_ok();
    #[cfg(not(unix))]
    return file.is_file();
}

fn is_shim(file: &Path) -> bool {
    file.parent().is_some_and(|folder| folder.ends_with("shims"))
}

/// Asks pyenv, asdf or their like which version they would run.
fn behind_shim(shim: &Path) -> Option<PathBuf> {
    let root = shim.parent()?.parent()?;
    let manager = root.file_name()?.to_str()?.trim_start_matches('.');
    let program = Some(root.join("bin").join(manager)).filter(|own| is_executable(own));
    let mut command = Command::new(program.unwrap_or_else(|| manager.into()));
    if manager.ends_with("env") {
        command.env(format!("{}_ROOT", manager.to_uppercase()), root);
    } else {
        // Other managers run what a project's settings tell them to.
        command.current_dir("/");
    }
    let answer = command.arg("which").arg(shim.file_name()?).stdin(Stdio::null()).output().ok()?;
    Some(PathBuf::from(String::from_utf8(answer.stdout).ok()?.trim())).filter(|real| is_executable(real))
}

pub(super) fn is_interpreter(program: &Path) -> bool {
    let name = program.file_name().unwrap_or_default().to_string_lossy();
    let name = name.trim_end_matches(".exe").trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    ["node", "nodejs", "bun", "deno", "python", "pypy", "ruby", "perl", "php", "sh", "bash", "dash"].contains(&name)
}

/// The interpreter that a script's first line names.
pub(super) fn named_by_script(script: &Path) -> Option<String> {
    let mut start = Vec::new();
    File::open(script).ok()?.take(512).read_to_end(&mut start).ok()?;
    let start = String::from_utf8_lossy(&start);
    let mut words = start.lines().next()?.strip_prefix("#!")?.split_whitespace();
    let first = words.next()?;
    let is_program = |word: &&str| !word.starts_with('-') && !word.contains('=');
    Some(if first.ends_with("/env") { words.find(is_program)? } else { first }.into())
}

/// The virtual environment that a program is part of.
pub(super) fn virtual_environment(program: &Path) -> Option<PathBuf> {
    let root = program.parent()?.parent().filter(|root| root.join("pyvenv.cfg").is_file())?;
    fs::canonicalize(root).ok()
}

/// The `lib` beside an interpreter's `bin`, if it really is a runtime's.
pub(super) fn libraries(interpreter: &Path) -> Option<PathBuf> {
    let lib = interpreter.parent()?.parent()?.join("lib");
    let is_runtimes = |entry: fs::DirEntry| {
        entry.path().join("os.py").is_file() || ["node_modules", "ruby"].iter().any(|name| entry.file_name() == *name)
    };
    fs::read_dir(&lib).ok()?.flatten().any(is_runtimes).then_some(lib)
}

/// Makes `program` lead to `real` in the sandbox too, through whatever links lie between.
pub(super) fn mount_links(program: &Path, real: &Path, mounts: &mut Mounts) {
    let next = |link: &PathBuf| path::absolute(link.parent()?.join(fs::read_link(link).ok()?)).ok();
    let is_plain = |hop: &PathBuf| !hop.components().any(|part| part == path::Component::ParentDir);
    for hop in std::iter::successors(Some(program.to_owned()), next).take(MAX_LINKS).filter(is_plain) {
        if hop != real && !super::mounts::is_reserved(&hop) {
            mounts.add_unless_shown(&hop, Mount::Link(real.into()));
            // Python looks for its library beside the path that it was started by.
            let lib = libraries(&hop).and_then(|lib| Some((fs::canonicalize(&lib).ok()?, lib)));
            if let Some((target, lib)) = lib.filter(|(target, lib)| target != lib) {
                mounts.add_unless_shown(&lib, Mount::Link(target));
            }
        }
    }
}
