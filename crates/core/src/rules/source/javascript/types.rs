//! Passes over TypeScript's types. No code runs in one, so none gets more than one node.

use super::super::kinds::{Field, Kind};
use super::super::parser::{Parsed, Parser};
use super::tokens::TokenKind;

impl Parser<'_, TokenKind> {
    /// `: Type`, if that follows.
    pub(super) fn annotation(&mut self) -> Parsed {
        if self.is_at(":") { self.field(Field::Type, |it| it.prefixed(Kind::Type, Self::skip_type)) } else { Some(()) }
    }

    pub(super) fn skip_type(&mut self) -> Parsed {
        self.nested(|it| {
            it.accept("new");
            it.skip_type_list()?;
            if it.is_at("(") && it.second().is_at("=>") {
                it.skip();
                it.advance();
                return it.skip_type();
            }
            it.skip_union()?;
            if it.is_on_new_line() || !it.accept("extends") {
                return Some(());
            }
            it.skip_type()?;
            it.after("?", |it| it.skip_type().and_then(|()| it.expect(":")).and_then(|()| it.skip_type()))
        })
    }

    fn skip_union(&mut self) -> Parsed {
        _ = self.accept("|") || self.accept("&");
        self.skip_member_of_union()?;
        while self.accept("|") || self.accept("&") || (!self.is_on_new_line() && self.accept("is")) {
            self.skip_member_of_union()?;
        }
        Some(())
    }

    fn skip_member_of_union(&mut self) -> Parsed {
        while matches!(self.next, b"keyof" | b"typeof" | b"readonly" | b"infer" | b"unique" | b"asserts" | b"-") {
            self.advance();
        }
        match self.kind() {
            TokenKind::Word => self.skip_type_name()?,
            TokenKind::Opening(_) | TokenKind::Number => self.skip(),
            TokenKind::StringStart | TokenKind::TemplateStart => {
                while self.expect_kind(TokenKind::Closer).is_none() {
                    self.skip();
                }
            }
            _ => return None,
        }
        while self.is_at("[") && !self.is_on_new_line() {
            self.skip();
        }
        Some(())
    }

    fn skip_type_name(&mut self) -> Parsed {
        self.advance();
        while self.accept(".") {
            self.expect_kind(TokenKind::Word)?;
        }
        if self.is_on_new_line() { Some(()) } else { self.skip_type_list() }
    }

    /// `<A, B extends C = D>`, if that follows.
    pub(super) fn skip_type_list(&mut self) -> Parsed {
        self.after("<", |it| {
            while !it.accept(">") {
                it.skip_type()?;
                it.after("=", Self::skip_type)?;
                (it.accept(",") || it.is_at(">")).then_some(())?;
            }
            Some(())
        })
    }

    /// Whether `<` starts the types of a call here. It may be a comparison, so nothing that could run may stand in them.
    pub(super) fn is_at_types_of_call(&self) -> bool {
        let (mut inside, mut after) = (self.lookahead(), self.lookahead());
        if after.skip_type_list().is_none() || !after.is_at("(") {
            return false;
        }
        while inside.tokens_left() > after.tokens_left() {
            if inside.is_at("(") || inside.next.ends_with(b"=") || inside.kind() == TokenKind::TemplateStart {
                return false;
            }
            inside.advance();
        }
        true
    }

    /// `interface A extends B {…}`, `type A = B`
    pub(super) fn type_declaration(&mut self) -> Parsed {
        let is_alias = self.is_at("type");
        self.prefixed(Kind::Type, |it| {
            it.skip_type_name()?;
            if is_alias {
                it.expect("=")?;
                return it.skip_type().and_then(|()| it.end_of_statement());
            }
            it.skip_types_after("extends")?;
            it.is_at("{").then(|| it.skip())
        })
    }

    pub(super) fn skip_types_after(&mut self, keyword: &str) -> Parsed {
        if self.accept(keyword) {
            self.skip_type_name()?;
            while self.accept(",") {
                self.skip_type_name()?;
            }
        }
        Some(())
    }
}
