//! `import` and `export`, from the token after the keyword.

use super::super::kinds::{Field, Kind};
use super::super::parser::{Parsed, Parser};
use super::tokens::TokenKind;

impl Parser<'_, TokenKind> {
    pub(super) fn import(&mut self) -> Parsed {
        if self.kind() != TokenKind::StringStart {
            if self.is_at("type") && !matches!(self.second().next, b"from" | b",") {
                self.advance();
            }
            self.node(Kind::Other, |it| it.imported().and_then(|()| it.after(",", Self::imported)))?;
            self.expect("from")?;
        }
        self.field(Field::Source, Self::string)?;
        if self.is_at("with") && !self.is_on_new_line() {
            self.prefixed(Kind::Other, Self::primary)?;
        }
        self.end_of_statement()
    }

    fn imported(&mut self) -> Parsed {
        match self.next {
            b"{" => self.node(Kind::Other, |it| it.bracketed("{", Self::specifier)),
            b"*" => self.prefixed(Kind::Other, |it| it.expect("as").and_then(|()| it.identifier())),
            _ => self.identifier(),
        }
    }

    fn specifier(&mut self) -> Parsed {
        let name = |it: &mut Self| (it.kind() == TokenKind::Word).then(|| it.leaf(Kind::Identifier))?;
        self.node(Kind::Specifier, |it| {
            if it.is_at("type") && !matches!(it.second().next, b"as" | b"," | b"}") {
                it.advance();
            }
            it.field(Field::Name, name)?;
            it.after("as", |it| it.field(Field::Alias, name))
        })
    }

    pub(super) fn export(&mut self) -> Parsed {
        if self.accept("default") {
            return self.default_export();
        }
        if self.is_at("type") && matches!(self.second().next, b"{" | b"*") {
            self.advance();
        }
        match self.next {
            b"*" if self.second().is_at("from") => self.advance(),
            b"{" | b"*" => self.imported()?,
            _ => return self.statement(),
        }
        self.after("from", |it| it.field(Field::Source, Self::string))?;
        self.end_of_statement()
    }

    fn default_export(&mut self) -> Parsed {
        let mut ahead = self.lookahead();
        _ = ahead.accept("async") || ahead.accept("abstract");
        let is_definition = ahead.accept("function") || ahead.accept("class") || ahead.accept("interface");
        ahead.accept("*");
        if is_definition && ahead.kind() == TokenKind::Word && !ahead.is_at("extends") {
            return self.statement();
        }
        self.field(Field::Value, Self::expression)?;
        self.end_of_statement()
    }
}
