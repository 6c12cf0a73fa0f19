//! Functions, methods and classes.

use super::super::kinds::{Field, Kind};
use super::super::parser::{Parsed, Parser, Start};
use super::tokens::TokenKind;

impl Parser<'_, TokenKind> {
    pub(super) fn is_at_function(&self) -> bool {
        self.is_at("function") || (self.is_at("async") && self.second().is_at("function"))
    }

    /// With no name it is a value, wherever it stands.
    pub(super) fn function(&mut self, if_named: Kind) -> Parsed {
        let start = self.start();
        self.accept("async");
        self.expect("function")?;
        self.accept("*");
        let is_named = self.kind() == TokenKind::Word;
        if is_named {
            self.field(Field::Name, Self::identifier)?;
        }
        self.rest_of_function(start, if is_named { if_named } else { Kind::Lambda })
    }

    /// With no body it only declares a type.
    pub(super) fn rest_of_function(&mut self, start: Start, kind: Kind) -> Parsed {
        self.signature()?;
        if kind != Kind::Lambda && !self.is_at("{") {
            return self.end_of_statement().and_then(|()| self.close(start, Kind::Type));
        }
        self.field(Field::Body, Self::block)?;
        self.close(start, kind)
    }

    fn signature(&mut self) -> Parsed {
        self.skip_type_list()?;
        self.field(Field::Parameters, |it| it.node(Kind::Other, |it| it.bracketed("(", Self::parameter)))?;
        self.after(":", Self::skip_type)
    }

    fn parameter(&mut self) -> Parsed {
        self.node(Kind::Parameter, |it| {
            it.decorators()?;
            it.skip_modifiers();
            it.field(Field::Pattern, |it| it.pattern(|it| it.identifier().or_else(|| it.primary())))?;
            it.accept("?");
            it.annotation()?;
            it.initializer()
        })
    }

    pub(super) fn initializer(&mut self) -> Parsed {
        self.after("=", |it| it.field(Field::Value, Self::expression))
    }

    pub(super) fn is_at_arrow_function(&self) -> bool {
        let mut ahead = self.lookahead();
        if ahead.is_at("async") && !ahead.second().is_at("=>") {
            ahead.advance();
        }
        if ahead.kind() == TokenKind::Word {
            return ahead.second().is_at("=>");
        }
        let has_parameters = ahead.skip_type_list().is_some() && ahead.is_at("(");
        ahead.skip();
        has_parameters && ahead.after(":", Self::skip_type).is_some() && ahead.is_at("=>")
    }

    pub(super) fn arrow_function(&mut self) -> Parsed {
        if !self.second().is_at("=>") {
            self.accept("async");
        }
        match self.kind() {
            TokenKind::Word => self.field(Field::Parameter, Self::identifier)?,
            _ => self.signature()?,
        }
        self.expect("=>")?;
        self.field(Field::Body, if self.is_at("{") { Self::block } else { Self::expression })
    }

    pub(super) fn decorators(&mut self) -> Parsed {
        while self.is_at("@") {
            self.prefixed(Kind::Decorator, |it| it.nested(Self::postfix))?;
        }
        Some(())
    }

    /// Such a word is a member's own name, unless another follows it.
    #[rustfmt::skip]
    pub(super) fn skip_modifiers(&mut self) {
        let is_modifier = |word: &[u8]| matches!(
            word,
            b"async" | b"get" | b"set" | b"static" | b"public" | b"private" | b"protected" | b"readonly" | b"override"
                | b"abstract" | b"declare"
        );
        let starts_name = |it: Self| {
            matches!(it.kind(), TokenKind::Word | TokenKind::StringStart | TokenKind::Number) || matches!(it.next, b"[" | b"*")
        };
        while self.is_at("*") || (is_modifier(self.next) && starts_name(self.second())) {
            self.advance();
        }
    }

    pub(super) fn class(&mut self) -> Parsed {
        self.accept("abstract");
        self.expect("class")?;
        if self.kind() == TokenKind::Word && !self.is_at("extends") {
            self.field(Field::Name, Self::identifier)?;
        }
        self.skip_type_list()?;
        if self.is_at("extends") {
            self.node(Kind::Heritage, |it| it.prefixed(Kind::Other, |it| it.field(Field::Value, Self::base_class)))?;
        }
        self.skip_types_after("implements")?;
        self.field(Field::Body, |it| it.node(Kind::Other, |it| it.braced(Self::member_of_class)))
    }

    fn base_class(&mut self) -> Parsed {
        self.nested(Self::postfix)?;
        self.skip_type_list()
    }

    fn member_of_class(&mut self) -> Parsed {
        if self.accept(";") {
            return Some(());
        }
        if self.is_at("static") && self.second().is_at("{") {
            return self.prefixed(Kind::Other, |it| it.field(Field::Body, Self::block));
        }
        self.decorators()?;
        let start = self.start();
        self.skip_modifiers();
        self.field(Field::Name, Self::property_name)?;
        _ = self.accept("?") || self.accept("!");
        if matches!(self.next, b"(" | b"<") {
            return self.rest_of_function(start, Kind::Method);
        }
        self.annotation()?;
        self.initializer()?;
        self.close(start, Kind::FieldDefinition)?;
        self.end_of_statement()
    }
}
