//! A linear support vector machine with the squared hinge loss, fitted by coordinate descent on its dual.

use toolvet_core::rules::training::Table;

/// After a pass over all rows, this many go over those near the margin.
const SHORT_PASSES: usize = 7;
const NEAR_MARGIN: f32 = 0.1;

pub struct Row<'r> {
    pub slots: &'r [u32],
    pub is_attack: bool,
    /// What a mistake on it costs. At zero it is left out.
    pub cost: f32,
    /// Each group of rows has a bias of its own, which takes up its share of attacks and is then thrown away.
    pub group: usize,
}

pub struct Svm {
    pub weights: Vec<f32>,
    /// By slot, how freely its weight moves.
    freedom: Vec<f32>,
    biases: Vec<f32>,
    /// By row, its dual variable.
    pulls: Vec<f32>,
    random: Random,
}

/// A linear congruential generator, which gives the same numbers everywhere.
#[derive(Default)]
pub struct Random(u64);

impl Random {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }
}

impl Svm {
    pub fn new(rows: &[Row], freedom: Vec<f32>) -> Self {
        let groups = rows.iter().map(|row| row.group + 1).max().unwrap_or(0);
        let (weights, pulls) = (vec![0.0; freedom.len()], vec![0.0; rows.len()]);
        Self { weights, freedom, biases: vec![0.0; groups], pulls, random: Random::default() }
    }

    pub fn score(&self, row: &Row) -> f32 {
        row.slots.iter().map(|slot| self.weights[*slot as usize]).sum::<f32>() * scale(row) + self.biases[row.group]
    }

    /// Goes on from the last call, whose rows may have had other costs.
    pub fn improve(&mut self, rows: &[Row]) {
        let mut active: Vec<usize> = (0..rows.len()).filter(|at| rows[*at].cost + self.pulls[*at] > 0.0).collect();
        for _ in 0..=SHORT_PASSES {
            (1..active.len()).for_each(|at| active.swap(at, self.random.below(at + 1)));
            active.retain(|at| self.step(*at, &rows[*at]));
        }
    }

    /// False if the row is well on its own side.
    fn step(&mut self, index: usize, row: &Row) -> bool {
        let (sign, old, scale) = (if row.is_attack { 1.0 } else { -1.0 }, self.pulls[index], scale(row));
        let mut new = 0.0;
        if row.cost > 0.0 {
            let softness = 0.5 / row.cost;
            let gradient = sign * self.score(row) - 1.0 + softness * old;
            if old == 0.0 && gradient > 0.0 {
                return gradient < NEAR_MARGIN;
            }
            let repeats = row.slots.chunk_by(|a, b| a == b);
            let length: f32 = repeats.map(|same| self.freedom[same[0] as usize] * same.len().pow(2) as f32).sum();
            new = (old - gradient / (length * scale * scale + 1.0 + softness)).max(0.0);
        }
        let change = (new - old) * sign;
        self.pulls[index] = new;
        self.biases[row.group] += change;
        row.slots
            .iter()
            .map(|slot| *slot as usize)
            .for_each(|at| self.weights[at] += change * scale * self.freedom[at]);
        true
    }
}

fn scale(row: &Row) -> f32 {
    1.0 / ((row.slots.len() + Table::DAMPING) as f32).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_learns_the_feature_that_tells_the_rows_apart_and_forgets_a_row_without_cost() {
        let row = |slots, is_attack| Row { slots, is_attack, cost: 100.0, group: 0 };
        let mut rows = [row(&[0, 1], true), row(&[0, 2], false), row(&[0, 3], true)];
        let mut svm = Svm::new(&rows, vec![1.0; 4]);
        (0..100).for_each(|_| svm.improve(&rows));
        assert!(svm.score(&rows[0]) > 0.5 && svm.score(&rows[1]) < -0.5 && svm.weights[3] > 1.0);
        rows[2].cost = 0.0;
        svm.improve(&rows);
        assert!(svm.weights[3].abs() < 0.001);
    }
}
