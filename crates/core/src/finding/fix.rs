//! A change that resolves a hit, still pointing into the unredacted input.

use std::ops::Range;

use crate::doc::edit::{Route, Splice};
use crate::doc::{Document, Node};

pub struct ProposedFix<'a> {
    pub description: &'static str,
    /// False if a client may behave differently afterwards.
    pub is_safe: bool,
    /// In the hit's document.
    pub edits: Vec<Splice>,
    /// What `edits` do to values, in the order of the text.
    pub replacements: Vec<Replacement<'a>>,
    /// In place of `edits`, where a value moves to another key.
    pub restructuring: Option<Restructuring>,
    /// What keeps the saved catalogs fresh, if this is the only fix of the launch line.
    pub catalog_edits: Vec<(&'a Document, Splice)>,
    pub secrets: Vec<MovedSecret<'a>>,
}

/// New text for a part of a string.
pub struct Replacement<'a> {
    pub node: Node<'a>,
    pub part: Range<usize>,
    pub text: String,
}

/// A member gives way to one that names a variable.
pub struct Restructuring {
    pub removed: Route,
    pub entry: Route,
    /// From the server's entry to the new member.
    pub keys: Vec<String>,
    /// Whether that is a list, which gains the name.
    pub is_item: bool,
    pub variable: String,
}

/// A value that the fix takes out of the file, and the variable that must hold it from then on.
pub struct MovedSecret<'a> {
    pub variable: String,
    pub value: &'a str,
}

impl<'a> ProposedFix<'a> {
    pub fn new(description: &'static str, is_safe: bool, edits: Vec<Splice>) -> Self {
        let (replacements, catalog_edits, secrets) = Default::default();
        Self { description, is_safe, edits, replacements, restructuring: None, catalog_edits, secrets }
    }

    /// `None` if one of them cannot be written into its string.
    pub fn replacing(description: &'static str, is_safe: bool, replacements: Vec<Replacement<'a>>) -> Option<Self> {
        let edits = replacements.iter().map(|it| it.node.splices_for(it.part.clone(), &it.text));
        let edits = edits.collect::<Option<Vec<_>>>()?.concat();
        Some(Self { replacements, ..Self::new(description, is_safe, edits) })
    }
}
