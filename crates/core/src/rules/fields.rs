//! Takes fields through the rules that read text.
//!
//! Hundreds of fields go through one step before any takes the next. All steps together outgrow the processor's
//! caches, and each by itself fits.

use super::familiar::{Familiar, Meeting, Short, Ticket};
use super::registry::SENSITIVE_PATH;
use super::sentences::{Analyst, Scratch};
use super::{Analysis, Reader, RuleSet, disguise, paths, reading, secrets};
use crate::doc::Node;
use crate::model::{Artifact, Field};
use crate::secret::{self, Context};
use crate::text::{Layers, Prefilter};

/// A round starts once this much text waits, or this many fields or repeats.
const ROUND_BYTES: usize = 48 << 10;
const ROUND_FIELDS: usize = 1024;
const ROUND_REPEATS: usize = 4096;

/// One subject, and what has been found in it so far.
pub(super) struct Case<'s, 'a> {
    pub subject: &'a Artifact<'a>,
    /// Tells apart the groups of servers that share a client.
    pub client: usize,
    pub analyst: Analyst<'s, 'a>,
    pub found: Analysis<'a>,
}

struct Waiting<'a> {
    case: usize,
    field: Field<'a>,
    context: Context<'a>,
    /// Set while its repeats may be spared: while nothing is found, and nothing depends on its place.
    ticket: Option<Ticket>,
}

/// What one thread keeps from batch to batch. None of it changes a result.
pub(super) struct FieldRules<'p, 'a> {
    patterns: &'p RuleSet,
    familiar: Familiar<'a>,
    waiting: Vec<Waiting<'a>>,
    waiting_bytes: usize,
    /// Fields with a text that was met before, and their cases.
    repeats: Vec<(usize, Node<'a>, Ticket)>,
    reader: Reader<'a>,
    /// For each of the reader's readings, an index into `waiting`.
    owners: Vec<usize>,
    scratch: Scratch,
}

impl<'p, 'a> FieldRules<'p, 'a> {
    pub fn new(patterns: &'p RuleSet) -> Self {
        Self {
            patterns,
            familiar: Familiar::new(),
            waiting: Vec::new(),
            waiting_bytes: 0,
            repeats: Vec::new(),
            reader: Reader::default(),
            owners: Vec::new(),
            scratch: Scratch::default(),
        }
    }

    pub fn check(&mut self, cases: &mut [Case<'_, 'a>]) {
        for case in 0..cases.len() {
            let Case { subject, client, .. } = cases[case];
            for node in subject.scalars() {
                // What is harmless in prose may be a secret as a setting.
                let short = Short::of(node, client).filter(|_| !subject.is_configured);
                match short.and_then(|short| self.familiar.find_short(short)) {
                    Some(first) if self.familiar.is_harmless(first) => {}
                    Some(first) => self.repeat(cases, case, node, first),
                    None => self.meet(cases, case, node, short),
                }
            }
        }
        self.settle(cases);
    }

    /// Reads all that waits, and then the repeats of what was not harmless.
    fn settle(&mut self, cases: &mut [Case<'_, 'a>]) {
        self.round(cases);
        let mut repeats = std::mem::take(&mut self.repeats);
        repeats.retain(|(.., first)| !self.familiar.is_harmless(*first));
        for (case, node, _) in repeats.drain(..) {
            let field = cases[case].subject.field(node);
            self.wait(cases, Waiting { case, field, context: Context::default(), ticket: None });
        }
        self.round(cases);
        self.repeats = repeats;
    }

    fn repeat(&mut self, cases: &mut [Case<'_, 'a>], case: usize, node: Node<'a>, first: Ticket) {
        self.repeats.push((case, node, first));
        if self.repeats.len() == ROUND_REPEATS {
            self.settle(cases);
        }
    }

    #[inline(never)]
    fn meet(&mut self, cases: &mut [Case<'_, 'a>], case: usize, node: Node<'a>, short: Option<Short>) {
        let field = cases[case].subject.field(node);
        if field.text.is_empty() || reading::is_vocabulary(field.text) {
            if let Some(ticket) = short.map(|short| self.familiar.add_short(short)) {
                self.familiar.set_harmless(ticket);
            }
            return;
        }
        let label_counts = field.role.is_configuration() || secret::label_counts_in_prose(field.text);
        let context = if label_counts { field.secret_context() } else { Context::default() };
        let ticket = match short.filter(|_| !label_counts) {
            Some(short) => Some(self.familiar.add_short(short)),
            None if context.is_setting || context.label.is_some() => None,
            None => match self.familiar.meet_long(field.text, cases[case].client) {
                Meeting::First(ticket) => Some(ticket),
                Meeting::Again(first) => return self.repeat(cases, case, node, first),
            },
        };
        self.wait(cases, Waiting { case, field, context, ticket });
    }

    fn wait(&mut self, cases: &mut [Case<'_, 'a>], waiting: Waiting<'a>) {
        self.waiting_bytes += waiting.field.text.len();
        self.waiting.push(waiting);
        if self.waiting_bytes >= ROUND_BYTES || self.waiting.len() == ROUND_FIELDS {
            self.round(cases);
        }
    }

    #[inline(never)]
    fn round(&mut self, cases: &mut [Case<'_, 'a>]) {
        for owner in 0..self.waiting.len() {
            let Waiting { case, field, context, .. } = self.waiting[owner];
            let Case { subject, ref mut found, .. } = cases[case];
            let (known, prefilter) = (found.hits.len(), Prefilter::of(field.text));
            screen(subject, field, prefilter, context, found);
            self.waiting[owner].ticket.take_if(|_| found.hits.len() > known);
            self.reader.add(field, prefilter);
            self.owners.resize(self.reader.count(), owner);
            if !prefilter.is_plain() {
                self.decode(cases, owner, prefilter);
            }
        }
        self.read(cases);
        self.waiting
            .drain(..)
            .filter_map(|waiting| waiting.ticket)
            .for_each(|ticket| self.familiar.set_harmless(ticket));
        self.waiting_bytes = 0;
    }

    fn decode(&mut self, cases: &mut [Case<'_, 'a>], owner: usize, prefilter: Prefilter) {
        let Waiting { case, field, .. } = self.waiting[owner];
        let mut layers = Layers::of(field.text, prefilter);
        for payload in &mut layers {
            // One field can decode to many times its size.
            if self.reader.derived_bytes() > ROUND_BYTES {
                self.read(cases);
            }
            self.reader.add_decoded(field, payload);
            self.owners.push(owner);
        }
        if layers.goes_deeper() {
            cases[case].found.hits.push(disguise::too_many_layers(cases[case].subject, field));
            self.waiting[owner].ticket = None;
        }
    }

    /// Takes the reader's readings through the patterns and the skim, and empties it.
    fn read(&mut self, cases: &mut [Case<'_, 'a>]) {
        self.search(cases);
        for (index, owner) in self.owners.drain(..).enumerate() {
            let Waiting { case, ticket, .. } = &mut self.waiting[owner];
            let analyst = &mut cases[*case].analyst;
            analyst.skim(&self.reader.get(index), &mut self.scratch);
            if analyst.take_interest() {
                *ticket = None;
            }
        }
        self.reader.clear();
    }

    fn search(&mut self, cases: &mut [Case<'_, 'a>]) {
        let mut hits = Vec::new();
        self.patterns.search_all(&self.reader, |index, reading, rule, matches| {
            let Some(first) = matches.next() else { return };
            let waiting = &mut self.waiting[self.owners[index]];
            let subject = cases[waiting.case].subject;
            let hit = match rule.is(&SENSITIVE_PATH) {
                true => paths::worst(subject, reading, first, matches),
                false => reading.hit(rule, subject, first),
            };
            hits.push((index, waiting.case, disguise::as_decoded(hit, reading)));
            waiting.ticket = None;
        });
        // Of two hits that are as bad, the one in the plainer reading is kept.
        hits.sort_by_key(|(index, ..)| *index);
        hits.into_iter().for_each(|(_, case, hit)| cases[case].found.hits.push(hit));
    }
}

/// Runs the rules that read a field as it is written.
#[inline]
pub(super) fn screen<'a>(
    subject: &'a Artifact<'a>,
    field: Field<'a>,
    prefilter: Prefilter,
    context: Context,
    found: &mut Analysis<'a>,
) {
    secrets::check(subject, field, prefilter, context, found);
    if !prefilter.is_tidy {
        disguise::check(subject, field, &mut found.hits);
    }
}
