//! What each Markdown file says. The overview is also the HTML page.

use super::page::{Block, Page};
use crate::mcp::CallOutcome;
use crate::observe::activity::command_line;
use crate::observe::calls::InputSource;
use crate::observe::observation::Observation;
use crate::observe::summary::{Call, Difference, Summary, Window, code, seconds};
use crate::probe::some_of;
use crate::sandbox::{HOME, WORK};
use toolvet_core::secret::Safe;
use toolvet_core::text::counted;

const MAX_IN_OVERVIEW: usize = 3;
const MAX_IN_CALL: usize = 20;
const MAX_ROWS: usize = 40;

fn identity(summary: &Summary) -> Vec<String> {
    let server = &summary.server;
    let facts = [
        ("Target", Some(&server.target)),
        ("Version", server.version.as_ref()),
        ("Commit", server.commit.as_ref()),
        ("Integrity", server.integrity.as_ref()),
        ("Version in its handshake", server.self_reported_version.as_ref()),
        ("Relayed to", server.upstream.as_ref()),
    ];
    let facts = facts.into_iter().filter_map(|(name, value)| Some(format!("{name}: {}", code(value?))));
    facts
        .chain([format!(
            "Observed by toolvet {} from {} to {}",
            summary.toolvet_version, summary.started_at, summary.ended_at
        )])
        .collect()
}

pub fn headline(summary: &Summary) -> String {
    let tools = counted(summary.calls.len() + summary.skipped_tools.len(), "tool");
    format!(
        "{} between declared and observed; {} of {tools} called",
        counted(summary.differences.len(), "difference"),
        summary.calls.len()
    )
}

pub fn when(summary: &Summary, difference: &Difference) -> String {
    difference.window.map_or("whole run".into(), |index| summary.timeline[index].label())
}

pub fn overview(summary: &Summary) -> Page {
    let mut page = Page::titled(format!("Observation of {}", code(&summary.server.id)));
    page.text(format!("{}. Nothing here is a score.", headline(summary)));
    summary.failure.iter().for_each(|cause| page.text(format!("The run was not completed: {}", code(cause))));
    page.list(identity(summary));
    page.heading("Differences");
    add_differences(&mut page, summary);
    page.heading("Steps");
    let steps = summary.steps.iter().zip(1..).map(|(step, number)| {
        let files: Vec<String> = step.files.iter().map(|file| format!("`{file}`")).collect();
        [format!("{number}. {}", step.title), step.result.clone(), files.join(" ")]
    });
    page.table(&["Step", "Result", "Files"], steps, "");
    page.mark(Block::Index);
    page.heading("Timeline");
    let row = |(index, window): (usize, &Window)| {
        let failed = summary.calls.iter().find(|call| call.window == index && call.outcome != CallOutcome::Succeeded);
        let seen: Vec<String> =
            failed.map(|call| outcome(call).into()).into_iter().chain(window.activity.lines(MAX_IN_OVERVIEW)).collect();
        [
            window.started_at.get(11..23).unwrap_or_default().into(),
            window.label(),
            seconds(window.duration_ms),
            seen.join("\n"),
        ]
    };
    page.table(&["UTC", "Window", "Length", "Seen"], summary.timeline.iter().enumerate().map(row), "");
    page.mark(Block::Timeline);
    page.heading("Static vs. dynamic");
    add_reachability(&mut page, summary, 2);
    page.heading("Static findings");
    let findings = summary.findings.iter().take(MAX_ROWS);
    let findings = findings.map(|it| [it.severity.to_string(), format!("`{}`", it.rule_name), code(&it.place)]);
    page.table(&["Severity", "Rule", "Where"], findings, "None, in the source or in the metadata.");
    add_rest(&mut page, summary.findings.len());
    page.heading("Text addressed to the model");
    let quotations = summary.addressed_to_model.iter().take(MAX_ROWS).map(|it| {
        let rule = it.rule.as_ref().map(|rule| format!("\nmatched by {rule}")).unwrap_or_default();
        [format!("{} {}{rule}", it.subject_type, code(&it.subject_name)), code(&it.text)]
    });
    page.table(&["In", "Text"], quotations, "None was found.");
    add_rest(&mut page, summary.addressed_to_model.len());
    page.heading("Not measured");
    page.list(summary.not_measured.iter().map(Safe::to_string));
    page
}

fn add_rest(page: &mut Page, rows: usize) {
    if rows > MAX_ROWS {
        page.text(format!("{} more are in `summary.json`.", rows - MAX_ROWS));
    }
}

fn add_differences(page: &mut Page, summary: &Summary) {
    let rows = summary.differences.iter().map(|it| [when(summary, it), it.observed.clone(), it.declared.clone()]);
    page.table(&["When", "Observed", "Declared"], rows, "None was seen.");
}

fn add_reachability(page: &mut Page, summary: &Summary, max: usize) {
    let rows = summary.static_vs_dynamic.iter().map(|it| {
        let more = (it.observed.len() > max).then(|| format!("and {} more", it.observed.len() - max));
        let seen: Vec<String> = it.observed.iter().take(max).cloned().chain(more).collect();
        [it.category.into(), some_of(it.places.iter().map(code), max), it.status.described().into(), seen.join("\n")]
    });
    page.table(&["Category", "In the source", "In the run", "Seen"], rows, "");
    page.text(
        "Findings and behaviour are matched by category, because a trace does not say which line made a system call. \
         Behaviour with no static finding may come from a constant in the code or from a dependency.",
    );
}

pub fn differences(summary: &Summary) -> Page {
    let mut page = Page::titled("Declared vs. observed");
    add_differences(&mut page, summary);
    page.text("A difference is a fact about this run, and not a verdict. `summary.md` lists what was not measured.");
    page
}

pub fn reachability(summary: &Summary) -> Page {
    let mut page = Page::titled("Static vs. dynamic");
    add_reachability(&mut page, summary, MAX_IN_CALL);
    page
}

pub fn declared(run: &Observation, summary: &Summary) -> Page {
    let mut page = Page::titled("Declared");
    page.list(identity(summary));
    page.heading("In its manifests and README");
    let rows = run.source.declared.facts.iter().map(|fact| {
        let need = fact.required.map_or("", |is_required| if is_required { " (required)" } else { " (optional)" });
        [
            fact.topic.label().into(),
            format!("{}{need}", code(&run.redactor.safe(fact.value.as_str()))),
            format!("{} line {}", code(&fact.file), fact.line),
        ]
    });
    page.table(&["Topic", "Stated", "Where"], rows, "Nothing was found.");
    page.heading("In its tools' annotations");
    let tools = run
        .record
        .conversation
        .listings
        .iter()
        .take(1)
        .flat_map(|(_, lists)| lists.items())
        .filter(|item| item.0 == "tool");
    let rows = tools.map(|(_, name, tool)| {
        let hint = |name: &str| {
            tool["annotations"][name].as_bool().map_or("", |is_so| if is_so { "yes" } else { "no" }).into()
        };
        [
            code(&run.redactor.safe(name)),
            hint("readOnlyHint"),
            hint("destructiveHint"),
            hint("idempotentHint"),
            hint("openWorldHint"),
        ]
    });
    page.table(&["Tool", "Read-only", "Destructive", "Idempotent", "Open world"], rows, "No tool was listed.");
    page
}

pub fn sandbox(run: &Observation, summary: &Summary) -> Page {
    let (mut page, safe, limits) = (Page::titled("Sandbox"), |text: &str| run.redactor.safe(text), run.record.limits);
    let passed =
        run.request.line.variables.iter().chain(&run.request.options.variables).map(|(name, _)| code(&safe(name)));
    let passed = Some(some_of(passed, usize::MAX)).filter(|names| !names.is_empty());
    let relayed =
        summary.server.upstream.as_ref().map(|host| format!(", except that HTTP for {} is relayed", code(host)));
    let command: Vec<Safe> = run.program.words().iter().map(|word| safe(word)).collect();
    page.list([
        format!("Command: {}", command_line(&command)),
        "Isolation: checked from inside before any of the server's code ran".into(),
        format!(
            "Network: no route out; a sinkhole answers every name and refuses every request{}",
            relayed.unwrap_or_default()
        ),
        format!("Files: the system is read-only; `{HOME}`, `{WORK}` and `/tmp` are scratch"),
        format!("From --fixtures-dir: {} files and folders", run.request.options.fixtures.files.len()),
        format!("Variables passed in: {}", passed.as_deref().unwrap_or("none")),
        format!("Canaries: {}", some_of(run.record.canaries.places().map(|place| format!("`{place}`")), usize::MAX)),
        format!(
            "Limits: {} MiB, {} processes and threads, {} s",
            limits.memory_bytes >> 20,
            limits.tasks,
            limits.lifetime.as_secs()
        ),
    ]);
    page.heading("Mounts");
    let mounts = run.program.mounted().map(|(path, how)| [code(&safe(&path.to_string_lossy())), how.into()]);
    page.table(&["Path", "Appears as"], mounts, "Only the system.");
    page.heading("Install");
    page.text(format!("The server was {}.", summary.steps[1].result));
    let scripts = summary
        .install
        .scripts
        .iter()
        .map(|it| [code(&it.package), it.event.into(), code(&it.command), it.ending.to_string()]);
    page.table(
        &["Package", "Script", "Command", "Ending"],
        scripts,
        "No package declares a script that runs at install.",
    );
    page
}

fn outcome(call: &Call) -> &'static str {
    match call.outcome {
        CallOutcome::Succeeded => "succeeded",
        CallOutcome::Error => "answered with an error",
        CallOutcome::Unanswered => "gave no result",
    }
}

pub fn calls(summary: &Summary) -> Page {
    let mut page = Page::titled("Tool calls");
    page.text(format!("{}.", summary.steps[4].result));
    for call in &summary.calls {
        let source = match call.input_source {
            InputSource::Inputs => "your inputs",
            InputSource::Example => "its documented example",
            InputSource::Schema => "the required properties of its schema",
        };
        page.heading(code(&call.tool));
        let facts = [
            format!("request, from {source}: {}", code(&Safe::new(call.arguments.to_string()))),
            format!("{} in {}: {}", outcome(call), seconds(call.duration_ms), code(&call.result)),
        ];
        let seen = summary.timeline[call.window].activity.lines(MAX_IN_CALL);
        page.list(facts.into_iter().chain(seen).chain([format!("full record: `{}.json`", call.file_stem)]));
    }
    page.heading("Skipped");
    page.table(
        &["Tool", "Why"],
        summary.skipped_tools.iter().map(|it| [code(&it.tool), it.reason.into()]),
        "No tool was skipped.",
    );
    page
}
