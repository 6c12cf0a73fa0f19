//! JSON-RPC in both protocol eras; transports and budgets.
