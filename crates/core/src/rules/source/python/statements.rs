//! Statements and blocks.

use super::super::kinds::{Field, Kind};
use super::super::parser::{Parsed, Parser};
use super::expressions::pattern_for;
use super::tokens::TokenKind;

impl Parser<'_, TokenKind> {
    /// Reads statements up to the token that ends them, and takes that too.
    pub(super) fn statements(&mut self, end: TokenKind) -> Parsed {
        while self.expect_kind(end).is_none() {
            self.statement()?;
        }
        Some(())
    }

    fn statement(&mut self) -> Parsed {
        let keyword = if self.is_at("async") { self.later().next()? } else { self.next };
        match keyword {
            b"if" => self.node(Kind::If, Self::branches),
            b"for" => self.node(Kind::For, |it| it.loop_header(Self::expressions).and_then(|()| it.loop_body())),
            b"while" => self.node(Kind::Branching, |it| it.condition("while").and_then(|()| it.loop_body())),
            b"try" => self.node(Kind::Branching, Self::try_statement),
            b"with" => self.node(Kind::Statement, Self::with_statement),
            b"def" | b"class" => self.definition(),
            b"@" => self.node(Kind::Decorated, Self::decorated_definition),
            _ => self.line(),
        }
    }

    fn block(&mut self) -> Parsed {
        self.expect(":")?;
        if self.expect_kind(TokenKind::Newline).is_none() {
            return self.node(Kind::Block, Self::line);
        }
        self.expect_kind(TokenKind::Indent)?;
        self.node(Kind::Block, |it| it.nested(|it| it.statements(TokenKind::Dedent)))
    }

    fn body(&mut self) -> Parsed {
        self.field(Field::Body, Self::block)
    }

    fn condition(&mut self, keyword: &str) -> Parsed {
        self.expect(keyword)?;
        self.field(Field::Condition, Self::expression)
    }

    fn branches(&mut self) -> Parsed {
        let branch =
            |it: &mut Self, keyword| it.condition(keyword).and_then(|()| it.field(Field::Consequence, Self::block));
        branch(self, "if")?;
        while self.is_at("elif") {
            self.field(Field::Alternative, |it| it.node(Kind::Elif, |it| branch(it, "elif")))?;
        }
        self.else_clause(Field::Alternative)
    }

    fn else_clause(&mut self, field: Field) -> Parsed {
        if self.is_at("else") { self.field(field, |it| it.prefixed(Kind::Other, Self::body)) } else { Some(()) }
    }

    fn loop_body(&mut self) -> Parsed {
        self.body()?;
        self.else_clause(Field::Alternative)
    }

    fn try_statement(&mut self) -> Parsed {
        self.expect("try")?;
        self.body()?;
        while self.is_at("except") {
            self.prefixed(Kind::Other, |it| {
                it.accept("*");
                if !it.is_at(":") {
                    it.field(Field::Value, Self::aliased_value)?;
                }
                it.block()
            })?;
        }
        self.else_clause(Field::Other)?;
        if self.is_at("finally") { self.prefixed(Kind::Other, Self::block) } else { Some(()) }
    }

    fn with_statement(&mut self) -> Parsed {
        self.accept("async");
        self.expect("with")?;
        self.node(Kind::Other, |it| {
            let has_brackets = it.is_at_last_brackets() && it.accept("(");
            it.listed(|it| it.node(Kind::Other, |it| it.field(Field::Value, Self::aliased_value)))?;
            if has_brackets { it.expect(")") } else { Some(()) }
        })?;
        self.body()
    }

    /// Whether a bracket opens here that closes right before a colon.
    fn is_at_last_brackets(&self) -> bool {
        let (mut later, mut depth) = (self.later(), 1);
        let closes = |syntax: &[u8]| {
            depth += i32::from(syntax == b"(") - i32::from(syntax == b")");
            depth == 0
        };
        self.is_at("(") && later.any(closes) && later.next() == Some(b":")
    }

    /// `open(path) as file`
    fn aliased_value(&mut self) -> Parsed {
        let start = self.start();
        self.expression()?;
        self.after("as", |it| {
            it.field(Field::Alias, |it| it.node(Kind::Pattern, Self::primary))?;
            it.close(start, Kind::AsPattern)
        })
    }

    fn decorated_definition(&mut self) -> Parsed {
        while self.is_at("@") {
            self.prefixed(Kind::Decorator, Self::expression)?;
            self.expect_kind(TokenKind::Newline)?;
        }
        self.field(Field::Definition, Self::definition)
    }

    fn definition(&mut self) -> Parsed {
        if self.is_at("class") {
            return self.prefixed(Kind::ClassDefinition, |it| {
                it.field(Field::Name, Self::identifier)?;
                if it.is_at("(") {
                    it.field(Field::Superclasses, Self::arguments)?;
                }
                it.body()
            });
        }
        self.node(Kind::FunctionDefinition, |it| {
            it.accept("async");
            it.expect("def")?;
            it.field(Field::Name, Self::identifier)?;
            it.field(Field::Parameters, |it| it.node(Kind::Other, Self::parameters))?;
            it.after("->", Self::annotation)?;
            it.body()
        })
    }

    fn parameters(&mut self) -> Parsed {
        self.expect("(")?;
        if !self.is_at(")") {
            self.listed(|it| it.parameter(true))?;
        }
        self.expect(")")
    }

    /// Simple statements with semicolons between them.
    fn line(&mut self) -> Parsed {
        self.simple_statement()?;
        while self.accept(";") && self.kind() != TokenKind::Newline {
            self.simple_statement()?;
        }
        self.expect_kind(TokenKind::Newline)
    }

    fn simple_statement(&mut self) -> Parsed {
        let any_value = |it: &mut Self| if it.is_at_end_of_list() { Some(()) } else { it.expressions() };
        match self.next {
            b"import" => self.prefixed(Kind::ImportStatement, |it| it.listed(Self::imported_name)),
            b"from" => self.prefixed(Kind::ImportFrom, Self::import_from),
            b"return" => self.prefixed(Kind::Return, any_value),
            b"raise" => self.prefixed(Kind::Statement, |it| {
                any_value(it)?;
                it.after("from", Self::expression)
            }),
            b"del" => self.prefixed(Kind::Statement, Self::expressions),
            b"assert" => self.prefixed(Kind::Assert, |it| it.listed(Self::expression)),
            b"global" | b"nonlocal" => self.prefixed(Kind::Global, |it| it.listed(Self::identifier)),
            b"pass" | b"break" | b"continue" => self.leaf(Kind::Statement),
            _ => self.node(Kind::Statement, Self::assignment),
        }
    }

    /// Or only its value, if nothing is assigned.
    fn assignment(&mut self) -> Parsed {
        let start = self.start();
        self.expressions()?;
        // Any other operator that ends so is a part of an expression.
        let kind = match self.next {
            b"=" | b":" => Kind::Assignment,
            [_, .., b'='] => Kind::AugmentedAssignment,
            _ => return Some(()),
        };
        self.tree.rename_last(pattern_for);
        self.tree.name_last(Field::Left);
        self.after(":", |it| it.field(Field::Type, Self::annotation))?;
        if self.next.ends_with(b"=") {
            self.advance();
            self.field(Field::Right, |it| it.nested(Self::assignment))?;
        }
        self.close(start, kind)
    }

    fn import_from(&mut self) -> Parsed {
        let is_dots = |it: &Self| matches!(it.next, b"." | b"...");
        if is_dots(self) {
            self.node(Kind::Other, |it| {
                it.node(Kind::Other, |it| {
                    while it.accept(".") || it.accept("...") {}
                    Some(())
                })?;
                if it.is_at("import") { Some(()) } else { it.dotted_name() }
            })?;
        } else {
            self.dotted_name()?;
        }
        self.tree.name_last(Field::Source);
        self.expect("import")?;
        if self.is_at("*") {
            return self.leaf(Kind::Wildcard);
        }
        let has_brackets = self.accept("(");
        self.listed(Self::imported_name)?;
        if has_brackets { self.expect(")") } else { Some(()) }
    }

    fn imported_name(&mut self) -> Parsed {
        let start = self.start();
        self.field(Field::Name, Self::dotted_name)?;
        self.after("as", |it| {
            it.field(Field::Alias, Self::identifier)?;
            it.field(Field::Name, |it| it.close(start, Kind::Specifier))
        })
    }

    fn dotted_name(&mut self) -> Parsed {
        self.node(Kind::DottedName, |it| {
            it.identifier()?;
            while it.accept(".") {
                it.identifier()?;
            }
            Some(())
        })
    }
}
