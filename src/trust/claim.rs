//! What a signer that the user listed has said, whether in a file or on a chain.

use jiff::Timestamp;
use serde_json::{Value, json};

use super::reference::Identity;
use toolvet_core::finding::Grade;
use toolvet_core::report::audit::Exercised;
use toolvet_core::secret::Safe;

pub struct Claim {
    /// The SHA-256 of the signed payload, or the uid on the chain.
    pub id: String,
    pub signer: String,
    pub identity: Identity,
    pub fingerprint: String,
    /// Polygraph's records have none.
    pub content_digest: Option<String>,
    pub has_called_a_tool: bool,
    /// `None` where the record does not say.
    pub exercised: Option<Exercised>,
    pub is_egress_verified: bool,
    pub grade: Grade,
    pub methodology: String,
    pub audited_at: Timestamp,
    pub issued_at: Timestamp,
    pub expires_at: Option<Timestamp>,
    /// When it was revoked, and why.
    pub revocation: Option<(Timestamp, String)>,
}

pub(super) fn day(time: Timestamp) -> String {
    time.strftime("%F").to_string()
}

impl Claim {
    pub fn audit_day(&self) -> String {
        day(self.audited_at)
    }

    /// One line for a person.
    pub fn summary(&self) -> Safe {
        let until = self.expires_at.map_or("never expires".into(), |time| format!("expires {}", day(time)));
        let share = self.exercised.map(|share| format!("{share}, ")).unwrap_or_default();
        Safe::new(format!("{share}{}, audited {}, {until}, signer {}", self.methodology, self.audit_day(), self.signer))
    }

    pub fn to_json(&self) -> Value {
        let time = |time: Timestamp| format!("{time:.0}");
        json!({
            "id": self.id,
            "server": Safe::new(self.identity.name()),
            "server_ref": Safe::new(&self.identity.reference),
            "version": self.identity.version().map(Safe::new),
            "grade": self.grade,
            "methodology": Safe::new(&self.methodology),
            "called_a_tool": self.has_called_a_tool,
            "tools_exercised": self.exercised.map(|share| share.tools_exercised),
            "tools_listed": self.exercised.map(|share| share.tools_listed),
            "egress_verified": self.is_egress_verified,
            "audited_at": time(self.audited_at),
            "expires_at": self.expires_at.map(time),
            "signer": self.signer,
        })
    }
}
