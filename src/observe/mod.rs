//! Benign use under recording: declared against observed.
