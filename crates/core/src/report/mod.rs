//! The result of a scan, which is all that a renderer sees, and one file for each format.

mod agent_files;
mod agent_listing;
pub mod audit;
mod contents;
mod csv;
mod cyclonedx;
pub mod drift;
pub mod escape;
pub mod explanation;
mod format;
mod github;
mod gitlab;
pub mod html;
mod inventory;
mod json;
mod junit;
mod layout;
mod listing;
mod markdown;
mod masking;
mod next_steps;
mod outcome;
#[cfg_attr(not(feature = "pdf"), path = "pdf/absent.rs")]
mod pdf;
mod purl;
pub mod rule_help;
mod sarif;
mod skills;
pub mod stories;
mod style;
mod text;
mod wording;

pub use agent_files::{AgentFileSummary, summarise_agent_files, unseen_sources};
pub use contents::Contents;
pub use csv::{Cell, csv_error};
pub use format::Format;
pub use inventory::{ArtifactSummary, ServerSummary, summarise_artifacts, summarise_servers};
pub use layout::Layout;
pub use outcome::{Commands, Report, SourceType, VERSION, Verdict};
pub use skills::{SkillGrade, SkillSummary};
pub use style::wrap;
