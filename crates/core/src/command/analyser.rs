//! The state of one analysis, its limits, and how it records what it finds.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::value::{Argument, Data, Origin};
use crate::doc::Node;
use crate::model::{Act, Behaviour, Doubt, DoubtKind, Launch, Step, Variable, Word};

/// Linux starts no program with a longer argument.
pub const MAX_SCRIPT_BYTES: usize = 128 << 10;
/// Wrappers, scripts and substitutions inside each other.
const MAX_DEPTH: usize = 16;
const MAX_ALTERNATIVES: usize = 16;

#[derive(Default)]
pub struct Binding<'d> {
    pub value: Data<'d>,
    /// Branches are not told apart, so any of these may still hold.
    pub earlier: Vec<Rc<Word<'d>>>,
}

/// How the command at hand was reached.
#[derive(Clone, Copy, Default)]
pub struct Context {
    /// Another step starts it, and that step's arguments hold its own.
    pub is_within_step: bool,
    /// It runs in a container or on another host.
    pub is_elsewhere: bool,
    /// It is an argument of an unknown program, which may or may not run it.
    pub is_guess: bool,
    /// Every place in its list of words is being tried already.
    pub is_within_search: bool,
}

#[derive(Default)]
pub struct Analyser<'d> {
    pub facts: Launch<'d>,
    pub is_launch: bool,
    pub context: Context,
    /// By their names in upper case, as Windows has them.
    pub variables: FxHashMap<String, Binding<'d>>,
    /// `$0`, `$1` and so on.
    pub parameters: Vec<Argument<'d>>,
    /// What the text has written to files, by their names without a folder.
    pub files: FxHashMap<String, Data<'d>>,
    /// Where the last `cd` went.
    pub folder: String,
    /// A connection that was opened through `/dev/tcp`.
    pub socket: Option<Rc<Origin<'d>>>,
    /// The packages and addresses that are recorded. A line that has several readings shows some in each.
    pub seen: FxHashSet<(Node<'d>, String, Option<String>)>,
    /// The outermost command that is being read, and how many lines came before it.
    pub span: Range<usize>,
    pub line: usize,
    pub depth: usize,
    pub open_groups: usize,
    /// How many more bytes may be read. Text can be read twice at every level, and a variable can double itself.
    allowance: usize,
}

impl<'d> Analyser<'d> {
    pub fn for_input_of(bytes: usize) -> Self {
        Self { allowance: (256 << 10) + 4 * MAX_DEPTH * bytes.min(MAX_SCRIPT_BYTES) + 8 * bytes, ..Self::default() }
    }

    /// False, and recorded as such, if the allowance is used up.
    pub fn spend(&mut self, bytes: usize, at: &Word<'d>) -> bool {
        let is_affordable = bytes < self.allowance;
        self.allowance = self.allowance.saturating_sub(bytes);
        if !is_affordable {
            self.give_up(at);
        }
        is_affordable
    }

    pub fn give_up(&mut self, at: &Word<'d>) {
        self.facts.unresolved.get_or_insert_with(|| at.clone());
    }

    /// Does `work` one level deeper, if the limits allow it.
    pub fn deeper(&mut self, at: &Word<'d>, work: impl FnOnce(&mut Self) -> Data<'d>) -> Data<'d> {
        if self.depth > MAX_DEPTH {
            self.give_up(at);
            return Data::unknown();
        }
        self.depth += 1;
        let output = work(self);
        self.depth -= 1;
        output
    }

    pub fn within(&mut self, context: Context, work: impl FnOnce(&mut Self) -> Data<'d>) -> Data<'d> {
        let outer = std::mem::replace(&mut self.context, context);
        let output = work(self);
        self.context = outer;
        output
    }

    pub fn origin(&self, word: &Word<'d>) -> Rc<Origin<'d>> {
        Rc::new(Origin { word: word.clone(), span: self.span.clone(), line: self.line })
    }

    /// Records a behaviour that starts at `origin` and ends in the command at hand.
    pub fn act(&mut self, behaviour: Behaviour, origin: &Origin<'d>, is_routine: bool) {
        if self.spend(origin.word.text.len(), &origin.word) {
            let span = origin.span.start.min(self.span.start)..origin.span.end.max(self.span.end);
            let (word, is_guess) = (origin.word.clone(), self.context.is_guess);
            self.facts.acts.push(Act { behaviour, word, span, is_routine, is_guess, is_in_code: false });
        }
    }

    pub fn act_here(&mut self, behaviour: Behaviour, word: &Word<'d>, is_routine: bool) {
        self.act(behaviour, &self.origin(word), is_routine);
    }

    /// Call it with whatever is about to be run. True if that is a finding.
    pub fn runs_untrusted(&mut self, code: &Data<'d>) -> bool {
        let Some((behaviour, origin)) = &code.untrusted else { return false };
        // An install script saves a program on one line, and checks or starts it on another.
        self.act(*behaviour, origin, *behaviour == Behaviour::RunsDownload && origin.line != self.line);
        true
    }

    pub fn doubt(&mut self, kind: DoubtKind, word: &Word<'d>) {
        // Any text looks odd when it is taken for a command that it never was.
        let is_noise = matches!(kind, DoubtKind::VariableProgram | DoubtKind::VariableScript | DoubtKind::Syntax);
        if !(self.context.is_guess && is_noise) && self.spend(word.text.len(), word) {
            self.facts.doubts.push(Doubt { kind, word: word.clone() });
        }
    }

    pub fn step(&mut self, program: &Argument<'d>, arguments: &[Argument<'d>]) {
        if self.is_launch && !(self.context.is_within_step || self.context.is_elsewhere || self.context.is_guess) {
            let words = arguments.iter().map(|argument| &argument.word).filter(|word| !word.text.is_empty());
            self.facts.steps.push(Step { program: program.word.clone(), arguments: words.cloned().collect() });
        }
    }

    pub fn assign(&mut self, name: &str, value: &Argument<'d>) {
        self.bind(name, value.as_data());
        if !self.context.is_guess {
            self.facts.variables.push(Variable { name: name.into(), value: value.word.clone() });
        }
    }

    pub fn bind(&mut self, name: &str, mut value: Data<'d>) {
        let binding = self.variables.entry(name.to_ascii_uppercase()).or_default();
        if binding.earlier.len() < MAX_ALTERNATIVES {
            binding.earlier.extend(binding.value.text.take());
        }
        value.is_uncertain = true;
        binding.value = value;
    }
}
