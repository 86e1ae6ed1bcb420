//! To accept changed screens, run the tests with `INSTA_UPDATE=always` and read the difference.

use crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use flipdeck::{Board, Dealer, Monitor, Solver};
use flipdeck_app::play::Action::*;
use flipdeck_app::play::{Dealt, Supply, Tools};
use insta::assert_snapshot;

use super::*;
use crate::play::controls;

const USUAL: Rect = Rect::new(0, 0, 80, 24);
const SEVEN: &str = "AH 3S KC 4h 3D 10H 8d";

fn drawn(board: Board, cards: usize) -> State {
    let dealer = Dealer::new(board, Some(cards)).unwrap().only_winnable();
    let deal = Solver::new().deals(&dealer, 7).unwrap().next().unwrap().unwrap();
    State::new(Dealt { deal, seed: Some(7) }, Default::default(), false)
}

fn row(deal: &str) -> State {
    State::new(Dealt { deal: deal.parse().unwrap(), seed: None }, Default::default(), false)
}

/// Acts, and waits for the solver each time.
fn act(state: &mut State, actions: &[Action]) {
    let supply = Supply::Winnable(Dealer::new(Board::row(), Some(9)).unwrap().only_winnable());
    let mut tools = Tools { solver: Solver::new(), supply, explain: |error| error.to_string() };
    for &action in actions {
        state.act(action);
        while let Some(job) = state.job() {
            tools.run(&job, &Monitor::new(), |report| state.receive(report));
        }
    }
}

fn after(mut state: State, actions: &[Action]) -> State {
    act(&mut state, actions);
    state
}

fn buffer(state: &State, area: Rect, has_colour: bool) -> Buffer {
    let mut buffer = Buffer::empty(area);
    Screen::new(state, area).draw(&mut buffer, has_colour);
    buffer
}

fn text(buffer: &Buffer) -> String {
    let lines = buffer.content.chunks(buffer.area.width.into());
    lines
        .map(|line| line.iter().map(|cell| cell.symbol()).collect::<String>().trim_end().to_owned() + "\n")
        .collect()
}

fn screen(state: State, actions: &[Action]) -> String {
    text(&buffer(&after(state, actions), USUAL, true))
}

#[test]
fn screens_of_a_game() {
    let loss = [Remove(5), Remove(1), Remove(6)];
    assert_snapshot!("start", screen(drawn(Board::row(), 13), &[]));
    assert_snapshot!("coach_and_hint", screen(row(SEVEN), &[Remove(5), ToggleCoach, Hint]));
    assert_snapshot!("lost", screen(after(row(SEVEN), &loss), &[ToggleCoach]));
    assert_snapshot!("replay", screen(after(row(SEVEN), &loss), &[Solution, Redo]));
    assert_snapshot!("stuck", screen(row("111"), &[Remove(1)]));
    assert_snapshot!("won", screen(row("10"), &[Confirm, Confirm]));
    assert_snapshot!("help", screen(row("10"), &[Help]));
}

#[test]
fn screens_of_each_board() {
    assert_snapshot!("row_of_52", screen(drawn(Board::row(), 52), &[ToggleCoach, Confirm]));
    assert_snapshot!("ring", screen(drawn(Board::ring(), 14), &[Confirm]));
    assert_snapshot!("grid", screen(drawn(Board::grid(4, 4).unwrap(), 16), &[ToggleCoach, Confirm]));
    assert_snapshot!("torus", screen(drawn(Board::torus(5, 3).unwrap(), 15), &[ToggleCoach]));
    let star = Board::from_edges([(0, 3), (1, 3), (2, 3), (3, 4)]).unwrap();
    assert_snapshot!("graph", screen(drawn(star, 5), &[Select(3)]));
}

#[test]
fn screens_of_shapes_and_named_cards() {
    let given = |deal| State::new(Dealt { deal, seed: None }, Default::default(), false);
    assert_snapshot!("shape", screen(given("1.0/000/0..".parse().unwrap()), &[Hint]));
    let friends = Board::read_graph("Al,Bo\nBo,李小龙先生\nBo,Di\u{1b}\n".as_bytes()).unwrap();
    assert_snapshot!("names", screen(given(flipdeck::Deal::from_face_up(&friends, [1]).unwrap()), &[]));
    assert_snapshot!("hex", screen(drawn(Board::hex(3, 6).unwrap(), 18), &[Hint]));
    assert_snapshot!("cylinder", screen(drawn(Board::cylinder(3, 6).unwrap(), 18), &[Hint]));
}

#[test]
fn screens_of_small_windows() {
    let state = after(drawn(Board::row(), 52), &[ToggleCoach, Select(27)]);
    assert_snapshot!("small", text(&buffer(&state, Rect::new(0, 0, 70, 18), false)));
    assert_snapshot!("scrolled", text(&buffer(&state, Rect::new(0, 0, 40, 12), false)));
    assert_snapshot!("too_small", text(&buffer(&state, Rect::new(0, 0, 18, 5), false)));
}

#[test]
fn the_screen_shows_that_the_solver_is_busy() {
    let mut state = row(SEVEN);
    state.act(ToggleCoach);
    state.act(Hint);
    let screen = text(&buffer(&state, USUAL, true));
    assert!(screen.contains("Looking for a hint") && screen.contains("The coach is thinking"), "{screen}");
}

#[test]
fn suits_are_red_and_black_or_else_hollow_and_solid() {
    let ink = |buffer: &Buffer, suit| buffer.content.iter().find(|cell| cell.symbol() == suit).unwrap().fg;
    let coloured = buffer(&row(SEVEN), USUAL, true);
    assert_eq!([ink(&coloured, "♥"), ink(&coloured, "♠")], [Color::Indexed(160), Color::Indexed(16)]);
    let plain = buffer(&after(row(SEVEN), &[ToggleCoach]), USUAL, false);
    assert_eq!([ink(&plain, "♡"), ink(&plain, "♠")], [Color::Reset; 2]);
    assert!(plain.content.iter().all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset)));
}

#[test]
fn in_any_window_the_selected_card_shows_and_a_click_finds_each_card() {
    let boards = [
        (Board::row(), 1),
        (Board::row(), 52),
        (Board::row(), 128),
        (Board::ring(), 3),
        (Board::ring(), 31),
        (Board::grid(2, 16).unwrap(), 32),
        (Board::grid(30, 1).unwrap(), 30),
    ];
    for (board, cards) in boards {
        let state = after(drawn(board, cards), &[Select(cards - 1)]);
        let help = after(row(SEVEN), &[Help]);
        for width in [0, 1, 7, 19, 20, 21, 33, 50, 79, 80, 200] {
            for height in [0, 1, 5, 6, 7, 9, 12, 15, 16, 24, 60] {
                let area = Rect::new(0, 0, width, height);
                let (screen, drawn) = (Screen::new(&state, area), buffer(&state, area, true));
                buffer(&help, area, true);
                if screen.is_too_small() {
                    continue;
                }
                let text = text(&drawn);
                assert!(text.contains(['╔', '»']) && text.contains("q quit"), "{text}");
                let cells: Vec<_> = (0..cards).filter_map(|at| Some((at, screen.layout.cell(at)?))).collect();
                let has_room = (width, height) == (200, 60)
                    || cards <= 52 && state.game().now().board().columns().is_none() && area == USUAL;
                assert!(!has_room || cells.len() == cards, "{text}");
                for (at, cell) in cells {
                    assert!(
                        cell.right() <= width && cell.y > 0 && cell.bottom() <= screen.messages_top,
                        "{text}"
                    );
                    assert_eq!(screen.click(cell.as_position()), Some(Remove(at)), "{text}");
                }
            }
        }
    }
}

#[test]
fn arrows_follow_the_layout_and_skip_gaps() {
    let steps = |mut state: State, keys: &[KeyCode]| -> Vec<usize> {
        let press = |&key: &KeyCode| {
            controls::action(&Event::Key(key.into()), &state, USUAL)
                .into_iter()
                .for_each(|action| state.act(action));
            state.cursor().unwrap()
        };
        keys.iter().map(press).collect()
    };
    use KeyCode::{Down, Left, Right, Up};
    assert_eq!(steps(row("1.00"), &[Right, Right, Right, Left, Up]), [2, 3, 0, 3, 3]);
    assert_eq!(steps(drawn(Board::grid(4, 4).unwrap(), 16), &[Down, Right, Down, Up, Left]), [4, 5, 9, 5, 4]);
    assert_eq!(steps(drawn(Board::ring(), 14), &[Down, Down, Right, Up]), [13, 12, 11, 1]);
    assert_eq!(steps(drawn(Board::row(), 52), &[Down, Left]), [13, 12]);
}

#[test]
fn a_click_does_what_is_written_under_it() {
    let state = row(SEVEN);
    let screen = text(&buffer(&state, USUAL, true));
    let mouse = |kind, word: &str| {
        let (row, before) =
            screen.lines().enumerate().find_map(|(y, line)| Some((y, line.split_once(word)?.0))).unwrap();
        let event =
            MouseEvent { kind, column: width(before), row: row as u16, modifiers: KeyModifiers::NONE };
        controls::action(&Event::Mouse(event), &state, USUAL)
    };
    let (press, release) = (MouseEventKind::Down(MouseButton::Left), MouseEventKind::Up(MouseButton::Left));
    assert_eq!([mouse(press, "♣"), mouse(release, "♣")], [Some(Remove(2)), None]);
    assert_eq!([mouse(press, "hint"), mouse(press, "flipdeck")], [Some(Hint), None]);
    assert_eq!([mouse(press, "quit"), mouse(release, "quit")], [None, Some(Quit)]);
}

#[test]
fn chances_are_short_and_never_rounded_to_certainty() {
    let chances = [1.0, 0.999, 0.0996, 0.0123, 0.00096, 0.00031, 0.00004, 2e-12];
    assert_eq!(
        chances.map(words::short_chance),
        ["100%", "99%", "10%", "1.2%", "0.1%", ".03%", "4e-5", "2e-12"]
    );
}
