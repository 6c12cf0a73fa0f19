//! `inventory`.

use serde_json::{Value, json};

use crate::common::*;

fn npx(package: &str) -> Value {
    json!({ "command": "npx", "args": ["-y", package] })
}

/// Three reports in `reports`: one that is reviewed, one that has drifted, and a laptop with no baseline or label.
fn fleet() -> Project {
    let project = Project::with("reports/README.txt", "Not a report.");
    let wiki = json!({ "url": "https://wiki.example.test/mcp" });
    let scan = |servers: Value, flags: &str| {
        project.write("app/.mcp.json", json!({ "mcpServers": servers })).run(&format!("scan app {flags}"));
    };
    scan(json!({ "notes": npx("notes@1.0.0"), "wiki": wiki }), "");
    project.write("app/notes.json", catalog([tool("search", "Finds notes.")])).run("baseline create app").exits(0);
    let reviewed = "--baseline toolvet-baseline.json";
    scan(
        json!({ "notes": npx("notes@1.0.0"), "wiki": wiki }),
        &format!("{reviewed} --label shop --report reports/shop.json"),
    );
    let drifted = json!({ "notes": npx("notes@1.1.0"), "mail": npx("postmark-mcp@1.0.16") });
    scan(drifted, &format!("{reviewed} --label =blog<b> --report reports/blog.json"));
    project
        .write("app/.cursor/mcp.json", json!({ "mcpServers": { "mail": npx("Mailer"), "memo": npx("notes@1.0.0") } }));
    scan(json!({ "mail": npx("postmark-mcp@1.0.16"), "notes": { "command": "./notes" } }), "--report reports/ada.json");
    project
}

#[test]
fn reports_merge_into_one_table_in_each_format() {
    let project = fleet();
    insta::assert_snapshot!("text", project.run("inventory reports reports/shop.json"));
    insta::assert_snapshot!("csv", project.run("inventory reports --format csv"));
    let table = project.run("inventory reports --format json").exits(0).json();
    assert_fits("inventory", &table);
    assert_eq!((&table["reports"], &table["servers"][0]["name"]), (&json!(3), &json!("npm/postmark-mcp")));
    let page =
        project.run("inventory reports --format html").exits(0).says("=blog&#60;b&#62;").says("default-src 'none'");
    assert!(!page.stdout.contains("blog<b>"));
}

#[test]
fn a_bad_report_among_good_ones_is_named_and_the_rest_are_merged() {
    let project = fleet();
    let good = project.read("reports/shop.json");
    let utf16: Vec<u8> = "\u{feff}".encode_utf16().chain(good.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    project.write_bytes("reports/more/utf16.json", &utf16).write("reports/more/cut.json", &good[..40]);
    project
        .write("reports/more/config.json", config(npx("notes")))
        .write("reports/more/next.json", good.replacen("1.0", "2.0", 1));
    let run = project.run("inventory reports absent.json --format json").exits(2);
    assert_eq!((&run.json()["reports"], run.json()["gaps"].as_array().unwrap().len()), (&json!(4), 4));
    insta::assert_snapshot!(run.stderr);
    project.run_with_input("inventory -", &good).exits(0).says("2 server versions in 1 report");
}

#[test]
fn a_report_is_not_trusted_to_be_safe_to_show() {
    let project = fleet();
    let forged = project.read("reports/shop.json").replace("\"shop\"", &format!(r#""\u001b[2J\nghp_{SECRET}""#));
    for format in ["text", "csv", "json", "html"] {
        let run = project.run_with_input(&format!("inventory - --format {format}"), &forged).exits(0);
        assert!(!run.stdout.contains(SECRET) && !run.stdout.contains('\u{1b}'), "{run}");
    }
}

#[test]
fn a_server_does_not_go_by_a_package_that_is_installed_beside_it() {
    let uv = |line: &str| json!({ "command": "uv", "args": line.split(' ').collect::<Vec<_>>() });
    let servers = json!({ "a": uv("tool run --with httpx notes==1.0"), "b": uv("run --with mcp server.py") });
    let project = Project::with(".mcp.json", json!({ "mcpServers": servers }));
    let table = project.run_with_input("inventory - --format json", &project.report("scan").0.to_string()).json();
    assert_eq!([&table["servers"][0]["name"], &table["servers"][1]["name"]], ["local/b", "pypi/notes"]);
}

#[test]
fn an_incomplete_scan_is_pointed_out() {
    let project = Project::with(".mcp.json", "{");
    project.run("scan --report ../report.json").exits(2);
    project.run("inventory ../report.json").exits(0).says("its scan was incomplete");
}

#[test]
fn an_advisory_goes_by_its_field_or_in_an_older_report_by_its_title() {
    let project = Project::with(".mcp.json", config(npx("postmark-mcp@1.0.16")));
    let report = project.report("scan").0;
    let at = report["findings"].as_array().unwrap().iter().position(|it| it["advisory_id"].is_string()).unwrap();
    let (mut reworded, mut older) = (report.clone(), report.clone());
    reworded["findings"][at]["title"] = json!("Worded in another way");
    older["findings"][at].as_object_mut().unwrap().remove("advisory_id");
    for input in [reworded, older] {
        let table = project.run_with_input("inventory - --format json", &input.to_string()).exits(0).json();
        assert_eq!(table["servers"][0]["advisories"], json!([report["findings"][at]["advisory_id"]]));
    }
}
