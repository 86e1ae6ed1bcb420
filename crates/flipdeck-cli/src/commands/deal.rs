use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use flipdeck::internal::{DealOptions, check_size, sheet_of_deals};
use flipdeck::{Board, Dealer, Difficulty};

use super::{Context, open_stream, or_unknown, seed};
use crate::failure::{Failure, Outcome, Status};
use crate::input::{BoardArg, sized};
use crate::output::{Field, Output};
use crate::plot;

const COLUMNS: &[&str] = &["deal", "seed"];

/// Draw random deals
#[derive(Args)]
#[command(after_help = "Examples:
  flipdeck deal --cards 13 --winnable --seed 7
  flipdeck deal --board grid:4x4 --difficulty hard | flipdeck analyze
  flipdeck deal --shape 1.1/111/1.1 --winnable --count 12 --plot sheet.svg
  flipdeck deal --cards 52 --bits --count 1000 | flipdeck solve")]
pub(crate) struct DealArgs {
    #[command(flatten)]
    drawing: Drawing,
    /// How many deals to draw
    #[arg(long, value_name = "K", default_value_t = 1)]
    count: usize,
    /// Draw a sheet of the deals
    #[arg(long, value_name = "FILE.svg", value_parser = plot::svg_path)]
    plot: Option<PathBuf>,
}

/// The options that say what deals to draw.
#[derive(Args)]
pub(crate) struct Drawing {
    /// The cards in each deal; a grid, torus or graph has a size of its own
    #[arg(long, value_name = "N")]
    pub(crate) cards: Option<usize>,
    /// Deal on these cards only, such as 1.1/111/1.1: 1 is a card, . a hole, and / ends a grid row
    #[arg(long, conflicts_with = "cards")]
    pub(crate) shape: Option<String>,
    #[command(flatten)]
    pub(crate) board: BoardArg,
    /// The same seed always gives the same deals [default: a fresh one, which is shown]
    #[arg(long, value_name = "S")]
    pub(crate) seed: Option<u64>,
    /// Use bits in place of named cards
    #[arg(long)]
    pub(crate) bits: bool,
    /// Draw only deals that can be won
    #[arg(long)]
    pub(crate) winnable: bool,
    /// Draw from a third of the winnable deals, by how often random play wins them
    #[arg(long, value_parser = PossibleValuesParser::new(["easy", "medium", "hard"]).try_map(|name| name.parse::<Difficulty>()))]
    pub(crate) difficulty: Option<Difficulty>,
}

impl Drawing {
    /// `usual_cards` is for a board that has no size, where the options give none.
    pub(crate) fn dealer(&self, board: Option<Board>, usual_cards: Option<usize>) -> Outcome<Dealer> {
        let dealer = match &self.shape {
            Some(shape) => {
                Dealer::from_shape(shape, board.as_ref()).map_err(|error| Failure::at("--shape", error))?
            }
            None => {
                let board = board.unwrap_or_default();
                let cards = self.cards.or(usual_cards.filter(|_| board.cards().is_none()));
                Dealer::new(sized(board, cards)?, cards)?
            }
        };
        let Self { bits, winnable, difficulty, .. } = *self;
        Ok(DealOptions { bits, winnable, difficulty }.apply(dealer))
    }
}

impl DealArgs {
    pub(crate) fn run(&self, context: &Context, out: &mut Output) -> Outcome {
        let dealer = self.drawing.dealer(self.drawing.board.resolve()?, None)?;
        if self.plot.is_some() {
            check_size(dealer.shape(), self.count).map_err(plot::refusal)?;
            out.outlive_reader();
        }
        let seed = seed(self.drawing.seed, out);
        let (deals, mut drawn) = (context.solver().deals(&dealer, seed), Vec::new());
        let digits = seed.to_string();
        for deal in open_stream(deals, COLUMNS, out)?.take(self.count) {
            let deal = or_unknown(deal, COLUMNS, out)?;
            // Without cards the names would be an empty cell, which no reader takes for a deal.
            let names = (deal.has_names() && !deal.is_empty()).then(|| deal.to_names());
            match &names {
                Some(names) if out.is_text() => out.line(names),
                None if out.is_text() => out.line(&deal),
                names => out.record(&[
                    ("deal", names.as_ref().map_or(&deal as &dyn Field, |names| names)),
                    ("seed", &digits),
                ]),
            }
            // A graded deal can take long enough to wait for.
            if self.drawing.difficulty.is_some() {
                out.flush()?
            } else {
                out.spill()?
            }
            drawn.extend(self.plot.is_some().then_some(deal));
        }
        if let Some(path) = &self.plot {
            out.flush()?;
            sheet_of_deals(&drawn, seed, self.drawing.difficulty)?.save(path)?;
        }
        Ok(Status::Answered)
    }
}
