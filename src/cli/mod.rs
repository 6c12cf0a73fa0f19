//! The command line: one file for each command.

mod baseline;
mod export;
mod failure;
mod features;
mod fix;
mod gate;
mod generate;
mod init;
mod input;
mod inventory;
mod logging;
mod output;
mod overview;
mod policy;
mod prompt;
mod review;
mod rules;
mod rules_explain;
mod rules_test;
mod scan;
mod secret_file;
mod serve;
mod shell;
mod suppressions;
mod trust;
mod usage;
mod values;
mod waive;

#[cfg(feature = "live")]
mod audit;
#[cfg(feature = "live")]
mod capture;
#[cfg(feature = "live")]
mod guard;
#[cfg(feature = "live")]
mod inspect;
#[cfg(feature = "live")]
mod live;
#[cfg(feature = "live")]
mod login;
#[cfg(feature = "live")]
mod observe;
#[cfg(feature = "live")]
mod sync;
#[cfg(not(feature = "live"))]
mod without_live;

use std::ffi::OsString;

use clap::{ArgAction, ColorChoice, CommandFactory, Parser, Subcommand};

use failure::{Failure, Outcome};
use toolvet_core::report::VERSION;
pub use toolvet_core::report::Verdict;
use toolvet_core::rules::Shortcuts;
#[cfg(not(feature = "live"))]
use without_live::{audit, capture, guard, inspect, live, login, observe, sync};

/// Vets MCP servers before an agent trusts them, and keeps them vetted
#[derive(Parser)]
#[command(name = "toolvet", bin_name = "toolvet", version = format!("version {VERSION}"), max_term_width = 100, after_help = "\
Examples:
  toolvet scan                     Scan this folder
  toolvet sync && toolvet init     Approve what is here today, and gate CI
  toolvet rules show TV-TP001      Explain a finding
  toolvet help scan                Show the flags of a command

Exit codes: 0 passed, 1 findings reach the threshold, 2 could not do the job.")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    /// When to use colour; `auto` follows the terminal and NO_COLOR
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", display_order = 900)]
    color: ColorChoice,

    /// Log each step on standard error; -vv adds each file, server and request, and -vvv logs everything
    #[arg(long, short, global = true, action = ArgAction::Count, display_order = 901)]
    verbose: u8,
}

// Only the chosen command's flags are set up, so its summary must stand here.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Scan configs, catalogs, skills and hooks for tool poisoning, prompt injection, secrets and risky commands
    Scan(scan::Scan),
    /// List every server that the configs name, and save its catalog. Calls no tool
    Sync(Box<sync::Sync>),
    /// Write a policy, a baseline and a CI job that approve what is here today
    Init(init::Init),
    /// Pin packages, remove invisible characters and replace secrets, in place
    Fix(fix::Fix),
    /// Accept a finding, by adding a suppression to the policy
    Waive(waive::Waive),
    /// Scan a saved catalog of tools, prompts and resources
    #[command(subcommand)]
    Fixtures(scan::Fixtures),
    /// List what a remote server advertises, and scan it. Calls no tool
    Inspect(Box<inspect::Inspect>),
    /// Sign in to a remote server through the browser, and keep the tokens
    Login(Box<login::Login>),
    /// Forget a remote server's sign-in, and revoke its tokens
    Logout(Box<login::Logout>),
    /// List what a local server advertises, inside the sandbox, and scan it. Calls no tool
    Capture(Box<capture::Capture>),
    /// Probe a server, in the sandbox or over HTTPS, and give it a score and a grade
    Audit(Box<audit::Audit>),
    /// Use a local server normally, in the sandbox, and record what it does beside what it declares
    Observe(Box<observe::Observe>),
    /// Sign grades as attestations, verify them, and look them up
    #[command(subcommand)]
    Trust(Box<trust::Trust>),
    /// Run as an MCP server on standard input and output, so that an agent can ask before it trusts
    Serve(serve::Serve),
    /// Write, check or migrate a policy
    #[command(subcommand)]
    Policy(policy::Policy),
    /// Record reviewed servers, and see what has changed since (drift, or a rug pull)
    #[command(subcommand)]
    Baseline(baseline::Baseline),
    /// Stand between a client and a server, and let through only what the baseline approves
    Guard(Box<guard::Guard>),
    /// Print a client's managed allow list, from the servers that pass the gate
    Export(Box<export::Export>),
    /// Merge JSON reports into one table of the servers in use
    Inventory(inventory::Inventory),
    /// List, explain and test the rules
    #[command(subcommand)]
    Rules(rules::Rules),
    /// Print shell completions or the manual page
    #[command(subcommand)]
    Generate(generate::Generate),
    /// Print the version
    Version,
}

pub fn run(arguments: impl IntoIterator<Item = OsString>) -> Verdict {
    let mut arguments: Vec<OsString> = arguments.into_iter().collect();
    #[cfg(feature = "live")]
    toolvet_live::sandbox::enter_if_helper(&arguments);
    toolvet_fs::survive_size_limit();
    // What follows `--` belongs to a server.
    for argument in arguments.iter_mut().take_while(|argument| *argument != "--") {
        *argument = usage::with_two_dashes(std::mem::take(argument));
    }
    let outcome = match Cli::try_parse_from(&arguments) {
        Ok(cli) => dispatch(cli),
        Err(error) => {
            // The groups are laid out only when help may be wanted.
            let root = overview::with_grouped_commands(Cli::command());
            let error = root.clone().try_get_matches_from(&arguments).err().unwrap_or(error);
            usage::report(error, &arguments, root)
        }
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
    logging::start(cli.verbose);
    if let Ok(names) = std::env::var("TOOLVET_WITHOUT") {
        Shortcuts::without(&names).map_err(|error| Failure::new(format!("TOOLVET_WITHOUT: {error}")))?.put_in_use();
    }
    // Where no thread can be started, the work is done on this one.
    if rayon::ThreadPoolBuilder::new().use_current_thread().build_global().is_err() {
        let _ = rayon::ThreadPoolBuilder::new().use_current_thread().num_threads(1).build().map(std::mem::forget);
    }
    match cli.command {
        Some(Command::Scan(command)) => command.run(),
        Some(Command::Sync(command)) => command.run(),
        Some(Command::Init(command)) => command.run(),
        Some(Command::Fix(command)) => command.run(),
        Some(Command::Waive(command)) => command.run(),
        Some(Command::Fixtures(command)) => command.run(),
        Some(Command::Policy(command)) => command.run(),
        Some(Command::Baseline(command)) => command.run(),
        Some(Command::Inspect(command)) => command.run(),
        Some(Command::Login(command)) => command.run(),
        Some(Command::Logout(command)) => command.run(),
        Some(Command::Capture(command)) => command.run(),
        Some(Command::Audit(command)) => command.run(),
        Some(Command::Generate(command)) => command.run(Cli::command()),
        Some(Command::Observe(command)) => command.run(),
        Some(Command::Trust(command)) => command.run(),
        Some(Command::Serve(command)) => command.run(),
        Some(Command::Guard(command)) => command.run(),
        Some(Command::Export(command)) => command.run(),
        Some(Command::Inventory(command)) => command.run(),
        Some(Command::Rules(command)) => command.run(),
        Some(Command::Version) => output::print(|out| write!(out, "{}", Cli::command().render_version())),
        None => {
            output::print(|out| write!(out, "{}", overview::with_grouped_commands(Cli::command()).render_help().ansi()))
        }
    }
}
