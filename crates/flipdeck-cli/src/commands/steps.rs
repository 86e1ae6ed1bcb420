//! The table after each move of an order.

use std::time::Instant;

use flipdeck::{Cards, Deal, Error, Face, Resource};

use crate::failure::{Failure, Outcome};
use crate::output::{Format, Output, card_name};

/// A longer name pushes its neighbours aside, rather than widen every cell.
const MAX_WIDTH: usize = 40;

/// At the deadline, the table in hand is finished and `unknown` stands for the rest.
pub(super) fn write(
    deal: &Deal,
    order: impl Iterator<Item = usize>,
    by_name: bool,
    deadline: Option<Instant>,
    out: &mut Output,
) -> Outcome<()> {
    let layout = Layout::of(deal, by_name);
    layout.write_heading(deal, out)?;
    layout.write_table("start", deal, out)?;
    let mut cards = Cards::from(deal.clone());
    for position in order {
        if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            out.line("unknown");
            return Err(Error::Unknown(Resource::Time).into());
        }
        cards.remove(position).map_err(|error| Failure::at("the solution does not replay", error))?;
        let caption = match card_name(deal, position, Format::Text).filter(|_| by_name) {
            Some(name) => format!("remove {name}"),
            None => format!("remove {position}"),
        };
        layout.write_table(&caption, cards.deal(), out)?;
    }
    Ok(())
}

/// The widths of the cells. A table can be far larger than the deal, so it is written as it is made.
struct Layout {
    position_width: usize,
    card_width: usize,
    /// What the columns are headed with in place of their positions.
    graph_names: Option<Vec<String>>,
}

impl Layout {
    fn of(deal: &Deal, by_name: bool) -> Self {
        let graph_names: Option<Vec<_>> = (by_name && deal.board().has_names()).then(|| {
            (0..deal.len()).filter_map(|position| card_name(deal, position, Format::Text)).collect()
        });
        let widest_name = graph_names.iter().flatten().map(|name| name.chars().count()).max();
        Self {
            position_width: widest_name
                .unwrap_or(deal.len().saturating_sub(1).to_string().len())
                .min(MAX_WIDTH),
            graph_names,
            card_width: if deal.has_names() { 3 } else { 1 },
        }
    }

    /// A grid needs none, since its positions stand beside every table.
    fn write_heading(&self, deal: &Deal, out: &mut Output) -> Outcome<()> {
        if deal.board().columns().is_some() {
            return Ok(());
        }
        out.line("");
        match &self.graph_names {
            Some(names) => self.write_line("card", names.iter().cloned(), out),
            None => self.write_line("position", (0..deal.len()).map(|position| position.to_string()), out),
        }
    }

    fn write_table(&self, caption: &str, deal: &Deal, out: &mut Output) -> Outcome<()> {
        let Some(columns) = deal.board().columns() else {
            return self.write_line(caption, (0..deal.len()).map(|position| card(deal, position)), out);
        };
        out.line(format_args!("\n{caption}"));
        for start in (0..deal.len()).step_by(columns) {
            let row = start..start + columns;
            write_cells(row.clone().map(|position| card(deal, position)), self.card_width, out)?;
            out.text("   |");
            write_cells(row.map(|position| position.to_string()), self.position_width, out)?;
            out.line("");
        }
        Ok(())
    }

    fn write_line(
        &self,
        caption: &str,
        cells: impl Iterator<Item = String>,
        out: &mut Output,
    ) -> Outcome<()> {
        let width = self.position_width.max(self.card_width);
        let margin = "remove ".len() + width;
        out.text(format_args!("{caption:margin$} "));
        write_cells(cells, width, out)?;
        out.line("");
        Ok(())
    }
}

fn write_cells(cells: impl Iterator<Item = String>, width: usize, out: &mut Output) -> Outcome<()> {
    for cell in cells {
        out.text(format_args!(" {cell:>width$}"));
        out.spill()?;
    }
    Ok(())
}

fn card(deal: &Deal, position: usize) -> String {
    match deal.face(position) {
        _ if deal.has_names() => deal.visible(position),
        Face::Up => "1".to_owned(),
        Face::Down => "0".to_owned(),
        Face::Removed => ".".to_owned(),
    }
}
