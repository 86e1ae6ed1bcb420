//! The two languages that one parser reads.

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Dialect {
    /// A condition or a statistic on its own.
    #[default]
    Condition,
    /// Where the two differ, words have the meaning that `dealer` gives them.
    Script,
}

impl Dialect {
    pub(super) fn max_value(self) -> u64 {
        match self {
            // This leaves room for the difference of any two values in 63 bits.
            Self::Condition => 1_000_000_000_000_000_000,
            // Beyond this, `dealer` overflows.
            Self::Script => i32::MAX as u64,
        }
    }

    pub(super) fn max_value_name(self) -> &'static str {
        match self {
            Self::Condition => "10^18",
            Self::Script => "2^31 - 1 in a script",
        }
    }
}
