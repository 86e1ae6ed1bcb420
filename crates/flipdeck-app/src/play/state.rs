//! The state of a sitting. [`Action`]s and [`Report`]s change it, and [`State::job`] says what it is waiting for.

use std::collections::VecDeque;

use flipdeck::{Deal, IllegalMove};

use super::coach::{Advice, Before, Coach, Standing};
use super::game::Game;

/// What the player can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Selects the card at a position.
    Select(usize),
    /// Selects the next card that can be removed.
    NextFaceUp,
    /// Selects the one before.
    PreviousFaceUp,
    /// A digit of a position.
    Digit(u8),
    /// Takes back the last digit.
    Erase,
    /// Removes the selected card; in a replay, plays on from the position shown.
    Confirm,
    /// Removes the card at a position.
    Remove(usize),
    /// Takes back a move.
    Undo,
    /// Makes it again.
    Redo,
    /// Takes back every move.
    Restart,
    /// Undoes the move that lost the game, and all after it.
    Back,
    /// Selects a safe card.
    Hint,
    /// Switches the coach on or off.
    ToggleCoach,
    /// Replays a solution.
    Solution,
    /// Pauses or resumes the replay.
    Pause,
    /// Goes on to the next deal.
    NewDeal,
    /// Shows the help, until the next action.
    Help,
    /// Stops waiting, or leaves the replay.
    Cancel,
    /// Ends the sitting.
    Quit,
}

/// Slow work, which is done elsewhere.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Job {
    /// Whether a position can be won, and how or why not.
    Verdict(Deal),
    /// That, and the figures of each move.
    Study(Deal),
    /// A new deal.
    Draw,
}

/// What comes of a [`Job`].
#[derive(Debug)]
pub enum Report {
    /// What is known of a position so far.
    Advice(Deal, Box<Advice>),
    /// A new deal, or why there is none.
    Drawn(Result<Dealt, String>),
}

/// A deal to play, with its seed if it was drawn.
#[derive(Clone, Debug)]
pub struct Dealt {
    /// The deal.
    pub deal: Deal,
    /// The seed whose first deal it is.
    pub seed: Option<u64>,
}

/// What the player asked for and has not got yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wish {
    /// A safe card.
    Hint,
    /// A replay.
    Solution,
    /// The last position that can be won.
    Back,
    /// A deal that has to be drawn.
    NewDeal,
}

/// The answer to the last action, which lasts until the next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// The move cannot be played.
    Illegal(IllegalMove),
    /// No move has been made.
    NothingToUndo,
    /// No move has been taken back.
    NothingToRedo,
    /// The card at this position is safe.
    Hint(usize),
    /// The wish cannot be met, and the [`Standing`] says why.
    Verdict,
    /// There is no losing move to go back to.
    NotLost,
    /// A game is under way, so a new deal has to be asked for twice.
    ConfirmNewDeal,
    /// Why none could be drawn.
    NoNewDeal(String),
}

/// A solution that is shown on a copy of the game.
#[derive(Debug)]
pub struct Replay {
    game: Game,
    /// Whether it waits for the player.
    pub is_paused: bool,
}

/// A player at a table: the game, what the coach knows, and what is still awaited.
#[derive(Debug)]
pub struct State {
    game: Game,
    seed: Option<u64>,
    /// The deals that were given and are still to come.
    queue: VecDeque<Deal>,
    coach: Coach,
    is_coached: bool,
    cursor: usize,
    typed: Option<usize>,
    wish: Option<Wish>,
    notice: Option<Notice>,
    replay: Option<Replay>,
    shows_help: bool,
}

impl State {
    /// Starts on a deal. Those of `queue` come before any is drawn.
    pub fn new(dealt: Dealt, queue: VecDeque<Deal>, is_coached: bool) -> Self {
        let game = Game::new(dealt.deal);
        let cursor = game.face_up().next().unwrap_or(0);
        Self {
            cursor,
            game,
            seed: dealt.seed,
            queue,
            coach: Coach::default(),
            is_coached,
            typed: None,
            wish: None,
            notice: None,
            replay: None,
            shows_help: false,
        }
    }

    /// The game on the table: the replay's, or else the player's.
    pub fn game(&self) -> &Game {
        self.replay.as_ref().map_or(&self.game, |replay| &replay.game)
    }

    /// The selected position; in a replay, the card that goes next.
    pub fn cursor(&self) -> Option<usize> {
        match &self.replay {
            Some(replay) => replay.game.ahead().first().copied(),
            None => self.game.face_up().next().map(|_| self.cursor),
        }
    }

    /// The seed of the deal, if it was drawn.
    pub fn seed(&self) -> Option<u64> {
        self.seed
    }

    /// Whether the coach is on.
    pub fn is_coached(&self) -> bool {
        self.is_coached
    }

    /// The position that is being typed.
    pub fn typed(&self) -> Option<usize> {
        self.typed
    }

    /// What the player is waiting for.
    pub fn wish(&self) -> Option<Wish> {
        self.wish
    }

    /// The answer to the last action.
    pub fn notice(&self) -> Option<&Notice> {
        self.notice.as_ref()
    }

    /// The solution that is being shown.
    pub fn replay(&self) -> Option<&Replay> {
        self.replay.as_ref()
    }

    /// Whether the help covers the table.
    pub fn shows_help(&self) -> bool {
        self.shows_help
    }

    /// How the player's game stands.
    pub fn standing(&self) -> Standing<'_> {
        self.coach.standing(&self.game)
    }

    /// Whether [`State::tick`] would do something.
    pub fn is_animated(&self) -> bool {
        !self.shows_help && self.replay.as_ref().is_some_and(|r| !r.is_paused && !r.game.ahead().is_empty())
    }

    /// The work whose reports are wanted now. Any other can be dropped.
    pub fn job(&self) -> Option<Job> {
        if self.wish == Some(Wish::NewDeal) {
            return Some(Job::Draw);
        }
        if self.replay.is_some() || self.game.cards().has_won() || !self.is_coached && self.wish.is_none() {
            return None;
        }
        let now = || self.game.now().clone();
        match self.standing() {
            Standing::Open if !self.is_coached => Some(Job::Verdict(now())),
            Standing::Open | Standing::Winnable(Advice { is_final: false, .. }) => Some(Job::Study(now())),
            // Going backwards meets the cheap positions first, and none that is not needed.
            Standing::Lost { since, before: Before::Open, .. } => {
                Some(Job::Verdict(self.game.after(since - 1).clone()))
            }
            _ => None,
        }
    }

    /// Takes what a job has found.
    pub fn receive(&mut self, report: Report) {
        match report {
            Report::Advice(position, advice) => self.coach.learn(position, *advice),
            Report::Drawn(_) if self.wish != Some(Wish::NewDeal) => {}
            Report::Drawn(Ok(dealt)) => self.start(dealt),
            Report::Drawn(Err(cause)) => (self.wish, self.notice) = (None, Some(Notice::NoNewDeal(cause))),
        }
        self.grant_wish();
    }

    /// Makes the next move of a running replay.
    pub fn tick(&mut self) {
        if self.is_animated()
            && let Some(Replay { game, .. }) = &mut self.replay
        {
            game.go_to(game.moves().len() + 1);
        }
    }

    /// Does what the player asks.
    pub fn act(&mut self, action: Action) {
        let (notice, typed) = (self.notice.take(), self.typed.take());
        match action {
            _ if self.shows_help => self.shows_help = false,
            Action::Help => self.shows_help = true,
            _ if self.replay.is_some() => self.act_in_replay(action),
            Action::Select(position) => self.cursor = position,
            Action::NextFaceUp => {
                let next = self.game.face_up().min_by_key(|&position| (position <= self.cursor, position));
                self.cursor = next.unwrap_or(self.cursor);
            }
            Action::PreviousFaceUp => {
                let next = self.game.face_up().max_by_key(|&position| (position < self.cursor, position));
                self.cursor = next.unwrap_or(self.cursor);
            }
            // No position has four digits, so a fourth starts afresh.
            Action::Digit(digit) => self
                .set_typed(Some(typed.filter(|&typed| typed < 100).unwrap_or(0) * 10 + usize::from(digit))),
            Action::Erase => self.set_typed(typed.filter(|&typed| typed >= 10).map(|typed| typed / 10)),
            Action::Confirm => typed.or(self.cursor()).into_iter().for_each(|position| self.remove(position)),
            Action::Remove(position) => self.remove(position),
            Action::Undo => match self.game.moves().len().checked_sub(1) {
                Some(moves) => self.rewind(moves),
                None => self.notice = Some(Notice::NothingToUndo),
            },
            Action::Redo => match self.game.ahead().first() {
                Some(&position) => self.remove(position),
                None => self.notice = Some(Notice::NothingToRedo),
            },
            Action::Restart => self.rewind(0),
            Action::Back => self.wish = Some(Wish::Back),
            Action::Hint => self.wish = Some(Wish::Hint),
            Action::Solution => self.wish = Some(Wish::Solution),
            Action::ToggleCoach => self.is_coached = !self.is_coached,
            Action::NewDeal if self.is_under_way() && notice != Some(Notice::ConfirmNewDeal) => {
                self.notice = Some(Notice::ConfirmNewDeal)
            }
            Action::NewDeal => self.new_deal(),
            Action::Cancel => self.wish = None,
            Action::Pause | Action::Quit => {}
        }
        self.grant_wish();
    }

    fn act_in_replay(&mut self, action: Action) {
        let Some(mut replay) = self.replay.take() else { return };
        let played = replay.game.moves().len();
        match action {
            Action::Cancel | Action::Solution => return,
            Action::NewDeal => return self.act(action),
            Action::Confirm => {
                self.game = replay.game;
                return self.rewind(played);
            }
            Action::Pause => replay.is_paused = !replay.is_paused,
            Action::Restart => replay.game.go_to(0),
            Action::Undo | Action::Redo => {
                replay.game.go_to(if action == Action::Undo { played.saturating_sub(1) } else { played + 1 });
                replay.is_paused = true;
            }
            _ => {}
        }
        self.replay = Some(replay);
    }

    fn is_under_way(&self) -> bool {
        !self.game.moves().is_empty() && self.game.face_up().next().is_some()
    }

    fn new_deal(&mut self) {
        match self.queue.pop_front() {
            Some(deal) => self.start(Dealt { deal, seed: None }),
            None => self.wish = Some(Wish::NewDeal),
        }
    }

    fn start(&mut self, dealt: Dealt) {
        *self = Self::new(dealt, std::mem::take(&mut self.queue), self.is_coached);
    }

    fn set_typed(&mut self, typed: Option<usize>) {
        self.typed = typed;
        self.cursor = typed.filter(|&position| position < self.game.now().len()).unwrap_or(self.cursor);
    }

    fn remove(&mut self, position: usize) {
        let flipped = self.game.cards().neighbours(position);
        match self.game.play(position) {
            Ok(()) => {
                self.wish = None;
                self.coach.follow(&self.game);
                let distance = |&other: &usize| (!flipped.contains(&other), other.abs_diff(position));
                self.cursor = self.game.face_up().min_by_key(distance).unwrap_or(position);
            }
            Err(illegal) => self.notice = Some(Notice::Illegal(illegal)),
        }
    }

    /// Goes back to the position after so many moves, and selects the card that went next.
    fn rewind(&mut self, moves: usize) {
        self.game.go_to(moves);
        self.wish = None;
        self.cursor = self.game.ahead().first().copied().unwrap_or(self.cursor);
    }

    /// Meets the wish, or says why not, as soon as enough is known.
    fn grant_wish(&mut self) {
        let Some(wish) = self.wish.filter(|&wish| wish != Wish::NewDeal) else { return };
        let played = self.game.moves().len();
        if self.game.cards().has_won() {
            self.wish = None;
            self.replay = (wish == Wish::Solution).then(|| self.replay_of(0, self.game.moves())).flatten();
            return;
        }
        // The last position that can be won.
        let last = match self.standing() {
            Standing::Open | Standing::Lost { before: Before::Open, .. } => return,
            Standing::Winnable(advice) => Some((played, advice.clone())),
            Standing::Lost { since, before: Before::Winnable(advice), .. } => {
                Some((since - 1, advice.clone()))
            }
            _ => None,
        };
        (self.wish, self.notice) = (None, Some(Notice::Verdict));
        let Some((moves, advice)) = last else { return };
        match wish {
            Wish::Back if moves == played => self.notice = Some(Notice::NotLost),
            Wish::Back => {
                self.rewind(moves);
                self.notice = None;
            }
            Wish::Solution => self.replay = advice.solution().and_then(|order| self.replay_of(moves, order)),
            _ => {
                if let Some(position) = advice.best_move().filter(|_| moves == played) {
                    (self.cursor, self.typed, self.notice) = (position, None, Some(Notice::Hint(position)));
                }
            }
        }
    }

    fn replay_of(&self, from: usize, order: &[usize]) -> Option<Replay> {
        let mut game = self.game.clone();
        game.go_to(from);
        order.iter().try_for_each(|&position| game.play(position)).ok()?;
        game.go_to(from);
        Some(Replay { game, is_paused: false })
    }
}
