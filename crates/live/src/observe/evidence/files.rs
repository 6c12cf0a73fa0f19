//! The name and the content of each file of the evidence, apart from the raw logs.

use std::collections::BTreeMap;
use std::error::Error;

use serde::Serialize;
use serde_json::json;

use super::{har, html, logs, pages, pcap};
use crate::observe::observation::Observation;
use crate::observe::summary::{Activity, Call, SCHEMA_VERSION, Summary};
use toolvet_core::report::{Format, Layout, VERSION};

#[derive(Serialize)]
struct CallFile<'c> {
    schema_version: &'static str,
    #[serde(flatten)]
    call: &'c Call,
    started_at: &'c str,
    #[serde(flatten)]
    activity: &'c Activity,
}

pub fn render(run: &Observation, summary: &Summary) -> Result<BTreeMap<String, Vec<u8>>, Box<dyn Error>> {
    let mut files = BTreeMap::from([("capture.pcap".to_owned(), pcap::capture(run)?)]);
    let overview = pages::overview(summary);
    let texts = [
        ("static-scan.json", static_scan(run, summary)),
        ("declared.md", pages::declared(run, summary).to_markdown()),
        ("sandbox.md", pages::sandbox(run, summary).to_markdown()),
        ("setup.log", logs::setup(run, summary)),
        ("install-egress.txt", logs::install_egress(summary)),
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
    Ok(files)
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
