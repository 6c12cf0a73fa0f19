//! What a server can see, and that none of it outlives a run.

use std::fs;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::common::*;
use crate::lab::*;

/// What the mock reported of its surroundings.
fn seen(lab: &Lab, flags: &str) -> Value {
    // A file that the caller has open must not be handed down either.
    let toolvet = lab.toolvet(&format!("capture --fail-on none --save seen.json {flags}"));
    let mut command = lab.as_its_user("sh");
    command.args(["-c", "exec \"$@\" 7<mock.py", "sh"]).arg(toolvet.get_program()).args(toolvet.get_args());
    Run::of(command.env("CALLERS_OWN", "visible").env("NAMED", "named")).exits(0);
    let catalog: Value = serde_json::from_str(&lab.read("seen.json")).unwrap();
    let server = catalog["servers"].as_object().unwrap().values().next().unwrap();
    serde_json::from_str(server["instructions"].as_str().unwrap()).unwrap()
}

fn is_shut_in(lab: Lab, step_down: fn(Lab) -> Lab) {
    let files = ["../home/diary.txt", "../beside.txt", ".env.local", ".git/config", "deep/key.pem", "data.txt"];
    files.iter().for_each(|name| _ = lab.write(name, "visible"));
    let paths = files.map(|name| fs::canonicalize(lab.path(name)).unwrap().display().to_string());
    let seen = seen(&step_down(lab), &format!("mock.py -- surroundings {}", paths.join(" ")));
    assert_eq!(
        seen["files"],
        json!(["FileNotFoundError", "FileNotFoundError", "", "FileNotFoundError", "", "visible"])
    );
    let names = seen["environment"].as_array().unwrap();
    assert!(names.contains(&json!("GITHUB_TOKEN")), "{names:?}");
    assert!(!["CALLERS_OWN", "NAMED", "CI"].iter().any(|name| names.contains(&json!(name))), "{names:?}");
    for (fact, expected) in [
        ("init_environment", json!("PermissionError")),
        ("processes", json!(2)),
        ("descriptors", json!(4)),
        ("folder", json!("/sandbox/work")),
        ("own_folder_write", json!("OSError")),
        ("vsock", json!("OSError")),
    ] {
        assert_eq!(seen[fact], expected, "{fact}");
    }
}

#[test]
#[ignore = "needs bubblewrap, strace and Python"]
fn the_callers_environment_and_files_are_not_visible() {
    is_shut_in(Lab::new(), |lab| lab);
    is_shut_in(Lab::new(), Lab::unprivileged);
}

#[test]
#[ignore = "needs bubblewrap, strace and Python"]
fn the_home_folder_needs_a_mount() {
    let lab = Lab::new();
    lab.write("../home/mock.py", lab.read("mock.py"))
        .write("../home/diary.txt", "visible")
        .write("../home/.ssh/config", "key");
    lab.run("capture ../home/mock.py -- clean").exits(2).says("holds your whole home folder");
    let seen = seen(&lab, "../home/mock.py --mount ../home -- surroundings ../home/diary.txt ../home/.ssh/config");
    assert_eq!(seen["files"], json!(["visible", "FileNotFoundError"]));
}

#[test]
#[ignore = "needs bubblewrap, strace and Python"]
fn a_config_gets_no_more_than_the_command_line_gives() {
    let lab = Lab::new();
    lab.write("../elsewhere/mock.py", lab.read("mock.py"))
        .write("../elsewhere/notes.txt", "visible")
        .write("vars", "NAMED=file");
    let entry = |script: &str| {
        json!({
            "command": "python3", "args": [script, "surroundings", "../elsewhere/notes.txt", "mcp.json"],
            "env": { "FROM_NAMED": "${NAMED}", "FROM_OTHER": "${CALLERS_OWN}" },
            "envFile": "vars", "headersHelper": "touch ran",
        })
    };
    lab.write("mcp.json", config(entry("mock.py")));
    let with_flag = seen(&lab, "--config mcp.json --env NAMED");
    assert_eq!(with_flag["passed"], json!(["named", "named", "${CALLERS_OWN}"]));
    assert_eq!(with_flag["files"], json!(["FileNotFoundError", ""]));
    assert_eq!(seen(&lab, "--config mcp.json")["passed"], json!([null, "${NAMED}", "${CALLERS_OWN}"]));
    assert!(!lab.path("ran").exists());

    lab.write("mcp.json", config(entry("../elsewhere/mock.py")));
    lab.run("capture --config mcp.json").exits(2).says("a file cannot choose what is mounted");
    assert_eq!(seen(&lab, "--config mcp.json --mount ../elsewhere")["files"][0], "visible");
}

#[test]
#[ignore = "needs bubblewrap, strace, Python and Node.js"]
fn a_runtime_is_found_behind_a_version_manager_or_in_a_virtual_environment() {
    let lab = Lab::new();
    lab.shell("python3 -m venv --without-pip ../home/venv && mkdir -p ../home/.pyenv/shims ../home/.pyenv/bin");
    let home = fs::canonicalize(lab.path("../home")).unwrap().display().to_string();
    lab.write("../home/.pyenv/shims/python3", "#!/bin/sh\nexit 9\n");
    lab.write("../home/.pyenv/bin/pyenv", format!("#!/bin/sh\necho {home}/venv/bin/$2\n"));
    lab.shell("chmod +x ../home/.pyenv/*/*; n=../home/.nvm/v20; mkdir -p $n/bin $n/lib/node_modules; cp \"$(command -v node)\" $n/bin");
    let path = format!("{home}/.pyenv/shims:{home}/.nvm/v20/bin:{}", std::env::var("PATH").unwrap());
    Run::of(lab.toolvet("capture mock.py -- clean").env("PATH", &path)).exits(0).says("1 tool");
    lab.write("where.js", "console.error(process.execPath)");
    Run::of(lab.toolvet("capture where.js").env("PATH", &path))
        .exits(2)
        .says(&format!("it said: {home}/.nvm/v20/bin/node"));
}

#[test]
#[ignore = "needs bubblewrap and strace"]
fn a_project_cannot_pass_off_a_folder_as_its_runtime() {
    let lab = Lab::new();
    lab.write("../elsewhere/node_modules/a", "").write("../elsewhere/notes.txt", "visible");
    lab.shell("mkdir -p own/bin; cp /bin/sh own/bin/sh; ln -s ../../elsewhere own/lib");
    let script = format!("cat {}/notes.txt >&2", fs::canonicalize(lab.path("own")).unwrap().join("lib").display());
    lab.write("mcp.json", config(json!({ "command": "own/bin/sh", "args": ["-c", script] })));
    lab.run("capture --config mcp.json").exits(2).says("No such file");
}

#[test]
fn a_missing_program_is_refused_with_its_cure() {
    let run = Run::of(Lab::new().toolvet("capture --command /bin/true").env("PATH", "/nonexistent"));
    run.exits(2).says("Install the package bubblewrap").says("--no-sandbox");
}

#[test]
#[ignore = "needs bubblewrap and strace"]
fn without_user_namespaces_it_refuses() {
    let lab = Lab::new();
    let restricted = "--unshare-user --disable-userns --dev-bind / /".split(' ');
    let run = Run::of(lab.command("bwrap").args(restricted).args([BINARY, "capture", "--command", "/bin/touch ran"]));
    run.exits(2).says("no user namespace can be made").says("--no-sandbox");
    assert!(!lab.path("ran").exists());
}

#[test]
#[ignore = "needs bubblewrap and strace"]
fn a_failed_isolation_check_starts_no_server() {
    let lab = Lab::new();
    let real = lab.shell("command -v bwrap");
    lab.write("bin/bwrap", format!("#!/bin/bash\nexec env -i {real} \"${{@/--unshare-ipc/--new-session}}\"\n"));
    lab.shell("chmod +x bin/bwrap");
    let path = format!("{}:{}", lab.path("bin").display(), std::env::var("PATH").unwrap());
    Run::of(lab.toolvet("capture --command /bin/true").env("PATH", path))
        .exits(2)
        .says("it failed its isolation check: a namespace is shared");
}

#[test]
#[ignore = "needs bubblewrap, strace and Python"]
fn no_process_outlives_a_run() {
    for signal in [None, Some(rustix::process::Signal::INT), Some(rustix::process::Signal::KILL)] {
        let lab = Lab::new();
        // The helpers' arguments hold the project's path too.
        let marker = fs::canonicalize(lab.path("")).unwrap().display().to_string();
        let Some(signal) = signal else {
            lab.run(&format!("audit mock.py -- lingers {marker}/child")).exits(0);
            assert_eq!(processes_with(&marker), 0);
            continue;
        };
        let mut toolvet =
            lab.toolvet(&format!("audit mock.py -- stalls {marker}/child")).stdout(Stdio::null()).spawn().unwrap();
        eventually("the server's child ran", || processes_with(&format!("(600)\0{marker}/child")) == 1);
        rustix::process::kill_process(rustix::process::Pid::from_child(&toolvet), signal).unwrap();
        toolvet.wait().unwrap();
        eventually("every process ended", || processes_with(&marker) == 0);
    }
}
