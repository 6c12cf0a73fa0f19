//! One config with every kind of server in it.

#![cfg(target_os = "linux")]

use serde_json::json;

use crate::common::*;
use crate::issuer::{Protected, TOKEN};
use crate::{lab, sdks, tls};

#[test]
#[ignore = "needs the programs of scripts/setup/probes, images and inspect"]
fn all_seven_kinds_are_listed_and_no_token_is_shown() {
    let project = tls::project();
    project.write("../packages/mock.py", include_str!("../probes/mock.py"));
    project.write("../packages/registry.py", include_str!("../probes/registry.py"));
    let _packages =
        lab::Server::start(project.command("python3").arg("registry.py").current_dir(project.path("../packages")));
    let (_images, image, _) = lab::with_image(&project);
    let [streamable, sse] = ["1-sessions", "1-sse"].map(sdks::Server::typescript);
    let protected = Protected::new(|_| {});
    let servers = json!({
        "npx": { "command": "npx", "args": ["-y", "notes@1.0.0", "clean"] },
        "repository": { "command": "uvx", "args": ["notes==1.0", "needs-repository", "--repository", "."] },
        "keyed": { "command": "npx", "args": ["notes@1.0.0", "needs-key"], "env": { "NOTES_API_KEY": "${NOTES_API_KEY}" } },
        "image": { "command": "docker", "args": ["run", "-i", "--rm", format!("{image}:1.0.0")] },
        "streamable": { "type": "http", "url": format!("{}/mcp", streamable.origin) },
        "sse": { "type": "sse", "url": format!("{}/sse", sse.origin) },
        "signed-in": { "type": "http", "url": protected.server.url() },
    });
    project.write(".mcp.json", json!({ "mcpServers": servers }));

    let run = |line: &str| {
        let mut command = project.toolvet(&format!("{line} --ca-cert ca.pem --timeout 2m"));
        command.env("NOTES_API_KEY", SECRET).env("PIP_CONFIG_FILE", project.path("../home/pip.conf"));
        let run = protected.answering(&mut command, "").exits(0);
        assert!(!run.to_string().contains(SECRET), "{run}");
    };
    run("login --no-browser --config .mcp.json --server signed-in");
    run("sync -vv --yes --env NOTES_API_KEY --catalogs catalogs");

    for id in servers.as_object().unwrap().keys() {
        let catalog = project.read(&format!("catalogs/{id}.json"));
        assert!(catalog.contains("inputSchema") && !catalog.contains(SECRET) && !catalog.contains(TOKEN), "{catalog}");
    }
    assert_eq!(project.report("scan").0["coverage"]["servers_without_catalog"], json!([]));
}
