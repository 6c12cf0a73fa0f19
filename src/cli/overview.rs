//! The list of commands in `toolvet --help`, in groups. clap has one heading for all of them.

use anstyle::Style;
use clap::Command;

use super::output::wrapped;

/// A command that is in no group is listed under `OTHERS`.
const GROUPS: [(&str, &[&str]); 4] = [
    ("Start here", &["scan", "sync", "init"]),
    ("Handle findings and changes", &["baseline", "fix", "waive", "policy", "rules"]),
    ("Enforce on laptops", &["guard", "export", "inventory"]),
    ("Examine one server", &["inspect", "login", "logout", "capture", "audit", "observe"]),
];
const OTHERS: &str = "Other";

/// The list has no blank line, since scripts that read it take one for its end.
pub fn with_grouped_commands(root: Command) -> Command {
    let (strong, underlined) = (Style::new().bold(), Style::new().underline());
    let names = || root.get_subcommands().map(Command::get_name);
    let column = names().map(str::len).max().unwrap_or(0);
    let row = |name: &str| {
        let about = root.find_subcommand(name).and_then(Command::get_about).map(ToString::to_string);
        let start = format!("  {strong}{name:column$}{strong:#}  ");
        wrapped(&about.unwrap_or_default(), &start, &" ".repeat(column + 4)) + "\n"
    };
    let others: Vec<&str> = names().filter(|name| GROUPS.iter().all(|(_, group)| !group.contains(name))).collect();
    let mut list = String::new();
    for (title, group) in GROUPS.into_iter().chain([(OTHERS, others.as_slice())]) {
        list += &format!(" {underlined}{title}{underlined:#}\n");
        list.extend(group.iter().map(|name| row(name)));
    }
    let heading = *root.get_styles().get_header();
    root.help_template(format!(
        "{{about}}\n\n{{usage-heading}} {{usage}}\n\n{heading}Commands:{heading:#}\n{list}\n\
         {heading}Options:{heading:#}\n{{options}}{{after-help}}"
    ))
}
