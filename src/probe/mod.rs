//! The audit's probes, score and grade.
