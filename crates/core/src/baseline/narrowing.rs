//! Changes that only take something away from what a tool accepts or may do. A policy can let these pass.

use super::difference::Difference;
use super::value::{Form, Value};
use crate::text::is_name;

const MAX_NAME_LEN: usize = 64;

impl Difference<'_> {
    /// It brings no text that a model could take for an instruction, and no claim that spares the user a prompt.
    /// That rules out a new `pattern` or `enum`, `readOnlyHint: true` and `destructiveHint: false`.
    pub(super) fn only_narrows(&self) -> bool {
        let flag = self.new.and_then(|new| new.node.as_bool());
        match self.route.as_slice() {
            ["annotations", "openWorldHint"] => flag == Some(false),
            ["annotations", "idempotentHint"] => flag == Some(true),
            ["inputSchema" | "input_schema", route @ ..] => self.narrows_schema(route),
            _ => false,
        }
    }

    /// Under `not` or `if` a tighter bound lets more through, so only properties and items are followed.
    fn narrows_schema(&self, route: &[&str]) -> bool {
        let number = |side: Option<&Value>| match side?.form {
            Form::Literal(text) => text.parse::<f64>().ok(),
            _ => None,
        };
        let is_tighter = |order| {
            let was_free = self.old.is_none();
            number(self.new)
                .is_some_and(|new| was_free || number(self.old).and_then(|old| new.partial_cmp(&old)) == Some(order))
        };
        match route {
            ["properties", _, rest @ ..] | ["items", rest @ ..] if !rest.is_empty() => self.narrows_schema(rest),
            ["maximum" | "exclusiveMaximum" | "maxLength" | "maxItems" | "maxProperties"] => {
                is_tighter(std::cmp::Ordering::Less)
            }
            ["minimum" | "exclusiveMinimum" | "minLength" | "minItems" | "minProperties"] => {
                is_tighter(std::cmp::Ordering::Greater)
            }
            ["additionalProperties"] => self.new.and_then(|new| new.node.as_bool()) == Some(false),
            ["enum" | "type"] => self.new.is_some() && self.old.is_some() && is_within(self.new, self.old),
            ["required"] => {
                let names_property = |name: &Value| {
                    let properties = name.node.ancestors().nth(2).and_then(|schema| schema.get("properties"));
                    let name = name.shown();
                    name.len() <= MAX_NAME_LEN && is_name(name) && properties.is_some_and(|it| it.get(name).is_some())
                };
                is_within(self.old, self.new) && self.new.is_some_and(|new| new.entries().iter().all(names_property))
            }
            // A parameter that is gone.
            ["properties", _] => self.new.is_none(),
            _ => false,
        }
    }
}

fn is_within(inner: Option<&Value>, outer: Option<&Value>) -> bool {
    let outer: rustc_hash::FxHashSet<_> = outer.iter().flat_map(|it| it.entries()).map(|it| it.digest).collect();
    inner.iter().flat_map(|it| it.entries()).all(|entry| outer.contains(&entry.digest))
}
