//! The shapes that the grammars share under different names.

use super::tree::Node;

pub(super) fn children(node: Node<'_>) -> Vec<Node<'_>> {
    node.named_children().filter(|child| child.kind() != "comment").collect()
}

pub(super) fn is_function(node: Node) -> bool {
    matches!(
        node.kind(),
        "arrow_function"
            | "function_expression"
            | "function_declaration"
            | "generator_function"
            | "generator_function_declaration"
            | "method_definition"
            | "function_definition"
            | "lambda"
    )
}

pub(super) fn is_branch_or_loop(node: Node) -> bool {
    matches!(
        node.kind(),
        "if_statement"
            | "if_clause"
            | "for_statement"
            | "for_in_statement"
            | "for_in_clause"
            | "while_statement"
            | "try_statement"
            | "switch_statement"
            | "match_statement"
    )
}

/// The expression inside parentheses, `await`, casts and the `(0, f)` that compilers write.
pub(super) fn unwrapped(mut node: Node<'_>) -> Node<'_> {
    loop {
        let inner = match node.kind() {
            "as_expression" | "satisfies_expression" | "non_null_expression" => children(node).first().copied(),
            "parenthesized_expression" | "await_expression" | "await" | "sequence_expression" | "type_assertion" => {
                children(node).pop()
            }
            _ => None,
        };
        match inner {
            Some(inner) => node = inner,
            None => return node,
        }
    }
}

pub(super) struct Call<'t> {
    pub node: Node<'t>,
    pub callee: Node<'t>,
    /// What stands before the last dot.
    pub receiver: Option<Node<'t>>,
    /// What stands after it, or the whole of a plain name.
    pub name: &'t str,
    pub positional: Vec<Node<'t>>,
    pub keywords: Vec<Node<'t>>,
}

#[derive(Clone, Copy)]
pub(super) struct Code<'t> {
    pub text: &'t str,
    pub is_python: bool,
}

impl<'t> Code<'t> {
    pub fn of(self, node: Node) -> &'t str {
        self.text.get(node.span()).unwrap_or_default()
    }

    #[inline(always)]
    pub fn field(self, node: Node, name: &str) -> &'t str {
        node.field(name).map_or("", |child| self.of(child))
    }

    /// What stands between the quotes of a string, as written.
    pub fn quoted(self, node: Node) -> Option<&'t str> {
        let mut parts = matches!(node.kind(), "string" | "template_string").then(|| node.parts())?;
        self.text.get(parts.next()?.span().end..parts.last()?.span().start)
    }

    /// A key, whether quoted or not.
    pub fn name(self, node: Node) -> &'t str {
        self.quoted(node).unwrap_or_else(|| self.of(node))
    }

    /// `a.b` and `a["b"]` as `a` and `b`.
    pub fn member(self, node: Node<'t>) -> Option<(Node<'t>, &'t str)> {
        let (object, name) = match node.kind() {
            "member_expression" => ("object", self.field(node, "property")),
            "attribute" => ("object", self.field(node, "attribute")),
            "subscript_expression" => ("object", self.quoted(node.field("index")?)?),
            "subscript" => ("value", self.quoted(node.field("subscript")?)?),
            _ => return None,
        };
        Some((node.field(object)?, name))
    }

    /// The last name in `a.b.c`.
    pub fn last_name(self, node: Node<'t>) -> &'t str {
        match self.member(node) {
            Some((_, name)) => name,
            None if node.named_child(0).is_none() || node.kind() == "string" => self.name(node),
            None => "",
        }
    }

    pub fn call(self, node: Node<'t>) -> Option<Call<'t>> {
        let callee = unwrapped(match node.kind() {
            "call_expression" | "call" => node.field("function")?,
            "new_expression" => node.field("constructor")?,
            _ => return None,
        });
        let mut positional = node.field("arguments").map_or(Vec::new(), |list| {
            if matches!(list.kind(), "arguments" | "argument_list") { children(list) } else { vec![list] }
        });
        let keywords = positional.extract_if(.., |argument| argument.kind() == "keyword_argument").collect();
        let (receiver, name) = self.member(callee).unzip();
        Some(Call {
            node,
            callee,
            receiver,
            name: name.unwrap_or_else(|| self.last_name(callee)),
            positional,
            keywords,
        })
    }

    /// A member of an object or dictionary that is written out.
    pub fn entry(self, object: Node<'t>, keys: &[&str]) -> Option<Node<'t>> {
        if !matches!(object.kind(), "object" | "dictionary") {
            return None;
        }
        children(object).into_iter().find_map(|member| match member.kind() {
            "pair" if keys.contains(&self.name(member.field("key")?)) => member.field("value"),
            "shorthand_property_identifier" if keys.contains(&self.of(member)) => Some(member),
            "method_definition" if keys.contains(&self.field(member, "name")) => Some(member),
            _ => None,
        })
    }

    /// A keyword argument, or a member of an options object.
    pub fn option(self, call: &Call<'t>, keys: &[&str]) -> Option<Node<'t>> {
        let keyword = call.keywords.iter().find(|keyword| keys.contains(&self.field(**keyword, "name")));
        let mut objects = call.positional.iter().filter(|_| !self.is_python);
        keyword.and_then(|keyword| keyword.field("value")).or_else(|| objects.find_map(|it| self.entry(*it, keys)))
    }

    /// The names that a parameter or the left side of an assignment binds, each with the key that it takes.
    pub fn bound_names(self, pattern: Node<'t>) -> Vec<(&'t str, Option<&'t str>)> {
        let (mut names, mut waiting) = (Vec::new(), vec![(pattern, None)]);
        while let Some((node, key)) = waiting.pop() {
            let part = |name| node.field(name).map(|inner| (inner, key));
            match node.kind() {
                "identifier" => names.push((self.of(node), key)),
                "shorthand_property_identifier_pattern" => names.push((self.of(node), Some(self.of(node)))),
                "pair_pattern" => {
                    let key = node.field("key").map(|key| self.name(key));
                    waiting.extend(node.field("value").map(|value| (value, key)));
                }
                "assignment_pattern" | "object_assignment_pattern" => waiting.extend(part("left")),
                "required_parameter" | "optional_parameter" => waiting.extend(part("pattern")),
                "default_parameter" | "typed_default_parameter" => waiting.extend(part("name")),
                "typed_parameter" => waiting.extend(node.named_child(0).map(|name| (name, key))),
                kind if kind.contains("pattern") || kind == "tuple" => {
                    waiting.extend(children(node).into_iter().map(|inner| (inner, key)));
                }
                _ => {}
            }
        }
        names
    }
}
