//! The command line: one file for each command.

mod audit;
mod baseline;
mod capture;
mod gate;
mod generate;
mod input;
mod inspect;
mod live;
mod observe;
mod output;
mod policy;
mod rules;
mod scan;
mod serve;
mod trust;
mod usage;
mod values;

use std::ffi::OsString;

use clap::{ColorChoice, CommandFactory, Parser, Subcommand};

use toolvet_core::doc::Problem;
use toolvet_core::report::VERSION;
pub use toolvet_core::report::Verdict;
use toolvet_core::secret::Safe;

/// Vets MCP servers before an agent trusts them, and keeps them vetted
#[derive(Parser)]
#[command(name = "toolvet", bin_name = "toolvet", version = format!("version {VERSION}"), max_term_width = 100, after_help = "\
Examples:
  toolvet scan                     Scan the MCP configs and catalogs in this folder
  toolvet rules show TV-TP001      Explain a finding

Exit codes: 0 passed, 1 findings at or above the threshold, 2 could not do the job.")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    /// When to use colour; `auto` follows the terminal and NO_COLOR
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", display_order = 900)]
    color: ColorChoice,
}

// Only the chosen command's flags are set up, so its summary must stand here.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Scan client configs and saved catalogs, or find them in a folder
    Scan(scan::Scan),
    /// Scan a saved catalog of tools, prompts and resources
    #[command(subcommand)]
    Fixtures(scan::Fixtures),
    /// List what a remote server advertises, and scan it. Calls no tool
    Inspect(Box<inspect::Inspect>),
    /// List what a local server advertises, inside the sandbox, and scan it. Calls no tool
    Capture(Box<capture::Capture>),
    /// Probe a server, in the sandbox or over HTTPS, and give it a score and a grade
    Audit(Box<audit::Audit>),
    /// Use a local server normally, in the sandbox, and record what it does beside what it declares
    Observe(Box<observe::Observe>),
    /// Sign grades, check them, and look them up
    #[command(subcommand)]
    Trust(Box<trust::Trust>),
    /// Run as an MCP server on standard input and output, so that an agent can ask before it trusts
    Serve(serve::Serve),
    /// Write, check or migrate a policy
    #[command(subcommand)]
    Policy(policy::Policy),
    /// Record reviewed servers, and see what has changed since
    #[command(subcommand)]
    Baseline(baseline::Baseline),
    /// List and explain the rules
    #[command(subcommand)]
    Rules(rules::Rules),
    /// Print shell completions or the manual page
    #[command(subcommand)]
    Generate(generate::Generate),
    /// Print the version
    Version,
}

/// Why a command could not do its job: one message for each thing that is wrong.
struct Failure(Vec<String>);

impl Failure {
    fn new(message: impl AsRef<str>) -> Self {
        Self(vec![Safe::new(message).to_string()])
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        vec![problem].into()
    }
}

impl From<Vec<Problem>> for Failure {
    fn from(problems: Vec<Problem>) -> Self {
        Self(problems.iter().map(ToString::to_string).collect())
    }
}

type Outcome = Result<Verdict, Failure>;

pub fn run(arguments: impl IntoIterator<Item = OsString>) -> Verdict {
    let mut arguments: Vec<OsString> = arguments.into_iter().collect();
    toolvet_live::sandbox::enter_if_helper(&arguments);
    toolvet_fs::survive_size_limit();
    // What follows `--` belongs to a server.
    for argument in arguments.iter_mut().take_while(|argument| *argument != "--") {
        *argument = usage::with_two_dashes(std::mem::take(argument));
    }
    let outcome = match Cli::try_parse_from(&arguments) {
        Ok(cli) => dispatch(cli),
        Err(error) => usage::report(error, &arguments),
    };
    outcome.unwrap_or_else(|Failure(messages)| {
        output::complain(output::ERROR, &messages);
        Verdict::Incomplete
    })
}

fn dispatch(cli: Cli) -> Outcome {
    match cli.color {
        ColorChoice::Always => anstream::ColorChoice::Always.write_global(),
        ColorChoice::Never => anstream::ColorChoice::Never.write_global(),
        ColorChoice::Auto => {}
    }
    // Where no thread can be started, the work is done on this one.
    if rayon::ThreadPoolBuilder::new().use_current_thread().build_global().is_err() {
        let _ = rayon::ThreadPoolBuilder::new().use_current_thread().num_threads(1).build().map(std::mem::forget);
    }
    match cli.command {
        Some(Command::Scan(command)) => command.run(),
        Some(Command::Fixtures(command)) => command.run(),
        Some(Command::Policy(command)) => command.run(),
        Some(Command::Baseline(command)) => command.run(),
        Some(Command::Inspect(command)) => command.run(),
        Some(Command::Capture(command)) => command.run(),
        Some(Command::Audit(command)) => command.run(),
        Some(Command::Generate(command)) => command.run(),
        Some(Command::Observe(command)) => command.run(),
        Some(Command::Trust(command)) => command.run(),
        Some(Command::Serve(command)) => command.run(),
        Some(Command::Rules(command)) => command.run(),
        Some(Command::Version) => output::print(|out| write!(out, "{}", Cli::command().render_version())),
        None => output::print(|out| write!(out, "{}", Cli::command().render_help().ansi())),
    }
}
