//! Completions, the manual page and `--help`.

use crate::common::*;

/// Every command that does something, found by walking `--help`.
fn leaves(project: &Project, command: &str) -> Vec<(String, String)> {
    let help = project.run(&format!("{command} --help")).exits(0).stdout;
    let Some((_, listing)) = help.split_once("\nCommands:\n") else { return vec![(command.trim().into(), help)] };
    let rows = listing.lines().take_while(|line| !line.is_empty()).filter_map(|line| line.strip_prefix("  "));
    let rows = rows.filter(|row| !row.starts_with(' '));
    let names = rows.filter_map(|row| row.split_whitespace().next()).filter(|name| *name != "help");
    names.flat_map(|name| leaves(project, &format!("{command} {name}"))).collect()
}

#[test]
fn every_command_has_an_example_and_a_section_in_the_manual() {
    let project = Project::new();
    let (commands, manual) = (leaves(&project, ""), project.run("generate man").exits(0).stdout);
    assert!(commands.len() > 10);
    // A command without arguments needs no example, as its usage line is one.
    let needs_example = |help: &str| help.contains("Arguments:") || help.matches("  --").count() > 1;
    for (command, help) in commands {
        let examples = help.split_once("\nExample").map_or("", |(_, examples)| examples);
        assert!(!needs_example(&help) || examples.contains(&format!("toolvet {command}")), "{command}");
        assert!(manual.contains(&format!(".SH \"TOOLVET {}\"", command.to_uppercase())), "{command}");
    }
}

#[test]
fn an_unknown_shell_is_told_the_known_ones() {
    Project::new().run("generate completions csh").exits(2).says("bash, elvish, fish, powershell, zsh");
}

#[test]
#[ignore = "needs mandoc"]
fn the_manual_renders() {
    let project = Project::new();
    project.write("toolvet.1", project.run("generate man").stdout);
    let mut render = project.command("mandoc");
    render.args(["-Werror", "-Thtml", "toolvet.1"]);
    Run::of(&mut render).exits(0).says("toolvet rules show sql-write").says("--fail-on");
}

#[test]
#[ignore = "needs bash, fish and zsh"]
fn real_shells_load_the_completions() {
    let project = Project::new();
    let bash = "source ./script; COMP_WORDS=(toolvet scan --format ju) COMP_CWORD=3; _toolvet toolvet ju --format; \
                echo $COMPREPLY";
    let fish = "source ./script; complete -C 'toolvet scan --format ju'";
    let zsh = "autoload -U compinit; compinit -u; source ./script; echo $_comps[toolvet]";
    for (shell, script, answer) in [("bash", bash, "junit"), ("fish", fish, "junit"), ("zsh", zsh, "_toolvet")] {
        project.write("script", project.run(&format!("generate completions {shell}")).exits(0).stdout);
        let run = Run::of(project.command(shell).args(["-c", script])).exits(0);
        assert_eq!(run.stdout.trim(), answer, "{run}");
    }
}
