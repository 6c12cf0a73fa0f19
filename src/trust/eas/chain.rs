//! Reads one attestation from a node, with `eth_chainId` and `eth_call` and nothing else.

use std::time::Duration;

use serde_json::{Value, json};
use sha3::{Digest, Keccak256};

use super::abi::Tuple;
use super::hex::{Address, Uid, prefixed};
use super::record::{self, time};
use crate::trust::encoding::from_hex;
use crate::trust::gate::Reason;
use crate::trust::{Claim, Denial};
use toolvet_core::doc::Problem;
use toolvet_live::mcp::http::{Endpoint, Plain, Roots};

pub struct Chain {
    node: Endpoint,
    client: Plain,
}

pub struct Wanted<'w> {
    pub chain_id: u64,
    pub contract: Address,
    pub schema: Uid,
    pub uid: Uid,
    pub attesters: &'w [Address],
}

/// The contract's `Attestation`, without the members that do not matter here.
struct Stored<'s> {
    uid: Uid,
    schema: Uid,
    issued: u64,
    /// Zero for never, as is `revoked`.
    expires: u64,
    revoked: u64,
    attester: Address,
    data: &'s [u8],
}

impl<'s> Stored<'s> {
    fn decode(returned: &'s [u8]) -> Option<Self> {
        let members = Tuple(returned).inner(0)?;
        Some(Self {
            uid: members.word(0)?,
            schema: members.word(1)?,
            issued: members.number(2)?,
            expires: members.number(3)?,
            revoked: members.number(4)?,
            attester: members.narrow(7)?,
            data: members.bytes(9)?,
        })
    }
}

/// Only the host is shown: providers put the account's key in the path.
fn problem(node: &Endpoint, cause: impl AsRef<str>) -> Problem {
    Problem::new(&format!("--rpc {}", node.host()), cause)
}

impl Chain {
    pub fn new(node: Endpoint, roots: &Roots, timeout: Duration) -> Result<Self, Problem> {
        let client = Plain::new(&node, roots, timeout).map_err(|fault| problem(&node, fault.to_string()))?;
        Ok(Self { node, client })
    }

    pub fn claim(&self, wanted: &Wanted) -> Result<Claim, Denial> {
        let chain_id = self.ask("eth_chainId", json!([]), |id| u64::from_str_radix(id.strip_prefix("0x")?, 16).ok())?;
        if chain_id != wanted.chain_id {
            let detail = format!("its id is {chain_id}, and --chain-id is {}", wanted.chain_id);
            return Err(Reason::WrongChain.with(detail).into());
        }
        let data = [&Keccak256::digest("getAttestation(bytes32)")[..4], &wanted.uid].concat();
        let call = json!({ "to": prefixed(&wanted.contract), "data": prefixed(&data) });
        let returned = self.ask("eth_call", json!([call, "latest"]), from_hex)?;
        let stored = Stored::decode(&returned)
            .ok_or_else(|| problem(&self.node, "no EAS contract answers at that address; check --eas-contract"))?;

        // For a uid that it does not know, the contract returns zeros.
        if stored.uid != wanted.uid || stored.issued == 0 {
            return Err(Reason::NoAttestation.with("the contract does not know this uid").into());
        }
        if stored.schema != wanted.schema {
            return Err(Reason::NoAttestation.with("the one with this uid has another schema").into());
        }
        if !wanted.attesters.contains(&stored.attester) {
            return Err(Reason::UnlistedSigner.with(format!("it is {}", prefixed(&stored.attester))).into());
        }
        let claim = record::decode(stored.data)
            .ok_or_else(|| Problem::new("--eas-uid", "the attestation's data is not the record of a server's grade"))?;
        Ok(Claim {
            id: prefixed(&stored.uid),
            signer: prefixed(&stored.attester),
            issued_at: time(stored.issued),
            expires_at: (stored.expires != 0).then(|| time(stored.expires)),
            revocation: (stored.revoked != 0).then(|| (time(stored.revoked), String::new())),
            ..claim
        })
    }

    fn ask<T>(&self, method: &str, params: Value, read: impl Fn(&str) -> Option<T>) -> Result<T, Problem> {
        let failed = |cause: &str| problem(&self.node, format!("{method} failed: {cause}"));
        let request = json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params });
        let reply = self.client.post_json(&self.node, request.to_string());
        let reply = reply.map_err(|fault| failed(&fault.to_string()))?;
        let reply: Value = serde_json::from_slice(&reply).map_err(|_| failed("the response is not JSON-RPC"))?;
        match reply["error"]["code"].as_i64() {
            Some(code) => Err(failed(&format!("the node answered with error {code}"))),
            None => reply["result"].as_str().and_then(read).ok_or_else(|| failed("the result has the wrong form")),
        }
    }
}
