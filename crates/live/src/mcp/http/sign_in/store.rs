//! Where sign-ins are kept. One owner-only file lists them, and holds those that are not in the key store.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fmt, fs};

use serde::{Deserialize, Serialize};

use super::key_store;
use super::tokens::SignIn;
use crate::mcp::http::{Endpoint, Roots, advice};
use crate::mcp::{Budget, Fault};
use toolvet_core::doc::Problem;
use toolvet_core::model::Digest;

const VARIABLE: &str = "TOOLVET_CREDENTIALS";
const FORMAT_VERSION: u32 = 1;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("there is no home folder to keep the sign-in in; name a file with {VARIABLE}")]
    NoFile,
    #[error("{0}")]
    File(Problem),
    #[error("the system's key store does not give the sign-in back; unlock it, or run `toolvet login` again")]
    KeyStore,
}

impl From<Problem> for StoreError {
    fn from(problem: Problem) -> Self {
        Self::File(problem)
    }
}

impl From<StoreError> for Fault {
    fn from(error: StoreError) -> Self {
        Self::new(error.to_string())
    }
}

/// Where a sign-in was put.
pub enum Place {
    KeyStore,
    File(PathBuf),
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::KeyStore => f.write_str("the system's key store"),
            Self::File(file) => write!(f, "{}, which only you can read", file.display()),
        }
    }
}

#[derive(Clone)]
pub struct Store {
    file: Option<PathBuf>,
    uses_key_store: bool,
}

#[derive(Default, Serialize, Deserialize)]
struct Contents {
    toolvet_credentials: u32,
    /// By a digest of the whole URL, so that a token is found for no other.
    servers: BTreeMap<String, Entry>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Entry {
    InKeyStore,
    SignIn(Box<SignIn>),
}

impl Store {
    /// Nothing is read yet.
    pub fn from_environment() -> Self {
        if let Some(file) = env::var_os(VARIABLE).filter(|file| !file.is_empty()) {
            return Self { file: Some(file.into()), uses_key_store: false };
        }
        let base = env::var_os(if cfg!(windows) { "LOCALAPPDATA" } else { "XDG_STATE_HOME" }).map(PathBuf::from);
        let base = base.filter(|base| base.is_absolute()).or_else(|| Some(env::home_dir()?.join(".local/state")));
        Self { file: base.map(|base| base.join("toolvet").join("credentials.json")), uses_key_store: true }
    }

    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    pub fn get(&self, server: &Endpoint) -> Result<Option<SignIn>, StoreError> {
        match self.read()?.servers.remove(&key(server)) {
            None => Ok(None),
            Some(Entry::SignIn(sign_in)) => Ok(Some(*sign_in)),
            Some(Entry::InKeyStore) => {
                let sign_in = key_store::read(&key(server)).and_then(|json| serde_json::from_slice(&json).ok());
                sign_in.map(Some).ok_or(StoreError::KeyStore)
            }
        }
    }

    /// The token for `server`, refreshed first if it is about to expire or is the one that was `rejected`.
    pub fn access_token(
        &self,
        server: &Endpoint,
        roots: &Roots,
        rejected: Option<&str>,
        budget: &mut Budget,
    ) -> Result<Option<String>, Fault> {
        let is_stale = |sign_in: &SignIn| {
            sign_in.can_be_refreshed() && (sign_in.is_expiring() || rejected == Some(sign_in.access_token()))
        };
        let token = |sign_in: SignIn| sign_in.access_token().to_owned();
        let stored = self.get(server)?;
        if !stored.as_ref().is_some_and(is_stale) {
            return Ok(stored.map(token));
        }
        // A refresh token may be good for one use, and another toolvet may have used it by now.
        let lock = toolvet_fs::lock(self.writable_file()?, || {}).map_err(StoreError::from)?;
        let mut stored = self.get(server)?;
        if let Some(sign_in) = stored.as_mut().filter(|sign_in| is_stale(sign_in)) {
            sign_in.refresh(server, roots, budget).map_err(|fault| {
                Fault::new(format!("the token could not be refreshed ({fault}); run {}", advice::login(server)))
            })?;
            lock.replace(&self.with(server, sign_in)?.0).map_err(StoreError::from)?;
        }
        Ok(stored.map(token))
    }

    pub fn save(&self, server: &Endpoint, sign_in: &SignIn) -> Result<Place, StoreError> {
        let file = self.writable_file()?;
        let lock = toolvet_fs::lock(file, || {})?;
        let (text, is_in_key_store) = self.with(server, sign_in)?;
        lock.replace(&text)?;
        Ok(if is_in_key_store { Place::KeyStore } else { Place::File(file.into()) })
    }

    /// False if there was none.
    pub fn remove(&self, server: &Endpoint) -> Result<bool, StoreError> {
        if !self.read()?.servers.contains_key(&key(server)) {
            return Ok(false);
        }
        let lock = toolvet_fs::lock(self.writable_file()?, || {})?;
        let mut contents = self.read()?;
        if matches!(contents.servers.remove(&key(server)), Some(Entry::InKeyStore)) {
            key_store::delete(&key(server));
        }
        lock.replace(&contents.into_text())?;
        Ok(true)
    }

    /// The file, with its folder made. An error here comes before any sign-in that could not be kept.
    pub fn writable_file(&self) -> Result<&Path, StoreError> {
        let file = self.file().ok_or(StoreError::NoFile)?;
        let mut folder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
        // A failure shows in the next step.
        let _ = folder.recursive(true).create(file.parent().unwrap_or(file));
        toolvet_fs::check_outputs([file], &[])?;
        Ok(file)
    }

    /// The file's next text, and whether the key store took the sign-in.
    fn with(&self, server: &Endpoint, sign_in: &SignIn) -> Result<(String, bool), StoreError> {
        let (mut contents, key) = (self.read()?, key(server));
        let is_in_key_store =
            self.uses_key_store && serde_json::to_vec(sign_in).is_ok_and(|json| key_store::write(&key, &json));
        contents
            .servers
            .insert(key, if is_in_key_store { Entry::InKeyStore } else { Entry::SignIn(sign_in.clone().into()) });
        Ok((contents.into_text(), is_in_key_store))
    }

    fn read(&self) -> Result<Contents, Problem> {
        let Some(file) = self.file().filter(|file| file.exists()) else { return Ok(Contents::default()) };
        let name = toolvet_fs::with_slashes(file);
        let bytes = toolvet_fs::read_text(file, &name)?;
        if bytes.trim_ascii().is_empty() {
            return Ok(Contents::default());
        }
        // serde's message may quote a token.
        let contents =
            serde_json::from_slice(&bytes).ok().filter(|it: &Contents| it.toolvet_credentials == FORMAT_VERSION);
        let contents = contents.ok_or_else(|| {
            Problem::new(
                &name,
                format!("it is not a credentials file of version {FORMAT_VERSION}; move it away, and sign in again"),
            )
        })?;
        #[cfg(unix)]
        if fs::metadata(file).is_ok_and(|metadata| std::os::unix::fs::MetadataExt::mode(&metadata) & 0o077 != 0) {
            return Err(Problem::new(&name, "it holds tokens, and other users can open it; run `chmod 600` on it"));
        }
        Ok(contents)
    }
}

impl Contents {
    fn into_text(self) -> String {
        format!("{:#}\n", serde_json::json!(Self { toolvet_credentials: FORMAT_VERSION, ..self }))
    }
}

fn key(server: &Endpoint) -> String {
    Digest::of_text(server.url().as_str()).to_string()
}
