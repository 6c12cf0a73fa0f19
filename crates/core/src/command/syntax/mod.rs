//! From shell text to simple commands. Nothing here knows what any program does.

mod bash;
mod commands;
mod compound;
mod fragment;
#[cfg(test)]
mod tests;
mod tree;
mod words;

use toolvet_rules::commands::Dialect;

pub use tree::{Body, Command, Part, Redirect, RedirectKind, Script, Token};
pub use words::references;

/// Text that the grammar rejects is also split leniently, since a shell runs the lines before a fault.
pub fn parse(text: &str, dialect: Dialect) -> Script {
    let lenient = || commands::split(text, 0..text.len(), dialect, &words::Substitutions::default());
    if dialect != Dialect::Posix {
        return lenient();
    }
    let mut script = bash::parse(text);
    if script.has_error {
        script.commands.extend(lenient().commands);
    }
    script
}

/// The same commands as [`parse`] gives, for a caller that need not know of every fault in the syntax.
///
/// `None` where it takes the grammar, which is many times slower.
pub fn parse_quickly(text: &str, dialect: Dialect, is_fragment: bool) -> Option<Script> {
    match dialect {
        Dialect::Posix if is_fragment => fragment::parse(text),
        Dialect::Posix => compound::parse(text),
        _ => Some(parse(text, dialect)),
    }
}

/// Splits at blanks and operators alone, as a client does that is given its arguments as one text.
pub fn split(text: &str) -> Script {
    commands::split(text, 0..text.len(), Dialect::Posix, &words::Substitutions::default())
}
