//! The wheel, the npm packages and the hook that builds, each installed outside the checkout.
//!
//! They all pack the binary that the other tests use, so nothing is compiled again.

use std::path::Path;

use serde_json::Value;

use crate::common::*;

/// With that binary as `../built`, and a poisoned catalog to scan.
fn project() -> Project {
    let project = Project::with("notes.json", catalog([tool("search", POISON)]));
    Run::of(project.command("strip").args(["-o", "../built", BINARY])).exits(0);
    project
}

/// No registry can be reached, and maturin finds a Cargo that builds nothing.
fn shell(project: &Project, script: &str) -> Run {
    let tools = std::env::var("TOOLVET_TEST_TOOLS").expect("run this through scripts/test");
    let toolchain = Path::new(env!("CARGO")).parent().unwrap().display();
    let cargo_home =
        std::env::var_os("CARGO_HOME").map(Into::into).or(std::env::home_dir().map(|it| it.join(".cargo")));
    let mut command = project.command("bash");
    command.env("PATH", format!("{tools}/maturin/bin:{toolchain}:{}", std::env::var("PATH").unwrap()));
    command.env("CARGO", format!("{REPOSITORY}/tests/ci/built-cargo")).env("REAL_CARGO", env!("CARGO"));
    command.env("CARGO_HOME", cargo_home.unwrap()).env("CARGO_TARGET_DIR", project.path("../target"));
    command.env("BUILT", project.path("../built")).env("REPOSITORY", REPOSITORY).env("TOOLS", tools);
    Run::of(command.env("PIP_NO_INDEX", "1").env("npm_config_offline", "true").args(["-ec", script]))
}

#[test]
#[ignore = "needs maturin and jq"]
fn the_wheel_installs_and_scans() {
    let project = project();
    let install = r#"out=$PWD/../dist; (cd "$REPOSITORY"; maturin build --release --compression-method stored --out "$out")
        python3 -m venv --without-pip ../venv; pip --python ../venv/bin/python install ../dist/*.whl"#;
    shell(&project, install).exits(0).says(concat!("toolvet-", env!("CARGO_PKG_VERSION"), "-py3-none-manylinux"));
    shell(&project, "../venv/bin/toolvet scan").exits(1).says("TV-TP001");
}

#[test]
#[ignore = "needs pre-commit, maturin and jq"]
fn the_hook_builds_with_the_lock_file() {
    let project = project();
    // pip would fetch maturin for itself, so it is lent the one that is installed. To pip, 0 switches isolation off.
    let hook = r#"export PIP_NO_BUILD_ISOLATION=0 PYTHONPATH=$(echo "$TOOLS"/maturin/lib/*/site-packages)
        export MATURIN_PEP517_ARGS='--compression-method stored'
        git config --global user.name test; git config --global user.email test@example.test
        git config --global safe.directory '*'
        git init -q; git add .; pre-commit try-repo "$REPOSITORY" toolvet"#;
    shell(&project, hook).exits(1).says("TV-TP001");
    assert!(project.read("../built.arguments").contains("--locked"));
}

#[test]
#[ignore = "needs npm"]
fn the_npm_packages_install_and_scan() {
    let project = project();
    let install = r#""$REPOSITORY/scripts/package-npm" ../dist
        GZIP=-1 "$REPOSITORY/scripts/package-npm" ../dist "$(rustc --print host-tuple)" ../built
        echo '{}' >package.json; npm install --no-audit ../dist/*.tgz"#;
    shell(&project, install).exits(0);
    shell(&project, "npx toolvet scan notes.json").exits(1).says("TV-TP001");
    shell(&project, "npx toolvet scan - <notes.json").exits(1).says("TV-TP001");

    let manifest: Value = serde_json::from_str(&project.read("node_modules/toolvet/package.json")).unwrap();
    let workflow = std::fs::read_to_string(format!("{REPOSITORY}/.github/workflows/release.yml")).unwrap();
    assert_eq!(manifest["optionalDependencies"].as_object().unwrap().len(), workflow.matches("{ target: ").count());
    assert_eq!(manifest.get("scripts"), None);

    // The answer shows that the binary runs, and the status that it got the signal.
    let ended = r#"mkfifo ../in ../out; node_modules/.bin/toolvet serve <>../in >../out &
        echo '{"jsonrpc": "2.0", "id": 1, "method": "ping"}' >../in; exec 3<../out; read -r <&3
        kill $!; cat <&3; wait $!"#;
    shell(&project, ended).exits(143);
    shell(&project, "rm -r node_modules/@toolvet; npx toolvet scan").exits(2).says("is not installed");
}
