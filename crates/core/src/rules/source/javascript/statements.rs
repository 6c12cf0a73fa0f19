//! Statements and blocks.

use super::super::kinds::{Field, Kind};
use super::super::parser::{Parsed, Parser};
use super::expressions::is_reserved;
use super::tokens::TokenKind;

impl Parser<'_, TokenKind> {
    pub(super) fn statement(&mut self) -> Parsed {
        self.nested(Self::any_statement)
    }

    fn any_statement(&mut self) -> Parsed {
        self.decorators()?;
        let second = self.second();
        // Many a keyword is one only before a name on the same line.
        let is_before_name = || second.kind() == TokenKind::Word && !second.is_on_new_line();
        match self.next {
            b"{" => self.block(),
            b";" => self.leaf(Kind::Statement),
            b"import" if !matches!(second.next, b"(" | b".") => self.prefixed(Kind::ImportStatement, Self::import),
            b"export" => self.prefixed(Kind::Export, Self::export),
            b"var" | b"let" | b"const" if !second.is_at("enum") => self.prefixed(Kind::Declaration, Self::declarators),
            b"enum" | b"const" => self.prefixed(Kind::Other, Self::enumeration),
            b"type" | b"interface" if is_before_name() && !is_reserved(second.next) => self.type_declaration(),
            b"class" | b"abstract" if is_before_name() => self.node(Kind::Class, Self::class),
            _ if self.is_at_function() => self.function(Kind::FunctionDeclaration),
            b"if" => self.prefixed(Kind::If, Self::branches),
            b"for" => self.for_statement(),
            b"while" => self.prefixed(Kind::Branching, |it| it.condition().and_then(|()| it.body())),
            b"do" => self.prefixed(Kind::Statement, Self::do_statement),
            b"try" => self.prefixed(Kind::Branching, Self::try_statement),
            b"switch" => self.prefixed(Kind::Branching, Self::switch_statement),
            b"return" => self.prefixed(Kind::Return, |it| it.rest_of_line(Self::expressions)),
            b"throw" => self.prefixed(Kind::Statement, |it| it.rest_of_line(Self::expressions)),
            b"break" | b"continue" | b"debugger" => self.prefixed(Kind::Statement, |it| it.rest_of_line(Self::label)),
            _ if second.is_at(":") => self.node(Kind::Statement, Self::labelled),
            _ => self.node(Kind::Statement, |it| it.expressions().and_then(|()| it.end_of_statement())),
        }
    }

    pub(super) fn block(&mut self) -> Parsed {
        self.node(Kind::ScopedBlock, |it| it.braced(Self::statement))
    }

    /// Items with nothing between them, in braces.
    pub(super) fn braced(&mut self, item: fn(&mut Self) -> Parsed) -> Parsed {
        self.expect("{")?;
        while !self.accept("}") {
            self.nested(item)?;
        }
        Some(())
    }

    fn is_at_end_of_statement(&self) -> bool {
        matches!(self.next, b";" | b"}") || self.kind() == TokenKind::End || self.is_on_new_line()
    }

    /// What the lexer took for a regular expression here is a division that goes on over two lines.
    pub(super) fn end_of_statement(&mut self) -> Parsed {
        (self.accept(";") || (self.is_at_end_of_statement() && self.kind() != TokenKind::RegexStart)).then_some(())
    }

    fn rest_of_line(&mut self, read: fn(&mut Self) -> Parsed) -> Parsed {
        if !self.is_at_end_of_statement() {
            read(self)?;
        }
        self.end_of_statement()
    }

    fn label(&mut self) -> Parsed {
        (self.kind() == TokenKind::Word).then(|| self.leaf(Kind::Other))?
    }

    fn labelled(&mut self) -> Parsed {
        self.label()?;
        self.expect(":")?;
        self.body()
    }

    fn body(&mut self) -> Parsed {
        self.field(Field::Body, Self::statement)
    }

    fn condition(&mut self) -> Parsed {
        self.field(Field::Condition, Self::parenthesized)
    }

    fn declarators(&mut self) -> Parsed {
        loop {
            self.node(Kind::Declarator, |it| {
                it.field(Field::Name, |it| it.pattern(Self::identifier))?;
                it.annotation()?;
                it.initializer()
            })?;
            if !self.accept(",") {
                return self.end_of_statement();
            }
        }
    }

    fn enumeration(&mut self) -> Parsed {
        let member = |it: &mut Self| {
            let start = it.start();
            it.field(Field::Name, Self::property_name)?;
            if it.is_at("=") { it.initializer().and_then(|()| it.close(start, Kind::Other)) } else { Some(()) }
        };
        self.accept("enum");
        self.field(Field::Name, Self::identifier)?;
        self.field(Field::Body, |it| it.node(Kind::Other, |it| it.bracketed("{", member)))
    }

    fn branches(&mut self) -> Parsed {
        self.condition()?;
        self.field(Field::Consequence, Self::statement)?;
        if self.is_at("else") {
            self.field(Field::Alternative, |it| it.prefixed(Kind::Other, Self::statement))?;
        }
        Some(())
    }

    fn for_statement(&mut self) -> Parsed {
        let start = self.start();
        self.advance();
        self.accept("await");
        self.expect("(")?;
        let mut target = self.lookahead();
        let declares = target.accept("const") || target.accept("let") || target.accept("var");
        let kind = if matches!(target.second().next, b"of" | b"in") { Kind::ForIn } else { Kind::For };
        if kind == Kind::ForIn {
            if declares {
                self.advance();
            }
            self.field(Field::Left, |it| it.pattern(Self::identifier))?;
            self.advance();
            self.field(Field::Right, Self::expressions)?;
        } else {
            self.three_clauses(declares)?;
        }
        self.expect(")")?;
        self.body()?;
        self.close(start, kind)
    }

    fn three_clauses(&mut self, declares: bool) -> Parsed {
        if declares {
            self.prefixed(Kind::Declaration, Self::declarators)?;
        } else if !self.accept(";") {
            self.expressions()?;
            self.expect(";")?;
        }
        if !self.is_at(";") {
            self.field(Field::Condition, Self::expressions)?;
        }
        self.expect(";")?;
        if self.is_at(")") { Some(()) } else { self.expressions() }
    }

    fn do_statement(&mut self) -> Parsed {
        self.body()?;
        self.expect("while")?;
        self.condition()?;
        self.accept(";");
        Some(())
    }

    fn try_statement(&mut self) -> Parsed {
        let body = |it: &mut Self| it.field(Field::Body, Self::block);
        body(self)?;
        if self.is_at("catch") {
            self.prefixed(Kind::Other, |it| {
                it.after("(", |it| {
                    it.field(Field::Parameter, |it| it.pattern(Self::identifier))?;
                    it.annotation()?;
                    it.expect(")")
                })?;
                body(it)
            })?;
        }
        if self.is_at("finally") { self.prefixed(Kind::Other, body) } else { Some(()) }
    }

    fn switch_statement(&mut self) -> Parsed {
        self.field(Field::Value, Self::parenthesized)?;
        self.field(Field::Body, |it| it.node(Kind::Other, |it| it.braced(|it| it.node(Kind::Other, Self::case))))
    }

    fn case(&mut self) -> Parsed {
        if !self.accept("default") {
            self.expect("case")?;
            self.field(Field::Value, Self::expressions)?;
        }
        self.expect(":")?;
        while !matches!(self.next, b"case" | b"default" | b"}") {
            self.body()?;
        }
        Some(())
    }
}
