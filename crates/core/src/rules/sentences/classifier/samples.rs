//! The features of every sentence, for the trainer.

use super::screen;
use super::windows::{self, Sentences};
use crate::context::Contexts;
use crate::finding::Severity;
use crate::model::{Artifact, Role};
use crate::rules::sentences::names::{Scope, ToolNames};
use crate::rules::variants::VariantReader;
use crate::rules::weigh;

/// One variant of one text.
pub struct TextSample {
    pub role: Role,
    pub sentences: Vec<SentenceSample>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct SentenceSample {
    /// Folded, and not redacted.
    pub text: String,
    /// In order, with repeats.
    pub screen_slots: Vec<u32>,
    /// In order, each once. A window of two sentences has the slots of both.
    pub slots: Vec<u32>,
    pub has_structural_signal: bool,
    /// The worst severity that its context allows.
    pub ceiling: Severity,
}

impl TextSample {
    pub(in crate::rules) fn all_of<'a>(artifact: &'a Artifact<'a>, tool_names: &ToolNames<'a>) -> Vec<Self> {
        let (scope, contexts) = (Scope::new(artifact, tool_names), Contexts::of(artifact));
        let (mut reader, mut sentences, mut all) = (VariantReader::default(), Sentences::default(), Vec::new());
        for field in artifact.fields().filter(|field| field.role.is_prose()) {
            let first = all.len();
            reader.read(field, |variant| {
                sentences.split(variant);
                let count = sentences.len();
                let sample = |index| {
                    let mut screen_slots = Vec::new();
                    screen::each_slot(sentences.tokens(index), variant.folded, |slot| screen_slots.push(slot));
                    screen_slots.sort_unstable();
                    let mut read = sentences.read(index, variant, &scope);
                    read.add_context(variant, &contexts);
                    let mut slots = windows::slots(std::slice::from_ref(&read));
                    slots.sort_unstable();
                    SentenceSample {
                        text: variant.text()[read.range.clone()].into(),
                        screen_slots,
                        has_structural_signal: read.structural_signal.is_some(),
                        ceiling: weigh::ceiling(read.stance),
                        slots,
                    }
                };
                let mut samples: Vec<SentenceSample> = (0..count).map(sample).collect();
                // As in a scan, what a decoded variant only says again is left out.
                let plain = all.get(first).map_or(&[][..], |plain: &Self| &plain.sentences);
                samples.retain(|sample| plain.iter().all(|earlier| earlier.text != sample.text));
                all.push(Self { role: field.role, sentences: samples });
            });
        }
        all.retain(|text| !text.sentences.is_empty());
        all
    }
}
