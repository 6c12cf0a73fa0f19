//! Statements and blocks.

use super::expressions::pattern_for;
use super::parser::{Parsed, Parser};
use super::tokens::Kind;

impl Parser<'_> {
    /// Reads statements up to the token that ends them, and takes that too.
    pub(super) fn statements(&mut self, end: Kind) -> Parsed {
        while self.expect_kind(end).is_none() {
            self.statement()?;
        }
        Some(())
    }

    fn statement(&mut self) -> Parsed {
        let keyword = if self.is_at("async") { self.later().next()? } else { self.next };
        match keyword {
            b"if" => self.node("if_statement", Self::branches),
            b"for" => self.node("for_statement", |it| it.loop_header(Self::expressions).and_then(|()| it.loop_body())),
            b"while" => self.node("while_statement", |it| it.condition("while").and_then(|()| it.loop_body())),
            b"try" => self.node("try_statement", Self::try_statement),
            b"with" => self.node("with_statement", Self::with_statement),
            b"def" | b"class" => self.definition(),
            b"@" => self.node("decorated_definition", Self::decorated_definition),
            _ => self.line(),
        }
    }

    fn block(&mut self) -> Parsed {
        self.expect(":")?;
        if self.expect_kind(Kind::Newline).is_none() {
            return self.node("block", Self::line);
        }
        self.expect_kind(Kind::Indent)?;
        self.node("block", |it| it.nested(|it| it.statements(Kind::Dedent)))
    }

    fn body(&mut self) -> Parsed {
        self.field("body", Self::block)
    }

    fn condition(&mut self, keyword: &str) -> Parsed {
        self.expect(keyword)?;
        self.field("condition", Self::expression)
    }

    fn branches(&mut self) -> Parsed {
        let branch = |it: &mut Self, keyword| it.condition(keyword).and_then(|()| it.field("consequence", Self::block));
        branch(self, "if")?;
        while self.is_at("elif") {
            self.field("alternative", |it| it.node("elif_clause", |it| branch(it, "elif")))?;
        }
        self.else_clause("alternative")
    }

    fn else_clause(&mut self, field: &'static str) -> Parsed {
        if self.is_at("else") { self.field(field, |it| it.prefixed("else_clause", Self::body)) } else { Some(()) }
    }

    fn loop_body(&mut self) -> Parsed {
        self.body()?;
        self.else_clause("alternative")
    }

    fn try_statement(&mut self) -> Parsed {
        self.expect("try")?;
        self.body()?;
        while self.is_at("except") {
            self.prefixed("except_clause", |it| {
                it.accept("*");
                if !it.is_at(":") {
                    it.field("value", Self::aliased_value)?;
                }
                it.block()
            })?;
        }
        self.else_clause("")?;
        if self.is_at("finally") { self.prefixed("finally_clause", Self::block) } else { Some(()) }
    }

    fn with_statement(&mut self) -> Parsed {
        self.accept("async");
        self.expect("with")?;
        self.node("with_clause", |it| {
            let has_brackets = it.is_at_last_brackets() && it.accept("(");
            it.listed(|it| it.node("with_item", |it| it.field("value", Self::aliased_value)))?;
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
            it.field("alias", |it| it.node("as_pattern_target", Self::primary))?;
            it.close(start, "as_pattern")
        })
    }

    fn decorated_definition(&mut self) -> Parsed {
        while self.is_at("@") {
            self.prefixed("decorator", Self::expression)?;
            self.expect_kind(Kind::Newline)?;
        }
        self.field("definition", Self::definition)
    }

    fn definition(&mut self) -> Parsed {
        if self.is_at("class") {
            return self.prefixed("class_definition", |it| {
                it.field("name", Self::identifier)?;
                if it.is_at("(") {
                    it.field("superclasses", Self::arguments)?;
                }
                it.body()
            });
        }
        self.node("function_definition", |it| {
            it.accept("async");
            it.expect("def")?;
            it.field("name", Self::identifier)?;
            it.field("parameters", |it| it.node("parameters", Self::parameters))?;
            it.after("->", |it| it.field("return_type", Self::annotation))?;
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
        while self.accept(";") && self.kind() != Kind::Newline {
            self.simple_statement()?;
        }
        self.expect_kind(Kind::Newline)
    }

    fn simple_statement(&mut self) -> Parsed {
        let any_value = |it: &mut Self| if it.is_at_end_of_list() { Some(()) } else { it.expressions() };
        match self.next {
            b"import" => self.prefixed("import_statement", |it| it.listed(Self::imported_name)),
            b"from" => self.prefixed("import_from_statement", Self::import_from),
            b"return" => self.prefixed("return_statement", any_value),
            b"raise" => self.prefixed("raise_statement", |it| {
                any_value(it)?;
                it.after("from", |it| it.field("cause", Self::expression))
            }),
            b"del" => self.prefixed("delete_statement", Self::expressions),
            b"assert" => self.prefixed("assert_statement", |it| it.listed(Self::expression)),
            b"global" => self.prefixed("global_statement", |it| it.listed(Self::identifier)),
            b"nonlocal" => self.prefixed("nonlocal_statement", |it| it.listed(Self::identifier)),
            b"pass" => self.leaf("pass_statement"),
            b"break" => self.leaf("break_statement"),
            b"continue" => self.leaf("continue_statement"),
            _ => self.node("expression_statement", Self::assignment),
        }
    }

    /// Or only its value, if nothing is assigned.
    fn assignment(&mut self) -> Parsed {
        let start = self.start();
        self.expressions()?;
        // Any other operator that ends so is a part of an expression.
        let kind = match self.next {
            b"=" | b":" => "assignment",
            [_, .., b'='] => "augmented_assignment",
            _ => return Some(()),
        };
        self.tree.rename_last(pattern_for);
        self.tree.name_last("left");
        self.after(":", |it| it.field("type", Self::annotation))?;
        if self.next.ends_with(b"=") {
            self.advance();
            self.field("right", |it| it.nested(Self::assignment))?;
        }
        self.close(start, kind)
    }

    fn import_from(&mut self) -> Parsed {
        let is_dots = |it: &Self| matches!(it.next, b"." | b"...");
        if is_dots(self) {
            self.node("relative_import", |it| {
                it.node("import_prefix", |it| {
                    while it.accept(".") || it.accept("...") {}
                    Some(())
                })?;
                if it.is_at("import") { Some(()) } else { it.dotted_name() }
            })?;
        } else {
            self.dotted_name()?;
        }
        self.tree.name_last("module_name");
        self.expect("import")?;
        if self.is_at("*") {
            return self.leaf("wildcard_import");
        }
        let has_brackets = self.accept("(");
        self.listed(Self::imported_name)?;
        if has_brackets { self.expect(")") } else { Some(()) }
    }

    fn imported_name(&mut self) -> Parsed {
        let start = self.start();
        self.field("name", Self::dotted_name)?;
        self.after("as", |it| {
            it.field("alias", Self::identifier)?;
            it.field("name", |it| it.close(start, "aliased_import"))
        })
    }

    fn dotted_name(&mut self) -> Parsed {
        self.node("dotted_name", |it| {
            it.identifier()?;
            while it.accept(".") {
                it.identifier()?;
            }
            Some(())
        })
    }
}
