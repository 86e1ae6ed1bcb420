//! The exact distribution of a statistic.

use flipdeck::Count;
use flipdeck_bridge::{Budget, DealRow, Error, Statistic};

use super::request::{BridgeOptions, Request, Unit};
use crate::error::Result;
use crate::record::{Answer, Record, Value};

/// A table that has not been counted.
pub struct Table {
    /// What it is of.
    pub statistic: Statistic,
    request: Request,
}

/// One row of a table.
#[derive(Clone, Copy, Debug)]
pub struct TableRow {
    /// What it counts.
    pub unit: Unit,
    /// `None` stands for the rows that a spent budget left unknown.
    pub row: Option<DealRow>,
}

impl Table {
    /// Refuses options that do not go together.
    pub fn new(statistic: Statistic, options: BridgeOptions) -> Result<Self> {
        let mut request = options.check_for_table()?;
        request.hand.take_if(|given| !statistic.is_of_one_hand_with(given));
        Ok(Self { statistic, request })
    }

    /// What it counts.
    pub fn unit(&self) -> Unit {
        self.request.unit()
    }

    /// The rows, in its unit.
    pub fn rows(&self, budget: &Budget) -> Result<Vec<DealRow>, Error> {
        let Some(given) = &self.request.hand else {
            return self.request.query.table(&self.statistic, budget);
        };
        Ok(flipdeck_bridge::table(&self.statistic, Some(given), budget)?
            .into_iter()
            .map(DealRow::from)
            .collect())
    }
}

impl Answer for TableRow {
    fn record(&self) -> Record<'_> {
        let value = |row: DealRow| match row.value() {
            flipdeck_bridge::Value::Number(number) => Value::Signed(number),
            pattern => Value::text(pattern),
        };
        Record::new("")
            .with("value", Value::known(self.row.map(value)))
            .with(self.unit.name(), Value::known(self.row.map(|row| Count::from(row.odds().deals()))))
            .with("probability", Value::known(self.row.map(|row| Value::Decimal(row.odds().probability()))))
    }
}
