use std::collections::VecDeque;

use flipdeck::{Board, Deal, Dealer, IllegalMove, Monitor, Solver};

use super::Action::*;
use super::*;

fn on(board: &str, deal: &str) -> State {
    let deal = Deal::parse(deal, Some(&Board::from_name(board).unwrap())).unwrap();
    State::new(Dealt { deal, seed: None }, VecDeque::new(), false)
}

fn row(deal: &str) -> State {
    on("row", deal)
}

fn tools(solver: Solver) -> Tools {
    let supply = Supply::Winnable(Dealer::new(Board::row(), Some(9)).unwrap().only_winnable());
    Tools { solver, supply, explain: |error| error.to_string() }
}

/// Does the work that the state asks for, until it asks for none.
fn settle(state: &mut State, solver: Solver) {
    let (mut tools, mut last) = (tools(solver), None);
    while let Some(job) = state.job() {
        assert_ne!(Some(&job), last.as_ref(), "a finished job is asked for again");
        tools.run(&job, &Monitor::new(), |report| state.receive(report));
        last = Some(job);
    }
}

/// Acts, and waits for the solver each time.
fn act(state: &mut State, actions: &[Action]) {
    for &action in actions {
        state.act(action);
        settle(state, Solver::new());
    }
}

fn bits(state: &State) -> String {
    state.game().now().to_string()
}

/// The rules of a row, written out plainly.
fn can_win(row: &[u8]) -> bool {
    row.iter().all(|&card| card == b'.')
        || (0..row.len()).filter(|&at| row[at] == b'1').any(|at| {
            let flip = |(other, &card): (usize, &u8)| match other.abs_diff(at) {
                0 => b'.',
                1 if card != b'.' => card ^ 1,
                _ => card,
            };
            can_win(&row.iter().enumerate().map(flip).collect::<Vec<_>>())
        })
}

#[test]
fn undo_redo_and_restart_walk_the_history() {
    let mut state = row("0100110");
    act(&mut state, &[Undo]);
    assert_eq!(state.notice(), Some(&Notice::NothingToUndo));
    act(&mut state, &[Remove(1), Remove(0), Remove(2), Undo]);
    assert_eq!((bits(&state).as_str(), state.cursor()), ("..10110", Some(2)));
    act(&mut state, &[Restart]);
    assert_eq!(bits(&state), "0100110");
    act(&mut state, &[Remove(1), Redo, Redo]);
    assert_eq!(bits(&state), "...1110");
    act(&mut state, &[Restart, Remove(5), Redo]);
    assert_eq!((bits(&state).as_str(), state.notice()), ("01000.1", Some(&Notice::NothingToRedo)));
}

#[test]
fn an_illegal_move_changes_nothing_and_says_why() {
    let mut state = row("01.0");
    for (actions, why) in [
        (&[Remove(0)][..], IllegalMove::FaceDown(0)),
        (&[Digit(2), Confirm], IllegalMove::Removed(2)),
        // The first digit alone would be a legal move.
        (&[Digit(1), Digit(7), Confirm], IllegalMove::NoSuchPosition(17)),
    ] {
        act(&mut state, actions);
        assert_eq!((bits(&state).as_str(), state.notice()), ("01.0", Some(&Notice::Illegal(why))));
    }
}

#[test]
fn typing_and_tab_move_the_cursor() {
    let mut state = row("0100000000001");
    for (actions, cursor) in [
        (&[Digit(1), Digit(2)][..], 12),
        (&[Erase], 1),
        (&[Digit(0)], 10),
        (&[NextFaceUp], 12),
        (&[NextFaceUp], 1),
        (&[PreviousFaceUp], 12),
        (&[Confirm], 11),
    ] {
        act(&mut state, actions);
        assert_eq!(state.cursor(), Some(cursor), "{actions:?}");
    }
}

#[test]
fn hints_alone_win_on_every_board() {
    let deals =
        [("row", "0100110"), ("ring", "110110"), ("grid:3x3", "100/000/000"), ("torus:3x3", "111/110/000")];
    for ((board, deal), first) in deals.into_iter().flat_map(|deal| [(deal, Cancel), (deal, ToggleCoach)]) {
        let mut state = on(board, deal);
        act(&mut state, &[first]);
        for _ in 0..state.game().now().len() {
            act(&mut state, &[Hint, Confirm]);
        }
        assert!(state.game().cards().has_won(), "{board} {deal}");
    }
}

#[test]
fn the_coachs_hint_has_the_best_chance() {
    // Random play wins 5/9 after the first card, and 2/3 after the third.
    let mut state = row("1110110");
    act(&mut state, &[ToggleCoach, Hint]);
    assert_eq!(state.notice(), Some(&Notice::Hint(2)));
}

#[test]
fn the_blame_falls_on_the_first_move_that_a_plain_model_finds_lost() {
    let mut blamed = 0;
    for deal in 0..128 {
        let mut state = row(&format!("{deal:07b}"));
        let mut first_lost = None;
        for turn in 0.. {
            first_lost = first_lost.or((!can_win(bits(&state).as_bytes())).then_some(turn));
            let choices: Vec<_> = state.game().face_up().collect();
            let Some(&choice) = choices.get((deal + turn) % choices.len().max(1)) else { break };
            act(&mut state, &[Remove(choice)]);
        }
        act(&mut state, &[ToggleCoach]);
        match (first_lost, state.standing()) {
            (None, _) => assert!(state.game().cards().has_won()),
            (Some(0), Standing::Lost { since: 0, before: Before::Nothing, .. }) => {}
            (Some(turn), Standing::Lost { since, before: Before::Winnable(_), .. }) if since == turn => {
                act(&mut state, &[Back]);
                assert_eq!(state.game().moves().len(), turn - 1);
                blamed += 1;
            }
            other => panic!("{deal:07b}: {other:?}"),
        }
    }
    assert!(blamed > 20, "{blamed}");
}

#[test]
fn a_replay_starts_before_the_losing_move_and_leaves_the_game_alone() {
    let mut state = row("1110110");
    act(&mut state, &[Remove(5), Remove(1), Remove(6), Solution]);
    assert_eq!(state.game().moves(), [5]);
    state.tick();
    act(&mut state, &[Pause]);
    state.tick();
    assert_eq!(state.game().moves(), [5, 0]);
    act(&mut state, &[Pause]);
    (0..9).for_each(|_| state.tick());
    assert!(state.game().cards().has_won() && !state.is_animated());
    act(&mut state, &[Cancel]);
    assert_eq!(state.game().moves(), [5, 1, 6]);

    act(&mut state, &[Solution, Redo, Redo, Undo, Confirm]);
    assert!(state.replay().is_none());
    assert_eq!(state.game().moves(), [5, 0]);
}

#[test]
fn a_lost_deal_has_no_hint_and_no_replay() {
    for wish in [Hint, Solution, Back] {
        let mut state = row("0110");
        act(&mut state, &[wish]);
        assert!(state.replay().is_none() && state.notice() == Some(&Notice::Verdict));
    }
}

#[test]
fn the_solver_works_only_when_asked_and_only_on_the_present_position() {
    let mut state = row("0100110");
    assert_eq!(state.job(), None);
    state.act(Hint);
    let stale = state.job().unwrap();
    state.act(Remove(4));
    assert_eq!(state.job(), None);
    state.act(Hint);
    tools(Solver::new()).run(&stale, &Monitor::new(), |report| state.receive(report));
    assert_eq!((state.wish(), state.notice()), (Some(Wish::Hint), None));
    assert_eq!(state.job(), Some(Job::Verdict(state.game().now().clone())));
}

#[test]
fn a_spent_budget_is_unknown_and_not_lost() {
    let mut state = on("grid:4x4", "1010/1101/1011/0000");
    state.act(Hint);
    settle(&mut state, Solver::new().with_time_limit(std::time::Duration::ZERO).with_max_islands(0));
    let Standing::Unknown(advice) = state.standing() else { panic!("{:?}", state.standing()) };
    assert!(advice.trouble.as_ref().unwrap().contains("limit ran out"));
    assert_eq!((state.wish(), state.notice()), (None, Some(&Notice::Verdict)));
}

#[test]
fn a_cancelled_job_reports_nothing() {
    let monitor = Monitor::new();
    monitor.cancel();
    let job = Job::Study("1010/1101/1011/0000".parse().unwrap());
    tools(Solver::new()).run(&job, &monitor, |report| panic!("{report:?}"));
}

#[test]
fn new_deals_come_from_the_queue_and_then_from_a_seed() {
    let dealt = Dealt { deal: "111".parse().unwrap(), seed: None };
    let mut state = State::new(dealt, ["10".parse().unwrap()].into(), false);
    act(&mut state, &[ToggleCoach, Remove(2), NewDeal]);
    assert_eq!((bits(&state).as_str(), state.notice()), ("10.", Some(&Notice::ConfirmNewDeal)));
    act(&mut state, &[NewDeal]);
    assert_eq!((bits(&state).as_str(), state.seed(), state.is_coached()), ("10", None, true));

    act(&mut state, &[NewDeal]);
    let dealer = Dealer::new(Board::row(), Some(9)).unwrap().only_winnable();
    let expected = Solver::new().deals(&dealer, state.seed().unwrap()).unwrap().next().unwrap().unwrap();
    assert_eq!(state.game().now(), &expected);
}

#[test]
fn a_deal_that_arrives_after_a_move_is_dropped() {
    let mut state = row("111");
    state.act(NewDeal);
    state.act(Remove(0));
    tools(Solver::new()).run(&Job::Draw, &Monitor::new(), |report| state.receive(report));
    assert_eq!(bits(&state), ".01");
}
