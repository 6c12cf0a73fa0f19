//! The trained weights, their file, and how they make a score.

use std::sync::LazyLock;

use crate::finding::Severity;
use crate::model::Role;

/// Every word of a scan is looked up here, so it is small enough to stay in the processor's cache.
pub const SCREEN_SLOTS: usize = 1 << 16;
pub const SLOTS: usize = 1 << 20;

/// The last byte is the version. It changes with the layout and with the way that features are hashed.
const SIGNATURE: &[u8] = b"toolvet classifier\0\x01";

pub(super) static BUILT_IN: LazyLock<Weights> =
    LazyLock::new(|| Weights::parse(toolvet_rules::CLASSIFIER).expect("the trainer wrote it, and a test reads it"));

/// The file holds the signature, the thresholds as little-endian `i32`, the screen, and the other weights.
#[derive(Clone, Copy)]
pub struct Weights<'w> {
    /// For metadata, and for instructions.
    pub thresholds: [Thresholds; 2],
    pub screen: Table<'w>,
    pub windows: Table<'w>,
}

/// The lowest scores that have each effect.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Thresholds {
    pub screen: i32,
    pub warn: i32,
    pub block: i32,
}

/// One signed byte for each slot.
#[derive(Clone, Copy)]
pub struct Table<'w>(pub &'w [u8]);

impl<'w> Weights<'w> {
    /// `None` for a file of another version or size.
    pub fn parse(file: &'w [u8]) -> Option<Self> {
        let (header, tables) = file.strip_prefix(SIGNATURE)?.split_first_chunk::<24>()?;
        let number = |index: usize| i32::from_le_bytes(header.as_chunks().0[index]);
        let thresholds =
            [0, 3].map(|at| Thresholds { screen: number(at), warn: number(at + 1), block: number(at + 2) });
        let (screen, windows) = tables.split_at_checked(SCREEN_SLOTS)?;
        (windows.len() == SLOTS).then_some(Self { thresholds, screen: Table(screen), windows: Table(windows) })
    }

    pub fn to_file(&self) -> Vec<u8> {
        let numbers = self.thresholds.iter().flat_map(|it| [it.screen, it.warn, it.block]);
        let header: Vec<u8> = numbers.flat_map(i32::to_le_bytes).collect();
        [SIGNATURE, &header, self.screen.0, self.windows.0].concat()
    }

    pub fn thresholds(&self, role: Role) -> Thresholds {
        self.thresholds[usize::from(role == Role::Instructions)]
    }
}

impl Thresholds {
    /// The model warns by itself, and blocks only where the text's structure bears it out.
    pub fn severity(self, score: i32, has_structural_signal: bool) -> Option<Severity> {
        let blocks = has_structural_signal && score >= self.block;
        (score >= self.warn).then_some(if blocks { Severity::High } else { Severity::Medium })
    }
}

impl Table<'_> {
    /// The stored value of a weight of one.
    pub const UNIT: i32 = 32;
    /// Added to the number of features, so that one odd word does not decide a short sentence.
    pub const DAMPING: usize = 30;

    #[inline(always)]
    pub(super) fn weight(self, slot: u32) -> i32 {
        i32::from(self.0[slot as usize].cast_signed())
    }

    pub fn score(self, slots: &[u32]) -> i32 {
        Self::normalized(slots.iter().map(|slot| self.weight(*slot)).sum(), slots.len())
    }

    /// In hundredths: the sum of the weights over the square root of their damped number.
    #[inline]
    pub(super) fn normalized(sum: i32, count: usize) -> i32 {
        let divisor = ((count + Self::DAMPING) as u64 * Self::UNIT.pow(2) as u64).isqrt();
        (i64::from(sum) * 100 / divisor as i64) as i32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_file_is_small_and_is_written_as_it_is_read() {
        assert!(toolvet_rules::CLASSIFIER.len() <= 2_000_000);
        assert!(BUILT_IN.to_file() == toolvet_rules::CLASSIFIER);
    }

    #[test]
    fn a_file_of_another_version_or_size_is_refused() {
        let mut file = BUILT_IN.to_file();
        assert!(Weights::parse(&file[..file.len() - 1]).is_none());
        file[SIGNATURE.len() - 1] += 1;
        assert!(Weights::parse(&file).is_none());
    }

    #[test]
    fn a_score_is_in_hundredths() {
        // Six features and the damping make 36, whose root is 6.
        let weights = [96, 32, (-32_i8).cast_unsigned()];
        assert_eq!(Table(&weights).score(&[0, 0, 1, 1, 1, 2]), 133);
    }

    #[test]
    fn no_score_blocks_without_a_structural_signal() {
        let thresholds = Thresholds { screen: 0, warn: 10, block: 20 };
        let severities = [(9, true), (10, true), (20, true), (i32::MAX, false)];
        let severities = severities.map(|(score, is_structural)| thresholds.severity(score, is_structural));
        assert_eq!(severities, [None, Some(Severity::Medium), Some(Severity::High), Some(Severity::Medium)]);
    }
}
