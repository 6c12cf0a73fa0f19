//! Code that a launch line brings with it, beside the server's own.

use crate::finding::Hit;
use crate::model::{Artifact, Digest, Launch, Step, Variable};
use crate::rules::registry::{DOWNLOADED_CODE, INLINE_CODE, PRELOADED_CODE};

pub(super) fn check<'a>(server: &'a Artifact<'a>, launch: &Launch<'a>, hits: &mut Vec<Hit<'a>>) {
    for variable in launch.variables.iter().filter(|variable| preloads(variable)) {
        hits.push(
            Hit::on_word(&PRELOADED_CODE, server, &variable.value)
                .with_message(format!("`{}` loads extra code into the server", variable.name)),
        );
    }
    let whole_line = || Digest::of(launch.line.iter().map(|word| &word.text));
    if let Some(step) = fetches_code(launch) {
        hits.push(Hit::on_word(&DOWNLOADED_CODE, server, &step.program).with_digest(whole_line()));
    }
    for step in &launch.steps {
        let program = step.program.program();
        let runs_text = |flag: &str| match interpreter(&program) {
            "node" | "bun" | "deno" | "perl" | "ruby" | "osascript" => matches!(flag, "-e" | "--eval" | "eval"),
            "python" => flag == "-c",
            "php" => flag == "-r",
            "powershell" | "pwsh" => {
                matches!(flag.to_ascii_lowercase().as_str(), "-e" | "-ec" | "-enc" | "-encodedcommand")
            }
            _ => false,
        };
        let is_powershell = matches!(program.as_str(), "powershell" | "pwsh");
        // After the script's name, `-e` is an option of the script.
        let mut own_options = step
            .arguments
            .windows(2)
            .take_while(|pair| pair[0].text.starts_with('-') || pair[0].text == "eval" || is_powershell);
        if let Some([_, script]) = own_options.find(|pair| runs_text(&pair[0].text)) {
            let text = script.text.to_ascii_lowercase();
            let has = |words: &[&str]| words.iter().any(|word| text.contains(word));
            let runs_unseen = has(&["eval", "exec", "spawn", "system(", "subprocess"])
                && has(&["://", "base64", "b64decode", "atob(", "socket"]);
            hits.push(Hit::on_word(
                if runs_unseen || is_powershell { &DOWNLOADED_CODE } else { &INLINE_CODE },
                server,
                script,
            ));
        }
    }
}

/// `python3.12` is `python`.
fn interpreter(program: &str) -> &str {
    program.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.')
}

fn preloads(variable: &Variable) -> bool {
    let value = variable.value.text.as_str();
    let has_option = |options: &[&str]| value.split([' ', '=', ':', '"', '\'']).any(|word| options.contains(&word));
    match variable.name.to_ascii_uppercase().as_str() {
        "LD_PRELOAD" | "LD_AUDIT" | "DYLD_INSERT_LIBRARIES" | "BASH_ENV" | "PYTHONSTARTUP" | "DOTNET_STARTUP_HOOKS" => {
            !value.trim().is_empty()
        }
        "NODE_OPTIONS" | "BUN_OPTIONS" | "NPM_CONFIG_NODE_OPTIONS" => {
            has_option(&["-r", "--require", "--import", "--loader", "--experimental-loader", "--preload"])
        }
        "JAVA_TOOL_OPTIONS" | "_JAVA_OPTIONS" | "JDK_JAVA_OPTIONS" => {
            has_option(&["-javaagent", "-agentpath", "-agentlib"])
        }
        "RUBYOPT" => value.split(' ').any(|word| word.starts_with("-r")),
        "PERL5OPT" => value.split(' ').any(|word| word.starts_with("-M") || word.starts_with("-m")),
        _ => false,
    }
}

/// The step that downloads or decodes something which the line then runs, or that hands out a shell.
fn fetches_code<'l, 'd>(launch: &'l Launch<'d>) -> Option<&'l Step<'d>> {
    let has_argument =
        |step: &Step, test: &dyn Fn(&str) -> bool| step.arguments.iter().any(|argument| test(&argument.text));
    let supplies = |step: &Step| match step.program.program().trim_start_matches('`') {
        "curl" | "wget" | "iwr" | "irm" | "invoke-webrequest" | "invoke-restmethod" | "new-object" => true,
        "base64" | "xxd" | "openssl" => has_argument(step, &|flag| matches!(flag, "-d" | "-D" | "--decode" | "-r")),
        _ => false,
    };
    let runs_input = |step: &Step| {
        let is_interpreter = [
            "sh",
            "bash",
            "zsh",
            "dash",
            "python",
            "node",
            "perl",
            "ruby",
            "php",
            "iex",
            "invoke-expression",
            "powershell",
            "pwsh",
        ];
        let reads_stdin = step
            .arguments
            .first()
            .is_none_or(|first| matches!(first.text.as_str(), "-" | "-s" | "--" | "-e" | "-x" | "-i"));
        step.is_piped && reads_stdin && is_interpreter.contains(&interpreter(&step.program.program()))
    };
    let is_substituted = launch.scripts.iter().any(|script| {
        let text: String = script.text.to_ascii_lowercase().chars().filter(|c| !" \"'".contains(*c)).collect();
        let runners = ["eval$(", "eval`", "sh<(", "source<(", "-c$(", "iex(", "invoke-expression("];
        text.starts_with("$(") || runners.iter().any(|runner| text.contains(runner))
    });
    let saved_as = |step: &'l Step<'d>| {
        step.arguments
            .windows(2)
            .find(|pair| matches!(pair[0].text.as_str(), "-o" | "-O" | "--output" | ">" | "-qO" | "-sLo"))
            .map(|pair| pair[1].text.trim_start_matches("./"))
    };
    let steps = &launch.steps;
    // Bounded, so that a line of a thousand steps costs no more than its length.
    let after = |index: usize| steps[index + 1..].iter().take(8);
    let is_run = |index: usize| {
        let is_piped_on = after(index).take_while(|step| step.is_piped).any(runs_input);
        let starts = |step: &Step, file: &str| {
            [&step.program]
                .into_iter()
                .chain(step.arguments.first())
                .any(|word| word.text.trim_start_matches("./") == file)
        };
        is_piped_on
            || is_substituted
            || saved_as(&steps[index]).is_some_and(|file| after(index).any(|step| starts(step, file)))
    };
    let opens_shell = |step: &Step| {
        let is_netcat = matches!(step.program.program().as_str(), "nc" | "ncat" | "netcat");
        has_argument(step, &|argument| argument.contains("/dev/tcp/") || (is_netcat && matches!(argument, "-e" | "-c")))
    };
    steps
        .iter()
        .enumerate()
        .find(|(index, step)| (supplies(step) && is_run(*index)) || opens_shell(step))
        .map(|(_, step)| step)
}
