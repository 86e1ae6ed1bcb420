//! The table after each move of a game, as text.

use std::io::{self, Write};

use crate::error::{Error, Result};
use crate::model::name_list::name_in_list;
use crate::model::{Cards, Deal, Face};

/// A longer name pushes its neighbours aside, rather than widen every cell.
const MAX_WIDTH: usize = 40;

/// How [`Steps`] are written.
#[derive(Default)]
pub struct StepStyle {
    /// Whether cards go by name, where they have one.
    pub names: bool,
    /// Names in place of those that the graph gives its cards.
    pub labels: Option<Vec<String>>,
    /// Whether each move has its number, from 1.
    pub numbered: bool,
}

/// Writes a game a move at a time. A table can be far larger than the deal, so it is written as it is made.
pub struct Steps {
    cards: Cards,
    by_name: bool,
    /// What the columns are headed with in place of their positions.
    graph_names: Option<Vec<String>>,
    position_width: usize,
    card_width: usize,
    /// The digits of the last move's number, if moves have numbers.
    number_width: Option<usize>,
    moves: usize,
}

impl Steps {
    /// Writes the heading and the first table.
    pub fn start(deal: &Deal, style: StepStyle, out: &mut dyn Write) -> Result<Self> {
        let listed = |name: &str| name_in_list(name).into_owned();
        let graph_names: Option<Vec<_>> = match style.labels {
            _ if !style.names => None,
            Some(labels) => Some(labels.iter().map(|name| listed(name)).collect()),
            None => deal
                .board()
                .has_names()
                .then(|| (0..).map_while(|card| Some(listed(&deal.board().name(card)?))).collect()),
        };
        let widest_name = graph_names.iter().flatten().map(|name| name.chars().count()).max();
        let steps = Self {
            cards: Cards::from(deal.clone()),
            by_name: style.names,
            graph_names,
            position_width: widest_name
                .unwrap_or(deal.len().saturating_sub(1).to_string().len())
                .min(MAX_WIDTH),
            card_width: if deal.has_names() { 3 } else { 1 },
            number_width: style.numbered.then(|| deal.present().count_ones().to_string().len()),
            moves: 0,
        };
        steps.write_heading(out)?;
        steps.write_table("start", out)?;
        Ok(steps)
    }

    /// Plays a move, and writes the table after it.
    pub fn remove(&mut self, position: usize, out: &mut dyn Write) -> Result<()> {
        self.moves += 1;
        self.cards
            .remove(position)
            .map_err(|cause| Error::invalid(format!("move {} is illegal: {cause}", self.moves)))?;
        let playing_card =
            || self.cards.deal().name(position).filter(|_| self.by_name).map(|card| card.to_string());
        let name =
            self.graph_names.as_ref().and_then(|names| names.get(position).cloned()).or_else(playing_card);
        let number = self.number_width.map_or_else(String::new, |width| format!("{:>width$}. ", self.moves));
        Ok(self
            .write_table(&format!("{number}remove {}", name.unwrap_or_else(|| position.to_string())), out)?)
    }

    /// A grid needs none, since its positions stand beside every table.
    fn write_heading(&self, out: &mut dyn Write) -> io::Result<()> {
        let deal = self.cards.deal();
        if deal.board().columns().is_some() {
            return Ok(());
        }
        writeln!(out)?;
        match &self.graph_names {
            Some(names) => self.write_line("card", &mut names.iter().cloned(), out),
            None => {
                self.write_line("position", &mut (0..deal.len()).map(|position| position.to_string()), out)
            }
        }
    }

    fn write_table(&self, caption: &str, out: &mut dyn Write) -> io::Result<()> {
        let deal = self.cards.deal();
        let Some(columns) = deal.board().columns() else {
            return self.write_line(caption, &mut (0..deal.len()).map(|position| card(deal, position)), out);
        };
        writeln!(out, "\n{}", caption.trim_start())?;
        for start in (0..deal.len()).step_by(columns) {
            let row = start..start + columns;
            write_cells(&mut row.clone().map(|position| card(deal, position)), self.card_width, out)?;
            write!(out, "   |")?;
            write_cells(&mut row.map(|position| position.to_string()), self.position_width, out)?;
            writeln!(out)?;
        }
        Ok(())
    }

    fn write_line(&self, caption: &str, cells: Cells<'_>, out: &mut dyn Write) -> io::Result<()> {
        let width = self.position_width.max(self.card_width);
        let margin = self.number_width.map_or(0, |digits| digits + ". ".len()) + "remove ".len() + width;
        write!(out, "{caption:margin$} ")?;
        write_cells(cells, width, out)?;
        writeln!(out)
    }
}

type Cells<'a> = &'a mut dyn Iterator<Item = String>;

fn write_cells(cells: Cells<'_>, width: usize, out: &mut dyn Write) -> io::Result<()> {
    for cell in cells {
        write!(out, " {cell:>width$}")?;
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
