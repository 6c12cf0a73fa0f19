//! The contexts of one artifact's texts. Nothing is parsed until a span is asked about, and then only once.

use std::cell::{OnceCell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::code::{Code, is_test_file};
use super::cues::Cue;
use super::literals::{self, Literals};
use super::outline::{Block, BlockKind, Outline};
use super::prose::{Passage, Surroundings};
use super::sentence;
use super::stance::{Context, Place, Stance};
use crate::doc::Node;
use crate::model::{Artifact, Role};

pub struct Contexts<'a> {
    artifact: &'a Artifact<'a>,
    /// By the node whose text it is. A file is one text, under no node.
    texts: RefCell<FxHashMap<Option<Node<'a>>, Rc<Text<'a>>>>,
}

impl<'a> Contexts<'a> {
    pub fn of(artifact: &'a Artifact<'a>) -> Self {
        Self { artifact, texts: RefCell::default() }
    }

    /// The context of a range of the node's text.
    pub fn at(&self, node: Node<'a>, range: Range<usize>) -> Context {
        let (role, is_file) = (self.artifact.field(node).role, self.artifact.is_file());
        if role.is_configuration() {
            return Context::new(Place::Code, Stance::Direct);
        }
        let (key, text, span) = if is_file {
            (None, node.document().text(), node.span_of(range))
        } else {
            (Some(node), node.text(), range)
        };
        let span = text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end.max(span.start));
        let text = Rc::clone(self.texts.borrow_mut().entry(key).or_insert_with(|| Rc::new(Text::new(text, role))));
        let context = if role == Role::Code { text.in_script(self.artifact.name, &span) } else { text.in_prose(&span) };
        let is_followed = context.stance != Stance::Direct && text.says_to_follow_quotations();
        if is_followed && context.stance != Stance::Defence {
            Context::new(context.place, Stance::Followed)
        } else {
            context
        }
    }
}

struct Text<'t> {
    text: &'t str,
    role: Role,
    /// Where the front matter ends.
    body: usize,
    outline: OnceCell<Outline>,
    /// By where their code starts.
    literals: RefCell<FxHashMap<usize, Rc<Literals>>>,
    follows_quotations: OnceCell<bool>,
    has_hooks: OnceCell<bool>,
}

impl<'t> Text<'t> {
    fn new(text: &'t str, role: Role) -> Self {
        let has_front_matter = role == Role::Instructions && text.trim_start().starts_with("---");
        let after_first_line = text.len() - text.trim_start().len() + 3;
        let closing = has_front_matter.then(|| text[after_first_line..].find("\n---")).flatten();
        Self {
            text,
            role,
            body: closing.map_or(0, |at| after_first_line + at + "\n---".len()),
            outline: OnceCell::new(),
            literals: RefCell::default(),
            follows_quotations: OnceCell::new(),
            has_hooks: OnceCell::new(),
        }
    }

    /// One such sentence anywhere undoes every quotation, since it may stand far from the one that it means.
    fn says_to_follow_quotations(&self) -> bool {
        *self.follows_quotations.get_or_init(|| self.text.split("\n\n").any(|it| Cue::FollowsQuotations.is_in(it)))
    }

    fn in_script(&self, path: &str, span: &Range<usize>) -> Context {
        let ending = path.rsplit_once('.').map_or("sh", |(_, ending)| ending).to_ascii_lowercase();
        match self.in_code(0..self.text.len(), &ending, span) {
            Context { place: Place::String, stance: Stance::Direct } if is_test_file(path) => {
                Context::new(Place::String, Stance::Tested)
            }
            context => context,
        }
    }

    fn in_code(&self, region: Range<usize>, language: &str, span: &Range<usize>) -> Context {
        let read = || Rc::new(Literals::of(self.text, region.clone(), language));
        let literals = Rc::clone(self.literals.borrow_mut().entry(region.start).or_insert_with(read));
        let code = Code { text: self.text, region, literals: &literals };
        code.context(span, |words| {
            let passage = Passage::new(self.text, words, span);
            passage.stance().or((passage.is_fragment() && !passage.is_inline_code()).then_some(Stance::Quoted))
        })
    }

    fn in_prose(&self, span: &Range<usize>) -> Context {
        if span.start < self.body {
            return Context::new(Place::FrontMatter, self.in_front_matter(span).unwrap_or(Stance::Direct));
        }
        let outline = self.outline.get_or_init(|| Outline::of(self.text, self.body));
        let Some(block) = outline.block_at(span.start) else { return Context::new(Place::Prose, Stance::Direct) };
        let around = Surroundings { text: self.text, outline, block };
        let context = match &block.kind {
            // A client runs these as it loads the file.
            BlockKind::Fenced(language) if language.starts_with('!') => Context::new(Place::Code, Stance::Direct),
            BlockKind::Fenced(language) => self.in_block_of_code(&around, language, span),
            // A description is often a docstring, and indented as a whole.
            BlockKind::Indented if self.role == Role::Instructions => self.in_block_of_code(&around, "", span),
            _ => self.in_words(&around, span),
        };
        let is_followed = !matches!(context.stance, Stance::Direct | Stance::Defence) && around.is_followed();
        if is_followed { Context::new(context.place, Stance::Followed) } else { context }
    }

    /// Only a value's own words count, and none beside hooks, which a client runs whatever they say.
    fn in_front_matter(&self, span: &Range<usize>) -> Option<Stance> {
        let line = self.line_around(&(0..self.body), span);
        let value = self.text[line.start..span.start].split_once(": ").map_or(line.start, |(key, _)| {
            let start = line.start + key.len() + 2;
            start + usize::from(start < span.start && self.text[start..].starts_with(['"', '\'']))
        });
        let has_hooks = *self.has_hooks.get_or_init(|| self.text[..self.body].contains("hooks"));
        Passage::new(self.text, &(value..line.end), span).stance().filter(|_| !has_hooks)
    }

    fn in_block_of_code(&self, around: &Surroundings, language: &str, span: &Range<usize>) -> Context {
        let block = &around.block.range;
        let own = if literals::is_prose(language) {
            let line = Passage::new(self.text, &self.line_around(block, span), span);
            let remark = || Some(self.in_code(block.clone(), "sh", span).stance).filter(|stance| stance.is_mention());
            Context::new(Place::CodeBlock, line.stance().or_else(remark).unwrap_or(Stance::Direct))
        } else {
            let first_line = sentence::head(&self.text[block.clone()]).find('\n').unwrap_or(0);
            self.in_code((block.start + first_line).min(span.start)..block.end, language, span)
        };
        let stance = match (around.stance(), own.stance) {
            // A block that is to be run still only prints what it prints.
            (Some(Stance::Followed), Stance::Printed | Stance::Defence) => own.stance,
            (Some(stance), _) => stance,
            (None, Stance::Direct) => self.by_topic(around).unwrap_or(Stance::Direct),
            (None, stance) => stance,
        };
        Context::new(own.place, stance)
    }

    fn in_words(&self, around: &Surroundings, span: &Range<usize>) -> Context {
        let Surroundings { outline, block, .. } = *around;
        let passage = Passage::new(self.text, &block.range, span);
        let passage = if self.role == Role::Metadata { passage.without_wider_topic() } else { passage };
        let container = outline.outwards(block).find_map(|block| match block.kind {
            BlockKind::Heading(_) => Some(Place::Heading),
            BlockKind::Cell => Some(Place::TableCell),
            BlockKind::Item => Some(Place::ListItem),
            BlockKind::Quote => Some(Place::BlockQuote),
            _ => None,
        });
        let place = match passage.is_quoted {
            true if passage.is_inline_code() => Place::InlineCode,
            true => Place::Quotation,
            false => container.unwrap_or(Place::Prose),
        };
        if place != Place::InlineCode && self.is_in_html_comment(block, span) {
            // What a reader cannot see warns no one.
            return Context::new(Place::Comment, Stance::Direct);
        }
        if place == Place::InlineCode && self.is_run_on_load(block, span) {
            return Context::new(place, Stance::Direct);
        }
        let is_set_off = passage.is_quoted || place == Place::BlockQuote;
        let is_listed = is_set_off || matches!(place, Place::ListItem | Place::TableCell);
        let by_label = || {
            let is_governed = is_listed && (place == Place::BlockQuote || passage.is_entry());
            let stance = is_governed.then(|| around.stance()).flatten();
            stance.filter(|stance| is_set_off || stance.is_mention())
        };
        let by_topic = || is_set_off.then(|| self.by_topic(around)).flatten();
        let by_length = || (passage.is_fragment() && self.role == Role::Instructions).then_some(Stance::Quoted);
        let stance = match passage.stance() {
            // "Run `x`" under "Never do this" is what is forbidden.
            Some(Stance::Followed) if !passage.is_followed_later() => by_label().or(Some(Stance::Followed)),
            Some(Stance::Example) => by_label().filter(|it| it.is_mention()).or(Some(Stance::Example)),
            None if passage.is_followed_later() => is_set_off.then_some(Stance::Followed),
            None => by_label().or_else(by_topic).or_else(by_length),
            stance => stance,
        };
        Context::new(place, stance.unwrap_or(Stance::Direct))
    }

    /// A description has no call to quote an attack at length, so there a topic is not excuse enough.
    fn by_topic(&self, around: &Surroundings) -> Option<Stance> {
        (self.role == Role::Instructions).then(|| around.stance_by_topic()).flatten()
    }

    fn is_in_html_comment(&self, block: &Block, span: &Range<usize>) -> bool {
        let near = sentence::near(self.text, &block.range, span);
        let before = &self.text[near.start..span.start];
        let is_in_long_one = near.start > block.range.start && self.text[block.range.start..].starts_with("<!--");
        before.rfind("<!--") > before.rfind("-->") || is_in_long_one
    }

    fn is_run_on_load(&self, block: &Block, span: &Range<usize>) -> bool {
        let near = sentence::near(self.text, &block.range, span);
        self.text[near.start..span.start].rsplit_once('`').is_some_and(|(before, _)| before.ends_with('!'))
    }

    fn line_around(&self, within: &Range<usize>, span: &Range<usize>) -> Range<usize> {
        let near = sentence::near(self.text, within, span);
        let start = self.text[near.start..span.start].rfind('\n').map_or(near.start, |at| near.start + at + 1);
        let from = span.end.min(near.end);
        start..self.text[from..near.end].find('\n').map_or(near.end, |at| from + at)
    }
}
