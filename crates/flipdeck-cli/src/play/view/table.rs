//! Draws the cards. Whatever a colour shows, a shape shows too.

use flipdeck::{BoardKind, Card, Face, MoveAnalysis, Suit};
use flipdeck_app::play::{Standing, State};
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::{Color, Style};
use ratatui::widgets::{Block, BorderType, Widget};

use super::layout::{Form, Layout, Size};
use super::{BAD, FAINT, GOOD, KEY, put, width as width_of, words};

// From the fixed part of the 256 colours, so that a card looks the same on any theme.
const PAPER: Color = Color::Indexed(231);
const SELECTED: Color = Color::Indexed(228);
const BLACK: Color = Color::Indexed(16);
const RED: Color = Color::Indexed(160);
const NUMBER: Color = Color::Indexed(242);
const EDGE: Color = Color::Indexed(245);
const BACK: Color = Color::Indexed(25);
const PATTERN: Color = Color::Indexed(153);

pub(super) fn draw(state: &State, layout: &Layout, buffer: &mut Buffer, has_colour: bool) {
    let (game, cursor) = (state.game(), state.cursor());
    let neighbours = cursor.map(|cursor| game.cards().neighbours(cursor)).unwrap_or_default();
    let moves = match state.standing() {
        Standing::Winnable(advice) if state.is_coached() && state.replay().is_none() => {
            &advice.analysis.moves[..]
        }
        _ => &[],
    };
    draw_links(state, layout, buffer);
    for position in 0..game.now().len() {
        let Some(cell) = layout.cell(position) else { continue };
        // A shape shows best with nothing in its holes.
        let is_hole = game.now().board().columns().is_some() && game.after(0).face(position) == Face::Removed;
        if is_hole && cursor != Some(position) {
            continue;
        }
        let place = Place {
            position,
            face: game.now().face(position),
            card: game.now().name(position),
            name: words::graph_name(game.now(), position),
            is_selected: cursor == Some(position),
            is_neighbour: neighbours.contains(&position),
            figures: moves.iter().find(|option| option.position == position),
            has_colour,
        };
        match layout.size {
            Size::Chip | Size::Line => place.draw_in_brackets(cell, layout, buffer),
            size => place.draw_in_frame(cell, size, buffer),
        }
    }
}

/// The line through a ring, and the signs at the edges where the cards go on.
fn draw_links(state: &State, layout: &Layout, buffer: &mut Buffer) {
    let (deal, area) = (state.game().now(), layout.area);
    let Some(cell) = (0..deal.len()).find_map(|position| layout.cell(position)) else { return };
    let middle = if layout.size == Size::Small { 1 } else { cell.height / 2 };
    if layout.form == Form::Rim {
        let (width, height) = (area.width - cell.width + 1, area.height - cell.height + 1);
        let track = Rect::new(area.x + cell.width / 2, area.y + middle, width, height);
        return Block::bordered().border_type(BorderType::Rounded).border_style(FAINT).render(track, buffer);
    }
    let (window, whole) = (layout.window, layout.whole);
    for position in 0..deal.len() {
        let Some(cell) = layout.cell(position) else { continue };
        let is_last = position + 1 == deal.len();
        let (goes_left, goes_right) = if deal.board().wraps_sideways() {
            (true, true)
        } else if deal.board().kind() == BoardKind::Row {
            (position > 0, !is_last)
        } else {
            (window.x > 0, window.right() < whole.right())
        };
        if goes_left && cell.x == area.x {
            put(buffer, cell.x.saturating_sub(1), cell.y + middle, "…", FAINT);
        }
        if goes_right && (cell.right() == area.right() || is_last) {
            put(buffer, cell.right(), cell.y + middle, "…", FAINT);
        }
    }
    if window.y > 0 {
        put(buffer, area.right(), area.y, "↑", KEY);
    }
    if window.bottom() < whole.bottom() {
        put(buffer, area.right(), area.bottom() - 1, "↓", KEY);
    }
}

/// One position, as it is to be shown.
struct Place<'a> {
    position: usize,
    face: Face,
    card: Option<Card>,
    /// What its graph calls it.
    name: Option<String>,
    is_selected: bool,
    is_neighbour: bool,
    figures: Option<&'a MoveAnalysis>,
    has_colour: bool,
}

impl Place<'_> {
    fn draw_in_frame(&self, cell: Rect, size: Size, buffer: &mut Buffer) {
        let (above, below) = match size {
            Size::Small => (0, 1),
            Size::Tight => (0, 0),
            _ => (1, 1),
        };
        let card = Rect::new(cell.x, cell.y + above, cell.width, cell.height - above - below);
        let (inner, ink) = (card.inner(Margin::new(1, 1)), self.ink());
        let (border, edge) = match (self.is_selected, self.face) {
            (true, Face::Up) => (BorderType::Double, ink.fg(BLACK)),
            (true, Face::Down) => (BorderType::Double, ink.fg(SELECTED)),
            (true, Face::Removed) => (BorderType::Double, Style::new()),
            (false, Face::Up) => (BorderType::Rounded, ink.fg(EDGE).not_bold()),
            (false, _) => (BorderType::Rounded, ink),
        };
        if self.is_selected || self.face != Face::Removed {
            Block::bordered().border_type(border).border_style(edge).render(card, buffer);
        }
        let width = usize::from(inner.width);
        let (rank, suit) = self.rank_and_suit();
        for row in 0..inner.height {
            let line = match (self.face, inner.height, row) {
                (Face::Down, ..) => "░".repeat(width),
                (Face::Removed, height, _) => format!("{:^width$}", if row == height / 2 { "·" } else { "" }),
                (Face::Up, 1, _) => format!("{:^width$}", format!("{rank}{suit}")),
                (Face::Up, _, 0) => format!("{rank:width$}"),
                (Face::Up, _, 1) => format!("{suit:^width$}"),
                (Face::Up, ..) => format!("{rank:>width$}"),
            };
            put(buffer, inner.x, inner.y + row, &line, ink);
        }
        let mut centre = |y: u16, text: &str, style: Style| {
            put(buffer, cell.x + cell.width.saturating_sub(width_of(text)) / 2, y, text, style);
        };
        let number = match self.face {
            // Fainter than the rank below it, with which it could be confused.
            Face::Up if above == 0 => ink.fg(NUMBER).not_bold(),
            Face::Down if above == 0 => ink.fg(PAPER),
            _ => self.number_style(),
        };
        centre(
            cell.y,
            &self.label(if above > 0 { cell.width } else { 0 }),
            if self.is_neighbour { number.bold().underlined() } else { number },
        );
        if let Some((mark, style)) = self.mark(below > 0) {
            centre(cell.bottom() - 1, &mark, style);
        }
    }

    fn draw_in_brackets(&self, cell: Rect, layout: &Layout, buffer: &mut Buffer) {
        let (width, (rank, suit)) = (usize::from(layout.face_width), self.rank_and_suit());
        let face = match self.face {
            Face::Up => format!("{rank}{suit}"),
            Face::Down => "░".repeat(width),
            Face::Removed => "·".to_owned(),
        };
        let (open, close) = match self.face {
            _ if self.is_selected => ('»', '«'),
            Face::Removed => (' ', ' '),
            _ => ('[', ']'),
        };
        let number = self.position.to_string();
        let indent = layout.digits - number.len() as u16;
        let (number_x, card_x, mark_x) = match layout.size {
            Size::Line => (cell.x + indent, cell.x + layout.digits, cell.right() - 1),
            _ => (
                cell.right() - 1 - number.len() as u16,
                cell.right() - layout.face_width - 2,
                cell.right() - 1,
            ),
        };
        let ink =
            if self.is_selected && self.face == Face::Down { self.ink().fg(SELECTED) } else { self.ink() };
        put(buffer, number_x, cell.y, &number, self.number_style());
        put(buffer, card_x, cell.bottom() - 1, &format!("{open}{face:^width$}{close}"), ink);
        if let Some((mark, style)) = self.mark(false) {
            put(buffer, mark_x, cell.y, &mark, style);
        }
    }

    /// Each style starts afresh, since a card may lie on the line through a ring.
    fn ink(&self) -> Style {
        match self.face {
            Face::Up => {
                let ink = if self.card.is_some_and(|card| card.suit().is_red()) { RED } else { BLACK };
                Style::reset().fg(ink).bg(if self.is_selected { SELECTED } else { PAPER }).bold()
            }
            Face::Down => Style::reset().fg(PATTERN).bg(BACK),
            Face::Removed => FAINT,
        }
    }

    /// The position, and as much of a graph's name as there is room for.
    fn label(&self, room: u16) -> String {
        let number = self.position.to_string();
        let mut label = self.name.as_ref().map_or_else(|| number.clone(), |name| format!("{number}:{name}"));
        while width_of(&label) > room && label.len() > number.len() {
            label.pop();
        }
        if label.len() > number.len() + 1 { label } else { number }
    }

    fn number_style(&self) -> Style {
        match self.face {
            _ if self.is_selected => Style::reset().bold(),
            _ if self.is_neighbour => Style::reset().patch(KEY).underlined(),
            Face::Removed => FAINT,
            _ => Style::reset(),
        }
    }

    fn rank_and_suit(&self) -> (String, char) {
        let Some(card) = self.card else { return (String::new(), '★') };
        let suit = match card.suit() {
            Suit::Hearts if !self.has_colour => '♡',
            Suit::Diamonds if !self.has_colour => '♢',
            suit => suit.symbol(),
        };
        (card.rank().to_string(), suit)
    }

    /// What the coach says of removing this card.
    fn mark(&self, with_chance: bool) -> Option<(String, Style)> {
        let figures = self.figures?;
        Some(match (figures.wins?, figures.chance.filter(|_| with_chance)) {
            (true, Some(chance)) => (format!("✓{}", words::short_chance(chance.to_f64())), GOOD.not_dim()),
            (true, None) => ("✓".to_owned(), GOOD.not_dim()),
            (false, _) => ("✗".to_owned(), BAD.not_dim()),
        })
    }
}
