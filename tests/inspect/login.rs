//! `login`, `logout`, and the commands that use a stored sign-in.

use insta::assert_snapshot;
use proptest::prelude::*;
use serde_json::json;

use crate::common::hostile::*;
use crate::common::*;
use crate::issuer::*;
use crate::tls::project;

const FILE: &str = "../home/.local/state/toolvet/credentials.json";

fn signed_in(change: impl FnOnce(&mut State)) -> (Protected, Project) {
    let (protected, project) = (Protected::new(change), project());
    protected.login(&project, "").exits(0);
    (protected, project)
}

fn run(protected: &Protected, project: &Project, command: &str) -> Run {
    protected.answering(&mut project.toolvet(&format!("{command} {}", protected.server.flags())), "")
}

#[test]
fn a_server_is_listed_between_login_and_logout() {
    let (protected, project) = (Protected::new(|_| {}), project());
    let steps = ["inspect", "login --no-browser", "inspect", "logout", "logout", "inspect"];
    let shown = steps.map(|step| format!("$ {step}\n{}", run(&protected, &project, step))).concat();
    assert_snapshot!(regex::Regex::new(r"in \S+home").unwrap().replace(&shown, "in ~").replace('\\', "/"));

    let registration = &protected.requests_to("/registration")[0].json;
    let visit = protected.state.lock().unwrap().visits[0].clone();
    assert_eq!(registration["application_type"], "native");
    assert_eq!(registration["redirect_uris"], json!([visit["redirect_uri"]]));
    assert_eq!((&visit["resource"], visit["code_challenge_method"].as_str()), (&protected.server.url(), "S256"));
    let revoked: Vec<_> = protected.requests_to("/revocation").iter().map(|it| form(it)["token"].clone()).collect();
    assert_eq!(revoked, [format!("{TOKEN}-refresh-1"), format!("{TOKEN}-access-1")]);
    assert!(!project.read(FILE).contains(TOKEN));
}

#[test]
fn a_token_goes_to_its_own_url_alone_and_to_an_audit_only_when_asked() {
    let (protected, project) = signed_in(|_| {});
    let (before, url) = (protected.server.received().len(), protected.server.url());
    for other in [format!("{url}/other"), format!("{url}?team=2"), url.replace("/mcp", "/")] {
        project.run(&format!("inspect {other} --ca-cert ca.pem")).exits(2).says("wants credentials");
    }
    run(&protected, &project, "audit").exits(2).says("and add --use-login");
    assert!(protected.server.received()[before..].iter().all(|request| request.header("authorization").is_none()));
    assert!(protected.issuer.received().iter().all(|request| request.header("authorization").is_none()));

    run(&protected, &project, "audit --use-login -vvv").exits(0);
    run(&protected, &project, "baseline create").exits(0);
    let mut with_token = project.toolvet(&format!("inspect {} --token-env OWN", protected.server.flags()));
    Run::of(with_token.env("OWN", SECRET)).exits(2).says("rejected the credentials");
}

#[test]
fn a_token_that_expires_or_is_rejected_is_refreshed_and_the_new_one_kept() {
    let (protected, project) = signed_in(|state| state.lifetime = 1);
    let issued = || protected.state.lock().unwrap().issued;
    protected.state.lock().unwrap().lifetime = 3600;
    for _ in 0..2 {
        run(&protected, &project, "inspect -vvv").exits(0);
        assert_eq!(issued(), 2);
    }
    protected.state.lock().unwrap().is_access_revoked = true;
    run(&protected, &project, "inspect").exits(0);
    assert_eq!(issued(), 3);

    let mut state = protected.state.lock().unwrap();
    (state.is_access_revoked, state.is_refresh_revoked) = (true, true);
    drop(state);
    let failure = run(&protected, &project, "inspect").exits(2).says("no longer accepts this sign-in");
    assert!(!failure.says("run `toolvet login --url https://localhost:PORT/mcp`").stderr.contains(POISON));
}

#[cfg(unix)]
#[test]
fn commands_that_run_together_refresh_once() {
    let (protected, project) = signed_in(|state| state.lifetime = 1);
    protected.state.lock().unwrap().lifetime = 3600;
    std::thread::scope(|threads| {
        for _ in 0..4 {
            threads.spawn(|| run(&protected, &project, "inspect --timeout 1m").exits(0));
        }
    });
    assert_eq!(protected.requests_to("/token").len(), 2);
}

#[test]
fn an_echoed_token_is_masked() {
    let (protected, project) = signed_in(|state| state.echoes_token = true);
    run(&protected, &project, "inspect --save notes.json").exits(1).says("TV-SE020");
    assert!(!project.read("notes.json").contains(TOKEN));
}

#[test]
fn more_scopes_are_asked_for_beside_the_first() {
    let (protected, _) = signed_in(|state| state.guards_prompts = true);
    let scopes: Vec<_> = protected.state.lock().unwrap().visits.iter().map(|visit| visit["scope"].clone()).collect();
    assert_eq!(scopes, ["notes", "notes prompts"]);
    assert_eq!(protected.requests_to("/registration").len(), 1);
}

#[test]
fn a_client_id_is_the_given_one_then_a_document_then_a_new_one() {
    const DOCUMENT: &str = "https://client.test/toolvet.json";
    for (takes_document, flags, expected) in
        [(true, "--oauth-client-id own", "own"), (true, "", DOCUMENT), (false, "", "registered")]
    {
        let protected =
            Protected::new(|it| it.metadata = json!({ "client_id_metadata_document_supported": takes_document }));
        protected.login(&project(), &format!("--client-metadata-url {DOCUMENT} {flags}")).exits(0);
        assert_eq!(form(&protected.requests_to("/token")[0])["client_id"], expected);
    }
}

#[test]
fn a_sign_in_that_cannot_be_trusted_is_refused_and_nothing_is_stored() {
    let cases = [
        (json!({ "code_challenge_methods_supported": ["plain"] }), "", String::new()),
        (json!({ "issuer": "https://other.test" }), "", String::new()),
        (json!({ "authorization_endpoint": "javascript:alert(1)" }), "", String::new()),
        (json!({ "registration_endpoint": null }), "", String::new()),
        (json!({}), "--oauth-issuer https://other.test", String::new()),
        (json!({ "authorization_response_iss_parameter_supported": true }), "", String::new()),
        (json!({}), "", "&iss=https://other.test&error=access_denied".into()),
        (json!({}), "", format!("&error=access_denied&error_description={}", POISON.replace(' ', "+"))),
    ];
    let lines = cases.map(|(metadata, flags, extra)| {
        let (protected, project) = (Protected::new(|state| state.metadata = metadata), project());
        let mut command = project.toolvet(&format!("login --no-browser {} {flags}", protected.server.flags()));
        let run = protected.answering(&mut command, &extra).exits(2);
        assert!(protected.requests_to("/token").is_empty() && !project.path(FILE).exists());
        run.stderr.lines().last().unwrap().replace("error: https://localhost:PORT/mcp: ", "")
    });
    assert_snapshot!(lines.join("\n"));
}

#[test]
fn a_server_that_wants_no_sign_in_gets_none() {
    let open = crate::mock::Mock::new(crate::mock::stateless);
    project().run(&format!("login --no-browser {}", open.flags())).exits(0).says("without a sign-in");
}

#[cfg(unix)]
#[test]
fn the_browser_is_the_one_that_browser_names_and_the_wait_ends() {
    let (protected, project) = (Protected::new(|_| {}), project());
    project.write("browser.sh", r#"echo "$1" > opened; exit 1"#);
    let mut command = project.toolvet(&format!("login {}", protected.server.flags()));
    protected
        .answering(command.env("BROWSER", "absent-browser:sh browser.sh %s"), "")
        .exits(0)
        .says("No browser could");
    assert!(project.read("opened").starts_with(&format!("https://localhost:{}/authorization?", protected.issuer.port)));
    project
        .run(&format!("login --no-browser --wait 1 {}", protected.server.flags()))
        .exits(2)
        .says("did not come back");
}

#[cfg(unix)]
#[test]
fn the_file_is_its_owners_alone_and_a_damaged_one_is_never_replaced() {
    use std::os::unix::fs::PermissionsExt;
    let (protected, project) = (Protected::new(|_| {}), project());
    let run = |command: &str| {
        let mut command = project.toolvet(&format!("{command} {}", protected.server.flags()));
        protected.answering(command.env("TOOLVET_CREDENTIALS", "tokens.json"), "")
    };
    project.write("tokens.json", "");
    run("login --no-browser").exits(0).says("tokens.json");
    let (file, text) = (project.path("tokens.json"), project.read("tokens.json"));
    assert_eq!((file.metadata().unwrap().permissions().mode() & 0o777, project.path(FILE).exists()), (0o600, false));
    project.write("tokens.json", format!("\u{feff}{}", text.replace('\n', "\r\n")));
    run("inspect").exits(0);

    std::fs::set_permissions(&file, PermissionsExt::from_mode(0o644)).unwrap();
    run("inspect").exits(2).says("chmod 600");
    project.write("tokens.json", &text[..text.len() - 9]);
    run("login --no-browser").exits(2).says("tokens.json: it is not a credentials file");
    assert_eq!(project.read("tokens.json"), text[..text.len() - 9]);
}

/// On a session bus and a keyring of the test's own.
#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs D-Bus, GNOME Keyring and secret-tool"]
fn the_key_store_holds_the_tokens_where_there_is_one() {
    let (protected, project) = (Protected::new(|state| state.lifetime = 1), project());
    let script = format!(
        "set -e; printf made-up | gnome-keyring-daemon --unlock --components=secrets >/dev/null
        \"$0\" login --no-browser {flags}; \"$0\" inspect {flags}; cat {FILE}; \"$0\" logout {flags}
        test -z \"$(secret-tool search service toolvet)\"",
        flags = protected.server.flags()
    );
    let mut session = project.command("dbus-run-session");
    session.args(["--", "sh", "-c", &script, BINARY]).env("XDG_RUNTIME_DIR", project.path("../home"));
    protected
        .answering(&mut session, "")
        .exits(0)
        .says("in the system's key store")
        .says("in_key_store")
        .says("are revoked");
}

/// What `login` says when an issuer refuses it with each text, in one of the places that an issuer controls.
fn refusals<'t>(texts: impl Iterator<Item = &'t str>) -> Output {
    let refusal = |(number, text): (usize, &str)| {
        let encoded: String = url::form_urlencoded::byte_serialize(text.as_bytes()).collect();
        let (metadata, extra) = match number % 5 {
            0 => (json!({ "issuer": text }), String::new()),
            1 => (json!({ "token_endpoint": text }), String::new()),
            2 => (json!({}), format!("&error={encoded}")),
            3 => (json!({}), format!("&error=access_denied&error_description={encoded}")),
            _ => (json!({}), format!("&iss={encoded}")),
        };
        let (protected, project) = (Protected::new(|state| state.metadata = metadata), project());
        let mut command = project.toolvet(&format!("login --no-browser -vvv {}", protected.server.flags()));
        ("text", protected.answering(&mut command, &extra).exits(2).to_string())
    };
    texts.enumerate().map(refusal).collect()
}

proptest! {
    #![proptest_config(unshrunk(1))]

    #[test]
    fn a_secret_from_the_issuer_is_shown_nowhere(plants in prop::collection::vec(planted(), 10)) {
        assert_no_secret(&plants, refusals(plants.iter().map(|plant| plant.text.as_str())));
    }

    #[test]
    fn markup_from_the_issuer_is_shown_nowhere(texts in prop::collection::vec(markup(), 10)) {
        for (_, output) in refusals(texts.iter().map(String::as_str)) {
            prop_assert!(!output.contains("zq") && !output.contains(|c: char| c.is_control() && c != '\n'), "{}", output);
        }
    }
}
