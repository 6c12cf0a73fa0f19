//! What stands where names are bound: in a declaration, a parameter or an assignment.

use super::super::kinds::{Field, Kind};
use super::super::parser::{Parsed, Parser, Start};
use super::tokens::TokenKind;

impl Parser<'_, TokenKind> {
    /// `target` reads what gets a value in it: a name, or in an assignment also a member.
    pub(super) fn pattern(&mut self, target: fn(&mut Self) -> Parsed) -> Parsed {
        match self.next {
            b"[" => self.node(Kind::Pattern, |it| it.bracketed("[", |it| it.pattern_with_default(target))),
            b"{" => self.node(Kind::Pattern, |it| it.bracketed("{", |it| it.member_of_pattern(target))),
            b"..." => self.prefixed(Kind::Pattern, |it| it.nested(|it| it.pattern(target))),
            _ => target(self),
        }
    }

    fn pattern_with_default(&mut self, target: fn(&mut Self) -> Parsed) -> Parsed {
        let start = self.start();
        self.pattern(target)?;
        self.default_value(start)
    }

    fn member_of_pattern(&mut self, target: fn(&mut Self) -> Parsed) -> Parsed {
        let start = self.start();
        if self.is_at("...") {
            return self.pattern(target);
        }
        if self.kind() == TokenKind::Word && !self.second().is_at(":") {
            self.leaf(Kind::ShorthandPattern)?;
            return self.default_value(start);
        }
        self.field(Field::Key, Self::property_name)?;
        self.expect(":")?;
        self.field(Field::Value, |it| it.pattern_with_default(target))?;
        self.close(start, Kind::PairPattern)
    }

    fn default_value(&mut self, start: Start) -> Parsed {
        self.after("=", |it| {
            it.tree.name_last(Field::Left);
            it.field(Field::Right, Self::expression)?;
            it.close(start, Kind::DefaultPattern)
        })
    }
}
