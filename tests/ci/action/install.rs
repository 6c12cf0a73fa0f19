//! Getting the binary: a good archive, a tampered one, and a build from source.

use serde_json::json;

use super::runner::*;
use crate::common::*;

/// Swaps the archive for one whose program leaves a mark, and returns that archive's SHA-256.
fn tamper(job: &Job) -> String {
    let stem = format!("toolvet-{VERSION}-{TARGET}");
    job.script(&format!("../{stem}/toolvet"), &format!("touch '{}'", job.project.path("ran").display()));
    let archive = release_file(&format!("{stem}.tar.gz"));
    Run::of(job.project.command("tar").args(["-czf", &archive, "-C", "..", &stem])).exits(0);
    Run::of(job.project.command("sha256sum").arg(archive)).stdout[..64].into()
}

#[test]
#[ignore = "needs bash and curl"]
fn the_release_is_the_actions_own_version_unless_one_is_named() {
    let job = Job::new(Project::new());
    job.run(json!({})).exits(0);
    assert!(job.server.requests().contains(&format!("/v{VERSION}/toolvet-{VERSION}-{TARGET}.tar.gz ")));
    assert!(!job.server.requests().contains(JOB_TOKEN));
    let on_path = format!("{}/toolvet", job.project.read("../temp/path").trim());
    Run::of(job.project.command(&on_path).arg("--version")).says(VERSION);

    job.run(json!({ "version": format!("v{VERSION}") })).exits(0);
    job.run(json!({ "version": "9.8.7" })).exits(2).shows("of release v9.8.7 could not be downloaded");
    job.run(json!({ "version": "../../other" })).exits(2).shows("must be a release such as");
}

#[test]
#[ignore = "needs bash and curl"]
fn a_tampered_archive_never_runs() {
    let job = Job::new(Project::new());
    let honest = job.project.read(&release_file(&format!("toolvet-{VERSION}-{TARGET}.sha256")));
    let tampered = tamper(&job);
    job.run(json!({})).exits(2).shows("It was not unpacked");

    job.project.write(&release_file("SHA256SUMS"), "");
    job.run(json!({})).exits(2).shows("exactly one digest");

    // Whoever can replace the archive can replace the sums; the input cannot be replaced from there.
    job.project.write(&release_file("SHA256SUMS"), format!("{tampered}{}", &honest[64..]));
    job.run(json!({ "sha256": honest[..64] })).exits(2).shows("It was not unpacked");
    assert!(!job.project.path("ran").exists());
    job.run(json!({ "sha256": tampered.to_uppercase() }));
    assert!(job.project.path("ran").exists());
}

#[test]
#[ignore = "needs bash and curl"]
fn each_runner_finds_the_archive_that_the_release_workflow_builds() {
    let workflow = std::fs::read_to_string(format!("{REPOSITORY}/.github/workflows/release.yml")).unwrap();
    let mut job = Job::new(Project::new());
    for (system, processor, target) in [
        ("Linux", "ARM64", "aarch64-unknown-linux-gnu"),
        ("macOS", "X64", "x86_64-apple-darwin"),
        ("macOS", "ARM64", "aarch64-apple-darwin"),
        ("Windows", "X64", "x86_64-pc-windows-msvc"),
    ] {
        assert!(workflow.contains(&format!("target: {target},")));
        job.release(target);
        job.env.extend([("RUNNER_OS", system.into()), ("RUNNER_ARCH", processor.into())]);
        job.run(json!({})).exits(0);
    }
    job.env.insert("RUNNER_ARCH", "X86".into());
    job.run(json!({})).exits(2).shows("There is no release for Windows on X86");
}

#[test]
#[ignore = "needs bash and curl"]
fn a_mirror_must_use_https_or_loopback() {
    let job = Job::new(Project::new());
    let mirror = format!("{}/OWNER/toolvet/releases/download/", job.server.url);
    job.run(json!({ "release-url": mirror })).exits(0);
    job.run(json!({ "release-url": mirror.replace("//", "//127.0.0.1:1@") })).exits(2).shows("must start with https");
}

#[test]
#[ignore = "needs bash"]
fn source_is_built_in_the_actions_folder_and_nothing_is_downloaded() {
    let mut job = Job::new(Project::with_copy_of("examples/risky"));
    let [log, launcher, folder] = ["../cargo.log", "../launcher", "../bin"].map(|name| job.project.path(name));
    let cargo = format!(r#"echo "$PWD $*" >{log:?}; mkdir "$6/bin"; cp {launcher:?} "$6/bin/toolvet""#);
    job.script("../bin/cargo", &cargo);
    job.env.insert("PATH", format!("{}:{}", folder.display(), std::env::var("PATH").unwrap()));
    job.run(json!({ "version": "source" })).exits(1).shows("TV-TP001");
    assert!(job.project.read("../cargo.log").starts_with(&format!("{REPOSITORY} install --locked --path . --root ")));
    assert_eq!(job.server.requests(), "");

    job.script("../bin/cargo", "echo linker cc not found >&2; exit 101");
    job.run(json!({ "version": "source" })).exits(2).shows("did not build").shows("linker cc not found");
}
