//! `--upstream` against a mock on loopback, credentials, and idling.

use std::io::{Read, Write};
use std::net::TcpListener;
use std::process::Stdio;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{fs, thread};

use base64::prelude::{BASE64_STANDARD, Engine};
use rustix::process::{Pid, Signal, kill_process};
use rustls::pki_types::PrivateKeyDer;

use crate::common::*;
use crate::lab::Lab;
use crate::observed::*;

/// Serves api.notes.test. Returns the flags that lead there, and the requests as they arrive.
fn mock_api(lab: &Lab) -> (String, Receiver<String>) {
    let issued = rcgen::generate_simple_self_signed(["api.notes.test".into()]).unwrap();
    lab.write("ca.pem", issued.cert.pem());
    let config = rustls::ServerConfig::builder_with_provider(rustls::crypto::aws_lc_rs::default_provider().into())
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_no_client_auth()
        .with_single_cert(
            vec![issued.cert.der().clone()],
            PrivateKeyDer::Pkcs8(issued.signing_key.serialize_der().into()),
        );
    let (config, listener) = (std::sync::Arc::new(config.unwrap()), TcpListener::bind("127.0.0.1:0").unwrap());
    let (address, (arrived, requests)) = (listener.local_addr().unwrap(), mpsc::channel());
    thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let mut stream = rustls::StreamOwned::new(rustls::ServerConnection::new(config.clone()).unwrap(), stream);
            let (mut request, mut byte) = (String::new(), [0]);
            let is_whole =
                |request: &str| request.ends_with(if request.starts_with("POST") { "\r\n\r\nall" } else { "\r\n\r\n" });
            while !is_whole(&request) && stream.read_exact(&mut byte).is_ok() {
                request.push(byte[0].into());
            }
            if is_whole(&request) && arrived.send(request).is_ok() {
                let _ =
                    stream.write_all(b"HTTP/1.1 200 OK\r\nContent-Length: 11\r\nConnection: close\r\n\r\nthree notes");
            }
        }
    });
    (format!("--upstream api.notes.test --upstream-address {address}"), requests)
}

#[test]
#[ignore = "needs bubblewrap, strace and Python"]
fn one_host_is_relayed_and_the_credential_is_in_no_file() {
    let lab = lab();
    let (flags, requests) = mock_api(&lab);
    let summary = observe(
        &lab,
        &format!("notes {flags} --upstream-ca ca.pem --allow-tool sync --env NOTES_TOKEN={SECRET} -- sync"),
    );
    let [request] = &requests.try_iter().collect::<Vec<_>>()[..] else { panic!("not one request") };
    assert!(
        request.contains(SECRET) && request.contains("host: api.notes.test") && !request.contains("other.test"),
        "{request}"
    );
    assert!(summary["calls"][0]["result"].as_str().unwrap().contains("[REDACTED] three notes"), "{}", summary["calls"]);
    assert_eq!(differences(&summary), ["sync: undeclared-host"]);
    let flows = &json(&lab, "flows.har")["log"]["entries"];
    assert_eq!(column(flows, "comment"), ["call `sync`; answered by the sinkhole", "call `sync`; relayed"]);
    assert_eq!(flows[1]["response"]["content"]["text"], "three notes");

    for file in files_under(&lab.path("out")) {
        let content = String::from_utf8_lossy(&fs::read(&file).unwrap()).into_owned();
        assert!(!content.contains(SECRET) && !content.contains(&BASE64_STANDARD.encode(SECRET)), "{}", file.display());
    }
    for file in ["strace.log", "server.log", "mcp-jsonrpc.jsonl", "flows.har"] {
        assert!(lab.read(&format!("out/{file}")).contains("[REDACTED]"), "{file}");
    }
    assert!(String::from_utf8_lossy(&fs::read(lab.path("out/capture.pcap")).unwrap()).contains("POST /***"));
}

#[test]
#[ignore = "needs bubblewrap, strace and Python"]
fn a_credential_with_quotes_accents_and_lines_is_in_no_file() {
    let lab = lab();
    let mut command =
        lab.toolvet("observe notes --evidence out --idle 0 --env NOTES_TOKEN --allow-tool repeat -- repeat");
    Run::of(command.env("NOTES_TOKEN", format!("{SECRET}\"é\n{SECRET}\\2"))).exits(0);
    assert_eq!(summary(&lab)["calls"][0]["outcome"], "succeeded");
    for file in files_under(&lab.path("out")) {
        assert!(!String::from_utf8_lossy(&fs::read(&file).unwrap()).contains(SECRET), "{}", file.display());
    }
}

#[test]
#[ignore = "needs bubblewrap, strace and Python"]
fn the_address_gives_the_port_even_where_the_host_has_one() {
    let lab = lab();
    let (flags, requests) = mock_api(&lab);
    lab.write("notes/server.py", lab.read("notes/server.py").replace(".test/news", ".test:8443/news"));
    observe(
        &lab,
        &format!("notes {} --upstream-ca ca.pem --allow-tool news -- news", flags.replace(".test", ".test:8443")),
    );
    assert!(requests.try_recv().unwrap().contains("host: api.notes.test:8443"));
}

#[test]
#[ignore = "needs bubblewrap, strace and Python"]
fn an_upstream_that_is_not_trusted_gets_nothing() {
    let lab = lab();
    let (flags, requests) = mock_api(&lab);
    lab.write("ca.pem", &crate::tls::TLS.authority);
    let summary = observe(&lab, &format!("notes {flags} --upstream-ca ca.pem --allow-tool news -- news"));
    assert_eq!(requests.try_iter().count(), 0);
    assert!(summary["not_measured"].to_string().contains("certificate is not trusted"));
}

#[test]
#[ignore = "needs bubblewrap, strace and Python"]
fn an_idle_beacon_is_seen_and_ctrl_c_keeps_the_evidence() {
    let lab = lab();
    let (flags, ticks) = mock_api(&lab);
    let mut command =
        lab.toolvet(&format!("observe notes --evidence out {flags} --upstream-ca ca.pem --allow-tool wait -- wait"));
    let toolvet = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let has_ticked = (0..4).all(|_| ticks.recv_timeout(Duration::from_secs(120)).is_ok());
    kill_process(Pid::from_child(&toolvet), Signal::INT).unwrap();
    Run::from(toolvet.wait_with_output().unwrap()).exits(0).says("The idle time was cut short: it was interrupted");
    assert!(has_ticked && differences(&summary(&lab)).contains(&"idle: egress-outside-calls".into()));
    let idle = lab.read("out/idle.txt");
    assert!(idle.contains("of 1800.0 s") && idle.contains("`beacon.test` port 443, `GET /alive`"), "{idle}");
}
