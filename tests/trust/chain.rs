//! EAS: the real contracts on a development chain, which runs without a network behind an HTTPS relay.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use crate::common::*;
use crate::mock::{Mock, Reply};
use crate::team::*;

/// It ends when its standard input closes, which is with the tests at the latest.
#[derive(Clone)]
struct Chain(Arc<Mutex<(Child, BufReader<ChildStdout>)>>);

impl Chain {
    fn start(project: &Project) -> Self {
        let mut command = project.command("bwrap");
        command.args(["--unshare-net", "--die-with-parent", "--dev-bind", "/", "/", "node"]);
        command.args([format!("{REPOSITORY}/tests/trust/peers/chain.mjs"), installed("trust-peers")]);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        Self(Arc::new(Mutex::new((child, output))))
    }

    fn ask(&self, method: &str, params: Value) -> Value {
        let ((child, output), mut line) = (&mut *self.0.lock().unwrap(), String::new());
        writeln!(child.stdin.as_mut().unwrap(), "{}", json!({ "method": method, "params": params })).unwrap();
        output.read_line(&mut line).unwrap();
        serde_json::from_str(&line).unwrap_or_else(|_| panic!("the chain did not answer {method}"))
    }
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn verify_line(node: &Mock, uid: &str, schema: &str, attester: &str) -> String {
    format!(
        "trust verify --fixtures catalog.json --rpc {} --ca-cert ca.pem --timeout 2m --eas-uid {uid} --eas-schema {schema} \
         --attester {attester}",
        node.url()
    )
}

#[test]
#[ignore = "needs bubblewrap, Hardhat and the EAS contracts"]
fn a_record_goes_through_the_real_contracts_to_the_same_gate() {
    let team = Team::new();
    let chain = Chain::start(&team);
    let (about, relayed) = (chain.ask("about", json!([])), chain.clone());
    let node = Mock::new(move |request| request.result(relayed.ask(request.method(), request.json["params"].clone())));
    let [contract, schema, attester] = ["contract", "schema", "attester"].map(|key| text(&about[key]));
    let line = |uid: &Value| {
        format!("{} --eas-contract {contract} --chain-id 31337", verify_line(&node, text(uid), schema, attester))
    };

    let run = team.run("trust attest --report audit.json --eas --evidence-uri https://grades.test/audit.json");
    let data = run.exits(0).says(text(&about["fields"])).stdout.trim().to_owned();
    let mut record = chain.ask("decode", json!([data]));
    assert_eq!(chain.ask("encode", json!([record])), data);
    assert_eq!(record["evidenceHash"], chain.ask("hash", json!([team.json("audit.json")])));
    insta::assert_snapshot!(format!("{record:#}"));

    let uid = chain.ask("publish", json!([data, NOW + DAY]));
    let ours = line(&uid);
    assert_eq!(team.decision(&format!("{ours} --min-grade A --require-egress-verified")), "allowed");
    assert_eq!(node.methods(), ["eth_chainId", "eth_call"]);
    assert_eq!(decision(team.run_at(NOW + DAY, &format!("{ours} --format json"))), "expired");
    for (given, other, ground) in [
        ("--chain-id 31337", "", "wrong-chain"),
        (attester, contract, "unlisted-signer"),
        (schema, text(&uid), "no-attestation"),
        (text(&uid), schema, "no-attestation"),
    ] {
        assert_eq!(team.decision(&ours.replace(given, other)), ground);
    }
    team.run(&ours.replace(contract, attester)).exits(2).says("no EAS contract answers");
    team.run(&line(&chain.ask("publish", json!(["0x1234", 0])))).exits(2).says("not the record of a server's grade");

    // As Polygraph would write it.
    (record["serverRef"], record["evidenceURI"], record["methodologyVersion"]) =
        (" NPM/Notes".into(), "".into(), "litmus-v17".into());
    let publish = |record: &Value| line(&chain.ask("publish", json!([chain.ask("encode", json!([record])), 0])));
    assert_eq!(team.decision(&publish(&record)), "unaccepted-methodology");
    let theirs = publish(&record) + " --methodology litmus-v17";
    record["overallGrade"] = "C".into();
    assert_eq!(team.decision(&(publish(&record) + " --methodology litmus-v17")), "grade-too-low");

    team.edit_catalog("/tools/0/annotations", json!({ "destructiveHint": false }));
    assert_eq!(team.decision(&ours), "surface-changed");
    team.run(&theirs).exits(0).says("would go unseen");
    assert_eq!(team.edit_catalog("/tools/0/description", POISON).decision(&theirs), "surface-changed");
    assert_eq!(team.edit_catalog("/resolved_package/integrity", "other").decision(&ours), "package-changed");
    chain.ask("revoke", json!([uid]));
    assert_eq!(team.decision(&ours), "revoked");
}

#[test]
fn a_broken_node_allows_nothing_and_is_not_quoted() {
    let (team, uid) = (Team::new(), "1".repeat(64));
    let answers = [
        json!({ "error": { "code": 3, "message": POISON } }),
        json!({ "result": POISON }),
        json!({ "result": "f".repeat(640) }),
    ];
    for answer in answers {
        let node = Mock::new(move |request| match request.method() {
            "eth_chainId" => request.result("\"0x2105\""),
            _ => Reply::json(200, &answer),
        });
        let run = team.run(&verify_line(&node, &uid, &uid, &uid[..40])).exits(2).says("--rpc localhost: ");
        assert!(node.methods().len() == 2 && !run.stderr.contains(POISON), "{run}");
    }
}
