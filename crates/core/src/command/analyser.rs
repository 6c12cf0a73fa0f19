//! The state of one analysis, its limits, and how it records what it finds.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::syntax::Script;
use super::value::{Argument, Data, Origin};
use crate::doc::Node;
use crate::flow::{self, Concern, Place, Source, SourceKind};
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

/// A function that the text defines.
pub struct Function<'d> {
    pub body: Word<'d>,
    /// Where the body stands, if it is in the caller's own text.
    pub place: Option<Place>,
    /// What it prints when nothing is known of its arguments.
    pub output: Data<'d>,
}

/// A program's text that a script hands to an interpreter.
pub struct EmbeddedCode {
    /// The interpreter's first name in `rules/commands`.
    pub interpreter: &'static str,
    pub text: String,
    pub place: Place,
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
    pub functions: FxHashMap<String, Rc<Function<'d>>>,
    /// The bodies of functions, which are read again for each call, and the texts that took the grammar to parse.
    pub scripts: FxHashMap<String, Rc<Script>>,
    /// The last archive that was unpacked, if it was locked or came from a drop host.
    pub unpacked: Option<Rc<Origin<'d>>>,
    pub code: Vec<EmbeddedCode>,
    /// The command that is being read, or the outermost around it that has a place in the caller's text.
    pub place: Place,
    /// The depth at which commands have such a place.
    pub placed_depth: usize,
    pub depth: usize,
    pub open_groups: usize,
    /// How many more bytes may be read. Text can be read twice at every level, and a variable can double itself.
    allowance: usize,
    /// Work that only adds detail stops here, so that it never leaves the analysis incomplete.
    reserve: usize,
}

impl<'d> Analyser<'d> {
    pub fn for_input_of(bytes: usize) -> Self {
        let allowance = (256 << 10) + 4 * MAX_DEPTH * bytes.min(MAX_SCRIPT_BYTES) + 24 * bytes;
        Self { allowance, reserve: allowance / 4 * 3, ..Self::default() }
    }

    pub fn can_add_detail(&self) -> bool {
        self.allowance > self.reserve && self.depth < MAX_DEPTH / 2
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

    /// `name` is the address, if it is a download.
    pub fn origin(&self, kind: SourceKind, name: &str, word: &Word<'d>) -> Rc<Origin<'d>> {
        Rc::new(Origin { word: word.clone(), source: Source::new(kind, name, self.place) })
    }

    /// Records a behaviour that starts at `source` and ends in the command at hand.
    pub fn act(&mut self, behaviour: Behaviour, concern: Concern, word: &Word<'d>, source: Option<&Source>) {
        if self.spend(word.text.len(), word) {
            let (word, source, is_guess) = (word.clone(), source.cloned(), self.context.is_guess);
            let sink = self.place;
            self.facts.acts.push(Act { behaviour, word, concern, sink, source, is_guess, is_in_code: false });
        }
    }

    /// Call it with whatever is about to be run. True if that is a finding.
    pub fn runs_untrusted(&mut self, code: &Data<'d>) -> bool {
        let Some(Origin { word, source }) = code.untrusted.as_deref() else { return false };
        let concern = flow::of_running(source, code.saved_as.as_deref());
        source.when_run().into_iter().for_each(|behaviour| self.act(behaviour, concern, word, Some(source)));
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
        if self.is_launch && !self.context.is_guess {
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
