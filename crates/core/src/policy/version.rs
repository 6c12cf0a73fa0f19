//! The versions of the policy format.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Version {
    V0_1,
    V0_2,
    V0_3,
    #[default]
    V1_0,
}

impl Version {
    pub(super) const ALL: [Self; 4] = [Self::V0_1, Self::V0_2, Self::V0_3, Self::V1_0];

    pub fn name(self) -> &'static str {
        ["0.1", "0.2", "0.3", "1.0"][self as usize]
    }
}
