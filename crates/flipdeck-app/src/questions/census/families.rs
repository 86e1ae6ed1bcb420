//! A record for each family of deals that are lost despite their parity.

use flipdeck::{Board, Census, Family, Solver};

use crate::record::{Answer, Record, Value};

/// The keys of a [`FamilyRecord`].
const KEYS: [&str; 7] = ["cards", "base", "flips", "deals", "rule", "error_log2", "board"];

/// Families that have not been looked for.
#[derive(Clone, Debug)]
pub struct LostFamilies {
    census: Census,
    board: Board,
}

/// One family.
#[derive(Clone, Debug)]
pub struct FamilyRecord {
    /// The family.
    pub family: Family,
    /// Its board.
    pub board: Board,
    /// Its first deal, as a bit for each card of its block.
    pub base: String,
}

impl LostFamilies {
    pub(super) fn new(census: Census, board: Board) -> Self {
        Self { census, board }
    }

    /// The header of their table.
    pub fn columns() -> Vec<String> {
        KEYS.map(String::from).into()
    }

    /// Finds the families. They end after an error.
    pub fn records(
        &self,
        solver: &Solver,
    ) -> Result<impl Iterator<Item = Result<FamilyRecord, flipdeck::Error>> + Send + use<>, flipdeck::Error>
    {
        let board = self.board.clone();
        let record = move |family: Family| {
            let base = family.base.iter().map(|&is_up| if is_up { '1' } else { '0' }).collect();
            FamilyRecord { family, board: board.clone(), base }
        };
        Ok(solver.families(&self.census)?.map(move |family| family.map(&record)))
    }
}

impl Answer for FamilyRecord {
    fn record(&self) -> Record<'_> {
        let Family { cards, flips, deals, rule, error_log2, .. } = &self.family;
        let values: [Value<'_>; KEYS.len()] = [
            Value::list(cards.iter().copied()),
            Value::StoredBits(&self.base, "row"),
            Value::Groups(flips),
            deals.into(),
            Value::text(rule),
            (*error_log2).into(),
            (&self.board).into(),
        ];
        KEYS.into_iter()
            .zip(values)
            .fold(Record::new("Family"), |record, (key, value)| record.with(key, value))
    }
}
