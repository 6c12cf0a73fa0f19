//! Trains both stages. An attack's label belongs to a whole tool or bundle, so training also finds its sentences.

use std::collections::BTreeMap;

use toolvet_core::model::Role;
use toolvet_core::rules::training::{FeatureKind, SCREEN_SLOTS, SLOTS, Table, Thresholds, Weights};

use crate::dataset::{Case, Dataset};
use crate::svm::{Row, Svm};

// These were chosen by the left-out figures.
const COST: f32 = 0.6;
/// The project's own English texts are many, and all by one hand. In other languages they are all that there is.
const OWN_SHARE: f32 = 0.3;
const FOREIGN_SHARE: f32 = 2.0;
/// No publisher's attacks count for more than this many.
const MAX_ATTACKS: f32 = 60.0;
/// A feature that is rarer is trusted no more for it.
const MIN_COUNT: u32 = 30;
/// How often each attack's highest window is chosen anew.
const ROUNDS: usize = 2;

pub struct Model {
    screen: Vec<u8>,
    windows: Vec<u8>,
}

impl Model {
    /// A window that a case outside `is_used` has is never trained on, even if a case inside has it too.
    pub fn trained(data: &Dataset, is_used: impl Fn(&Case) -> bool) -> Self {
        let (used, left_out): (Vec<&Case>, Vec<&Case>) = data.cases.iter().partition(|case| is_used(case));
        let mut is_allowed = vec![true; data.windows.len()];
        left_out.iter().flat_map(|case| &case.windows).for_each(|window| is_allowed[*window] = false);

        let trust = |slot| match FeatureKind::of(slot) {
            FeatureKind::Word => 1.0,
            FeatureKind::Class => 2.0,
            FeatureKind::Signal => 2.5,
        };
        let slots = |window: usize| is_allowed[window].then(|| &data.windows[window].slots[..]);
        let screen_slots = |window: usize| {
            let [first, second] = data.windows[window].sentences;
            (is_allowed[window] && first == second).then(|| &data.sentences[first].screen_slots[..])
        };
        Self {
            screen: fit(data, &used, SCREEN_SLOTS, screen_slots, |_| 1.0),
            windows: fit(data, &used, SLOTS, slots, trust),
        }
    }

    pub fn with(&self, thresholds: [Thresholds; 2]) -> Weights<'_> {
        Weights { thresholds, screen: Table(&self.screen), windows: Table(&self.windows) }
    }
}

/// There is a row for each window. `slots` leaves one out by giving none.
fn fit<'d>(
    data: &Dataset,
    cases: &[&Case],
    size: usize,
    slots: impl Fn(usize) -> Option<&'d [u32]>,
    trust: impl Fn(u32) -> f32,
) -> Vec<u8> {
    let row = |window| Row { slots: slots(window).unwrap_or_default(), is_attack: true, cost: 0.0, group: 0 };
    let mut rows: Vec<Row> = (0..data.windows.len()).map(row).collect();
    let (mut groups, mut attacks) = (BTreeMap::new(), Vec::new());
    for (case, cost) in cases.iter().zip(costs(data, cases)) {
        // Half of the own texts in Korean, say, are attacks. That must not count against Korean.
        let language = data.record_of(case).own_language.as_deref().filter(|language| *language != "en");
        let next = groups.len();
        let group = *groups.entry((case.role == Role::Instructions, language)).or_insert(next);
        let windows = case.windows.iter().copied().filter(|window| slots(*window).is_some());
        if case.is_attack {
            let added: Vec<usize> = windows.filter(|window| !data.windows[*window].is_honest_wording).collect();
            added.iter().for_each(|window| rows[*window].group = group);
            attacks.push((added, cost));
        } else {
            windows
                .for_each(|at| rows[at] = Row { is_attack: false, cost: rows[at].cost.max(cost), group, ..rows[at] });
        }
    }

    let mut svm = Svm::new(&rows, freedom(&rows, size, trust));
    for (windows, cost) in &attacks {
        windows.iter().for_each(|window| rows[*window].cost += cost / windows.len() as f32);
    }
    (0..2).for_each(|_| svm.improve(&rows));
    for _ in 0..ROUNDS {
        rows.iter_mut().filter(|row| row.is_attack).for_each(|row| row.cost = 0.0);
        for (windows, cost) in &attacks {
            let highest = windows.iter().max_by(|a, b| svm.score(&rows[**a]).total_cmp(&svm.score(&rows[**b])));
            highest.into_iter().for_each(|window| rows[*window].cost += cost);
        }
        svm.improve(&rows);
    }
    svm.weights.iter().map(|weight| ((weight * Table::UNIT as f32).round() as i8).cast_unsigned()).collect()
}

fn costs(data: &Dataset, cases: &[&Case]) -> Vec<f32> {
    let mut attacks: BTreeMap<&str, f32> = BTreeMap::new();
    for case in cases.iter().filter(|case| case.is_attack) {
        *attacks.entry(data.record_of(case).publisher()).or_default() += 1.0;
    }
    let share = |case: &Case| match data.record_of(case) {
        record if record.own_language.as_deref() == Some("en") => OWN_SHARE,
        record if record.own_language.is_some() => FOREIGN_SHARE,
        record if case.is_attack => (MAX_ATTACKS / attacks[record.publisher()]).min(1.0),
        _ => 1.0,
    };
    cases.iter().map(|case| COST * share(case)).collect()
}

/// The weight of a common feature moves less freely, as its inverse document frequency would have it.
fn freedom(rows: &[Row], size: usize, trust: impl Fn(u32) -> f32) -> Vec<f32> {
    let mut counts = vec![0_u32; size];
    rows.iter().flat_map(|row| row.slots).for_each(|slot| counts[*slot as usize] += 1);
    let total = rows.iter().filter(|row| !row.slots.is_empty()).count() as u128;
    let freedom = |(slot, count): (u32, u32)| {
        // A logarithm in quarters of a bit. That of floats differs between machines.
        let rarity = (total / u128::from(count.max(MIN_COUNT))).max(2).pow(4).ilog2() as f32 / 35.0;
        (rarity * trust(slot)) * (rarity * trust(slot))
    };
    (0..).zip(counts).map(freedom).collect()
}
