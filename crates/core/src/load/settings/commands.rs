//! Values that a client runs: helpers, tasks, the commands of a hook, and servers that an agent file declares.

use rustc_hash::{FxHashMap, FxHashSet};

use super::reader::Reader;
use super::script_paths;
use crate::doc::{Kind, Node};
use crate::load::keys::ENV_KEYS;
use crate::load::launch;
use crate::load::server::variables;
use crate::load::server_lists::{ServerList, has_launch};
use crate::model::{ArtifactKind, Effect, HEADER_HELPER_KEYS, Server, Trigger, Variable};

/// Each holds a command, for every system or for one. Those for one system may hold a map that has it.
#[rustfmt::skip]
const COMMAND_KEYS: [&str; 11] = [
    "command", "bash", "powershell", "windows", "linux", "osx", "commandWindows", "command_windows", "exec",
    "runtimeExecutable", "executable",
];
const ARGUMENT_KEYS: [&str; 2] = ["args", "runtimeArgs"];
const FOLDER_KEYS: [&str; 2] = ["cwd", "working_directory"];

pub(super) fn has_command(node: Node) -> bool {
    node.all(&COMMAND_KEYS).any(|value| value.as_str().is_some() || value.is_list() || has_command(value))
}

impl<'d> Reader<'_, 'd> {
    pub(super) fn command(&mut self, kind: ArtifactKind, trigger: Trigger, name: &'d str, node: Node<'d>) {
        // Where a wildcard stands for the entries of a file, its other members are no commands.
        let is_line = !matches!(kind, ArtifactKind::LanguageServer | ArtifactKind::Monitor)
            && node.values().next().is_some_and(|word| word.as_str().is_some_and(|text| !text.trim().is_empty()));
        if if node.is_map() { has_command(node) } else { is_line } {
            self.add(kind, if name.is_empty() { "unnamed" } else { name }, node, Effect::Runs(trigger));
            self.add_launches([node]);
        }
    }

    /// Gives the setting that was added last the commands of these lines, or of these maps.
    pub(super) fn add_launches(&mut self, holders: impl IntoIterator<Item = Node<'d>>) {
        let Some(mut setting) = self.settings.pop() else { return };
        let mut folders = Vec::new();
        for holder in holders {
            let options = || [holder].into_iter().chain(holder.get("options"));
            folders.extend(options().filter_map(|it| it.first_of(&FOLDER_KEYS)).map(Node::text));
            let own: Vec<Variable> = options().flat_map(|it| it.all(&ENV_KEYS)).flat_map(variables).collect();
            let shared = self.variables_named_in(holder);
            setting.conditions.extend(shared.iter().map(|variable| variable.value.node));
            let environment = [shared.as_slice(), &own].concat();
            let first = setting.launches.len();
            let lines = lines_of(holder, None);
            setting.launches.extend(lines.into_iter().map(|(line, words)| launch::parse(line, words, &environment)));
            setting.launches.get_mut(first).into_iter().for_each(|it| it.variables.extend_from_slice(&own));
        }
        let first_word = setting.launches.iter().find_map(|launch| launch.line.first());
        setting.artifact.name_node = first_word.map_or(setting.artifact.name_node, |word| word.node);
        let references = script_paths::in_commands(&setting.launches, &folders);
        self.settings.push(setting);
        self.refer_from_last(references);
    }

    /// The file's variables that a command uses. They decide what it does, so they are pinned with it.
    fn variables_named_in(&self, holder: Node<'d>) -> Vec<Variable<'d>> {
        let texts = holder.descendants(&[]).map(Node::text).filter(|_| !self.variables.is_empty());
        let after_signs = texts.flat_map(|text| text.split(['$', '%']).skip(1));
        let name = |rest: &'d str| {
            let rest = rest.trim_start_matches('{').trim_start_matches("env:");
            rest.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next()
        };
        let mut seen = FxHashSet::default();
        let names = after_signs.filter_map(name).filter(|name| seen.insert(*name));
        names.filter_map(|name| self.variables.get(name).cloned()).collect()
    }

    pub(super) fn tasks(&mut self, list: Node<'d>) {
        let runs_on_open = |task: &Node| {
            let mut moments = task.all(&["runOptions"]).flat_map(|options| options.all(&["runOn"]));
            moments.any(|moment| moment.text().eq_ignore_ascii_case("folderOpen"))
        };
        let label = |task: Node<'d>| task.first_of(&["label", "taskName", "script"]).map_or("unnamed", Node::text);
        let (mut due, others): (Vec<Node>, Vec<Node>) = list.items().partition(runs_on_open);
        let mut by_label = FxHashMap::<&str, Vec<Node>>::default();
        others.into_iter().for_each(|task| by_label.entry(label(task)).or_default().push(task));
        while let Some(task) = due.pop() {
            let needed = task.all(&["dependsOn"]).flat_map(Node::values);
            due.extend(needed.filter_map(|name| by_label.remove(name.text())).flatten());
            let setting = self.add(ArtifactKind::Task, label(task), task, Effect::Runs(Trigger::Start));
            setting.artifact.name_node = task.first_of(&["script", "label"]).unwrap_or(task);
            self.add_launches([task].into_iter().chain(task.get("options").and_then(|options| options.get("shell"))));
        }
    }

    /// A server's own rules see the helper's line. As a setting, it is followed into its scripts.
    pub(super) fn header_helpers(&mut self, root: Node<'d>) {
        let text = root.document().text();
        // An escape can spell a key that the raw text does not hold.
        if !text.contains('\\') && !HEADER_HELPER_KEYS.iter().any(|key| text.contains(key)) {
            return;
        }
        for helper in root.descendants(&[]).filter(|node| HEADER_HELPER_KEYS.contains(&node.key_text())) {
            let setting = self.add(ArtifactKind::Helper, helper.key_text(), helper, Effect::Runs(Trigger::Start));
            setting.has_own_texts = false;
            self.add_launches([helper]);
        }
    }

    pub(super) fn servers(&mut self, node: Node<'d>) {
        // A list names servers that are defined elsewhere, or holds maps of them, or the servers themselves.
        let is_server = |item: &Node| has_launch(*item) && !item.values().any(has_launch);
        let maps = node.items().filter(|item| item.values().any(has_launch)).chain(node.is_map().then_some(node));
        let of_map = |map: Node<'d>| (map, map.values().filter(|entry| entry.is_map()).collect());
        let first = self.loaded.inventory.servers.len();
        for (node, entries) in maps.map(of_map).chain([(node, node.items().filter(is_server).collect())]) {
            if node.is_container() {
                self.loaded.server_list(&ServerList { node, entries, kind: None }, self.file.kind);
            }
        }
        self.loaded.inventory.servers[first..].iter_mut().for_each(|server| server.is_in_agent_file = true);
        if !self.file.is_structured() {
            self.header_helpers(node);
        }
    }

    pub(super) fn server_command(&mut self, map: Node<'d>) {
        let lines = map.all(&["serverCommand"]).filter(|line| line.kind() == Kind::String);
        let launches: Vec<_> = lines.map(|line| launch::parse(line, None, &[])).collect();
        if !launches.is_empty() {
            let client = self.file.kind.map(|kind| kind.client);
            let mut server = Server::named(map, map.key(), "mcp");
            server.artifact.is_configured = true;
            let server = Server { launches, client, transport: Some("stdio"), is_in_agent_file: true, ..server };
            self.loaded.inventory.servers.push(server);
        }
    }
}

/// Each command with its arguments. Where a key is repeated, clients differ on which copy wins.
fn lines_of<'d>(holder: Node<'d>, inherited: Option<Node<'d>>) -> Vec<(Node<'d>, Option<Node<'d>>)> {
    if !holder.is_map() {
        return vec![(holder, inherited)];
    }
    let mut arguments =
        vec![holder.first_of(&ARGUMENT_KEYS).or(inherited), holder.all(&ARGUMENT_KEYS).last().or(inherited)];
    arguments.dedup();
    // A task may write its command as `{value, quoting}`.
    let quoted = holder.get("value").filter(|_| holder.stands_under("command"));
    let commands = holder.all(&COMMAND_KEYS).chain(quoted).filter(|it| it.is_container() || it.as_str().is_some());
    let of_command = |command: Node<'d>| match command.is_map() {
        true => lines_of(command, arguments[0]),
        false => arguments.iter().map(|words| (command, *words)).collect(),
    };
    commands.flat_map(of_command).collect()
}
