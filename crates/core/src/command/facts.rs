//! What the analyser finds.

use crate::model::{Act, Doubt, InlineCode, Package, Registry, Step, Variable, Word};

/// [`Launch`](crate::model::Launch) explains each field.
#[derive(Default)]
pub struct Facts<'d> {
    pub steps: Vec<Step<'d>>,
    pub scripts: Vec<Word<'d>>,
    pub inline_code: Vec<InlineCode<'d>>,
    pub packages: Vec<Package<'d>>,
    pub is_indirect: bool,
    pub registries: Vec<(Registry, Word<'d>)>,
    pub container_options: Vec<(Word<'d>, Option<Word<'d>>)>,
    pub variables: Vec<Variable<'d>>,
    pub bridged_urls: Vec<Word<'d>>,
    pub hosts: Vec<Word<'d>>,
    pub acts: Vec<Act<'d>>,
    pub doubts: Vec<Doubt<'d>>,
    pub over_limit: Option<Word<'d>>,
}
