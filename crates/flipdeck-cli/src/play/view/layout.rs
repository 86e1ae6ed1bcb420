//! Where each card lies on the screen.

use flipdeck::{Arrangement, BoardKind, Deal, Extent};
use ratatui::layout::{Position, Rect};

/// The ways to draw a card, from the largest to the smallest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Size {
    /// With its number above it and the coach's mark below.
    Large,
    Medium,
    /// With the number in the top edge.
    Small,
    /// With the mark in the bottom edge too.
    Tight,
    /// In brackets, below its number and mark.
    Chip,
    /// In brackets, between its number and mark.
    Line,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Left,
    Right,
    Up,
    Down,
}

/// How the cards are arranged in columns and rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// Like text, from left to right and then down.
    Lines,
    /// Clockwise along the rim.
    Rim,
}

/// A table of equal cells, of which a window is on the screen.
#[derive(Clone, Debug)]
pub(super) struct Layout {
    pub(super) size: Size,
    pub(super) form: Form,
    /// The width of a card's face in brackets, and of the longest position number.
    pub(super) face_width: u16,
    pub(super) digits: u16,
    /// The column and row of each position.
    places: Vec<Position>,
    /// All cells, and those on the screen.
    pub(super) whole: Rect,
    pub(super) window: Rect,
    /// A cell's width and height on the screen, and the columns between two cells.
    cell: (u16, u16),
    gap: u16,
    /// The columns by which every second row lies further right.
    shift: u16,
    /// What the window covers of the screen.
    pub(super) area: Rect,
}

impl Layout {
    /// The largest cards that fit. If none do, the smallest, in a window around `focus`.
    pub(super) fn new(deal: &Deal, focus: usize, area: Rect) -> Self {
        use Size::*;
        let sizes = [Large, Medium, Small, Tight, Chip, Line];
        let forms = if deal.board().kind() == BoardKind::Ring {
            &[Form::Rim, Form::Lines][..]
        } else {
            &[Form::Lines]
        };
        let tries =
            forms.iter().flat_map(|&form| sizes.map(|size| Self::with(deal, size, form, focus, area)));
        // A row that is broken into lines is harder to read than one of smaller cards.
        let is_needless_break = |layout: &Self| {
            (layout.size, layout.form) == (Large, Form::Lines)
                && layout.whole.height > 1
                && deal.board().columns().is_none()
        };
        let mut fitting = tries.filter(|layout| layout.window == layout.whole && !is_needless_break(layout));
        fitting.next().unwrap_or_else(|| Self::with(deal, Line, Form::Lines, focus, area))
    }

    fn with(deal: &Deal, size: Size, form: Form, focus: usize, area: Rect) -> Self {
        let cards = deal.len() as u16;
        let face_width = if (0..deal.len()).any(|position| deal.name(position).is_some()) { 3 } else { 1 };
        let digits = cards.saturating_sub(1).to_string().len() as u16;
        let (cell, mut gap) = match size {
            Size::Large => ((7, 7), 1),
            Size::Medium => ((5, 6), 1),
            Size::Small => ((5, 4), 1),
            Size::Tight => ((5, 3), 1),
            Size::Chip => (((face_width + 2).max(digits + 1), 2), 1),
            // A grid cannot break its rows, so it gives up the gaps first.
            Size::Line => ((digits + face_width + 3, 1), u16::from(deal.board().columns().is_none())),
        };
        // A column stays free on each side, for the signs that the cards go on.
        let shift = |gap: u16| if deal.board().is_shifted(1) { (cell.0 + gap) / 2 } else { 0 };
        let fit = |gap: u16| ((area.width.saturating_sub(2 + shift(gap)) + gap) / (cell.0 + gap)).max(1);
        let room = (fit(gap), (area.height / cell.1).max(1));
        let Arrangement { places, extent } = match form {
            Form::Lines => Arrangement::in_lines(deal.board(), deal.len(), room.0.into()),
            Form::Rim => {
                Arrangement::on_rim(deal.len(), Extent { columns: room.0.into(), rows: room.1.into() })
            }
        };
        let places: Vec<_> =
            places.iter().map(|place| Position::new(place.column as u16, place.row as u16)).collect();
        let (columns, rows) = (extent.columns as u16, extent.rows as u16);
        if form == Form::Rim && fit(gap + 2) >= columns {
            gap += 2;
        } else if gap == 0 && fit(1) >= columns {
            gap = 1;
        }
        let focus = places.get(focus).copied().unwrap_or_default();
        let (width, height) = (columns.min(room.0), rows.min(room.1));
        let start = |focus: u16, shown: u16, all: u16| focus.saturating_sub(shown / 2).min(all - shown);
        let window = Rect::new(start(focus.x, width, columns), start(focus.y, height, rows), width, height);
        let (width, height) = (width * (cell.0 + gap) - gap + shift(gap), height * cell.1);
        let corner =
            (area.x + area.width.saturating_sub(width) / 2, area.y + area.height.saturating_sub(height) / 2);
        // Cards that overflow the area do not fit, even if there is only one row or column of them.
        let is_cut = size != Size::Line && (width > area.width || height > area.height);
        let window = if is_cut { Rect::ZERO } else { window };
        let (whole, area) = (Rect::new(0, 0, columns, rows), Rect::new(corner.0, corner.1, width, height));
        Self { size, form, face_width, digits, places, whole, window, cell, gap, shift: shift(gap), area }
    }

    /// The cell of a position on the screen, if it is in the window.
    pub(super) fn cell(&self, position: usize) -> Option<Rect> {
        let place = *self.places.get(position).filter(|&&place| self.window.contains(place))?;
        let x = self.area.x + (place.x - self.window.x) * (self.cell.0 + self.gap) + place.y % 2 * self.shift;
        Some(Rect::new(x, self.area.y + (place.y - self.window.y) * self.cell.1, self.cell.0, self.cell.1))
    }

    pub(super) fn position_at(&self, point: Position) -> Option<usize> {
        (0..self.places.len()).find(|&position| self.cell(position).is_some_and(|cell| cell.contains(point)))
    }

    /// The nearest of the `wanted` positions in a direction. In lines, left and right go on in the next line.
    pub(super) fn step(
        &self,
        from: usize,
        direction: Direction,
        wanted: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let (here, cards) = (*self.places.get(from)?, self.places.len());
        let others = (0..cards).filter(|&position| position != from && wanted(position));
        match (self.form, direction) {
            (Form::Lines, Direction::Right) => others.min_by_key(|other| (other + cards - from) % cards),
            (Form::Lines, Direction::Left) => others.max_by_key(|other| (other + cards - from) % cards),
            _ => {
                let distances = others.filter_map(|other| {
                    let there = self.places[other];
                    let (along, across) = match direction {
                        Direction::Left => (here.x.saturating_sub(there.x), here.y.abs_diff(there.y)),
                        Direction::Right => (there.x.saturating_sub(here.x), here.y.abs_diff(there.y)),
                        Direction::Up => (here.y.saturating_sub(there.y), here.x.abs_diff(there.x)),
                        Direction::Down => (there.y.saturating_sub(here.y), here.x.abs_diff(there.x)),
                    };
                    (along > 0).then_some((along + 2 * across, other))
                });
                distances.min().map(|(_, other)| other)
            }
        }
    }
}
