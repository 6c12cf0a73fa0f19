//! The evidence folder: each step's files, the summary, and the sums of them all.

mod har;
mod html;
mod logs;
mod page;
mod pages;
mod pcap;
mod text;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde::Serialize;
use serde_json::json;
use sha2::{Digest, Sha256};

pub use text::write_text;

use super::observation::Observation;
use super::summary::{Activity, Call, SCHEMA_VERSION, Summary};
use toolvet_core::doc::Problem;
use toolvet_core::report::{Format, Layout, VERSION};
use toolvet_fs::write_atomically;

const MANIFEST: &str = "SHA256SUMS";

#[derive(Serialize)]
struct CallFile<'c> {
    schema_version: &'static str,
    #[serde(flatten)]
    call: &'c Call,
    started_at: &'c str,
    #[serde(flatten)]
    activity: &'c Activity,
}

fn unusable(folder: &Path, cause: &str) -> Problem {
    Problem::new(&folder.to_string_lossy(), format!("--evidence: {cause}"))
}

/// Before the run, which may take half an hour. Files of two runs must not pass for those of one.
pub fn check_folder(folder: &Path) -> Result<(), Problem> {
    let unwritable =
        |error: std::io::Error| unusable(folder, &format!("no folder can be written here: {}", error.kind()));
    if fs::symlink_metadata(folder).is_ok() && fs::read_dir(folder).map_err(unwritable)?.next().is_some() {
        return Err(unusable(folder, "this folder is not empty; name a new one"));
    }
    let nearest = folder.ancestors().find(|outer| outer.exists()).unwrap_or(Path::new("."));
    tempfile::tempfile_in(nearest).map(drop).map_err(unwritable)
}

/// The manifest is written last, so a folder that has one is whole.
pub fn write(run: &Observation, summary: &Summary, folder: &Path) -> Result<(), Problem> {
    let capture =
        pcap::capture(run).map_err(|cause| unusable(folder, &format!("the capture cannot be written: {cause}")))?;
    let mut files = BTreeMap::from([("capture.pcap".to_owned(), capture)]);
    let overview = pages::overview(summary);
    let texts = [
        ("static-scan.json", static_scan(run, summary)),
        ("declared.md", pages::declared(run, summary).to_markdown()),
        ("sandbox.md", pages::sandbox(run, summary).to_markdown()),
        ("setup.log", logs::setup(run, summary)),
        ("install-egress.txt", logs::install_egress(summary)),
        ("mcp-jsonrpc.jsonl", logs::messages(run)),
        ("server.log", logs::server(run)),
        ("strace.log", logs::trace(run)),
        ("flows.har", pretty(&har::archive(run, summary))),
        ("tools-list.json", tools_list(run, summary)),
        ("tools-list-diff.txt", logs::listing_changes(run, summary)),
        ("tool-calls/summary.md", pages::calls(summary).to_markdown()),
        ("idle.txt", logs::idle(run, summary)),
        ("declared-vs-observed.md", pages::differences(summary).to_markdown()),
        ("static-vs-dynamic.md", pages::reachability(summary).to_markdown()),
        ("summary.md", overview.to_markdown()),
        ("summary.json", pretty(summary)),
        ("summary.html", html::page(summary, &overview)),
    ];
    files.extend(texts.map(|(name, text)| (name.into(), text.into())));
    for (call, exchange) in summary.calls.iter().zip(&run.record.conversation.exchanges) {
        let window = &summary.timeline[call.window];
        let file = CallFile {
            schema_version: SCHEMA_VERSION,
            call,
            started_at: &window.started_at,
            activity: &window.activity,
        };
        files.insert(format!("tool-calls/{}.json", call.file_stem), pretty(&file).into());
        let whole = exchange.reply.as_ref().ok().and_then(|reply| run.redactor.mask_json(reply));
        files.extend(
            whole.map(|whole| (format!("tool-calls/{}.result.json", call.file_stem), format!("{whole}\n").into())),
        );
    }

    fs::create_dir_all(folder.join("tool-calls"))
        .map_err(|error| unusable(folder, &format!("it cannot be made: {}", error.kind())))?;
    let mut sums = String::new();
    for (name, content) in files {
        write_atomically(&folder.join(&name), |out| out.write_all(&content))?;
        sums.extend(Sha256::digest(&content).iter().map(|byte| format!("{byte:02x}")));
        sums += &format!("  {name}\n");
    }
    write_atomically(&folder.join(MANIFEST), |out| out.write_all(sums.as_bytes()))
}

fn pretty(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).unwrap_or_default() + "\n"
}

/// A scan's ordinary report, and which server it is of.
fn static_scan(run: &Observation, summary: &Summary) -> String {
    let mut written = Vec::new();
    let _ = run.source.report.write(Format::Json, &Layout::default(), &mut written);
    let mut report = run.redactor.mask_value(&serde_json::from_slice(&written).unwrap_or_default());
    report["observed_server"] = json!(summary.server);
    pretty(&report)
}

/// The first listing as a catalog, which `toolvet scan` reads.
fn tools_list(run: &Observation, summary: &Summary) -> String {
    let conversation = &run.record.conversation;
    let entry =
        conversation.listings.first().map(|(_, lists)| run.redactor.mask_value(&conversation.catalog_entry(lists)));
    let servers: BTreeMap<_, _> = entry.map(|entry| (summary.server.id.as_str(), entry)).into_iter().collect();
    pretty(&json!({
        "schema_version": SCHEMA_VERSION,
        "toolvet_version": VERSION,
        "servers": servers,
        "addressed_to_model": summary.addressed_to_model,
    }))
}
