//! The versions of the policy format.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Version {
    V0_1,
    V0_2,
    V0_3,
    #[default]
    V1_0,
    V1_1,
}

impl Version {
    pub(super) const ALL: [Self; 5] = [Self::V0_1, Self::V0_2, Self::V0_3, Self::V1_0, Self::V1_1];

    pub fn name(self) -> &'static str {
        ["0.1", "0.2", "0.3", "1.0", "1.1"][self as usize]
    }
}
