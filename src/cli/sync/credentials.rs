//! Which server each credential on the command line is for. None is ever sent to two addresses.

use std::collections::BTreeSet;

use super::flags::Sync;
use crate::cli::Failure;
use toolvet_core::text::quoted;

/// The values of --token-env and --header-env, without their ids.
#[derive(Default)]
pub struct Credentials {
    pub token: Option<String>,
    pub headers: Vec<String>,
}

impl Credentials {
    pub fn is_empty(&self) -> bool {
        self.token.is_none() && self.headers.is_empty()
    }
}

/// Each value with the id of its server.
pub struct Assigned<'f>([Vec<(&'f str, &'f str)>; 2]);

impl<'f> Assigned<'f> {
    /// `remote` holds the id and the address of each remote server that will be listed.
    pub fn new(flags: &'f Sync, remote: &BTreeSet<(&'f str, &str)>) -> Result<Self, Failure> {
        // An id may hold an equals sign, so the value's own are counted from the right.
        let assign = |flag: &str, given: &'f str, own_signs: usize| {
            let cut = given.rmatch_indices('=').nth(own_signs).map(|(at, _)| at);
            let (id, value) = cut.map_or((None, given), |at| (Some(&given[..at]), &given[at + 1..]));
            let meant: Vec<&str> =
                remote.iter().map(|(id, _)| *id).filter(|own| id.is_none_or(|id| id == *own)).collect();
            Err(Failure::new(match (meant.as_slice(), id) {
                ([only], _) => return Ok((*only, value)),
                ([], None) => format!("{flag}: no remote server is listed; a local one takes --env"),
                // What stands there may be a part of a secret that was given by mistake.
                ([], Some(_)) => {
                    format!("{flag}: what stands before `=` is not the id of a remote server that is listed")
                }
                (_, None) => {
                    format!("{flag}: there are several remote servers; put the id of one before it, as in ID=…")
                }
                (_, Some(id)) => format!("{flag}: the configs give {} several addresses; name one config", quoted(id)),
            }))
        };
        let tokens: Vec<_> = flags.token_env.iter().map(|it| assign("--token-env", it, 0)).collect::<Result<_, _>>()?;
        let headers = flags.header_env.iter().map(|it| assign("--header-env", it, 1)).collect::<Result<_, _>>()?;
        if tokens.iter().map(|(id, _)| id).collect::<BTreeSet<_>>().len() < tokens.len() {
            return Err(Failure::new("--token-env: one server is given two tokens"));
        }
        Ok(Self([tokens, headers]))
    }

    pub fn of(&self, id: &str) -> Credentials {
        let [mut tokens, headers] = self.0.each_ref().map(|all| {
            all.iter().filter(|(own, _)| *own == id).map(|(_, value)| (*value).to_owned()).collect::<Vec<_>>()
        });
        Credentials { token: tokens.pop(), headers }
    }
}
