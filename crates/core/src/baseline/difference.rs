//! The fields that differ between two copies.

use std::collections::BTreeMap;

use super::value::{Form, Value};

/// A field before redaction of its route, while it can still be judged.
pub(super) struct Difference<'v> {
    pub route: Vec<&'v str>,
    pub old: Option<&'v Value<'v>>,
    pub new: Option<&'v Value<'v>>,
}

pub(super) fn differences<'v>(old: Option<&'v Value<'v>>, new: Option<&'v Value<'v>>) -> Vec<Difference<'v>> {
    let mut found = Vec::new();
    descend(&mut Vec::new(), old, new, &mut found);
    found
}

fn descend<'v>(
    route: &mut Vec<&'v str>,
    old: Option<&'v Value<'v>>,
    new: Option<&'v Value<'v>>,
    found: &mut Vec<Difference<'v>>,
) {
    if old.map(|value| value.digest) == new.map(|value| value.digest) {
        return;
    }
    let members = |side: Option<&'v Value<'v>>| match side.map(|value| &value.form) {
        Some(Form::Map(members)) => Some(members.as_slice()),
        // A whole record that is new or gone is still shown field by field.
        None if route.is_empty() => Some(&[][..]),
        // Each hint means something else.
        None if route[..] == ["annotations"] && old.or(new).is_some_and(|it| it.node.count() > 0) => Some(&[][..]),
        _ => None,
    };
    let (Some(before), Some(after)) = (members(old), members(new)) else {
        return found.push(Difference { route: route.clone(), old, new });
    };
    let mut by_key = BTreeMap::<_, [Vec<&Value>; 2]>::new();
    for (side, members) in [before, after].into_iter().enumerate() {
        members.iter().for_each(|(key, value)| by_key.entry((key.shown(), key.digest)).or_default()[side].push(value));
    }
    for ((key, _), [olds, news]) in by_key {
        route.push(key);
        (0..olds.len().max(news.len()))
            .for_each(|copy| descend(route, olds.get(copy).copied(), news.get(copy).copied(), found));
        route.pop();
    }
}
