//! Standard output, standard error and report files: the flags that choose them, and the writing.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anstream::StripStream;
use anstyle::{AnsiColor, Style};
use clap::{Args, ValueEnum};
use tracing::info;

use super::features::Feature;
use super::{Failure, Outcome, logging, values};
use crate::discover;
use toolvet_core::doc::Syntax;
use toolvet_core::report::{Format, Layout, Report, Verdict, wrap};
use toolvet_core::secret::Safe;
use toolvet_core::text::listed;

pub const ERROR: (&str, Style) = ("error", AnsiColor::Red.on_default().bold());
pub const WARNING: (&str, Style) = ("warning", AnsiColor::Yellow.on_default().bold());
pub const NOTE: (&str, Style) = ("note", Style::new().bold());

/// The formats of output that is not a report.
#[derive(Clone, Copy, ValueEnum)]
pub enum PageFormat {
    Text,
    Json,
    Markdown,
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// Format of standard output
    #[arg(long, value_parser = values::format(), ignore_case = true, default_value = "text")]
    format: Format,

    /// Also write a report to a file; repeatable
    #[arg(long, value_name = "FORMAT=FILE", value_parser = format_and_file)]
    emit: Vec<(Format, PathBuf)>,

    /// Short for --emit json=FILE
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,

    /// Short for --emit sarif=FILE
    #[arg(long, value_name = "FILE")]
    sarif: Option<PathBuf>,

    /// Show at most this many findings, worst first; 0 shows all. The verdict counts all
    #[arg(long, value_name = "N", value_parser = count, allow_negative_numbers = true)]
    max_findings: Option<usize>,

    /// Print no text report; errors and other formats are still written
    #[arg(long, short)]
    quiet: bool,
}

#[derive(Debug, thiserror::Error)]
enum InvalidValue {
    #[error("expected a number, or 0 for all")]
    Count,
    #[error("expected FORMAT=FILE, such as sarif=toolvet.sarif")]
    FormatAndFile,
    #[error("the format must be {}", listed(Format::ALL.map(Format::name), "or"))]
    Format,
}

fn count(argument: &str) -> Result<usize, InvalidValue> {
    argument.parse().map_err(|_| InvalidValue::Count)
}

fn format_and_file(argument: &str) -> Result<(Format, PathBuf), InvalidValue> {
    let parts = argument.split_once('=').filter(|(_, file)| !file.is_empty());
    let (format, file) = parts.ok_or(InvalidValue::FormatAndFile)?;
    Ok((Format::named(format).ok_or(InvalidValue::Format)?, file.into()))
}

impl Output {
    fn files(&self) -> impl Iterator<Item = (Format, &PathBuf)> {
        let shorthands = [(Format::Json, &self.report), (Format::Sarif, &self.sarif)];
        let shorthands = shorthands.into_iter().filter_map(|(format, file)| Some((format, file.as_ref()?)));
        shorthands.chain(self.emit.iter().map(|(format, file)| (*format, file)))
    }

    pub fn writes(&self, wanted: Format) -> bool {
        self.format == wanted || self.files().any(|(format, _)| format == wanted)
    }

    pub fn also_emit(&mut self, format: Format, file: &Path) {
        self.emit.push((format, file.into()));
    }

    pub fn check(&self, inputs: &[PathBuf]) -> Result<(), Failure> {
        self.check_beside(None, inputs)
    }

    /// `other` is a file that the command writes beside its reports.
    pub fn check_beside(&self, other: Option<&Path>, inputs: &[PathBuf]) -> Result<(), Failure> {
        if self.writes(Format::Pdf) {
            Feature::Pdf.require("the PDF format")?;
        }
        if self.format == Format::Pdf && io::stdout().is_terminal() {
            return Err(Failure::new("a PDF is not for a terminal; write it with --emit pdf=FILE"));
        }
        if self.files().any(|(_, file)| file == Path::new("-")) {
            complain(WARNING, &["`-` is taken as a file's name; a report goes to standard output with --format"]);
        }
        Ok(toolvet_fs::check_outputs(self.files().map(|(_, file)| file.as_path()).chain(other), inputs)?)
    }

    pub fn deliver(&self, report: &Report) -> Outcome {
        self.deliver_as(report, Layout::default())
    }

    pub fn deliver_approval(&self, report: &Report, done: String) -> Outcome {
        self.deliver_as(report, Layout { approval: Some(done), ..Layout::default() })
    }

    /// For an approval whose drift the user has just been through.
    pub fn deliver_review(&self, report: &Report, done: String) -> Outcome {
        self.deliver_as(report, Layout { approval: Some(done), is_drift_reviewed: true, ..Layout::default() })
    }

    fn deliver_as(&self, report: &Report, layout: Layout) -> Outcome {
        logging::describe(report);
        let layout = Layout {
            max_findings: self.max_findings,
            lists_all: tracing::enabled!(tracing::Level::INFO),
            folder_in_repository: discover::path_in_repository(Path::new(".")).unwrap_or_default(),
            resolved_paths: resolved_paths(report),
            columns: columns(),
            ..layout
        };
        let write_file = |(format, file): (Format, &PathBuf)| {
            let fill = |mut out: &mut dyn Write| match format {
                Format::Text => {
                    let mut plain = StripStream::new(Vec::new());
                    report.write(format, &layout, &mut plain).and_then(|()| out.write_all(&plain.into_inner()))
                }
                _ => report.write(format, &layout, &mut out),
            };
            info!(format = format.name(), file = %file.display(), "writing a report");
            toolvet_fs::write_atomically(file, fill).err()
        };
        let unwritten: Vec<_> = self.files().filter_map(write_file).collect();
        complain(WARNING, &report.coverage.warnings);
        complain(ERROR, &report.coverage.problems);
        let printed = match self.format {
            Format::Text if self.quiet => Ok(Verdict::Pass),
            Format::Text => print(|mut out| report.write(self.format, &layout, &mut out)),
            _ => print_through(io::stdout().lock(), |out| report.write(self.format, &layout, out)),
        };
        let mut failure = Failure::from(unwritten);
        failure.0.extend(printed.err().into_iter().flat_map(|Failure(messages)| messages));
        if failure.0.is_empty() { Ok(report.verdict()) } else { Err(failure) }
    }
}

/// A file outside the working folder keeps the name that it was given, which may be absolute or pass a link.
fn resolved_paths(report: &Report) -> BTreeMap<Safe, Safe> {
    let is_outside = |file: &&Safe| file.as_str().contains("../") || Path::new(file.as_str()).is_absolute();
    let outside: BTreeSet<&Safe> = report.findings.iter().map(|finding| &finding.file).filter(is_outside).collect();
    let resolved = |file: &Safe| Some((file.clone(), Safe::new(discover::path_in_repository(file.as_str().as_ref())?)));
    outside.into_iter().filter_map(resolved).collect()
}

/// Creates a policy or a baseline, with a warning if its name would have it read back in another syntax.
pub fn create_document(file: &Path, syntax: Syntax, text: &str) -> Result<(), Failure> {
    let name = file.to_string_lossy();
    if Syntax::from_name(&name).is_some_and(|named| named != syntax && (named, syntax) != (Syntax::Yaml, Syntax::Json))
    {
        let ending = syntax.to_string().to_lowercase();
        complain(WARNING, &[Safe::new(format!("{name}: it holds {syntax}; rename it to end in .{ending} before use"))]);
    }
    info!(file = %name, "creating a file");
    Ok(toolvet_fs::create(file, text)?)
}

/// `COLUMNS` counts before what the terminal says.
fn columns() -> Option<usize> {
    let of_terminal = || Some(terminal_size::terminal_size_of(io::stdout())?.0.0.into());
    std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok()).or_else(of_terminal)
}

/// Where text wraps.
pub fn width() -> usize {
    Layout { columns: columns(), ..Layout::default() }.width()
}

/// The first line starts with `first`, and the others with `rest`, which is no shorter.
pub fn wrapped(text: &str, first: &str, rest: &str) -> String {
    format!("{first}{}", wrap(text, width().saturating_sub(rest.len())).join(&format!("\n{rest}")))
}

/// Writes to standard output, without the colours unless they are wanted there.
pub fn print(fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Outcome {
    print_through(anstream::stdout().lock(), |out| fill(out))
}

fn print_through<W: Write>(stream: W, fill: impl FnOnce(&mut BufWriter<W>) -> io::Result<()>) -> Outcome {
    let mut out = BufWriter::with_capacity(1 << 16, stream);
    match fill(&mut out).and_then(|()| out.flush()) {
        // `| head` has seen enough; that must not change the verdict.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::new(format!("standard output cannot be written: {}", toolvet_fs::describe(&error))))
        }
        _ => Ok(Verdict::Pass),
    }
}

pub fn complain((label, style): (&str, Style), messages: &[impl std::fmt::Display]) {
    const MAX_COUNT: usize = 50;
    let mut text: String =
        messages.iter().take(MAX_COUNT).map(|message| format!("{style}{label}{style:#}: {message}\n")).collect();
    if messages.len() > MAX_COUNT {
        text += &format!("{style}{label}{style:#}: and {} more\n", messages.len() - MAX_COUNT);
    }
    // There is nowhere left to report a failure to write here.
    let _ = anstream::stderr().write_all(text.as_bytes());
}
