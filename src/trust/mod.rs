//! Attestations, the index, and the gate that checks them.
