//! What keys and clicks mean.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use flipdeck_app::play::{Action, State};
use ratatui::layout::{Position, Rect};

use super::view::{Direction, Screen};

pub(super) fn is_interrupt(event: &Event) -> bool {
    is_control(event, 'c')
}

pub(super) fn is_redraw(event: &Event) -> bool {
    event.is_resize() || is_control(event, 'l')
}

fn is_control(event: &Event, letter: char) -> bool {
    let key = event.as_key_press_event();
    key.is_some_and(|key| key.code == KeyCode::Char(letter) && key.modifiers == KeyModifiers::CONTROL)
}

/// What an event means on the screen that this state has in this area.
pub(super) fn action(event: &Event, state: &State, area: Rect) -> Option<Action> {
    match *event {
        Event::Key(key) if !key.is_release() => key_action(key, state, area),
        Event::Mouse(mouse) => mouse_action(mouse, state, area),
        _ => None,
    }
}

fn key_action(key: KeyEvent, state: &State, area: Rect) -> Option<Action> {
    let is_replay = state.replay().is_some();
    let step = |direction| Screen::new(state, area).step(direction);
    Some(match key.code {
        _ if state.shows_help() => Action::Cancel,
        KeyCode::Char(letter) if key.modifiers == KeyModifiers::CONTROL => match letter {
            'z' => Action::Undo,
            'y' | 'r' => Action::Redo,
            'j' => Action::Confirm,
            'h' => Action::Erase,
            _ => return None,
        },
        KeyCode::Left if is_replay => Action::Undo,
        KeyCode::Right if is_replay => Action::Redo,
        KeyCode::Char(' ') if is_replay => Action::Pause,
        KeyCode::Left => step(Direction::Left)?,
        KeyCode::Right => step(Direction::Right)?,
        KeyCode::Up => step(Direction::Up)?,
        KeyCode::Down => step(Direction::Down)?,
        KeyCode::Tab => Action::NextFaceUp,
        KeyCode::BackTab => Action::PreviousFaceUp,
        KeyCode::Enter | KeyCode::Char(' ') => Action::Confirm,
        KeyCode::Backspace => Action::Erase,
        KeyCode::Esc => Action::Cancel,
        KeyCode::F(1) => Action::Help,
        KeyCode::Char(symbol) => match symbol.to_ascii_lowercase() {
            digit @ '0'..='9' => Action::Digit(digit as u8 - b'0'),
            'u' => Action::Undo,
            'r' => Action::Redo,
            'a' => Action::Restart,
            'b' => Action::Back,
            'h' => Action::Hint,
            'c' => Action::ToggleCoach,
            's' => Action::Solution,
            'n' => Action::NewDeal,
            '?' => Action::Help,
            'q' => Action::Quit,
            _ => return None,
        },
        _ => return None,
    })
}

fn mouse_action(mouse: MouseEvent, state: &State, area: Rect) -> Option<Action> {
    let screen = || Screen::new(state, area);
    let target = || screen().click(Position::new(mouse.column, mouse.row));
    match mouse.kind {
        // Quitting waits for the release, which the shell would otherwise get as typed text.
        MouseEventKind::Down(MouseButton::Left) => target().filter(|&action| action != Action::Quit),
        MouseEventKind::Up(MouseButton::Left) => target().filter(|&action| action == Action::Quit),
        MouseEventKind::Down(MouseButton::Right) => Some(Action::Undo),
        MouseEventKind::ScrollUp => screen().step(Direction::Up),
        MouseEventKind::ScrollDown => screen().step(Direction::Down),
        _ => None,
    }
}
