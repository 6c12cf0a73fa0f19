//! Every artifact of one scan, and how servers with one id relate.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Artifact, ArtifactKind, Bundle, Declared, Guard, Launch, Package, Setting};
use crate::doc::Node;

/// Of entries and catalogs with one id. Each pair takes a digest.
const MAX_PAIRS: usize = 400;

pub struct Server<'d> {
    pub artifact: Artifact<'d>,
    /// The client whose config this is, where the file's name or shape tells.
    pub client: Option<&'static str>,
    /// The route to the map that lists it, which tells the projects of one file apart.
    pub scope: String,
    pub launches: Vec<Launch<'d>>,
    /// For a catalog, the packages that were installed with its own. Only the advisories apply to them.
    pub dependencies: Vec<Package<'d>>,
    pub transport: Option<&'d str>,
    pub is_disabled: bool,
    /// Whether the input lists what the server offers, even if that is nothing.
    pub has_catalog: bool,
    /// A bundle's manifest only names its tools, so the protocol's rules for them do not apply.
    pub is_manifest: bool,
    pub offers: Vec<Artifact<'d>>,
    /// For a configured server, the saved catalogs with its id, as indexes into the inventory.
    pub joined: Vec<usize>,
    /// For a saved catalog, whether a configured server has its id.
    pub is_joined: bool,
    /// Whether a subagent, a marketplace or the like declares it, which the first baselines did not cover.
    pub is_in_agent_file: bool,
}

impl<'d> Server<'d> {
    pub fn id(&self) -> &'d str {
        self.artifact.name
    }

    pub fn file(&self) -> &'d str {
        self.artifact.node.document().name()
    }

    pub fn artifacts(&self) -> impl Iterator<Item = &Artifact<'d>> {
        [&self.artifact].into_iter().chain(&self.offers)
    }

    pub fn tools(&self) -> impl Iterator<Item = &Artifact<'d>> {
        self.offers.iter().filter(|artifact| artifact.kind == ArtifactKind::Tool)
    }

    /// Whether it is started, and nobody has seen its tools.
    pub fn lacks_catalog(&self) -> bool {
        self.artifact.is_configured
            && !self.is_disabled
            && self.joined.is_empty()
            && (!self.has_catalog || self.is_manifest)
    }

    /// Whether it was saved from that entry's launch line as it is now.
    pub fn is_catalog_of(&self, entry: &Server) -> bool {
        let recorded = self.advertised(&["launch_digest"]).and_then(|digest| digest.text().parse().ok());
        recorded.is_some_and(|it| entry.launches.iter().find_map(Launch::digests).is_some_and(|now| now.contains(&it)))
    }

    /// The guard that its entry starts. `launches` are then those of the server behind it.
    pub fn guard(&self) -> Option<Guard<'d>> {
        let entry = self.artifact.node;
        [entry].into_iter().chain(entry.all(&["command", "transport"])).find_map(Guard::of)
    }

    /// The command and its arguments as the client has them, a guard's included. For a remote server, its address.
    pub fn written_words(&self) -> Vec<String> {
        let Some(launch) = self.launches.iter().find(|launch| launch.starts_the_server()) else { return Vec::new() };
        let Some(program) = self.guard().map(|guard| guard.program).or(launch.line.first().map(|word| word.node))
        else {
            return launch.urls.iter().map(|url| url.text.clone()).collect();
        };
        let command = program.parent().filter(|_| program.is_item()).unwrap_or(program);
        let arguments = command.parent().and_then(|holder| holder.get("args"));
        command.values().chain(arguments.into_iter().flat_map(Node::values)).map(|word| word.text().into()).collect()
    }

    /// A member of the entry, or of the `result` or `serverInfo` that a saved reply wraps it in.
    pub fn advertised(&self, keys: &[&str]) -> Option<Node<'d>> {
        let holders = [Some(self.artifact.node), self.artifact.node.get("result")].into_iter().flatten();
        holders
            .flat_map(|holder| [Some(holder), holder.get("serverInfo")])
            .flatten()
            .find_map(|holder| holder.first_of(keys))
    }
}

#[derive(Default)]
pub struct Inventory<'d> {
    pub servers: Vec<Server<'d>>,
    /// Client settings outside any server's entry.
    pub configs: Vec<Artifact<'d>>,
    pub settings: Vec<Setting<'d>>,
    pub bundles: Vec<Bundle<'d>>,
    /// The files of source folders.
    pub code: Vec<Artifact<'d>>,
    /// What each folder of code says about itself.
    pub declared: Vec<Declared>,
}

impl<'d> Inventory<'d> {
    /// Every artifact, of any kind.
    pub fn artifacts(&self) -> impl Iterator<Item = &Artifact<'d>> {
        self.servers.iter().flat_map(Server::artifacts).chain(self.outside_servers())
    }

    /// The artifacts that belong to no server, and whose texts no other artifact holds.
    pub fn outside_servers(&self) -> impl Iterator<Item = &Artifact<'d>> {
        let settings = self.settings.iter().filter(|it| it.has_own_texts).map(|it| &it.artifact);
        self.configs.iter().chain(settings).chain(self.bundles.iter().flat_map(Bundle::artifacts)).chain(&self.code)
    }

    pub fn bundles_of(&self, kind: ArtifactKind) -> impl Iterator<Item = &Bundle<'d>> {
        self.bundles.iter().filter(move |bundle| bundle.artifact.kind == kind)
    }

    /// A server together with the saved catalogs that joined it.
    pub fn parts<'s>(&'s self, server: &'s Server<'d>) -> impl Iterator<Item = &'s Server<'d>> + Clone {
        [server].into_iter().chain(server.joined.iter().map(|index| &self.servers[*index]))
    }

    /// Joins catalogs to configured servers by id, and tells apart servers that share one.
    pub fn link(&mut self) {
        let mut by_id = FxHashMap::<&str, [Vec<usize>; 2]>::default();
        for (index, server) in self.servers.iter().enumerate() {
            by_id.entry(server.id()).or_default()[usize::from(server.artifact.is_configured)].push(index);
        }
        for [catalogs, configured] in by_id.into_values() {
            self.qualify(&catalogs);
            self.qualify(&configured);
            if configured.len() == 1 || (catalogs.len() == 1 && !configured.is_empty()) {
                self.join(&configured, &catalogs);
            } else if catalogs.len() * configured.len() <= MAX_PAIRS {
                self.join_by_launch(&configured, &catalogs);
            }
        }
    }

    fn join(&mut self, configured: &[usize], catalogs: &[usize]) {
        catalogs.iter().for_each(|index| self.servers[*index].is_joined = true);
        configured.iter().for_each(|index| self.servers[*index].joined = catalogs.to_vec());
    }

    /// With several of each, only its launch line tells which server a catalog describes.
    fn join_by_launch(&mut self, configured: &[usize], catalogs: &[usize]) {
        for &entry in configured {
            let is_own = |catalog: &usize| self.servers[*catalog].is_catalog_of(&self.servers[entry]);
            self.join(&[entry], &catalogs.iter().copied().filter(is_own).collect::<Vec<_>>());
        }
        // One catalog that is left over beside others that were placed has gone stale.
        let entries: Vec<usize> = configured.iter().copied().filter(|it| self.servers[*it].joined.is_empty()).collect();
        let rest: Vec<usize> = catalogs.iter().copied().filter(|it| !self.servers[*it].is_joined).collect();
        if rest.len() == 1 && !entries.is_empty() {
            self.join(&entries, &rest);
        }
    }

    fn qualify(&mut self, namesakes: &[usize]) {
        let [first, _, ..] = namesakes else { return };
        // Dropping the folders that all have in common makes the result the same from any working folder.
        let mut common = self.servers[*first].file();
        for index in namesakes {
            let is_folder_of_it =
                |common: &str| common.ends_with('/') && self.servers[*index].file().starts_with(common);
            while !common.is_empty() && !is_folder_of_it(common) {
                common = common.trim_end_matches('/').trim_end_matches(|c| c != '/');
            }
        }
        for index in namesakes {
            let server = &mut self.servers[*index];
            let qualifier: Arc<str> = format!("{}#{}", &server.file()[common.len()..], server.scope).into();
            for artifact in [&mut server.artifact].into_iter().chain(&mut server.offers) {
                artifact.qualifier = Some(Arc::clone(&qualifier));
            }
        }
    }
}
