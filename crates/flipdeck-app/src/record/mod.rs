//! An answer as keys and values.
//!
//! Each answer lists its keys once, in [`Answer::record`]. Its JSON, its CSV columns and its Python attributes are all
//! made from that list, so they cannot drift apart.
//!
//! | in a [`Record`] | JSON | CSV | Python |
//! |---|---|---|---|
//! | [`Value::Null`] | `null` | an empty cell | `None` |
//! | [`Value::Unknown`] | `null` | `unknown` | `None` |
//! | [`Value::Big`] | a decimal string | digits | an `int` |
//! | [`Value::List`] | a list | one cell, with spaces | a `list` |
//! | [`Value::Record`] | an object | a column `key_inner` for each of its keys | an object of its class |

mod csv;
mod json;
mod orders;
mod positions;
mod value;

use flipdeck::Resource;
pub use orders::order_format;
pub use value::{Format, Record, Value, shown};

/// What a question found.
pub trait Answer {
    /// Its keys and values.
    fn record(&self) -> Record<'_>;

    /// The budget that ran out, if a figure is unknown or less sure than was asked.
    fn spent(&self) -> Option<Resource> {
        None
    }

    /// Its rows in a table, for an answer that does not fit one. All have the same keys.
    fn rows(&self) -> Option<Vec<Record<'_>>> {
        None
    }

    /// Appends its JSON, for an answer that is stored with more than its keys.
    fn write_json(&self, bytes: &mut Vec<u8>) {
        json::write_object(&self.record(), bytes);
    }

    /// The header of its table.
    fn columns(&self) -> Vec<String> {
        self.rows().map_or_else(|| self.record().columns(), |rows| rows[0].columns())
    }

    /// Appends it as whole lines.
    #[inline]
    fn write(&self, format: Format, bytes: &mut Vec<u8>) {
        match (format, (format == Format::Csv).then(|| self.rows()).flatten()) {
            (Format::Json, _) => {
                self.write_json(bytes);
                bytes.push(b'\n');
            }
            (Format::Csv, Some(rows)) => rows.iter().for_each(|row| row.write(format, bytes)),
            (Format::Csv, None) => self.record().write(format, bytes),
        }
    }
}

impl Record<'_> {
    /// Appends it as a line.
    pub fn write(&self, format: Format, bytes: &mut Vec<u8>) {
        match format {
            Format::Json => json::write_object(self, bytes),
            Format::Csv => csv::write_row(self, bytes),
        }
        bytes.push(b'\n');
    }
}

impl Value<'_> {
    /// Appends it as a JSON value or a cell.
    #[inline]
    pub(crate) fn write(&self, format: Format, bytes: &mut Vec<u8>) {
        match format {
            Format::Json => flipdeck_text::write_json(self, bytes),
            Format::Csv => csv::write_cell(self, bytes),
        }
    }
}
