//! Which server a catalog is of.

use serde::{Deserialize, Serialize};

use super::json::{Json, member};
use toolvet_core::model::Digest;

pub struct Identity {
    pub id: String,
    /// Its URL or launch line, redacted.
    pub server_ref: String,
    pub launch_digest: Digest,
    pub package: Option<Resolved>,
}

/// The package that was fetched to run a server.
#[derive(Clone, Serialize, Deserialize)]
pub struct Resolved {
    /// Such as `npm/notes`.
    pub package: String,
    /// For a repository, the commit.
    pub version: String,
    pub integrity: String,
    /// Other packages that the launch line adds, each with its version as written.
    #[serde(skip)]
    pub companions: Vec<(String, Option<String>)>,
    /// Every other package that was installed with it, as in `npm/zod@3.25.0`.
    #[serde(skip)]
    pub dependencies: Vec<String>,
}

impl Resolved {
    pub(super) fn to_member<'d>(&self) -> (Json<'d>, Json<'d>) {
        let text = |key, value: &String| member(key, Json::Text(value.clone()));
        let mut members =
            vec![text("name", &self.package), text("version", &self.version), text("integrity", &self.integrity)];
        if !self.companions.is_empty() {
            let companion = |(name, version): &(String, Option<String>)| {
                Json::Map(
                    [text("name", name)].into_iter().chain(version.iter().map(|it| text("version", it))).collect(),
                )
            };
            members.push(member("companions", Json::List(self.companions.iter().map(companion).collect())));
        }
        if !self.dependencies.is_empty() {
            let dependencies = self.dependencies.iter().cloned().map(Json::Text);
            members.push(member("dependencies", Json::List(dependencies.collect())));
        }
        member("resolved_package", Json::Map(members))
    }
}
