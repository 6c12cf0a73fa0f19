//! The shapes that the languages share: calls, members, strings and patterns.

use super::kinds::{Field, Kind};
use super::tree::Node;

/// The expression inside parentheses, `await`, casts and the `(0, f)` that compilers write.
pub(super) fn unwrapped(mut node: Node<'_>) -> Node<'_> {
    loop {
        let inner = match node.kind() {
            Kind::Cast => node.child(0),
            Kind::Wrapper => node.children().last(),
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

    pub fn field(self, node: Node, field: Field) -> &'t str {
        node.field(field).map_or("", |child| self.of(child))
    }

    /// What stands between the quotes of a string, as written.
    pub fn quoted(self, node: Node) -> Option<&'t str> {
        let mut parts = matches!(node.kind(), Kind::String | Kind::Template).then(|| node.children())?;
        self.text.get(parts.next()?.span().end..parts.last()?.span().start)
    }

    /// A key, whether quoted or not.
    pub fn name(self, node: Node) -> &'t str {
        self.quoted(node).unwrap_or_else(|| self.of(node))
    }

    /// `a.b` and `a["b"]` as `a` and `b`.
    pub fn member(self, node: Node<'t>) -> Option<(Node<'t>, &'t str)> {
        let name = match node.kind() {
            Kind::Member => self.field(node, Field::Property),
            Kind::Subscript => self.quoted(node.field(Field::Index)?)?,
            _ => return None,
        };
        Some((node.field(Field::Object).or_else(|| node.field(Field::Value))?, name))
    }

    /// The last name in `a.b.c`.
    pub fn last_name(self, node: Node<'t>) -> &'t str {
        match self.member(node) {
            Some((_, name)) => name,
            None if node.child(0).is_none() || node.kind() == Kind::String => self.name(node),
            None => "",
        }
    }

    pub fn call(self, node: Node<'t>) -> Option<Call<'t>> {
        let callee = unwrapped(matches!(node.kind(), Kind::Call | Kind::New).then(|| node.field(Field::Function))??);
        let mut positional = node.field(Field::Arguments).map_or(Vec::new(), |list| {
            if matches!(list.kind(), Kind::Arguments) { list.children().collect() } else { vec![list] }
        });
        let keywords = positional.extract_if(.., |argument| argument.kind() == Kind::KeywordArgument).collect();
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
        if !matches!(object.kind(), Kind::Object | Kind::Dictionary) {
            return None;
        }
        object.children().find_map(|member| match member.kind() {
            Kind::Pair if keys.contains(&self.name(member.field(Field::Key)?)) => member.field(Field::Value),
            Kind::Shorthand if keys.contains(&self.of(member)) => Some(member),
            Kind::Method if keys.contains(&self.field(member, Field::Name)) => Some(member),
            _ => None,
        })
    }

    /// A keyword argument, or a member of an options object.
    pub fn option(self, call: &Call<'t>, keys: &[&str]) -> Option<Node<'t>> {
        let keyword = call.keywords.iter().find(|keyword| keys.contains(&self.field(**keyword, Field::Name)));
        let mut objects = call.positional.iter().filter(|_| !self.is_python);
        keyword.and_then(|keyword| keyword.field(Field::Value)).or_else(|| objects.find_map(|it| self.entry(*it, keys)))
    }

    /// The names that a parameter or the left side of an assignment binds, each with the key that it takes.
    pub fn bound_names(self, pattern: Node<'t>) -> Vec<(&'t str, Option<&'t str>)> {
        let (mut names, mut first, mut waiting) = (Vec::new(), Some((pattern, None)), Vec::new());
        while let Some((node, key)) = first.take().or_else(|| waiting.pop()) {
            let part = |field| node.field(field).map(|inner| (inner, key));
            match node.kind() {
                Kind::Identifier => names.push((self.of(node), key)),
                Kind::ShorthandPattern => names.push((self.of(node), Some(self.of(node)))),
                Kind::PairPattern => {
                    let key = node.field(Field::Key).map(|key| self.name(key));
                    waiting.extend(node.field(Field::Value).map(|value| (value, key)));
                }
                Kind::DefaultPattern => waiting.extend(part(Field::Left)),
                Kind::Parameter => waiting.extend(part(Field::Pattern)),
                Kind::DefaultParameter => waiting.extend(part(Field::Name)),
                Kind::TypedParameter => waiting.extend(node.child(0).map(|name| (name, key))),
                Kind::Pattern | Kind::AsPattern | Kind::List => {
                    waiting.extend(node.children().map(|inner| (inner, key)));
                }
                _ => {}
            }
        }
        names
    }
}
