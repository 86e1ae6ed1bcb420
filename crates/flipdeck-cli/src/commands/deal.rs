use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use flipdeck::internal::DealOptions;
use flipdeck::{Dealer, Difficulty};

use super::{Context, open_stream, or_unknown};
use crate::failure::{Outcome, Status};
use crate::input::BoardArg;
use crate::output::{Field, Output};
use crate::values;

const COLUMNS: &[&str] = &["deal", "seed"];

/// Draw random deals
#[derive(Args)]
#[command(after_help = "Examples:
  flipdeck deal --cards 13 --winnable --seed 7
  flipdeck deal --board grid:4x4 --difficulty hard | flipdeck analyze
  flipdeck deal --cards 52 --bits --count 1000 | flipdeck solve")]
pub(crate) struct DealArgs {
    #[command(flatten)]
    drawing: Drawing,
    /// How many deals to draw
    #[arg(long, value_name = "K", default_value_t = 1)]
    count: usize,
}

/// The options that say what deals to draw.
#[derive(Args)]
pub(crate) struct Drawing {
    /// The cards in each deal; a grid, torus or graph has a size of its own
    #[arg(long, value_name = "N")]
    pub(crate) cards: Option<usize>,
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
    /// `cards` stands for `--cards`, so that a caller can give it a default.
    pub(crate) fn dealer(&self, cards: Option<usize>) -> Outcome<Dealer> {
        let Self { bits, winnable, difficulty, .. } = *self;
        Ok(DealOptions { cards, bits, winnable, difficulty }.dealer(self.board.resolve_sized(cards)?)?)
    }
}

impl DealArgs {
    pub(crate) fn run(&self, context: &Context, out: &mut Output) -> Outcome {
        let dealer = self.drawing.dealer(self.drawing.cards)?;
        let given = self.drawing.seed;
        let seed = if out.is_text() {
            values::seed_or_fresh(given)
        } else {
            given.unwrap_or_else(values::fresh_seed)
        };
        let (deals, seed) = (context.solver().deals(&dealer, seed), seed.to_string());
        for deal in open_stream(deals, COLUMNS, out)?.take(self.count) {
            let deal = or_unknown(deal, COLUMNS, out)?;
            // Without cards the names would be an empty cell, which no reader takes for a deal.
            let names = (deal.has_names() && !deal.is_empty()).then(|| deal.to_names());
            match &names {
                Some(names) if out.is_text() => out.line(names),
                None if out.is_text() => out.line(&deal),
                names => out.record(&[
                    ("deal", names.as_ref().map_or(&deal as &dyn Field, |names| names)),
                    ("seed", &seed),
                ]),
            }
            out.spill()?;
        }
        Ok(Status::Answered)
    }
}
