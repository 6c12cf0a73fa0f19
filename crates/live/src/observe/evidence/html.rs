//! The overview as one self-contained page without a script, in the style of the scan's.
//!
//! The markup is in `templates/observation.html`, which escapes every value.

use askama::Template;

use super::page::{Block, Page};
use crate::observe::summary::Summary;
use toolvet_core::report::html::{Head, Prose};

#[derive(Template)]
#[template(path = "observation.html")]
struct Observation<'o> {
    head: Head,
    summary: &'o Summary,
    title: &'o str,
    /// The text before the first heading or list.
    lead: &'o [Block],
    rest: &'o [Block],
}

/// A window's place in the run, in percent.
struct Bar {
    start: f64,
    width: f64,
}

pub fn page(summary: &Summary, overview: &Page) -> String {
    let title = format!("toolvet observation: {}", summary.server.id);
    let head = Head::new(title, include_str!("../../../templates/timeline.css"), None);
    let lead_len = overview.blocks.iter().take_while(|block| matches!(block, Block::Text(_))).count();
    let (lead, rest) = overview.blocks.split_at(lead_len);
    format!("{}\n", Observation { head, summary, title: &overview.title, lead, rest })
}

impl Observation<'_> {
    fn differs(&self, window: usize) -> bool {
        self.summary.differences.iter().any(|difference| difference.window == Some(window))
    }

    /// Widths go by the square root, or half an hour of idling would hide the calls.
    fn bar(&self, window: usize) -> Bar {
        let widths: Vec<f64> =
            self.summary.timeline.iter().map(|window| (window.duration_ms as f64).sqrt() + 1.0).collect();
        let share = |width: f64| width * 100.0 / widths.iter().sum::<f64>();
        Bar {
            start: share(widths[..window].iter().fold(0.0, |sum, width| sum + width)),
            width: share(widths[window]).max(1.0),
        }
    }
}
