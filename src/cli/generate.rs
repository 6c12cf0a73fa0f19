//! `generate completions` and `generate man`.

use std::io::{self, BufRead, Write};

use clap::{Command, Subcommand};
use clap_complete::Shell;
use clap_mangen::Man;

use super::{Outcome, output};
use toolvet_core::report::VERSION;
use toolvet_core::secret::Safe;
use toolvet_core::text::counted;

#[derive(Subcommand)]
pub enum Generate {
    /// Print a completion script
    #[command(after_help = "\
Examples:
  toolvet generate completions bash > ~/.local/share/bash-completion/completions/toolvet
  toolvet generate completions fish > ~/.config/fish/completions/toolvet.fish")]
    Completions {
        /// The shell to complete for
        #[arg(value_enum, ignore_case = true)]
        shell: Shell,
    },
    /// Print the manual page, which covers every command
    #[command(after_help = "Example:\n  toolvet generate man | man -l -")]
    Man,
    /// Quote standard input in Markdown, masked and cut to size. It serves the Action, and may change
    #[command(hide = true)]
    CodeBlock {
        #[arg(long, default_value = "text")]
        language: String,
    },
}

impl Generate {
    /// `root` is the whole command line's definition.
    pub(super) fn run(self, mut root: Command) -> Outcome {
        output::print(|out| match self {
            Self::Completions { shell } => {
                // clap_complete panics when a write fails.
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut root, "toolvet", &mut script);
                out.write_all(&script)
            }
            Self::Man => write_manual(root, out),
            Self::CodeBlock { language } => write_code_block(&language, out),
        })
    }
}

/// One page, where clap_mangen alone would refer to a page for each command.
fn write_manual(root: Command, out: &mut dyn Write) -> io::Result<()> {
    let mut root = root.disable_help_subcommand(true);
    root.build();
    let page = Man::new(root.clone()).title("TOOLVET").source(format!("toolvet {VERSION}")).manual("User Commands");
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_options_section(out)?;
    writeln!(out, ".SH DESCRIPTION")?;
    write_examples(&root, out)?;
    root.get_subcommands().try_for_each(|command| write_command(command, out))
}

fn write_command(command: &Command, out: &mut dyn Write) -> io::Result<()> {
    if command.is_hide_set() {
        return Ok(());
    }
    if command.has_subcommands() {
        return command.get_subcommands().try_for_each(|command| write_command(command, out));
    }
    writeln!(out, ".SH \"{}\"", command.get_bin_name().unwrap_or(command.get_name()).to_uppercase())?;
    let (page, mut sections) = (Man::new(command.clone()), Vec::new());
    page.render_description_section(&mut sections)?;
    page.render_synopsis_section(&mut sections)?;
    page.render_options_section(&mut sections)?;
    let sections = String::from_utf8_lossy(&sections).replace(".SH DESCRIPTION\n", "").replace("\n.SH ", "\n.SS ");
    out.write_all(sections.as_bytes())?;
    write_examples(command, out)
}

fn write_examples(command: &Command, out: &mut dyn Write) -> io::Result<()> {
    let Some(examples) = command.get_after_help() else { return Ok(()) };
    writeln!(out, ".PP\n.nf")?;
    for line in examples.to_string().lines() {
        writeln!(out, "\\&{}", line.replace('\\', "\\e").replace('-', "\\-"))?;
    }
    writeln!(out, ".fi")
}

fn write_code_block(language: &str, out: &mut dyn Write) -> io::Result<()> {
    /// Two of these fit beside a Markdown report in a job summary of 1 MiB.
    const MAX_BYTES: usize = 100_000;
    let (mut text, mut left_out) = (String::new(), 0);
    for line in io::stdin().lock().split(b'\n') {
        let line = line?;
        if text.len() < MAX_BYTES {
            text += &format!("{}\n", Safe::new(String::from_utf8_lossy(&line).trim_end_matches('\r')));
        } else {
            left_out += 1;
        }
    }
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    writeln!(out, "{fence}{language}\n{text}{fence}")?;
    if left_out > 0 {
        writeln!(out, "\n**And {}, not shown here.**", counted(left_out, "more line"))?;
    }
    Ok(())
}
