//! Looks programs and their options up in `rules/commands`. The data is read when the first command is met.

use std::sync::{LazyLock, OnceLock};

use rustc_hash::FxHashMap;
use toolvet_rules::PROGRAM_TABLES;
use toolvet_rules::commands::{Operand, OptionRole, Program, ProgramTable};

use crate::model::program_name;

/// One of a program's names.
pub struct Entry {
    pub program: &'static Program,
    pub subcommands: Vec<&'static str>,
    table: &'static ProgramTable,
    roles: OnceLock<FxHashMap<&'static str, OptionRole>>,
}

/// By the first word of the name, with the longest names first.
static ENTRIES: LazyLock<FxHashMap<&'static str, Vec<Entry>>> = LazyLock::new(|| {
    let mut entries = FxHashMap::<_, Vec<Entry>>::default();
    for (table, program) in programs() {
        for mut words in program.names.iter().map(|name| name.split(' ')) {
            let name = words.next().unwrap_or_default();
            let entry = Entry { program, subcommands: words.collect(), table, roles: OnceLock::new() };
            entries.entry(name).or_default().push(entry);
        }
    }
    entries.values_mut().for_each(|entries| entries.sort_by_key(|entry| std::cmp::Reverse(entry.subcommands.len())));
    entries
});

/// Whether a package's whole name is in the table, and not just its last part.
pub fn has_name(name: &str) -> bool {
    ENTRIES.contains_key(name)
}

pub fn programs() -> impl Iterator<Item = (&'static ProgramTable, &'static Program)> {
    let tables = PROGRAM_TABLES.iter().map(LazyLock::force);
    tables.flat_map(|table| table.programs.iter().map(move |program| (table, program)))
}

/// What a path such as `/usr/bin/python3.12` may stand for.
pub fn entries_for(path: &str) -> &'static [Entry] {
    let is_option = path.starts_with('-') && !path.contains(['/', '\\']);
    if path.len() > 4096 || is_option {
        return &[];
    }
    // Most words are spared every other spelling.
    if path.bytes().all(|byte| byte.is_ascii_lowercase()) {
        return ENTRIES.get(path).map_or(&[], Vec::as_slice);
    }
    // In prose, a command's last word takes the sentence's punctuation.
    let bare = path.trim_end_matches(['.', ',', ':', '!', '*', '"', '\'']).trim_start_matches(['"', '\'']);
    let name = program_name(bare);
    let name = if name.contains('_') { name.replace('_', "-") } else { name };
    let unversioned = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    // `mkfs.ext4`, `pipx.pyz`, `pnpm@9`. Any other `env.sh` is a script of its own.
    let families = ["mkfs", "npm", "pip", "pipx", "pnpm", "uv", "yarn"];
    let family = name.split_once(['.', '@']).map(|(family, _)| family).filter(|family| families.contains(family));
    let mut names = [path, name.as_str(), unversioned].into_iter().chain(family);
    names.find_map(|name| ENTRIES.get(name)).map_or(&[], Vec::as_slice)
}

/// What a program does with its operands, if the table has it without a subcommand.
pub fn operand_of(program: &str) -> Option<Operand> {
    entries_for(program).iter().find(|entry| entry.subcommands.is_empty()).map(|entry| entry.program.operand)
}

impl Entry {
    pub fn roles(&self) -> &FxHashMap<&'static str, OptionRole> {
        self.roles.get_or_init(|| {
            let (program, table) = (self.program, self.table);
            let sets = program.uses.iter().filter_map(|set| table.option_sets.get(set)).chain([&program.options]);
            sets.flatten().flat_map(|(role, names)| names.split_whitespace().map(|name| (name, *role))).collect()
        })
    }

    pub fn role(&self, option: &str) -> Option<OptionRole> {
        self.roles().get(option).copied()
    }

    pub fn has_option(&self, role: OptionRole) -> bool {
        self.program.options.contains_key(&role)
    }
}
