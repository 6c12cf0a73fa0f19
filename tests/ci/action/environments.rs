//! Containers, private repositories, and two uses in one job.

use std::fs;
use std::os::unix::fs::symlink;

use serde_json::json;

use super::requests::*;
use super::runner::*;
use crate::common::*;

#[test]
#[ignore = "needs bash, curl and git"]
fn a_checkout_that_belongs_to_another_user_is_read() {
    let mut job = request(|project| describe(project.write(POLICY, LAX), POISON));
    // With this, git takes every repository for another user's, as it does in a container.
    job.env.insert("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1".into());
    Run::of(job.project.command("git").arg("status").envs(&job.env)).exits(128).says("dubious ownership");
    // The user's own settings still apply. In a real job the origin is a server, which has no owner.
    let origin = job.project.path("../origin/.git").canonicalize().unwrap();
    let settings = format!("[safe]\ndirectory = {0}\n[url \"file://{0}\"]\ninsteadOf = moved:app\n", origin.display());
    job.project.write("../home/.gitconfig", &settings);
    git(&job.project, "remote set-url origin moved:app");

    job.run(gated()).exits(1).shows("TV-TP001").shows("+  fail_on: none");
    assert_eq!(job.project.read("../home/.gitconfig"), settings);
}

#[test]
#[ignore = "needs bash, curl and git"]
fn what_a_container_lacks_is_named() {
    let mut job = request(|_| {});
    let programs = job.project.path("../programs");
    fs::create_dir(&programs).unwrap();
    for folder in std::env::split_paths(&std::env::var_os("PATH").unwrap()) {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let _ = symlink(entry.path(), programs.join(entry.file_name()));
        }
    }
    job.env.insert("PATH", programs.display().to_string());
    for program in ["diff", "git", "curl"] {
        job.run(json!({})).exits(0);
        fs::remove_file(programs.join(program)).unwrap();
        job.run(gated()).exits(2).shows(&format!("Install {program} on the runner"));
    }
}

#[test]
#[ignore = "needs bash, curl and git"]
fn gits_own_error_is_shown() {
    let job = request(|_| {});
    fs::remove_dir_all(job.project.path(".git")).unwrap();
    job.run(gated()).exits(2).shows("not a git repository").shows("Run actions/checkout first");
}

#[test]
#[ignore = "needs bash and curl"]
fn a_private_release_is_downloaded_through_the_api() {
    let mut job = Job::new(Project::new());
    let (api, archive) =
        ("../served/private/repos/OWNER/toolvet/releases", format!("toolvet-{VERSION}-{TARGET}.tar.gz"));
    let mut assets = Vec::new();
    for (id, name) in [(31, "SHA256SUMS"), (32, &archive)] {
        job.project
            .write_bytes(&format!("{api}/assets/{id}"), &fs::read(job.project.path(&release_file(name))).unwrap());
        assets.push(json!({ "id": id, "name": name, "uploader": { "id": 5 } }));
    }
    let release =
        json!({ "id": 9, "name": "v1", "assets": assets, "body": format!(r#""id": 5, "name": "{archive}""#) });
    job.project.write(&format!("{api}/tags/v{VERSION}"), format!("{release:#}"));
    fs::remove_dir_all(job.project.path("../served/OWNER")).unwrap();

    let refused = job.run(json!({})).exits(2).shows("With the token: HTTP 404").shows("set `release-token`");
    refused.shows("Set `version: source`").shows("returned error: 404");

    job.env.insert("GITHUB_API_URL", format!("{}/private", job.server.url));
    let finished = job.run(json!({ "release-token": SECRET })).exits(0);
    assert!(!format!("{}{}", finished.run, finished.summary).contains(SECRET));
    let requests = job.server.requests();
    let download = requests.split("\n\n").find(|request| request.contains("/assets/32 ")).unwrap();
    assert!(download.contains(&format!("Bearer {SECRET}")) && download.contains("Accept: application/octet-stream"));

    job.run(json!({ "release-url": format!("{}/private/mirror", job.server.url) })).exits(2).shows("401");
    assert!(!job.server.requests()[requests.len()..].contains("Authorization"));
}

#[test]
#[ignore = "needs bash and curl"]
fn a_refused_upload_is_explained_in_githubs_words() {
    let mut job = Job::new(Project::new());
    job.upload_outcome = "failure";
    job.run(json!({})).exits(0).shows("Its error is in this step's log");
    job.forbid("actions/runs/42", "Resource not accessible by integration");
    job.run(json!({})).exits(0).shows("HTTP 403: Resource not accessible by integration").shows("`actions: read`");
    job.forbid("code-scanning/analyses", "Code Security must be enabled for this repository");
    assert!(job.run(json!({})).exits(0).annotations("warning")[0].contains("Code Security must be enabled"));
}

#[test]
#[ignore = "needs bash and curl"]
fn two_uses_in_one_job_share_a_download_and_not_a_category() {
    let job = Job::new(Project::with_copy_of("examples"));
    let category = |finished: Finished| finished.upload.unwrap().remove("category").unwrap();
    assert_eq!(category(job.run(json!({ "source": "examples/safe" })).exits(0)), "toolvet");
    let downloads = job.server.requests();

    let second = job.run_again(json!({ "source": "examples/risky", "report": "risky.json", "html": "" })).exits(1);
    assert!(matches!(&second.annotations("notice")[..], [only] if only.contains("its own `sarif`")), "{}", second.run);
    assert_eq!(category(second), "toolvet-2");
    assert_eq!(category(job.run_again(json!({ "sarif-category": "Toolvet 2" }))), "Toolvet 2-2");
    assert_eq!(category(job.run_again(json!({ "sarif-category": "skills" }))), "skills");
    assert_eq!(job.server.requests(), downloads);
    // Another digest is another toolvet.
    job.run_again(json!({ "sha256": "0".repeat(64) })).exits(2).shows("It was not unpacked");
}
