//! What a state looks like: a heading, the table, messages and the keys.

mod layout;
mod table;
#[cfg(test)]
mod tests;
mod words;

use flipdeck::Face;
use flipdeck_app::play::{Action, State};
pub(super) use layout::Direction;
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::{Color, Style};
use ratatui::text::Span;

use self::layout::Layout;
use self::words::Key;

const GOOD: Style = Style::new().fg(Color::Green);
const BAD: Style = Style::new().fg(Color::LightRed);
const KEY: Style = Style::new().fg(Color::Cyan).bold();
const FAINT: Style = Style::new().dim();

/// The smallest window that can be played in.
const LEAST: (u16, u16) = (20, 6);

/// The places of everything on the screen, which drawing and clicking share.
pub(super) struct Screen<'a> {
    state: &'a State,
    area: Rect,
    layout: Layout,
    messages: Vec<(String, Style)>,
    messages_top: u16,
    keys: Vec<(Rect, Key)>,
}

impl<'a> Screen<'a> {
    pub(super) fn new(state: &'a State, area: Rect) -> Self {
        let text = area.inner(Margin::new(1, 0));
        let (key_lines, usual_lines) = if area.height >= 16 { (2, 3) } else { (1, 2) };
        let keys = place_keys(words::keys(state), text, key_lines);
        let bottom = area.bottom().saturating_sub(key_lines);

        let paragraphs = words::messages(state).into_iter();
        let mut messages: Vec<_> = paragraphs
            .flat_map(|(words, style)| {
                words::wrap(&words, text.width).into_iter().map(move |line| (line, style))
            })
            .collect();
        messages.truncate((area.height / 2).into());
        let messages_top = bottom.saturating_sub(usual_lines.max(messages.len() as u16));

        let focus = state.cursor().or(state.game().moves().last().copied()).unwrap_or_default();
        let layout = |bottom: u16| {
            let table = Rect { y: area.y + 1, height: bottom.saturating_sub(area.y + 1), ..area };
            Layout::new(state.game().now(), focus, table)
        };
        // The cards move for a long message only if it would cover them.
        let usual = layout(bottom.saturating_sub(usual_lines));
        let layout = if usual.area.bottom() <= messages_top { usual } else { layout(messages_top) };
        Self { state, area, layout, messages, messages_top, keys }
    }

    fn is_too_small(&self) -> bool {
        self.area.width < LEAST.0 || self.area.height < LEAST.1
    }

    /// What a click at this point does.
    pub(super) fn click(&self, point: Position) -> Option<Action> {
        match self.keys.iter().find(|(area, _)| area.contains(point)) {
            _ if self.is_too_small() => None,
            _ if self.state.shows_help() => Some(Action::Cancel),
            Some((_, key)) => key.2,
            None => self.layout.position_at(point).map(Action::Remove),
        }
    }

    /// Selects the next card in a direction.
    pub(super) fn step(&self, direction: Direction) -> Option<Action> {
        let is_there = |position| self.state.game().now().face(position) != Face::Removed;
        self.layout.step(self.state.cursor()?, direction, is_there).map(Action::Select)
    }

    pub(super) fn draw(&self, buffer: &mut Buffer, has_colour: bool) {
        if self.is_too_small() {
            for (y, line) in
                (self.area.y..).zip(words::wrap("Enlarge the window, or press q.", self.area.width))
            {
                put(buffer, self.area.x, y, &line, Style::new());
            }
        } else if self.state.shows_help() {
            self.draw_help(buffer);
        } else {
            self.draw_heading(buffer);
            table::draw(self.state, &self.layout, buffer, has_colour);
            for (y, (line, style)) in (self.messages_top..).zip(&self.messages) {
                put(buffer, self.area.x + 1, y, line, *style);
            }
            draw_keys(&self.keys, buffer);
        }
        if !has_colour {
            buffer.set_style(self.area, Style::new().fg(Color::Reset).bg(Color::Reset));
        }
    }

    fn draw_heading(&self, buffer: &mut Buffer) {
        let (area, style) = (self.area, Style::new().reversed());
        buffer.set_style(Rect { height: 1, ..area }, style);
        let forms = words::heading(self.state);
        match forms.iter().find(|(left, right)| width(left) + width(right) + 4 <= area.width) {
            Some((left, right)) => {
                put(buffer, area.x + 1, area.y, left, style);
                put(buffer, area.right() - 1 - width(right), area.y, right, style);
            }
            None => put(buffer, area.x + 1, area.y, &forms[2].0, style),
        }
    }

    /// The keys come first; the prose gets what room they leave.
    fn draw_help(&self, buffer: &mut Buffer) {
        let area = self.area.inner(Margin::new(1, 0));
        let mut lines: Vec<_> = words::HELP.iter().map(|&(key, meaning)| (key, meaning.to_owned())).collect();
        for (text, is_above) in [(words::RULES, true), ("Press any key.", false), (words::MARKS, false)] {
            let mut prose: Vec<_> =
                words::wrap(text, area.width).into_iter().map(|line| ("", line)).collect();
            prose.insert(if is_above { prose.len() } else { 0 }, ("", String::new()));
            if lines.len() + prose.len() <= area.height.into() {
                let at = lines
                    .iter()
                    .rposition(|(key, _)| !is_above && !key.is_empty())
                    .map_or(0, |last| last + 1);
                lines.splice(at..at, prose);
            }
        }
        if lines.len() > area.height.into() {
            return draw_keys(&flow(&words::keys(self.state), area), buffer);
        }
        for (y, (key, text)) in (area.y + (area.height - lines.len() as u16) / 2..).zip(&lines) {
            put(buffer, area.x, y, key, KEY);
            put(buffer, area.x + if key.is_empty() { 0 } else { 8 }, y, text, Style::new());
        }
    }
}

fn draw_keys(keys: &[(Rect, Key)], buffer: &mut Buffer) {
    for (area, (key, meaning, _)) in keys {
        put(buffer, area.x, area.y, key, KEY);
        put(buffer, area.right() - width(meaning), area.y, meaning, Style::new());
    }
}

/// Sets the keys in the last lines of `area`, leaving out what does not fit.
fn place_keys(mut keys: Vec<Key>, area: Rect, lines: u16) -> Vec<(Rect, Key)> {
    let area = Rect { y: area.bottom().saturating_sub(lines), ..area };
    for spare in words::SPARE_KEYS {
        if flow(&keys, area).last().is_some_and(|(last, _)| last.y >= area.y + lines) {
            keys.retain(|key| key.0 != spare);
        }
    }
    flow(&keys, area)
}

/// Sets keys like words, from the top left of `area`.
fn flow(keys: &[Key], area: Rect) -> Vec<(Rect, Key)> {
    let (mut x, mut y, gap) = (area.x, area.y, 2);
    let place = |&key: &Key| {
        let needed = width(key.0) + 1 + width(key.1);
        if x > area.x && x + needed > area.right() {
            (x, y) = (area.x, y + 1);
        }
        x += needed + gap;
        (Rect::new(x - needed - gap, y, needed, 1), key)
    };
    keys.iter().map(place).collect()
}

fn width(text: &str) -> u16 {
    Span::raw(text).width() as u16
}

/// Writes as much of the text as is on the screen.
fn put(buffer: &mut Buffer, x: u16, y: u16, text: &str, style: Style) {
    if buffer.area.contains(Position::new(x, y)) {
        buffer.set_string(x, y, text, style);
    }
}
