//! Expressions, from the operator that binds least to a name or a literal.

use super::super::kinds::{Field, Kind};
use super::super::parser::{Parsed, Parser, Start};
use super::tokens::TokenKind;

const COMPARISON: u8 = 8;
const SHIFT: u8 = 9;
const POWER: u8 = 12;

/// How tightly an operator between two operands binds.
fn precedence(operator: &[u8]) -> Option<u8> {
    Some(match operator {
        b"??" => 1,
        b"||" => 2,
        b"&&" => 3,
        b"|" => 4,
        b"^" => 5,
        b"&" => 6,
        b"==" | b"!=" | b"===" | b"!==" => 7,
        b"<" | b"<=" | b">" | b">=" | b"in" | b"instanceof" | b"as" | b"satisfies" => COMPARISON,
        b"<<" => SHIFT,
        b"+" | b"-" => 10,
        b"*" | b"/" | b"%" => 11,
        b"**" => POWER,
        _ => return None,
    })
}

#[rustfmt::skip]
pub(super) fn is_reserved(word: &[u8]) -> bool {
    matches!(
        word,
        b"break" | b"case" | b"catch" | b"class" | b"const" | b"continue" | b"debugger" | b"default" | b"delete" | b"do"
            | b"else" | b"enum" | b"export" | b"extends" | b"false" | b"finally" | b"for" | b"function" | b"if"
            | b"import" | b"in" | b"instanceof" | b"new" | b"null" | b"return" | b"super" | b"switch" | b"this"
            | b"throw" | b"true" | b"try" | b"typeof" | b"var" | b"void" | b"while" | b"with"
    )
}

impl Parser<'_, TokenKind> {
    pub(super) fn identifier(&mut self) -> Parsed {
        (self.kind() == TokenKind::Word && !is_reserved(self.next)).then(|| self.leaf(Kind::Identifier))?
    }

    /// One expression, or several with commas between them.
    pub(super) fn expressions(&mut self) -> Parsed {
        let start = self.start();
        self.expression()?;
        if !self.is_at(",") {
            return Some(());
        }
        while self.accept(",") {
            self.expression()?;
        }
        self.close(start, Kind::Wrapper)
    }

    pub(super) fn expression(&mut self) -> Parsed {
        self.nested(|it| match it.next {
            b"yield" => it.prefixed(Kind::Yield, Self::yielded),
            _ if it.is_at_arrow_function() => it.node(Kind::Lambda, Self::arrow_function),
            _ => it.assignment(),
        })
    }

    fn yielded(&mut self) -> Parsed {
        let has_value = self.accept("*") || !(self.is_on_new_line() || matches!(self.next, b")" | b"]" | b"}" | b";"));
        if has_value { self.expression() } else { Some(()) }
    }

    /// Or only its value, if nothing is assigned.
    fn assignment(&mut self) -> Parsed {
        let start = self.start();
        match self.next {
            b"[" | b"{" if self.second().is_at("=") => self.pattern(Self::postfix)?,
            _ => self.operation(1)?,
        }
        let kind = match self.next {
            b"?" => return self.rest_of_ternary(start),
            b"=" => Kind::Assignment,
            // Any other operator that ends so has been read as a part of the expression.
            [.., b'='] => Kind::AugmentedAssignment,
            _ => return Some(()),
        };
        self.tree.name_last(Field::Left);
        self.advance();
        self.field(Field::Right, Self::expression)?;
        self.close(start, kind)
    }

    fn rest_of_ternary(&mut self, start: Start) -> Parsed {
        self.tree.name_last(Field::Condition);
        self.advance();
        self.field(Field::Consequence, Self::expression)?;
        self.expect(":")?;
        self.field(Field::Alternative, Self::expression)?;
        self.close(start, Kind::Ternary)
    }

    /// An operand with all the operators after it that bind at least as tightly as `least`.
    fn operation(&mut self, least: u8) -> Parsed {
        let start = self.start();
        self.operand()?;
        loop {
            let is_shift = self.is_at(">") && self.second().is_at(">");
            let own = if is_shift { Some(SHIFT) } else { precedence(self.next) };
            let Some(own) = own.filter(|own| *own >= least) else { return Some(()) };
            if matches!(self.next, b"as" | b"satisfies") {
                (!self.is_on_new_line()).then(|| self.advance())?;
                self.skip_type()?;
                self.close(start, Kind::Cast)?;
                continue;
            }
            self.tree.name_last(Field::Left);
            self.field(Field::Operator, |it| it.prefixed(Kind::Operator, Self::rest_of_shift))?;
            self.field(Field::Right, |it| it.nested(|it| it.operation(own + u8::from(own != POWER))))?;
            self.close(start, Kind::Binary)?;
        }
    }

    fn rest_of_shift(&mut self) -> Parsed {
        while self.gap().is_empty() && self.accept(">") {}
        Some(())
    }

    fn operand(&mut self) -> Parsed {
        let start = self.start();
        let kind = match self.next {
            b"!" | b"-" | b"+" | b"~" | b"typeof" | b"void" | b"delete" => Kind::Constant,
            b"await" => Kind::Wrapper,
            b"++" | b"--" => Kind::Other,
            _ => {
                self.postfix()?;
                let counts = matches!(self.next, b"++" | b"--") && !self.is_on_new_line();
                return if counts {
                    self.expect_kind(TokenKind::Punctuation).and_then(|()| self.close(start, Kind::Other))
                } else {
                    Some(())
                };
            }
        };
        self.prefixed(kind, |it| it.nested(Self::operand))
    }

    /// A primary expression with the members, calls and subscripts after it.
    pub(super) fn postfix(&mut self) -> Parsed {
        let start = self.start();
        self.primary()?;
        loop {
            self.members(start)?;
            if self.is_at("!") && !self.is_on_new_line() {
                self.advance();
                self.close(start, Kind::Cast)?;
            } else if self.accept("?.") || self.is_at_arguments() || self.kind() == TokenKind::TemplateStart {
                self.tree.name_last(Field::Function);
                self.arguments()?;
                self.close(start, Kind::Call)?;
            } else {
                return Some(());
            }
        }
    }

    fn members(&mut self, start: Start) -> Parsed {
        while matches!(self.next, b"." | b"[") || (self.is_at("?.") && !matches!(self.second().next, b"(" | b"<")) {
            self.tree.name_last(Field::Object);
            if self.accept(".") || (self.accept("?.") && !self.is_at("[")) {
                (self.kind() == TokenKind::Word).then(|| self.field(Field::Property, |it| it.leaf(Kind::Other)))?;
                self.close(start, Kind::Member)?;
            } else {
                self.expect("[")?;
                self.field(Field::Index, Self::expressions)?;
                self.expect("]")?;
                self.close(start, Kind::Subscript)?;
            }
        }
        Some(())
    }

    fn is_at_arguments(&self) -> bool {
        self.is_at("(") || (self.is_at("<") && self.is_at_types_of_call())
    }

    fn arguments(&mut self) -> Parsed {
        self.skip_type_list()?;
        self.field(Field::Arguments, |it| match it.kind() {
            TokenKind::TemplateStart => it.string(),
            _ => it.node(Kind::Arguments, |it| it.bracketed("(", Self::item)),
        })
    }

    fn item(&mut self) -> Parsed {
        if self.is_at("...") { self.prefixed(Kind::Spread, Self::expression) } else { self.expression() }
    }

    pub(super) fn primary(&mut self) -> Parsed {
        match (self.kind(), self.next) {
            (TokenKind::Number, _) => self.leaf(Kind::Number),
            (TokenKind::StringStart | TokenKind::TemplateStart, _) => self.string(),
            (TokenKind::RegexStart, _) => self.prefixed(Kind::Constant, Self::rest_of_regex),
            (_, b"(") => self.parenthesized(),
            (_, b"[") => self.node(Kind::List, |it| it.bracketed("[", Self::item)),
            (_, b"{") => self.node(Kind::Object, |it| it.bracketed("{", Self::member_of_object)),
            (_, b"true") => self.leaf(Kind::True),
            (_, b"false") => self.leaf(Kind::False),
            (_, b"null" | b"undefined") => self.leaf(Kind::Constant),
            (_, b"this") => self.leaf(Kind::This),
            (_, b"super") => self.leaf(Kind::Other),
            (_, b"import" | b"new") if self.second().is_at(".") => {
                self.prefixed(Kind::Constant, |it| it.after(".", |it| it.expect_kind(TokenKind::Word)))
            }
            (_, b"import") => self.leaf(Kind::Import),
            (_, b"new") => self.prefixed(Kind::New, |it| it.nested(Self::construction)),
            (_, b"class") => self.node(Kind::Class, Self::class),
            _ if self.is_at_function() => self.function(Kind::Lambda),
            _ => self.identifier(),
        }
    }

    fn construction(&mut self) -> Parsed {
        let start = self.start();
        self.field(Field::Function, |it| it.primary().and_then(|()| it.members(start)))?;
        if self.is_at_arguments() { self.arguments() } else { Some(()) }
    }

    pub(super) fn parenthesized(&mut self) -> Parsed {
        self.node(Kind::Wrapper, |it| it.expect("(").and_then(|()| it.expressions()).and_then(|()| it.expect(")")))
    }

    fn member_of_object(&mut self) -> Parsed {
        let start = self.start();
        if self.is_at("...") {
            return self.item();
        }
        if self.kind() == TokenKind::Word && matches!(self.second().next, b"," | b"}") {
            return self.leaf(Kind::Shorthand);
        }
        self.skip_modifiers();
        self.field(Field::Name, Self::property_name)?;
        if !self.accept(":") {
            return self.rest_of_function(start, Kind::Method);
        }
        self.tree.name_last(Field::Key);
        self.field(Field::Value, Self::expression)?;
        self.close(start, Kind::Pair)
    }

    pub(super) fn property_name(&mut self) -> Parsed {
        match self.kind() {
            TokenKind::Word => self.leaf(Kind::Other),
            TokenKind::Number | TokenKind::StringStart => self.primary(),
            _ => self.node(Kind::ComputedKey, |it| it.bracketed("[", Self::expression)),
        }
    }

    /// Or a template.
    pub(super) fn string(&mut self) -> Parsed {
        let kind = match self.kind() {
            TokenKind::StringStart => Kind::String,
            TokenKind::TemplateStart => Kind::Template,
            _ => return None,
        };
        self.node(kind, |it| {
            it.leaf(Kind::Quote)?;
            loop {
                match it.kind() {
                    TokenKind::Closer => return it.leaf(Kind::Quote),
                    TokenKind::Text => it.leaf(Kind::Text)?,
                    _ => it.prefixed(Kind::Interpolation, |it| it.expressions().and_then(|()| it.expect("}")))?,
                }
            }
        })
    }

    fn rest_of_regex(&mut self) -> Parsed {
        self.field(Field::Pattern, |it| it.leaf(Kind::Pattern))?;
        self.expect_kind(TokenKind::Closer)?;
        if self.kind() == TokenKind::Text { self.field(Field::Flags, |it| it.leaf(Kind::Other)) } else { Some(()) }
    }
}
