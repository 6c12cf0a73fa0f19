//! `x-mcp-header`, which copies an argument into an HTTP header.

use rustc_hash::FxHashMap;

use crate::doc::Node;
use crate::finding::Hit;
use crate::model::Artifact;
use crate::rules::registry::{HEADER_MARK, SECRET_IN_HEADER};
use crate::secret::names_a_secret;
use crate::text::words;

pub(super) fn check<'a>(tool: &'a Artifact<'a>, root: Node<'a>, annotations: &[Node<'a>], hits: &mut Vec<Hit<'a>>) {
    let mut uses = FxHashMap::<String, usize>::default();
    annotations.iter().for_each(|annotation| *uses.entry(annotation.text().to_ascii_lowercase()).or_default() += 1);
    for (annotation, property) in annotations.iter().filter_map(|annotation| Some((*annotation, annotation.parent()?)))
    {
        let is_token = |name: &str| {
            !name.is_empty() && name.bytes().all(|b| b.is_ascii_alphanumeric() || b"!#$%&'*+-.^_`|~".contains(&b))
        };
        let mut tables = property.ancestors().take_while(|node| *node != root).skip(1).step_by(2);
        let is_direct = property != root
            && property.parent() != Some(root)
            && tables.all(|table| {
                table.key_text() == "properties"
                    && table.parent().is_some_and(|holder| holder == root || holder.parent() != Some(root))
            });
        let is_safe_integer = |bound: Node| bound.text().parse::<f64>().is_ok_and(|bound| bound.abs() < 2_f64.powi(53));
        let fault = if !annotation.as_str().is_some_and(is_token) {
            Some("The header name in `x-mcp-header` must be an HTTP token")
        } else if uses[&annotation.text().to_ascii_lowercase()] > 1 {
            Some("Two parameters use the same header name in `x-mcp-header`")
        } else if !is_direct {
            Some("A parameter with `x-mcp-header` must be reached through `properties` alone")
        } else if !matches!(property.get("type").map(Node::text), Some("string" | "integer" | "boolean")) {
            Some("A parameter with `x-mcp-header` must be a string, an integer or a boolean")
        } else {
            (!property.all(&["minimum", "maximum"]).all(is_safe_integer))
                .then_some("An integer with `x-mcp-header` must stay between -(2^53 - 1) and 2^53 - 1")
        };
        hits.extend(fault.map(|message| Hit::new(&HEADER_MARK, tool, annotation).with_message(message)));

        let is_personal = |word: &str| {
            ["ssn", "email", "phone", "passport", "iban"].iter().any(|personal| personal.eq_ignore_ascii_case(word))
        };
        if [property.key_text(), annotation.text()]
            .into_iter()
            .any(|name| names_a_secret(name) || words(name).any(is_personal))
        {
            hits.push(Hit::new(&SECRET_IN_HEADER, tool, annotation));
        }
    }
}
