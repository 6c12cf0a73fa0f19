//! The flags that name an attestation on a chain.

use std::time::Duration;

use clap::Args;

use crate::cli::Failure;
use crate::cli::live::Web;
use crate::trust::eas::chain::{Chain, Wanted};
use crate::trust::eas::{Address, Uid, bytes};

const BASE: u64 = 8453;
const CONTRACT_ON_BASE: &str = "0x4200000000000000000000000000000000000021";

#[derive(Args)]
#[command(next_help_heading = "EAS")]
pub struct Onchain {
    /// Read this attestation from the Ethereum Attestation Service, in place of a file
    #[arg(long, value_name = "UID", value_parser = bytes::<32>,
        requires_all = ["eas_schema", "rpc", "attester"], conflicts_with_all = ["attestation", "index", "key"])]
    eas_uid: Option<Uid>,

    /// The uid of the schema that it must have
    #[arg(long, value_name = "UID", value_parser = bytes::<32>, requires = "eas_uid")]
    eas_schema: Option<Uid>,

    /// The address of a node that you trust
    #[arg(long, value_name = "URL", requires = "eas_uid")]
    rpc: Option<String>,

    /// The account of a trusted attester; repeatable
    #[arg(long, value_name = "ADDRESS", value_parser = bytes::<20>, requires = "eas_uid")]
    attester: Vec<Address>,

    /// The chain that the node must be on: 8453 is Base, 84532 Base Sepolia
    #[arg(long, value_name = "ID", default_value_t = BASE, requires = "eas_uid")]
    chain_id: u64,

    /// The EAS contract on that chain
    #[arg(long, value_name = "ADDRESS", value_parser = bytes::<20>, default_value = CONTRACT_ON_BASE, requires = "eas_uid")]
    eas_contract: Address,
}

impl Onchain {
    /// `None` without --eas-uid.
    pub(super) fn open(&self, web: &Web, timeout: Duration) -> Result<Option<(Chain, Wanted<'_>)>, Failure> {
        let (Some(uid), Some(schema), Some(rpc)) = (self.eas_uid, self.eas_schema, &self.rpc) else { return Ok(None) };
        let wanted =
            Wanted { chain_id: self.chain_id, contract: self.eas_contract, schema, uid, attesters: &self.attester };
        Ok(Some((Chain::new(web.endpoint("--rpc", rpc)?, &web.roots()?, timeout)?, wanted)))
    }
}
