//! The structure of a POSIX or Bash script, from tree-sitter's grammar.
//!
//! That grammar was written for editors, and ends a word in other places than a shell does: at an escaped line break,
//! between two backticks, before `0>&1`. So it only says where each simple command is, and its words are read anew.

use std::cell::RefCell;
use std::ops::{ControlFlow, Range};

use toolvet_rules::commands::Dialect;
use tree_sitter::{Node, ParseOptions, ParseState, Parser, Tree};

use super::commands::{here_document, split};
use super::tree::{Body, Command, Script};
use super::words::{Substitutions, joins_parameters};

const MAX_NESTING: usize = 64;
/// The grammar's memory grows with the square of a pipeline's length if that ends in an error.
const MAX_PIPES: usize = 1000;

thread_local! {
    static PARSER: RefCell<Parser> = RefCell::new({
        let mut parser = Parser::new();
        parser.set_language(&tree_sitter_bash::LANGUAGE.into()).expect("the grammar fits this tree-sitter");
        parser
    });
}

pub fn parse(text: &str) -> Script {
    let Some(tree) = syntax_tree(&for_grammar(text)) else { return Script { has_error: true, ..Script::default() } };
    let has_any = ["$(", "<(", ">(", "`"].iter().any(|opening| text.contains(opening));
    let substitutions = if has_any { substitutions(&tree) } else { Substitutions::default() };
    let root = tree.root_node();
    let mut reader = Reader { text, substitutions, has_error: root.has_error(), is_too_deep: false };
    let commands = reader.commands(root, 0);
    Script { commands, has_error: reader.has_error, is_too_deep: reader.is_too_deep }
}

/// `None` if recovering from errors could take more work than the text's size allows.
fn syntax_tree(text: &[u8]) -> Option<Tree> {
    if memchr::memchr_iter(b'|', text).count() > MAX_PIPES {
        return None;
    }
    // The parser calls back once in a hundred operations.
    let mut rounds_left = 20 + text.len() / 10;
    let mut within_budget = |_: &ParseState| {
        rounds_left = rounds_left.saturating_sub(1);
        if rounds_left == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    PARSER.with_borrow_mut(|parser| {
        parser.reset();
        let options = ParseOptions::new().progress_callback(&mut within_budget);
        parser.parse_with_options(&mut |at, _| text.get(at..).unwrap_or_default(), None, Some(options))
    })
}

/// The text with a plain letter in place of each byte that the grammar would take for syntax and a shell would not.
fn for_grammar(text: &str) -> Vec<u8> {
    let (bytes, mut masked) = (text.as_bytes(), text.as_bytes().to_vec());
    for (at, byte) in bytes.iter().enumerate() {
        match byte {
            b'\0' | 0x0b | 0x0c | 0x80.. => masked[at] = b'x',
            b'\r' if bytes.get(at + 1) != Some(&b'\n') => masked[at] = b'x',
            b'&' if joins_parameters(bytes, at) => masked[at] = b'x',
            b'>' if at > 0 && bytes[at - 1] == b'<' => masked[at] = b' ',
            // A client fills in `${user_config.key}` and `${{ secrets.KEY }}` before any shell sees them.
            b'$' if bytes.get(at + 1) == Some(&b'{') => {
                let rest = &bytes[at + 2..];
                let is_double = usize::from(rest.starts_with(b"{"));
                let is_plain = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_.:-/ ".contains(byte);
                let length = 2 * is_double + rest[is_double..].iter().take_while(is_plain).count();
                if rest.get(length) == Some(&b'}') && rest.get(length - is_double) == Some(&b'}') {
                    masked[at + 2..at + 2 + length].fill(b'x');
                }
            }
            _ => {}
        }
    }
    masked
}

/// Whether the text between two words holds an operator, or a line break that no backslash escapes.
fn ends_command(gap: &str) -> bool {
    let is_broken = |line: &str| line.ends_with('\n') && !line.trim_end().ends_with('\\');
    gap.contains([';', '&', '|']) || gap.split_inclusive('\n').any(is_broken)
}

fn substitutions(tree: &Tree) -> Substitutions {
    let (mut found, mut cursor) = (Substitutions::default(), tree.walk());
    loop {
        let node = cursor.node();
        let is_substitution = matches!(node.kind(), "command_substitution" | "process_substitution");
        if is_substitution && !node.has_error() {
            found.insert(node.start_byte(), node.end_byte());
        }
        if is_substitution || !cursor.goto_first_child() {
            while !cursor.goto_next_sibling() {
                if !cursor.goto_parent() {
                    return found;
                }
            }
        }
    }
}

struct Reader<'t> {
    text: &'t str,
    substitutions: Substitutions,
    has_error: bool,
    is_too_deep: bool,
}

impl Reader<'_> {
    /// Lists and pipelines are read as the flat sequence that they are written as, whatever their length.
    fn commands(&mut self, parent: Node, depth: usize) -> Vec<Command> {
        if depth > MAX_NESTING {
            self.is_too_deep = true;
            return Vec::new();
        }
        let (mut commands, mut is_piped) = (Vec::<Command>::new(), false);
        // For each open here-document: the command that reads it, and whether its body is expanded.
        let mut here_documents = Vec::new();
        let (mut stack, mut loop_variable) = (children_last_first(parent), None);
        while let Some(node) = stack.pop() {
            let (first_new, text) = (commands.len(), self.text.get(node.byte_range()).unwrap_or_default());
            let command = |body| Command { body, redirects: Vec::new(), is_piped: false, span: node.byte_range() };
            match node.kind() {
                // Between the patterns of a `case` it is no pipe.
                "|" | "|&" if parent.kind() != "case_item" || node.parent() != Some(parent) => is_piped = true,
                "list" | "pipeline" | "negated_command" | "redirected_statement" | "heredoc_redirect" | "ERROR" => {
                    stack.extend(children_last_first(node));
                }
                "command"
                | "declaration_command"
                | "unset_command"
                | "variable_assignment"
                | "variable_assignments" => commands.extend(self.split(node.byte_range())),
                // A single bracket is an ordinary program, and any operator ends it.
                "test_command" if !text.starts_with("[[") => commands.extend(self.split(node.byte_range())),
                "subshell"
                | "compound_statement"
                | "if_statement"
                | "elif_clause"
                | "else_clause"
                | "while_statement"
                | "for_statement"
                | "c_style_for_statement"
                | "do_group"
                | "case_statement"
                | "case_item" => commands.push(command(Body::Group(self.commands(node, depth + 1)))),
                "function_definition" => {
                    let [name, body] =
                        ["name", "body"].map(|it| node.child_by_field_name(it).unwrap_or(node).byte_range());
                    let name = self.text.get(name).unwrap_or_default().into();
                    commands.push(command(Body::Function { name, body, commands: self.commands(node, depth + 1) }));
                }
                "heredoc_start" => here_documents.push((first_new.checked_sub(1), !text.contains(['\'', '"', '\\']))),
                "heredoc_body" => {
                    let Some((reader, is_expanded)) = here_documents.pop() else { continue };
                    let (redirect, has_error) =
                        here_document(self.text, node.byte_range(), is_expanded, &self.substitutions);
                    self.has_error |= has_error;
                    let reader = reader.and_then(|index| commands.get_mut(index));
                    reader.into_iter().zip([redirect]).for_each(|(reader, redirect)| reader.redirects.push(redirect));
                }
                "comment" => {
                    let before = self.text.as_bytes()[..node.start_byte()].trim_ascii_end();
                    let is_apart =
                        before.len() < node.start_byte() || before.last().is_none_or(|c| b";&|(".contains(c));
                    self.has_error |= !is_apart || before.ends_with(b"\\");
                }
                "heredoc_end" | "file_descriptor" => {}
                _ if !node.is_named() => {}
                "variable_name" if parent.kind() == "for_statement" => loop_variable = Some(text.to_owned()),
                kind if kind.ends_with("_redirect") || !here_documents.is_empty() => {
                    let mut end = node.end_byte();
                    while let Some(next) = stack.pop_if(|next| matches!(next.kind(), "file_redirect" | "word")) {
                        end = next.end_byte();
                    }
                    self.continue_last(&mut commands, node.start_byte()..end);
                }
                _ => {
                    let pieces = self.split(node.byte_range()).into_iter();
                    let tokens = pieces.flat_map(|piece| match piece.body {
                        Body::Words(tokens) => tokens,
                        _ => Vec::new(),
                    });
                    commands.push(command(Body::Value { variable: loop_variable.clone(), tokens: tokens.collect() }));
                }
            }
            if let Some(first) = commands.get_mut(first_new) {
                first.is_piped |= std::mem::take(&mut is_piped);
            }
        }
        commands
    }

    fn split(&mut self, range: Range<usize>) -> Vec<Command> {
        let script = split(self.text, range, Dialect::Posix, &self.substitutions);
        self.has_error |= script.has_error;
        script.commands
    }

    /// Adds redirections, and the arguments among them, to the command that they follow.
    fn continue_last(&mut self, commands: &mut Vec<Command>, mut range: Range<usize>) {
        let gap = |last: &Command| self.text.get(last.span.end..range.start).unwrap_or(";");
        let Some(last) = commands.last_mut().filter(|last| !ends_command(gap(last))) else {
            return commands.extend(self.split(range));
        };
        if let Body::Words(tokens) = &mut last.body
            && last.span.end == range.start
        {
            // The grammar takes the `0` of `0>&1` for an argument.
            range.start = tokens.pop_if(|token| token.written() == "0").map_or(range.start, |zero| zero.start);
        }
        let mut rest = self.split(range).into_iter();
        if let Some(more) = rest.next() {
            last.redirects.extend(more.redirects);
            last.span.end = more.span.end;
            if let (Body::Words(tokens), Body::Words(more)) = (&mut last.body, more.body) {
                tokens.extend(more);
            }
        }
        commands.extend(rest);
    }
}

fn children_last_first(node: Node) -> Vec<Node> {
    let mut children: Vec<Node> = node.children(&mut node.walk()).collect();
    children.reverse();
    children
}
