use std::collections::VecDeque;
use std::path::PathBuf;

use clap::Args;
use flipdeck::{Board, BoardKind, Deal, Dealer, Solver, SyntaxError};
use flipdeck_app::fresh_seed;
use flipdeck_app::play::{
    COACH_TIME, Dealt, MEMORY_BYTES, State, Supply, Tools, USUAL_CARDS, check_playable, first_deal,
};
use flipdeck_text::grouped;

use super::deal::Drawing;
use crate::context::Context;
use crate::failure::{Failure, Outcome, Status};
use crate::input::{Deals, FaceUp};
use crate::play::{self, terminal};
use crate::progress::{self, note};
use crate::values;

/// A batch may never end, and nobody plays more of it than this.
const MAX_DEALS: usize = 1000;

/// Play the game in the terminal, with the solver as a coach
#[derive(Args)]
#[command(
    after_help = "Examples:
  flipdeck play
  flipdeck play --board grid:4x4 --difficulty hard --coach
  flipdeck play --shape .1.1./11111/.111./..1..
  flipdeck play ah 3S kc 4h 3D 10H 8d

In the game, ? lists the keys. Unless the options set other limits, a search gets 30 seconds and 256M.",
    mut_arg("cards", |arg| arg.help("The cards in each deal [default: 13, or the size of the board]")),
    mut_arg("up", |arg| arg.conflicts_with_all(["cards", "shape", "seed", "difficulty"])),
    mut_arg("winnable", |arg| arg.help("Draw only deals that can be won, as play always does"))
)]
pub(crate) struct PlayArgs {
    /// The deal, as bits (0100110) or cards (ah 3S kc); without one, those on standard input or a winnable one
    #[arg(value_name = "DEAL", conflicts_with_all = ["cards", "shape", "seed", "difficulty"])]
    words: Vec<String>,
    /// Play the deals of this file, one after another
    #[arg(long, value_name = "PATH", conflicts_with_all = ["words", "cards", "shape", "seed", "difficulty"])]
    file: Option<PathBuf>,
    #[command(flatten)]
    face_up: FaceUp,
    #[command(flatten)]
    drawing: Drawing,
    /// Start with the coach switched on
    #[arg(long)]
    coach: bool,
}

impl PlayArgs {
    pub(crate) fn run(&self, context: &Context) -> Outcome {
        if !terminal::is_available() {
            let advice = "to see a game move by move without one, use `flipdeck solve --steps DEAL`";
            return Err(Failure::BadInput(format!("play needs a terminal; {advice}")));
        }
        let (common, board) = (&context.common, self.drawing.board.resolve(context)?);
        let modest = |solver: Solver| match common.memory_limit {
            Some(_) => solver,
            None => solver.with_memory_limit(MEMORY_BYTES),
        };
        let solver = modest(context.quiet_solver());
        let solver = solver.with_time_limit(common.time_limit.unwrap_or(COACH_TIME));

        let (mut queue, status) = self.given_deals(board.clone(), &solver, context)?;
        let (dealt, supply) = match queue.pop_front() {
            Some(deal) => {
                let model = queue.back().unwrap_or(&deal);
                let dealer = Dealer::new(model.board().clone(), Some(model.len()))?.only_winnable();
                let dealer =
                    if model.has_names() && !self.drawing.bits { dealer } else { dealer.without_names() };
                (Dealt { deal, seed: None }, Supply::Winnable(dealer))
            }
            // The first deal is drawn before the screen is taken, so that progress and refusals show as usual.
            None => self.draw(board, &modest(context.solver()))?,
        };
        progress::finish();

        let mut state = State::new(dealt, queue, self.coach);
        let ending =
            play::run(&mut state, Tools { solver, supply, explain: |error| Failure::from(error).message() });
        let ending = ending.map_err(|error| Failure::at("cannot use the terminal", error))?;
        note(format_args!("To play this deal again: flipdeck play {}", self.arguments_for(&state)));
        Ok(ending.max(status))
    }

    fn draw(&self, board: Option<Board>, solver: &Solver) -> Outcome<(Dealt, Supply)> {
        let dealer = self.drawing.options(board).dealer(Some(USUAL_CARDS))?.only_winnable();
        check_playable(dealer.shape(), solver).map_err(Failure::BadInput)?;
        let seed = self.drawing.seed.unwrap_or_else(fresh_seed);
        let mut deals = solver.deals(&dealer, seed)?;
        let dealt = first_deal(&mut deals, seed)?;
        Ok((
            dealt,
            if self.drawing.difficulty.is_some() {
                Supply::Classed(Box::new(deals))
            } else {
                Supply::Winnable(dealer)
            },
        ))
    }

    /// The deals of the command line, the file or the pipe. As in any batch, a bad line costs only itself.
    fn given_deals(
        &self,
        board: Option<Board>,
        solver: &Solver,
        context: &Context,
    ) -> Outcome<(VecDeque<Deal>, Status)> {
        let playable = |deal: Deal| check_playable(&deal, solver).map(|()| deal);
        let (mut deals, mut faults) = (VecDeque::new(), 0);
        let (batch, mut entries) =
            match Deals::open(&self.words, self.file.as_deref(), &self.face_up, board, context)? {
                None => return Ok((deals, Status::Answered)),
                Some(Deals::One(deal)) => {
                    return Ok(([playable(deal).map_err(Failure::BadInput)?].into(), Status::Answered));
                }
                Some(Deals::Batch(batch, entries)) => (batch, entries),
            };
        while deals.len() + faults < MAX_DEALS
            && let Some(chunk) = entries.next_chunk().map_err(|error| Failure::at(&batch.name, error))?
        {
            for entry in chunk.iter().take(MAX_DEALS - deals.len() - faults) {
                let deal = entry.and_then(|entry| {
                    playable(batch.file.deal(&entry)?)
                        .map_err(|cause| entry.locate(&SyntaxError::new(1, cause)))
                });
                match deal {
                    Ok(deal) => deals.push_back(deal),
                    Err(fault) => {
                        note(format_args!("flipdeck: {}: {fault}", batch.name));
                        faults += 1;
                    }
                }
            }
        }
        if deals.len() + faults == MAX_DEALS {
            let limit = grouped(MAX_DEALS);
            note(format_args!("flipdeck: {}: play reads only the first {limit} deals", batch.name));
        }
        let Drawing { cards, seed, difficulty, .. } = self.drawing;
        match (
            deals.is_empty(),
            self.drawing.shape.is_some() || cards.is_some() || seed.is_some() || difficulty.is_some(),
        ) {
            (true, false) => Err(Failure::at(&batch.name, "there is no deal to play")),
            (false, true) => Err(Failure::at(
                &batch.name,
                "it has deals, so --cards, --shape, --seed and --difficulty cannot draw one",
            )),
            _ => Ok((deals, if faults > 0 { Status::BadInput } else { Status::Answered })),
        }
    }

    /// The arguments that give the deal that is on the table.
    fn arguments_for(&self, state: &State) -> String {
        let (deal, mut words) = (state.game().after(0), Vec::new());
        let board = deal.board();
        if board.kind() != BoardKind::Row {
            words.push(format!("--board {}", values::shell_word(&board.to_string())));
        }
        match state.seed() {
            None => words.push(values::shell_word(&if deal.has_names() {
                deal.to_names()
            } else {
                deal.to_string()
            })),
            Some(seed) => {
                if self.drawing.shape.is_some() {
                    words.push(format!("--shape {}", deal.to_string().replace('0', "1")));
                } else if board.cards() != Some(deal.len()) {
                    words.push(format!("--cards {}", deal.len()));
                }
                words.extend((!deal.has_names()).then(|| "--bits".to_owned()));
                words.extend(self.drawing.difficulty.map(|class| format!("--difficulty {class}")));
                words.push(format!("--seed {seed}"));
            }
        }
        words.join(" ")
    }
}
