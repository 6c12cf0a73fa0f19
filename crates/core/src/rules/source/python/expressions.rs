//! Expressions, from the operator that binds least to a name or a literal.

use super::parser::{Parsed, Parser, Start};
use super::tokens::Kind;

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
pub(super) fn pattern_for(kind: &str) -> Option<&'static str> {
    match kind {
        "expression_list" => Some("pattern_list"),
        "tuple" | "parenthesized_expression" => Some("tuple_pattern"),
        "list" => Some("list_pattern"),
        "list_splat" => Some("list_splat_pattern"),
        _ => None,
    }
}

impl Parser<'_> {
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
        self.close(start, "expression_list")
    }

    /// A member of a list or a tuple.
    fn item(&mut self) -> Parsed {
        match self.next {
            b"*" => self.prefixed("list_splat", |it| it.operation(ARITHMETIC)),
            b"yield" => self.prefixed("yield", |it| match it.accept("from") {
                false if it.is_at_end_of_list() => Some(()),
                _ => it.nested(Self::expressions),
            }),
            _ => self.expression(),
        }
    }

    pub(super) fn expression(&mut self) -> Parsed {
        if self.is_at("lambda") {
            return self.prefixed("lambda", |it| it.nested(Self::rest_of_lambda));
        }
        let start = self.start();
        self.operation(OR)?;
        if self.accept("if") {
            self.operation(OR)?;
            self.expect("else")?;
            self.nested(Self::expression)?;
            return self.close(start, "conditional_expression");
        }
        if self.accept(":=") {
            self.tree.name_last("name");
            self.field("value", |it| it.nested(Self::expression))?;
            return self.close(start, "named_expression");
        }
        Some(())
    }

    fn rest_of_lambda(&mut self) -> Parsed {
        if !self.is_at(":") {
            self.field("parameters", |it| it.node("lambda_parameters", |it| it.listed(|it| it.parameter(false))))?;
        }
        self.expect(":")?;
        self.field("body", Self::expression)
    }

    pub(super) fn parameter(&mut self, may_have_type: bool) -> Parsed {
        let start = self.start();
        match self.next {
            b"/" => return self.leaf("positional_separator"),
            b"*" if self.later().next() == Some(b",") => return self.leaf("keyword_separator"),
            b"*" => self.prefixed("list_splat_pattern", Self::identifier)?,
            b"**" => self.prefixed("dictionary_splat_pattern", Self::identifier)?,
            _ => self.identifier()?,
        }
        let (name, has_type) = (self.tree.len() - 1, may_have_type && self.accept(":"));
        if has_type {
            self.field("type", Self::annotation)?;
        }
        if self.accept("=") {
            self.tree.name(name, "name");
            self.field("value", Self::expression)?;
            return self.close(start, if has_type { "typed_default_parameter" } else { "default_parameter" });
        }
        if has_type { self.close(start, "typed_parameter") } else { Some(()) }
    }

    pub(super) fn annotation(&mut self) -> Parsed {
        self.node("type", Self::expression)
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
            self.tree.name_last("left");
            self.field("operator", |it| it.leaf("operator"))?;
            self.field("right", |it| it.nested(|it| it.operation(if own == POWER { SIGN } else { own + 1 })))?;
            self.close(start, if own <= AND { "boolean_operator" } else { "binary_operator" })?;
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
        self.close(start, "comparison_operator")
    }

    fn operand(&mut self, least: u8) -> Parsed {
        let argument = |precedence| move |it: &mut Self| it.field("argument", |it| it.operation(precedence));
        match self.next {
            b"not" if least <= NOT => self.prefixed("not_operator", argument(NOT)),
            b"+" | b"-" | b"~" => self.prefixed("unary_operator", argument(SIGN)),
            b"await" => self.prefixed("await", Self::primary),
            _ => self.primary(),
        }
    }

    /// An atom with the attributes, calls and subscripts after it.
    pub(super) fn primary(&mut self) -> Parsed {
        let start = self.start();
        self.atom()?;
        loop {
            let (kind, left) = match self.next {
                b"." => ("attribute", "object"),
                b"(" => ("call", "function"),
                b"[" => ("subscript", "value"),
                _ => return Some(()),
            };
            self.tree.name_last(left);
            match self.next {
                b"." => self.after(".", |it| it.field("attribute", Self::identifier))?,
                b"(" => self.field("arguments", Self::arguments)?,
                _ => self.subscripts()?,
            }
            self.close(start, kind)?;
        }
    }

    pub(super) fn arguments(&mut self) -> Parsed {
        let (start, mut kind) = (self.start(), "argument_list");
        self.advance();
        if !self.is_at(")") {
            self.argument()?;
            kind = self.rest_of_brackets(Self::argument, (kind, "generator_expression"))?;
        }
        self.expect(")")?;
        self.close(start, kind)
    }

    fn argument(&mut self) -> Parsed {
        match self.next {
            b"*" => self.prefixed("list_splat", Self::expression),
            b"**" => self.prefixed("dictionary_splat", Self::expression),
            _ if self.later().next() == Some(b"=") => self.node("keyword_argument", |it| {
                it.field("name", Self::identifier)?;
                it.expect("=")?;
                it.field("value", Self::expression)
            }),
            _ => self.expression(),
        }
    }

    fn subscripts(&mut self) -> Parsed {
        self.advance();
        loop {
            self.field("subscript", Self::index)?;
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
        self.close(start, "slice")
    }

    fn atom(&mut self) -> Parsed {
        match (self.kind(), self.next) {
            (Kind::Name, _) => self.leaf("identifier"),
            (Kind::StringStart, _) => self.strings(),
            (Kind::Integer, _) => self.leaf("integer"),
            (Kind::Float, _) => self.leaf("float"),
            (_, b"True") => self.leaf("true"),
            (_, b"False") => self.leaf("false"),
            (_, b"None") => self.leaf("none"),
            (_, b"...") => self.leaf("ellipsis"),
            (_, b"(") => self.bracketed(")", "tuple", Self::in_parentheses),
            (_, b"[") => self.bracketed("]", "list", Self::in_square_brackets),
            (_, b"{") => self.bracketed("}", "dictionary", Self::in_braces),
            _ => None,
        }
    }

    /// `inside` reads what stands between the brackets, and says what that makes of them.
    fn bracketed(
        &mut self,
        closer: &str,
        if_empty: &'static str,
        inside: fn(&mut Self) -> Option<&'static str>,
    ) -> Parsed {
        let start = self.start();
        self.advance();
        let kind = if self.is_at(closer) { if_empty } else { inside(self)? };
        self.expect(closer)?;
        self.close(start, kind)
    }

    fn in_parentheses(&mut self) -> Option<&'static str> {
        self.item()?;
        let kind = if self.is_at(",") { "tuple" } else { "parenthesized_expression" };
        self.rest_of_brackets(Self::item, (kind, "generator_expression"))
    }

    fn in_square_brackets(&mut self) -> Option<&'static str> {
        self.item()?;
        self.rest_of_brackets(Self::item, ("list", "list_comprehension"))
    }

    fn in_braces(&mut self) -> Option<&'static str> {
        let start = self.start();
        if self.is_at("**") {
            self.entry()?;
        } else {
            self.item()?;
            if !self.is_at(":") {
                return self.rest_of_brackets(Self::item, ("set", "set_comprehension"));
            }
            self.rest_of_pair(start)?;
        }
        self.rest_of_brackets(Self::entry, ("dictionary", "dictionary_comprehension"))
    }

    fn entry(&mut self) -> Parsed {
        if self.is_at("**") {
            return self.prefixed("dictionary_splat", Self::expression);
        }
        let start = self.start();
        self.expression()?;
        self.rest_of_pair(start)
    }

    fn rest_of_pair(&mut self, start: Start) -> Parsed {
        self.tree.name_last("key");
        self.expect(":")?;
        self.field("value", Self::expression)?;
        self.close(start, "pair")
    }

    /// After the first item come more of them, or the clauses of a comprehension.
    fn rest_of_brackets(
        &mut self,
        item: fn(&mut Self) -> Parsed,
        (if_listed, if_computed): (&'static str, &'static str),
    ) -> Option<&'static str> {
        if !matches!(self.next, b"for" | b"async") {
            return self.rest_of_list(item).map(|()| if_listed);
        }
        self.tree.name_last("body");
        loop {
            match self.next {
                b"for" | b"async" => self.node("for_in_clause", |it| it.loop_header(|it| it.operation(OR)))?,
                b"if" => self.prefixed("if_clause", |it| it.operation(OR))?,
                _ => return Some(if_computed),
            }
        }
    }

    pub(super) fn loop_header(&mut self, collection: fn(&mut Self) -> Parsed) -> Parsed {
        self.accept("async");
        self.expect("for")?;
        self.field("left", Self::loop_target)?;
        self.expect("in")?;
        self.field("right", collection)
    }

    fn strings(&mut self) -> Parsed {
        let start = self.start();
        self.node("string", Self::string)?;
        if self.kind() != Kind::StringStart {
            return Some(());
        }
        while self.kind() == Kind::StringStart {
            self.node("string", Self::string)?;
        }
        self.close(start, "concatenated_string")
    }

    fn string(&mut self) -> Parsed {
        self.leaf("string_start")?;
        loop {
            match self.kind() {
                Kind::StringEnd => return self.leaf("string_end"),
                Kind::StringContent => self.leaf("string_content")?,
                _ => self.node("interpolation", Self::replacement_field)?,
            }
        }
    }

    fn replacement_field(&mut self) -> Parsed {
        self.expect("{")?;
        self.field("expression", Self::expressions)?;
        self.accept("=");
        if self.kind() == Kind::Conversion {
            self.field("type_conversion", |it| it.leaf("type_conversion"))?;
        }
        if self.kind() == Kind::Format {
            self.field("format_specifier", |it| it.prefixed("format_specifier", Self::fields_of_format))?;
        }
        self.expect("}")
    }

    fn fields_of_format(&mut self) -> Parsed {
        while self.is_at("{") {
            self.node("format_expression", Self::replacement_field)?;
            self.expect_kind(Kind::Format)?;
        }
        Some(())
    }
}
