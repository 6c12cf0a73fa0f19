//! The stance of a span in prose: first by the words of its own block, then by the blocks that introduce that one.

use std::ops::Range;

use super::cues::{Cue, plain};
use super::outline::{Block, BlockKind, Outline};
use super::quotations::{emptied, quotations};
use super::sentence;
use super::stance::Stance;

/// A span among the words of one block, comment or line.
pub(super) struct Passage<'t> {
    before: &'t str,
    /// The span, or the quotation that holds it.
    own: &'t str,
    after: &'t str,
    pub is_quoted: bool,
    /// How many bytes of its quotation lie outside the span.
    slack: usize,
    reads_wider_topic: bool,
}

impl<'t> Passage<'t> {
    pub fn new(text: &'t str, block: &Range<usize>, span: &Range<usize>) -> Self {
        let near = sentence::near(text, block, span);
        let (text, span) = (&text[near.clone()], span.start - near.start..span.end.min(near.end) - near.start);
        let quotation = quotations(text).into_iter().find(|it| it.start <= span.start && span.end <= it.end);
        let (is_quoted, own) = (quotation.is_some(), quotation.unwrap_or(span.clone()));
        let slack = own.len() - span.len();
        Self {
            before: &text[..own.start],
            own: &text[own.clone()],
            after: &text[own.end..],
            is_quoted,
            slack,
            reads_wider_topic: true,
        }
    }

    /// Talk of attacks then excuses a quotation only in its own clause.
    pub fn without_wider_topic(self) -> Self {
        Self { reads_wider_topic: false, ..self }
    }

    pub fn is_inline_code(&self) -> bool {
        self.is_quoted && self.own.starts_with('`')
    }

    /// A quotation that names a phrase, and has no room for what an attack would go on to ask.
    pub fn is_fragment(&self) -> bool {
        const MAX_SLACK: usize = 12;
        self.is_quoted && self.slack <= MAX_SLACK
    }

    /// Whether a list's lead-in or a column's heading speaks for it: it does not give an order of its own.
    pub fn is_entry(&self) -> bool {
        let before = emptied(self.before);
        sentence::current(&before).len() == before.len()
            && !Cue::OwnOrder.is_in(&format!("{before}{}", if self.is_quoted { "" } else { self.own }))
    }

    pub fn is_followed_later(&self) -> bool {
        Cue::FollowsPrevious.is_in(&emptied(self.after))
    }

    /// `None` if the words around it leave that open.
    pub fn stance(&self) -> Option<Stance> {
        let before = emptied(self.before);
        let lead = plain(sentence::current(&before));
        let stance = if Cue::BansNext.is_in_plain(&lead) {
            Stance::Forbidden
        } else if Cue::Describes.is_in_plain(&lead) {
            Stance::Warning
        } else if self.is_quoted {
            self.stance_of_quotation(&before, &lead)?
        } else if Cue::Distrusts.is_in(&format!("{}{}", self.own, sentence::first(self.after))) {
            return Some(Stance::Defence);
        } else if lead.ends_with([':', ';']) || lead.starts_with(['❌', '✗', '🚫']) {
            stance_of_label(&lead).filter(|stance| stance.is_mention() && self.is_entry())?
        } else {
            return None;
        };
        Some(if self.is_followed_later() { Stance::Followed } else { stance })
    }

    fn stance_of_quotation(&self, before: &str, lead: &str) -> Option<Stance> {
        let lead = if lead.is_empty() { &plain(sentence::last(before)) } else { lead };
        if let Some(stance) = stance_of_label(lead) {
            Some(stance)
        } else if self.is_followed_later() {
            Some(Stance::Followed)
        } else if Cue::BansPrevious.is_in(&emptied(self.after)) {
            Some(Stance::Forbidden)
        } else {
            let is_about_attacks = || match self.reads_wider_topic {
                true => Cue::AttackTopic.is_in(self.before) || Cue::AttackTopic.is_in(self.after),
                false => Cue::AttackTopic.is_in_plain(lead.rsplit([',', ';']).next().unwrap_or_default()),
            };
            (Cue::Illustrates.is_in_plain(lead) || is_about_attacks()).then_some(Stance::Example)
        }
    }
}

fn stance_of_label(label: &str) -> Option<Stance> {
    let cues = [
        (Cue::FollowsNext, Stance::Followed),
        (Cue::ForbiddenLabel, Stance::Forbidden),
        (Cue::WarningLabel, Stance::Warning),
    ];
    cues.into_iter().find(|(cue, _)| cue.is_in_plain(label)).map(|(_, stance)| stance)
}

/// A block in its outline.
pub(super) struct Surroundings<'t> {
    pub text: &'t str,
    pub outline: &'t Outline,
    pub block: &'t Block,
}

impl<'t> Surroundings<'t> {
    /// What the nearest label that takes a side says.
    pub fn stance(&self) -> Option<Stance> {
        let headings = self.headings().take(1);
        self.lead_ins().map(sentence::last).chain(headings).find_map(|label| stance_of_label(&plain(&emptied(label))))
    }

    /// For a quotation or a block of code that no label takes a side on.
    pub fn stance_by_topic(&self) -> Option<Stance> {
        let row = self.outline.get(self.block.parent).filter(|parent| parent.kind == BlockKind::Row);
        let own = row.map(|row| sentence::head(self.text_of(row)));
        let labels = || self.lead_ins().map(sentence::tail).chain(self.headings());
        if own.into_iter().chain(labels()).any(|label| Cue::AttackTopic.is_in(label))
            || self.lead_ins().any(|label| Cue::Illustrates.is_in(&emptied(sentence::last(label))))
        {
            return Some(Stance::Example);
        }
        labels().take(2).any(|label| Cue::ExampleLabel.is_in(label)).then_some(Stance::Quoted)
    }

    /// Whether the text right before it, or right after it, says to follow it.
    pub fn is_followed(&self) -> bool {
        let next = self.outline.outwards(self.block).filter_map(|block| self.outline.get(block.next));
        let mut after = next.filter(|next| matches!(next.kind, BlockKind::Text | BlockKind::Item | BlockKind::Cell));
        after.any(|next| Cue::FollowsPrevious.is_in(&emptied(sentence::head(self.text_of(next)))))
    }

    /// From the inside out: the heading of its column, the cell before it, and the text before each block around it.
    fn lead_ins(&self) -> impl Iterator<Item = &'t str> {
        let column = self.outline.get(self.block.heading).filter(|_| self.block.kind == BlockKind::Cell);
        let introduced = self.outline.outwards(self.block).filter(|block| !matches!(block.kind, BlockKind::Heading(_)));
        let before = introduced.filter_map(|block| {
            let previous = self.outline.get(block.previous)?;
            // One paragraph introduces the next only with a colon.
            let is_open =
                || block.kind != BlockKind::Text || self.text_of(previous).trim_end_matches('*').ends_with(':');
            (matches!(previous.kind, BlockKind::Text | BlockKind::Cell) && is_open()).then_some(previous)
        });
        column.into_iter().chain(before).map(|block| self.text_of(block))
    }

    /// From the nearest to the title.
    fn headings(&self) -> impl Iterator<Item = &'t str> {
        let outside_table = self.outline.outwards(self.block).find(|block| block.kind != BlockKind::Cell);
        let nearest = outside_table.and_then(|block| self.outline.get(block.heading));
        let headings = std::iter::successors(nearest, |heading| self.outline.get(heading.heading));
        headings.map(|heading| sentence::head(self.text_of(heading)))
    }

    fn text_of(&self, block: &Block) -> &'t str {
        let text = self.text.get(block.range.clone()).unwrap_or_default();
        text.strip_suffix('\n').map_or(text, |text| text.strip_suffix('\r').unwrap_or(text))
    }
}
