//! Expressions, from the operator that binds least to a name or a literal.

use super::super::kinds::{Field, Kind};
use super::super::parser::{Parsed, Parser, Start};
use super::tokens::TokenKind;

const OR: u8 = 1;
const AND: u8 = 2;
const NOT: u8 = 3;
const COMPARISON: u8 = 4;
const ARITHMETIC: u8 = 5;
const SIGN: u8 = 11;
const POWER: u8 = 12;

/// How tightly an operator between two operands binds.
fn precedence(operator: &[u8]) -> Option<u8> {
    Some(match operator {
        b"or" => OR,
        b"and" => AND,
        b"==" | b"!=" | b"<" | b"<=" | b">" | b">=" | b"in" | b"not" | b"is" => COMPARISON,
        b"|" => ARITHMETIC,
        b"^" => ARITHMETIC + 1,
        b"&" => ARITHMETIC + 2,
        b"<<" | b">>" => ARITHMETIC + 3,
        b"+" | b"-" => ARITHMETIC + 4,
        b"*" | b"/" | b"//" | b"%" | b"@" => ARITHMETIC + 5,
        b"**" => POWER,
        _ => return None,
    })
}

/// What an expression is called where it is assigned to.
pub(super) fn pattern_for(kind: Kind) -> Option<Kind> {
    matches!(kind, Kind::List | Kind::Wrapper | Kind::Spread).then_some(Kind::Pattern)
}

impl Parser<'_, TokenKind> {
    pub(super) fn identifier(&mut self) -> Parsed {
        (self.kind() == TokenKind::Name).then(|| self.leaf(Kind::Identifier))?
    }

    /// One or more items with commas between them, and perhaps after them.
    pub(super) fn listed(&mut self, mut item: impl FnMut(&mut Self) -> Parsed) -> Parsed {
        item(self)?;
        self.rest_of_list(item)
    }

    pub(super) fn rest_of_list(&mut self, mut item: impl FnMut(&mut Self) -> Parsed) -> Parsed {
        while self.accept(",") && !self.is_at_end_of_list() {
            item(self)?;
        }
        Some(())
    }

    pub(super) fn is_at_end_of_list(&self) -> bool {
        matches!(self.next, b")" | b"]" | b"}" | b"=" | b";" | b"in" | b":") || self.kind() == TokenKind::Newline
    }

    /// One expression, or several with commas and no brackets.
    pub(super) fn expressions(&mut self) -> Parsed {
        self.one_or_more(Self::item)
    }

    /// What stands between `for` and `in`.
    pub(super) fn loop_target(&mut self) -> Parsed {
        self.one_or_more(|it| if it.is_at("*") { it.item() } else { it.operation(ARITHMETIC) })?;
        self.tree.rename_last(pattern_for);
        Some(())
    }

    fn one_or_more(&mut self, item: impl Fn(&mut Self) -> Parsed) -> Parsed {
        let start = self.start();
        item(self)?;
        if !self.is_at(",") {
            return Some(());
        }
        self.rest_of_list(item)?;
        self.close(start, Kind::List)
    }

    /// A member of a list or a tuple.
    fn item(&mut self) -> Parsed {
        match self.next {
            b"*" => self.prefixed(Kind::Spread, |it| it.operation(ARITHMETIC)),
            b"yield" => self.prefixed(Kind::Yield, |it| match it.accept("from") {
                false if it.is_at_end_of_list() => Some(()),
                _ => it.nested(Self::expressions),
            }),
            _ => self.expression(),
        }
    }

    pub(super) fn expression(&mut self) -> Parsed {
        if self.is_at("lambda") {
            return self.prefixed(Kind::Lambda, |it| it.nested(Self::rest_of_lambda));
        }
        let start = self.start();
        self.operation(OR)?;
        if self.accept("if") {
            self.operation(OR)?;
            self.expect("else")?;
            self.nested(Self::expression)?;
            return self.close(start, Kind::Conditional);
        }
        if self.accept(":=") {
            self.tree.name_last(Field::Name);
            self.field(Field::Value, |it| it.nested(Self::expression))?;
            return self.close(start, Kind::NamedExpression);
        }
        Some(())
    }

    fn rest_of_lambda(&mut self) -> Parsed {
        if !self.is_at(":") {
            self.field(Field::Parameters, |it| it.node(Kind::Other, |it| it.listed(|it| it.parameter(false))))?;
        }
        self.expect(":")?;
        self.field(Field::Body, Self::expression)
    }

    pub(super) fn parameter(&mut self, may_have_type: bool) -> Parsed {
        let start = self.start();
        match self.next {
            b"/" => return self.leaf(Kind::Other),
            b"*" if self.later().next() == Some(b",") => return self.leaf(Kind::Other),
            b"*" | b"**" => self.prefixed(Kind::Pattern, Self::identifier)?,
            _ => self.identifier()?,
        }
        let (name, has_type) = (self.tree.len() - 1, may_have_type && self.accept(":"));
        if has_type {
            self.field(Field::Type, Self::annotation)?;
        }
        if self.accept("=") {
            self.tree.name(name, Field::Name);
            self.field(Field::Value, Self::expression)?;
            return self.close(start, Kind::DefaultParameter);
        }
        if has_type { self.close(start, Kind::TypedParameter) } else { Some(()) }
    }

    pub(super) fn annotation(&mut self) -> Parsed {
        self.node(Kind::Type, Self::expression)
    }

    /// An operand with all the operators after it that bind at least as tightly as `least`.
    fn operation(&mut self, least: u8) -> Parsed {
        let start = self.start();
        self.nested(|it| it.operand(least))?;
        while let Some(own) = precedence(self.next).filter(|own| *own >= least) {
            if own == COMPARISON {
                self.comparisons(start)?;
                continue;
            }
            self.tree.name_last(Field::Left);
            self.field(Field::Operator, |it| it.leaf(Kind::Operator))?;
            self.field(Field::Right, |it| it.nested(|it| it.operation(if own == POWER { SIGN } else { own + 1 })))?;
            self.close(start, Kind::Binary)?;
        }
        Some(())
    }

    fn comparisons(&mut self, start: Start) -> Parsed {
        while precedence(self.next) == Some(COMPARISON) {
            let operator = self.next;
            self.advance();
            match operator {
                b"not" => self.expect("in")?,
                b"is" => _ = self.accept("not"),
                _ => {}
            }
            self.operation(ARITHMETIC)?;
        }
        self.close(start, Kind::Comparison)
    }

    fn operand(&mut self, least: u8) -> Parsed {
        let argument = |precedence| move |it: &mut Self| it.operation(precedence);
        match self.next {
            b"not" if least <= NOT => self.prefixed(Kind::Constant, argument(NOT)),
            b"+" | b"-" | b"~" => self.prefixed(Kind::Other, argument(SIGN)),
            b"await" => self.prefixed(Kind::Wrapper, Self::primary),
            _ => self.primary(),
        }
    }

    /// An atom with the attributes, calls and subscripts after it.
    pub(super) fn primary(&mut self) -> Parsed {
        let start = self.start();
        self.atom()?;
        loop {
            let (kind, left) = match self.next {
                b"." => (Kind::Member, Field::Object),
                b"(" => (Kind::Call, Field::Function),
                b"[" => (Kind::Subscript, Field::Value),
                _ => return Some(()),
            };
            self.tree.name_last(left);
            match self.next {
                b"." => self.after(".", |it| it.field(Field::Property, Self::identifier))?,
                b"(" => self.field(Field::Arguments, Self::arguments)?,
                _ => self.subscripts()?,
            }
            self.close(start, kind)?;
        }
    }

    pub(super) fn arguments(&mut self) -> Parsed {
        let (start, mut kind) = (self.start(), Kind::Arguments);
        self.advance();
        if !self.is_at(")") {
            self.argument()?;
            kind = self.rest_of_brackets(Self::argument, (kind, Kind::Comprehension))?;
        }
        self.expect(")")?;
        self.close(start, kind)
    }

    fn argument(&mut self) -> Parsed {
        match self.next {
            b"*" | b"**" => self.prefixed(Kind::Spread, Self::expression),
            _ if self.later().next() == Some(b"=") => self.node(Kind::KeywordArgument, |it| {
                it.field(Field::Name, Self::identifier)?;
                it.expect("=")?;
                it.field(Field::Value, Self::expression)
            }),
            _ => self.expression(),
        }
    }

    fn subscripts(&mut self) -> Parsed {
        self.advance();
        loop {
            self.field(Field::Index, Self::index)?;
            if !self.accept(",") || self.is_at("]") {
                return self.expect("]");
            }
        }
    }

    fn index(&mut self) -> Parsed {
        let start = self.start();
        let bound = |it: &mut Self| if matches!(it.next, b":" | b"," | b"]") { Some(()) } else { it.expression() };
        if !self.is_at(":") {
            self.expression()?;
        }
        if !self.accept(":") {
            return Some(());
        }
        bound(self)?;
        self.after(":", bound)?;
        self.close(start, Kind::Slice)
    }

    fn atom(&mut self) -> Parsed {
        match (self.kind(), self.next) {
            (TokenKind::Name, _) => self.leaf(Kind::Identifier),
            (TokenKind::StringStart, _) => self.strings(),
            (TokenKind::Number, _) => self.leaf(Kind::Number),
            (_, b"True") => self.leaf(Kind::True),
            (_, b"False") => self.leaf(Kind::False),
            (_, b"None") => self.leaf(Kind::Constant),
            (_, b"...") => self.leaf(Kind::Other),
            (_, b"(") => self.bracketed(")", Kind::List, Self::in_parentheses),
            (_, b"[") => self.bracketed("]", Kind::List, Self::in_square_brackets),
            (_, b"{") => self.bracketed("}", Kind::Dictionary, Self::in_braces),
            _ => None,
        }
    }

    /// `inside` reads what stands between the brackets, and says what that makes of them.
    fn bracketed(&mut self, closer: &str, if_empty: Kind, inside: fn(&mut Self) -> Option<Kind>) -> Parsed {
        let start = self.start();
        self.advance();
        let kind = if self.is_at(closer) { if_empty } else { inside(self)? };
        self.expect(closer)?;
        self.close(start, kind)
    }

    fn in_parentheses(&mut self) -> Option<Kind> {
        self.item()?;
        let kind = if self.is_at(",") { Kind::List } else { Kind::Wrapper };
        self.rest_of_brackets(Self::item, (kind, Kind::Comprehension))
    }

    fn in_square_brackets(&mut self) -> Option<Kind> {
        self.item()?;
        self.rest_of_brackets(Self::item, (Kind::List, Kind::Comprehension))
    }

    fn in_braces(&mut self) -> Option<Kind> {
        let start = self.start();
        if self.is_at("**") {
            self.entry()?;
        } else {
            self.item()?;
            if !self.is_at(":") {
                return self.rest_of_brackets(Self::item, (Kind::List, Kind::Comprehension));
            }
            self.rest_of_pair(start)?;
        }
        self.rest_of_brackets(Self::entry, (Kind::Dictionary, Kind::DictionaryComprehension))
    }

    fn entry(&mut self) -> Parsed {
        if self.is_at("**") {
            return self.prefixed(Kind::Spread, Self::expression);
        }
        let start = self.start();
        self.expression()?;
        self.rest_of_pair(start)
    }

    fn rest_of_pair(&mut self, start: Start) -> Parsed {
        self.tree.name_last(Field::Key);
        self.expect(":")?;
        self.field(Field::Value, Self::expression)?;
        self.close(start, Kind::Pair)
    }

    /// After the first item come more of them, or the clauses of a comprehension.
    fn rest_of_brackets(
        &mut self,
        item: fn(&mut Self) -> Parsed,
        (if_listed, if_computed): (Kind, Kind),
    ) -> Option<Kind> {
        if !matches!(self.next, b"for" | b"async") {
            return self.rest_of_list(item).map(|()| if_listed);
        }
        self.tree.name_last(Field::Body);
        loop {
            match self.next {
                b"for" | b"async" => self.node(Kind::ForClause, |it| it.loop_header(|it| it.operation(OR)))?,
                b"if" => self.prefixed(Kind::IfClause, |it| it.operation(OR))?,
                _ => return Some(if_computed),
            }
        }
    }

    pub(super) fn loop_header(&mut self, collection: fn(&mut Self) -> Parsed) -> Parsed {
        self.accept("async");
        self.expect("for")?;
        self.field(Field::Left, Self::loop_target)?;
        self.expect("in")?;
        self.field(Field::Right, collection)
    }

    fn strings(&mut self) -> Parsed {
        let start = self.start();
        self.node(Kind::String, Self::string)?;
        if self.kind() != TokenKind::StringStart {
            return Some(());
        }
        while self.kind() == TokenKind::StringStart {
            self.node(Kind::String, Self::string)?;
        }
        self.close(start, Kind::JoinedStrings)
    }

    fn string(&mut self) -> Parsed {
        self.leaf(Kind::Quote)?;
        loop {
            match self.kind() {
                TokenKind::StringEnd => return self.leaf(Kind::Quote),
                TokenKind::StringContent => self.leaf(Kind::Text)?,
                _ => self.node(Kind::Interpolation, Self::replacement_field)?,
            }
        }
    }

    fn replacement_field(&mut self) -> Parsed {
        self.expect("{")?;
        self.expressions()?;
        self.accept("=");
        if self.kind() == TokenKind::Conversion {
            self.leaf(Kind::Other)?;
        }
        if self.kind() == TokenKind::Format {
            self.prefixed(Kind::Other, Self::fields_of_format)?;
        }
        self.expect("}")
    }

    fn fields_of_format(&mut self) -> Parsed {
        while self.is_at("{") {
            self.node(Kind::Other, Self::replacement_field)?;
            self.expect_kind(TokenKind::Format)?;
        }
        Some(())
    }
}
