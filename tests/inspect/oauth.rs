//! The client credentials grant.

use std::collections::HashMap;

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, URL_SAFE_NO_PAD};
use serde_json::{Value, json};

use crate::common::*;
use crate::mock::*;
use crate::tls::{TLS, project};

const TOKEN: &str = "quietmeadowlark";
const CLIENT_SECRET: &str = "amber heron:valley";
const BY_SECRET: &str = "--oauth-client-secret-env CLIENT_SECRET";

/// An issuer at `/realm` whose metadata has these members changed.
fn issuer(changes: Value, grant: fn() -> Reply) -> Mock {
    Mock::new(move |request| {
        let origin = format!("https://{}", request.header("host").unwrap());
        let mut metadata = json!({ "issuer": format!("{origin}/realm"), "token_endpoint": format!("{origin}/token") });
        metadata.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        match request.path.as_str() {
            "/realm/.well-known/openid-configuration" => Reply::json(200, metadata),
            "/token" | "/mcp" => grant(),
            _ => Reply::status(404),
        }
    })
}

fn granted() -> Reply {
    Reply::json(200, json!({ "access_token": TOKEN, "token_type": "Bearer" }))
}

fn inspect(server: &Mock, issuer: &Mock, flags: &str) -> Run {
    let issuer = issuer.url().replace("/mcp", "/realm");
    let project = project();
    let mut command =
        project.toolvet(&format!("inspect {} --oauth-issuer {issuer} --oauth-client-id ci {flags}", server.flags()));
    let run = Run::of(command.env("CLIENT_SECRET", CLIENT_SECRET).env("CLIENT_KEY", &TLS.key));
    assert!(![TOKEN, CLIENT_SECRET, POISON].iter().any(|text| run.to_string().contains(text)), "{run}");
    run
}

fn token_request(issuer: &Mock) -> (Request, HashMap<String, String>) {
    let request = issuer.received().pop().unwrap();
    let form = url::form_urlencoded::parse(request.body.as_bytes()).into_owned().collect();
    (request, form)
}

#[test]
fn the_secret_goes_to_the_issuer_and_the_token_to_the_server() {
    let (server, issuer) = (Mock::with_tools(json!([tool("a", TOKEN)])), issuer(json!({}), granted));
    inspect(&server, &issuer, &format!("{BY_SECRET} --oauth-scope a --oauth-scope b")).exits(1).says("TV-SE020");

    let (request, form) = token_request(&issuer);
    let basic = format!("Basic {}", STANDARD.encode("ci:amber+heron%3Avalley"));
    assert_eq!(request.header("authorization"), Some(basic.as_str()));
    assert_eq!(json!(form), json!({ "grant_type": "client_credentials", "resource": server.url(), "scope": "a b" }));
    let bearer = format!("Bearer {TOKEN}");
    assert!(server.received().iter().all(|request| request.header("authorization") == Some(&bearer)));
}

#[test]
fn the_secret_is_posted_where_the_issuer_wants_that() {
    let issuer = issuer(json!({ "token_endpoint_auth_methods_supported": ["client_secret_post"] }), granted);
    inspect(&Mock::new(stateless), &issuer, BY_SECRET).exits(0);
    let (request, form) = token_request(&issuer);
    assert_eq!((request.header("authorization"), form["client_secret"].as_str()), (None, CLIENT_SECRET));

    inspect(&Mock::new(stateless), &issuer, "--oauth-private-key-env CLIENT_KEY")
        .exits(2)
        .says("takes no signed assertion");
    assert_eq!(issuer.methods().last().unwrap(), "GET");
}

#[test]
#[ignore = "needs the Python MCP SDK"]
fn a_private_key_signs_an_assertion_that_another_library_accepts() {
    const VERIFY: &str = "import sys, jwt; from cryptography import x509
key = x509.load_pem_x509_certificate(sys.argv[2].encode()).public_key()
print(jwt.decode(sys.argv[1], key, ['ES256'], audience=sys.argv[3], issuer='ci')['sub'])";
    let issuer = issuer(json!({}), granted);
    inspect(&Mock::new(stateless), &issuer, "--oauth-private-key-env CLIENT_KEY").exits(0);
    let assertion = &token_request(&issuer).1["client_assertion"];
    assert_eq!(URL_SAFE_NO_PAD.decode(assertion.rsplit('.').next().unwrap()).unwrap().len(), 64);

    let project = project();
    let mut python = project.command(&crate::sdks::installed("python-sdk-1/bin/python"));
    python.args(["-c", VERIFY, assertion, &TLS.certificate, &issuer.url().replace("/mcp", "/realm")]);
    assert_eq!(Run::of(&mut python).exits(0).stdout, "ci\n");
}

#[test]
fn the_secret_goes_nowhere_that_the_user_did_not_name() {
    let (server, elsewhere) = (Mock::new(stateless), issuer(json!({}), granted));
    let impostor = issuer(json!({ "issuer": elsewhere.url() }), granted);
    inspect(&server, &impostor, BY_SECRET).exits(2).says("belongs to another issuer");
    assert!(impostor.methods().iter().all(|method| method == "GET"));

    let pointing = issuer(json!({ "token_endpoint": elsewhere.url() }), granted);
    inspect(&server, &pointing, BY_SECRET).exits(2).says("name it with --oauth-token-url");
    assert!(elsewhere.received().is_empty() && server.received().is_empty());
    inspect(&server, &pointing, &format!("{BY_SECRET} --oauth-token-url {}", elsewhere.url())).exits(0);
}

#[test]
fn a_refusal_is_explained_in_our_own_words() {
    let server = Mock::new(stateless);
    let refused = |grant| inspect(&server, &issuer(json!({}), grant), BY_SECRET).exits(2);
    refused(|| Reply::json(401, json!({ "error": POISON, "error_description": CLIENT_SECRET })))
        .says("rejected the client");
    refused(|| Reply::json(400, json!({ "error": "invalid_scope" }))).says("check --oauth-scope");
    refused(|| Reply::json(200, "{}")).says("holds no bearer token");
    refused(|| Reply::status(307).with("Location", "/again")).says("follows no redirect");
    assert!(server.received().is_empty());
}
