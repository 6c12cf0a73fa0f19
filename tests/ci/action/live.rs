//! The scheduled drift check, against a small MCP server over TLS on loopback.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};
use std::thread;

use rustls::pki_types::PrivatePkcs8KeyDer;
use rustls::{ServerConfig, ServerConnection, StreamOwned};
use serde_json::{Value, json};

use super::runner::*;
use crate::common::*;

/// Returns the server's URL. Its certificate is written to `../certificate.pem`.
fn serve(project: &Project, description: Arc<Mutex<&'static str>>) -> String {
    let identity = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
    project.write("../certificate.pem", identity.cert.pem());
    let key = PrivatePkcs8KeyDer::from(identity.signing_key.serialize_der());
    let tls = ServerConfig::builder_with_provider(rustls::crypto::aws_lc_rs::default_provider().into());
    let tls = tls.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
    let tls = Arc::new(tls.with_single_cert(vec![identity.cert.der().clone()], key.into()).unwrap());
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("https://{}/mcp", listener.local_addr().unwrap());
    thread::spawn(move || {
        for socket in listener.incoming().flatten() {
            let stream = StreamOwned::new(ServerConnection::new(Arc::clone(&tls)).unwrap(), socket);
            let _ = answer(BufReader::new(stream), *description.lock().unwrap());
        }
    });
    url
}

fn answer(mut stream: BufReader<impl Read + Write>, description: &str) -> io::Result<()> {
    let head: Vec<String> = (&mut stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let header = |name: &str| head.iter().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "));
    let mut body = vec![0; header("content-length").map_or(0, |length| length.parse().unwrap())];
    stream.read_exact(&mut body)?;
    let request: Value = serde_json::from_slice(&body)?;
    let reply = |key: &str, value: Value| json!({ "jsonrpc": "2.0", "id": request["id"], key: value }).to_string();
    let is_known = header("authorization") == Some(&format!("Bearer {SECRET}")) && header("x-team") == Some("billing");
    let (status, body) = match request["method"].as_str().unwrap() {
        _ if !is_known => (401, String::new()),
        "initialize" => {
            let info = json!({ "name": "notes", "version": "1.0.0" });
            let result =
                json!({ "protocolVersion": "2025-11-25", "capabilities": { "tools": {} }, "serverInfo": info });
            (200, reply("result", result))
        }
        "notifications/initialized" => (202, String::new()),
        "tools/list" => {
            (200, reply("result", json!({ "tools": [tool("search", description), tool("find", description)] })))
        }
        _ => (200, reply("error", json!({ "code": -32601, "message": "Method not found" }))),
    };
    let head = format!("Content-Type: application/json\r\nContent-Length: {}\r\nConnection: close", body.len());
    write!(stream.get_mut(), "HTTP/1.1 {status} \r\n{head}\r\n\r\n{body}")?;
    stream.get_mut().flush()
}

#[test]
#[ignore = "needs bash and curl"]
fn a_live_server_is_compared_with_its_baseline() {
    let (mut job, description) = (Job::new(Project::new()), Arc::new(Mutex::new("Finds notes.")));
    let url = serve(&job.project, Arc::clone(&description));
    let certificate = job.project.path("../certificate.pem").display().to_string();
    job.env.extend([("SSL_CERT_FILE", certificate), ("NOTES_TOKEN", SECRET.into()), ("TEAM", "billing".into())]);
    let record =
        format!("baseline create --url {url} --server-id notes --token-env NOTES_TOKEN --header-env X-Team=TEAM");
    Run::of(job.project.toolvet(&record).envs(&job.env)).exits(0);

    let inputs = json!({
        "source-type": "url", "source": url, "server-id": "notes", "timeout": "60s",
        "token-env": "NOTES_TOKEN", "header-env": "X-Team=TEAM\n", "baseline": "toolvet-baseline.json",
    });
    job.run(inputs.clone()).exits(0).shows("No difference");

    *description.lock().unwrap() = "Finds shared notes.";
    let drifted = job.run(inputs.clone()).exits(1).shows("<ins>shared </ins>");
    assert!(drifted.commands()[0].starts_with("::error file=toolvet-baseline.json,line=1,"), "{}", drifted.run);
    assert!(!format!("{}{}", drifted.run, drifted.summary).contains(SECRET));

    // Both tools have drifted, and one line stands for both. Each forge must still see two alerts.
    let log: Value = serde_json::from_str(&job.project.read(&drifted.outputs["sarif"])).unwrap();
    let [first, second] = &log["runs"][0]["results"].as_array().unwrap()[..] else { panic!("{log:#}") };
    assert_eq!(first["ruleId"], second["ruleId"]);
    for identity in ["/partialFingerprints/primaryLocationLineHash", "/locations/0/physicalLocation/region/endLine"] {
        assert_ne!(first.pointer(identity).unwrap(), second.pointer(identity).unwrap());
    }

    job.env.insert("NOTES_TOKEN", "expired-token".into());
    job.run(inputs).exits(2).shows("401");
}

#[test]
#[ignore = "needs bash and curl"]
fn a_configured_server_is_compared_with_its_catalog() {
    let (mut job, description) = (Job::new(Project::new()), Arc::new(Mutex::new("Finds notes.")));
    let url = serve(&job.project, Arc::clone(&description));
    let certificate = job.project.path("../certificate.pem").display().to_string();
    job.env.extend([("SSL_CERT_FILE", certificate), ("NOTES_TOKEN", SECRET.into()), ("TEAM", "billing".into())]);
    job.project
        .write(".mcp.json", json!({ "mcpServers": { "notes": { "url": url }, "local": { "command": "absent" } } }));
    let sync = "sync --server notes --token-env NOTES_TOKEN --header-env X-Team=TEAM --timeout 60s";
    Run::of(job.project.toolvet(sync).envs(&job.env)).exits(0);

    let inputs = json!({
        "sync-check": "remote", "timeout": "60s", "token-env": "notes=NOTES_TOKEN\n", "header-env": "notes=X-Team=TEAM",
    });
    job.run(inputs.clone()).exits(0).shows("no catalog has changed");
    *description.lock().unwrap() = "Finds shared notes.";
    job.run(inputs.clone()).exits(1).shows("notes: 2 tools were reworded").shows("<ins>shared </ins>");
    job.run(json!({ "sync-check": "true" })).exits(2).shows("toolvet login").shows("absent");

    job.event = json!({ "pull_request": { "base": { "sha": "0".repeat(40) } } });
    job.run(inputs).exits(2).shows("not for a pull request");
}
