//! Turns an example into files in memory, and scans them.

use jiff::Timestamp;
use serde_json::{Value, json};

use crate::baseline::Baseline;
use crate::doc::{Document, Problem, Syntax};
use crate::finding::{Coverage, Example};
use crate::load::file_kinds::{self, Part, SKILL, SKILL_FILE};
use crate::load::{self, FollowOutcome, Followed, Origin, ParsedFile, Reference, Start};
use crate::policy::Policy;
use crate::report::Report;
use crate::rules::RuleSet;
use crate::scan::{self, Request};

const SKILL_FOLDER: &str = "skill/";
const SOURCE_FOLDER: &str = "source/";
const FRONT_MATTER: &str = "---\nname: example\ndescription: An example.\n---\n\n";
/// The start of 2027, so that an example gives the same result on any day.
const NOW: Timestamp = Timestamp::constant(1_798_761_600, 0);

/// Fails if one of the example's files, or its policy, cannot be read.
pub fn scan_example(example: &Example, rules: &RuleSet) -> Result<Report, Vec<Problem>> {
    let files = files_of(example).map_err(|problem| vec![problem])?;
    let policy = example.policy.as_ref().map(policy_document).transpose().map_err(|problem| vec![problem])?;
    let policy = policy.as_ref().map(Policy::parse).transpose()?.unwrap_or_default();
    let baseline = example.baseline.as_deref().map(approve).transpose()?;
    let baseline = baseline.as_ref().map(Baseline::parse).transpose().map_err(|problem| vec![problem])?;
    Ok(scan::run_with_rules(&request(&files, &Coverage::default(), &policy, baseline.as_ref()), rules))
}

fn request<'a>(
    files: &'a [ParsedFile],
    coverage: &'a Coverage,
    policy: &'a Policy<'a>,
    baseline: Option<&'a Baseline<'a>>,
) -> Request<'a> {
    Request {
        files,
        coverage,
        source_type: None,
        source_path: "",
        policy,
        baseline,
        advisories: &[],
        fail_on: None,
        now: NOW,
    }
}

/// The file that `baseline create` writes for this input.
fn approve(earlier: &Example) -> Result<Document, Vec<Problem>> {
    let files = files_of(earlier).map_err(|problem| vec![problem])?;
    let approval = scan::approve(&request(&files, &Coverage::default(), &Policy::default(), None), &[])
        .map_err(|cause| vec![Problem::new("baseline", cause.to_string())])?;
    if !approval.report.coverage.problems.is_empty() {
        return Err(approval.report.coverage.problems);
    }
    Document::parse("baseline.json", approval.baseline.into()).map_err(|problem| vec![problem])
}

fn policy_document(policy: &Value) -> Result<Document, Problem> {
    let mut policy = policy.clone();
    if let Some(map) = policy.as_object_mut() {
        map.entry("version").or_insert("1.1".into());
    }
    Document::parse("policy", text_of(&policy).into())
}

fn files_of(example: &Example) -> Result<Vec<ParsedFile>, Problem> {
    let catalog = |description| {
        let tool = json!({ "name": "example", "description": description, "inputSchema": { "type": "object" } });
        json!({ "servers": { "notes": { "tools": [tool] } } }).to_string()
    };
    let unnamed = [
        ("description", example.description.as_ref().map(catalog)),
        ("document", example.document.as_ref().map(text_of)),
        ("json", example.json.clone()),
    ];
    let unnamed = unnamed.into_iter().filter_map(|(name, text)| Some((name, text?)));
    let named = example.files.iter().map(|(name, content)| (name.as_str(), text_of(content)));
    let configs = unnamed.chain(named).map(|(name, text)| named_file(name, text, example));

    let lacks_instructions = !example.skill.is_empty() && !example.skill.keys().any(|path| SKILL.is_main_file(path));
    let skill = example.skill.iter().map(|(path, text)| skill_file(path, text));
    let skill = skill.chain(lacks_instructions.then(|| skill_file(SKILL_FILE, "")));
    configs.chain(skill).chain(example.source.iter().map(|(path, text)| source_file(path, text))).collect()
}

fn text_of(content: &Value) -> String {
    content.as_str().map_or_else(|| content.to_string(), Into::into)
}

/// A file that is no client's, and has none of the three syntaxes, is a script.
fn named_file(name: &str, text: String, example: &Example) -> Result<ParsedFile, Problem> {
    let config = file_kinds::config_at(&format!("/{name}"));
    let is_script = config.is_none() && name.contains('.') && Syntax::from_name(name).is_none();
    let script = || file_kinds::for_part(Part::Scripts, name).filter(|_| is_script);
    let mut file = match file_kinds::bundle_at(name).or_else(script) {
        Some(kind) => load::bundle_file(name, name.rfind('/').map_or(0, |slash| slash + 1), kind, text.into())?,
        None => ParsedFile { kind: config, ..ParsedFile::new(Document::parse(name, text.into())?, Origin::Named) },
    };
    let follow = |reference: Reference| {
        let mut paths = reference.paths.iter().map(|path| path.trim_start_matches("./"));
        let outcome = match (reference.start, paths.find(|path| example.files.contains_key(*path))) {
            (Start::Home | Start::Nowhere, _) => FollowOutcome::Outside,
            (_, Some(path)) => FollowOutcome::Read { name: path.into(), path: path.into(), is_pinned: true },
            (_, None) => FollowOutcome::Missing,
        };
        Followed { reference, outcome }
    };
    file.followed = load::references(&file).into_iter().map(follow).collect();
    Ok(file)
}

fn skill_file(path: &str, text: &str) -> Result<ParsedFile, Problem> {
    let front_matter = if SKILL.is_main_file(path) && !text.starts_with("---") { FRONT_MATTER } else { "" };
    load::bundle_file(
        &format!("{SKILL_FOLDER}{path}"),
        SKILL_FOLDER.len(),
        &SKILL,
        format!("{front_matter}{text}").into(),
    )
}

fn source_file(path: &str, text: &str) -> Result<ParsedFile, Problem> {
    let name = format!("{SOURCE_FOLDER}{path}");
    if load::Language::of(path, text.as_bytes()).is_none() {
        return Err(Problem::new(&name, "this is not JavaScript, TypeScript or Python"));
    }
    Ok(ParsedFile::new(load::code_document(&name, text.into())?, Origin::Code { folder: SOURCE_FOLDER.len() }))
}
