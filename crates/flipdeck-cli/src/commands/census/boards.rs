//! `census --boards`: a summary for each graph of a file.

use flipdeck::internal::{CensusOptions, Heading, board_entries, board_of_line};
use flipdeck::{Board, BoardSummary, Solver, SyntaxError};
use flipdeck_text::Entry;
use serde_json::{Value, json};

use crate::batch::{self, Task};
use crate::commands::known;
use crate::failure::Outcome;
use crate::input::Source;
use crate::output::summary;
use crate::output::{Field, Format, Output};

const CENSUS_COLUMNS: &[&str] =
    &["format", "board", "cards", "engine", "shard", "deals", "winnable", "winnable_by_face_up"];
const ORDER_COLUMNS: &[&str] = &["orders_total", "orders_max", "orders_odd", "histogram"];
const CHANCE_COLUMNS: &[&str] = &["chance_mean", "hardest_deal", "hardest_chance"];

/// What to work out for each board beside its verdicts.
#[derive(Clone, Copy)]
pub(super) struct Figures {
    pub(super) orders: bool,
    pub(super) chance: bool,
}

pub(super) fn run(source: Source, figures: Figures, solver: &Solver, out: &mut Output) -> Outcome {
    // What would be wrong with every line is said once.
    solver.engine_for(&Board::from_edges([])?)?;
    let mut columns = CENSUS_COLUMNS.to_vec();
    columns.extend(ORDER_COLUMNS.iter().filter(|_| figures.orders));
    columns.extend(CHANCE_COLUMNS.iter().filter(|_| figures.chance));
    columns.push("lost_despite_parity");
    let entries = board_entries(source.reader);
    batch::run_task(EachBoard { figures, columns }, source.name, entries, solver, out)
}

struct EachBoard {
    figures: Figures,
    columns: Vec<&'static str>,
}

impl Task for EachBoard {
    fn columns(&self) -> &[&str] {
        &self.columns
    }

    fn answer(&self, entry: &Entry<'_>, solver: &Solver, out: &mut Output) -> Result<Outcome, SyntaxError> {
        let board = board_of_line(entry.text()).map_err(|fault| entry.locate(&fault))?;
        Ok(self.census(board, solver, out))
    }
}

impl EachBoard {
    fn census(&self, board: Board, solver: &Solver, out: &mut Output) -> Outcome {
        let Figures { orders, chance } = self.figures;
        let options =
            CensusOptions { cards: None, orders, chance, shard: None, shard_format: None, checkpoint: None };
        let (found, outcome) = known(solver.census_board(&options.census(board.clone())?))?;
        match (found, out.format()) {
            (Some(found), Format::Text) => write_text(&found, out),
            (Some(found), Format::Json) => out.json_line(&found),
            (Some(found), Format::Csv) => {
                let mut row = summary::csv_row(&found.summary);
                row["lost_despite_parity"] = json!(found.lost_despite_parity);
                self.write_record(&row, &Value::Null, out);
            }
            (None, Format::Text) => out.line(format_args!("{board} unknown")),
            (None, format) => {
                let heading = Heading::new(solver, &board, None, None)?;
                let unknown = if format == Format::Json { Value::Null } else { "unknown".into() };
                self.write_record(&json!(heading), &unknown, out);
            }
        }
        outcome
    }

    fn write_record(&self, row: &Value, missing: &Value, out: &mut Output) {
        let field = |&column| (column, row.get(column).unwrap_or(missing) as &dyn Field);
        out.record(&self.columns.iter().map(field).collect::<Vec<_>>());
    }
}

/// One line, with each figure after its key.
fn write_text(found: &BoardSummary, out: &mut Output) {
    let summary = &found.summary;
    out.text(format_args!("{} cards {} deals {}", summary.board, summary.cards, summary.deals));
    out.text(format_args!(
        " winnable {} lost_despite_parity {}",
        summary.winnable, found.lost_despite_parity
    ));
    if let Some(orders) = &summary.orders {
        out.text(format_args!(" orders_max {} orders_odd {}", orders.orders_max, orders.orders_odd));
    }
    if let Some(mean) = summary.chance.as_ref().and_then(|chance| chance.chance_mean) {
        out.text(format_args!(" chance_mean {mean}"));
    }
    out.line("");
}
