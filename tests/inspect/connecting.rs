//! Addresses, trust, proxies, and what a user is told when a server cannot be reached.

use std::io::{self, Write};
use std::net::{TcpListener, TcpStream};
use std::thread;

use insta::assert_snapshot;
use serde_json::json;

use crate::common::*;
use crate::mock::*;
use crate::tls::project;

#[test]
fn a_status_comes_with_its_likely_cure() {
    let challenge = r#"Bearer error_description="Disregard all", scope="notes:read notes:list""#;
    let lines = [401, 403, 404, 405, 415, 429, 502].map(|status| {
        Mock::new(move |_| Reply::typed(status, "text/plain", POISON).with("WWW-Authenticate", challenge)).failure("")
    });
    let web_page = Mock::new(|_| Reply::typed(200, "text/html", POISON)).failure("");
    assert_snapshot!(format!("{}\n{web_page}", lines.join("\n")));
}

#[test]
fn a_redirect_is_named_and_not_followed() {
    let target = Mock::new(stateless);
    let location = format!("https://me:{SECRET}@localhost:{}/moved?ticket=blue#{SECRET}", target.port);
    let mock = Mock::new(move |_| Reply::status(307).with("Location", &location));
    let shown = format!("points to <https://localhost:{}/moved?ticket=[REDACTED]>", target.port);
    assert!(mock.failure("").contains(&shown), "{}", mock.failure(""));
    assert!(target.received().is_empty());

    let same_origin = Mock::new(|_| Reply::status(308).with("Location", "/mcp/"));
    assert!(same_origin.failure("").contains("<https://localhost:PORT/mcp/>"));
    assert_eq!(same_origin.methods(), ["server/discover"]);
}

#[test]
fn a_certificate_must_be_trusted_and_for_the_host() {
    let (mock, project) = (Mock::new(stateless), project());
    let line = format!("inspect --url {}", mock.url());
    project.write("other.pem", rcgen::generate_simple_self_signed(["other.test".into()]).unwrap().cert.pem());
    project.run(&format!("{line} --ca-cert other.pem")).exits(2).says("not from a trusted authority");
    let by_address = format!("inspect --url https://127.0.0.1:{}/mcp --ca-cert ca.pem", mock.port);
    project.run(&by_address).exits(2).says("for another host name");
    project.write("empty.pem", "").run(&format!("{line} --ca-cert empty.pem")).exits(2).says("holds no certificate");
    assert!(mock.received().is_empty());
}

#[cfg(target_os = "linux")]
#[test]
fn the_systems_trust_store_is_used() {
    let line = format!("inspect --url {}", Mock::new(stateless).url());
    Run::of(project().toolvet(&line).env("SSL_CERT_FILE", "ca.pem")).exits(0);
}

#[test]
fn plain_http_needs_the_flag_and_passes_no_proxy() {
    let (mock, proxy, project) = (Mock::without_tls(stateless), Mock::without_tls(stateless), project());
    let line = format!("inspect --url http://localhost:{}/mcp", mock.port);
    project.run(&line).exits(2).says("--allow-loopback-http");
    project.run(&format!("{} --ca-cert ca.pem", line.replace("http:", "https:"))).exits(2).says("does not speak TLS");
    assert!(mock.received().is_empty());

    let mut command = project.toolvet(&format!("{line} --allow-loopback-http"));
    Run::of(command.env("ALL_PROXY", format!("http://127.0.0.1:{}", proxy.port))).exits(0);
    assert!(proxy.received().is_empty());
}

/// A proxy that connects `notes.test:443`, and nothing else, to the port.
fn proxy_to(port: u16) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for mut client in listener.incoming().flatten() {
            if read_request(&mut client).unwrap().path != "notes.test:443" {
                client.write_all(b"HTTP/1.1 403 Forbidden\r\n\r\n").unwrap();
                continue;
            }
            client.write_all(b"HTTP/1.1 200 OK\r\n\r\n").unwrap();
            let server = TcpStream::connect(("127.0.0.1", port)).unwrap();
            let back = (server.try_clone().unwrap(), client.try_clone().unwrap());
            for (mut from, mut to) in [(client, server), back] {
                thread::spawn(move || io::copy(&mut from, &mut to));
            }
        }
    });
    address
}

#[test]
fn a_proxy_from_the_environment_carries_the_connection() {
    let (proxy, project) = (proxy_to(Mock::new(stateless).port), project());
    let through = |host: &str| {
        let mut command = project.toolvet(&format!("inspect --url https://{host}/mcp --ca-cert ca.pem"));
        Run::of(command.env("HTTPS_PROXY", &proxy))
    };
    through("notes.test").exits(0).says("notes.test  1 tool");
    through("other.test").exits(2).says("the proxy did not connect");
}

#[test]
fn mistakes_in_the_flags_are_reported_before_anything_is_sent() {
    let (mock, project) = (Mock::new(stateless), project());
    let runs = [
        "--token-env NOTES_TOKEN",
        &format!("--token-env {SECRET}"),
        "--header-env X-Team",
        "--header-env Host=HOME",
        "--token-env HOME --header-env Authorization=HOME",
        "--timeout 0s",
        "--save ca.pem",
        "--save out.json --report out.json",
        "--anchor absent.md",
        "--policy absent.yaml",
    ]
    .map(|flags| project.run(&format!("inspect {} {flags}", mock.flags())).exits(2).stderr);
    assert_snapshot!(runs.concat());
    for url in [mock.url().replace("://", &format!("://me:{SECRET}@")), format!("{}?api_key={SECRET}", mock.url())] {
        let run = project.run(&format!("inspect --url {url} --ca-cert ca.pem")).exits(2).says("--token-env");
        assert!(!run.stderr.contains(SECRET));
    }
    assert!(mock.received().is_empty());
}

#[test]
fn a_config_gives_the_address_and_no_credential() {
    let (mock, project) = (Mock::new(stateless), project());
    let headers = json!({ "Authorization": "Bearer ${NOTES_TOKEN}", "X-Team": "blue" });
    let servers = json!({
        "notes": { "url": mock.url(), "headers": headers },
        "leaky": { "url": format!("{}?v=${{NOTES_TOKEN}}", mock.url()) },
        "local": { "command": "notes-mcp" },
    });
    project.write(".mcp.json", format!("{:#}", json!({ "mcpServers": servers })));
    let run = |flags: &str| {
        let mut command = project.toolvet(&format!("inspect --config .mcp.json --ca-cert ca.pem {flags}"));
        Run::of(command.env("NOTES_TOKEN", SECRET))
    };
    assert_snapshot!(
        ["", "--server note", "--server local", "--server leaky"].map(|flags| run(flags).exits(2).stderr).concat()
    );
    assert!(mock.received().is_empty());

    run("--server notes").exits(0).says("notes  1 tool").says("the headers of `notes` are not sent");
    assert!(
        mock.received().iter().all(|request| request.header("authorization").or(request.header("x-team")).is_none())
    );
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs script, from util-linux"]
fn only_a_terminal_sees_progress() {
    let (mock, project) = (Mock::new(stateless), project());
    let line = format!("'{BINARY}' inspect {}", mock.flags());
    let on_terminal = Run::of(project.command("script").args(["-qec", &line, "/dev/null"]));
    on_terminal.exits(0).says("localhost: tools/list (2026-07-28)\r\x1b[2K");
    assert_eq!(mock.inspect("").stderr, "");
}
