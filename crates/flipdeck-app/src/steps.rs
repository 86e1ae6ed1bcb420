//! The table after each move of a game, as text.

use std::io::{self, Write};

use flipdeck::{Cards, Deal, Error, Face};

use crate::puzzle::Puzzle;

/// A longer name pushes its neighbours aside, rather than widen every cell.
const MAX_WIDTH: usize = 40;

/// Writes a game a move at a time. A table can be far larger than the deal, so it is written as it is made.
pub struct Steps<'a> {
    puzzle: Puzzle<'a>,
    cards: Cards,
    /// What the columns are headed with in place of their positions.
    graph_names: Option<Vec<String>>,
    position_width: usize,
    card_width: usize,
    /// The digits of the last move's number, if moves have numbers.
    number_width: Option<usize>,
    moves: usize,
}

impl<'a> Steps<'a> {
    /// Writes the heading and the first table. `numbered` gives each move its number, from 1.
    pub fn start(puzzle: Puzzle<'a>, numbered: bool, out: &mut dyn Write) -> io::Result<Self> {
        let deal = puzzle.deal();
        let graph_names: Option<Vec<_>> =
            puzzle.has_graph_names().then(|| (0..deal.len()).map(|position| puzzle.word(position)).collect());
        let widest_name = graph_names.iter().flatten().map(|name| name.chars().count()).max();
        let steps = Self {
            cards: Cards::from(deal.clone()),
            puzzle,
            graph_names,
            position_width: widest_name
                .unwrap_or(deal.len().saturating_sub(1).to_string().len())
                .min(MAX_WIDTH),
            card_width: if deal.has_names() { 3 } else { 1 },
            number_width: numbered.then(|| Cards::from(deal.clone()).remaining().to_string().len()),
            moves: 0,
        };
        steps.write_heading(out)?;
        steps.write_table("start", out)?;
        Ok(steps)
    }

    /// Plays a move, and writes the table after it.
    pub fn remove(&mut self, position: usize, out: &mut dyn Write) -> Result<(), Error> {
        self.moves += 1;
        self.cards
            .remove(position)
            .map_err(|cause| Error::Invalid(format!("move {} is illegal: {cause}", self.moves)))?;
        let number = self.number_width.map_or_else(String::new, |width| format!("{:>width$}. ", self.moves));
        Ok(self.write_table(&format!("{number}remove {}", self.puzzle.word(position)), out)?)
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
            // Half a cell goes before a row that is shifted, and after one between such rows.
            let half =
                |width: usize| " ".repeat(if deal.board().is_shifted(1) { width.div_ceil(2) } else { 0 });
            let around = |half: String| {
                if deal.board().is_shifted(start / columns) {
                    (half, String::new())
                } else {
                    (String::new(), half)
                }
            };
            let ((before, after), (indent, _)) =
                (around(half(self.card_width)), around(half(self.position_width)));
            write!(out, "{before}")?;
            write_cells(&mut row.clone().map(|position| card(deal, position)), self.card_width, out)?;
            write!(out, "{after}   |{indent}")?;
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
