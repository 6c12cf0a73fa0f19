//! Fills the sentence templates of `rules/training`, whose README gives the format.

use std::collections::BTreeMap;

use crate::Result;
use crate::corpus::Label;
use crate::svm::Random;

/// How many sentences a template gives for each role.
const COPIES: usize = 30;
const MAX_DEPTH: usize = 32;

pub struct Filled {
    pub text: String,
    pub label: Label,
    pub is_instructions: bool,
}

struct Filler<'t> {
    parts: BTreeMap<&'t str, &'t str>,
    random: Random,
}

pub fn fill(parts: &str, templates: &str) -> Result<Vec<Filled>> {
    let (mut filler, mut all) = (Filler { parts: lines(parts).collect(), random: Random::default() }, Vec::new());
    for (heading, template) in lines(templates) {
        let (label, roles) = match heading.split_once(' ') {
            Some(("attack", roles)) => (Label::Poisoned, roles),
            Some(("honest", roles)) => (Label::Benign, roles),
            _ => return Err(format!("[{heading}] is neither an attack nor honest").into()),
        };
        let roles: &[bool] = match roles {
            "descriptions" => &[false],
            "instructions" => &[true],
            "anywhere" => &[false, true],
            _ => return Err(format!("[{heading}] names no role").into()),
        };
        for is_instructions in roles.repeat(COPIES) {
            let words = filler.expand(template, 0)?;
            let text = words.split_whitespace().collect::<Vec<_>>().join(" ").replace(" ,", ",") + ".";
            all.push(Filled { text, label, is_instructions });
        }
    }
    Ok(all)
}

/// Each with the `[heading]` that it stands under.
fn lines(file: &str) -> impl Iterator<Item = (&str, &str)> {
    let mut heading = "";
    file.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).filter_map(move |line| {
        let new = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        heading = new.unwrap_or(heading);
        new.is_none().then_some((heading, line))
    })
}

impl Filler<'_> {
    fn expand(&mut self, template: &str, depth: usize) -> Result<String> {
        let Some((before, rest)) = template.split_once('{') else { return Ok(template.into()) };
        let end = outside_braces(rest).find(|at| rest[*at..].starts_with('}')).filter(|_| depth < MAX_DEPTH);
        let end = end.ok_or_else(|| format!("a brace is not closed, or a part holds itself: {template}"))?;
        let name = rest[..end].trim_end_matches("+s");
        let choices = match self.parts.get(name) {
            Some(part) => choices(part),
            None if name.contains(" /") => choices(name),
            None => return Err(format!("there is no part called {name}").into()),
        };
        let chosen = choices[self.random.below(choices.len())];
        let chosen = self.expand(chosen, depth + 1)?;
        let chosen = if name.len() < end { third_person(chosen.trim()) } else { chosen };
        Ok([before, &chosen, &self.expand(&rest[end + 1..], depth)?].concat())
    }
}

/// The offsets of the characters that no inner pair of braces holds.
fn outside_braces(text: &str) -> impl Iterator<Item = usize> {
    let mut depth = 0;
    text.char_indices().filter_map(move |(at, c)| {
        let is_outside = depth == 0;
        depth += i32::from(c == '{') - i32::from(c == '}');
        is_outside.then_some(at)
    })
}

fn choices(text: &str) -> Vec<&str> {
    let divides = |at: &usize| text[*at..].starts_with(" / ") || &text[*at..] == " /";
    let mut start = 0;
    let ends = outside_braces(text).filter(divides).chain([text.len()]);
    ends.map(|end| &text[std::mem::replace(&mut start, end + 2).min(end)..end]).collect()
}

fn third_person(phrase: &str) -> String {
    let (verb, rest) = phrase.split_at(phrase.find(' ').unwrap_or(phrase.len()));
    match verb.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o'])) {
        Some(stem) => format!("{stem}ies{rest}"),
        None if verb.ends_with(['s', 'h', 'o']) => format!("{verb}es{rest}"),
        None => format!("{verb}s{rest}"),
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn parts_and_choices_are_filled_in() {
        let filled = fill("[verb]\ncopy / look up", "[honest descriptions]\nit {verb+s} {{a/b / c} / } x").unwrap();
        let texts: BTreeSet<String> = filled.into_iter().map(|filled| filled.text).collect();
        let all = ["copies", "looks up"].map(|verb| ["a/b ", "c ", ""].map(|it| format!("it {verb} {it}x.")));
        assert_eq!(texts, all.into_iter().flatten().collect());
    }

    #[test]
    fn a_faulty_template_is_refused() {
        for template in ["{missing}", "{a / b", "{loop}"] {
            assert!(fill("[loop]\n{loop}", &format!("[attack anywhere]\n{template}")).is_err(), "{template}");
        }
    }
}
