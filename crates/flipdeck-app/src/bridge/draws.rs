//! Random hands or deals that meet a condition.

use std::iter;

use flipdeck_bridge::{BridgeHand, Budget, Deal, Error, PBN_HEADER, Seed, deals_around, hands};

use super::request::{Request, Unit};
use crate::record::{Record, Value};

/// How draws are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// As hands or deals, by the request's unit.
    Plain,
    /// As a PBN file, with the boards numbered from 1.
    Pbn,
}

/// One item of [`Request::draws`].
pub enum Piece {
    /// A matching hand.
    Hand(BridgeHand),
    /// A matching deal.
    Deal(Deal),
    /// The next piece of the file.
    Pbn(String),
}

/// An error is the last item.
pub type Draws = Box<dyn Iterator<Item = Result<Piece, Error>> + Send>;

impl Request {
    /// What to print for `count` draws: by default one, or as many as the script asks for. An error that comes
    /// before the first draw is returned here.
    pub fn draws(
        &self,
        count: Option<usize>,
        seed: Seed,
        form: Form,
        budget: &Budget,
    ) -> Result<Draws, Error> {
        let produce = self.script.as_ref().map(|script| script.produce().try_into().unwrap_or(usize::MAX));
        let count = count.or(produce).unwrap_or(1);
        if let (Some(condition), Form::Plain) = (&self.hand, form) {
            return Ok(Box::new(
                hands(condition, seed, budget)?.take(count).map(|hand| hand.map(Piece::Hand)),
            ));
        }
        let deals = self.deals(seed, budget)?.take(count);
        if form == Form::Plain {
            return Ok(Box::new(deals.map(|deal| deal.map(Piece::Deal))));
        }
        let script = self.script.clone();
        let game = move |(deal, board): (Result<Deal, Error>, u64)| {
            Ok(Piece::Pbn(match &script {
                Some(script) => script.pbn(&deal?, board).to_string(),
                None => deal?.pbn(board).to_string(),
            }))
        };
        Ok(Box::new(iter::once(Ok(Piece::Pbn(PBN_HEADER.to_owned()))).chain(deals.zip(1..).map(game))))
    }

    fn deals(
        &self,
        seed: Seed,
        budget: &Budget,
    ) -> Result<Box<dyn Iterator<Item = Result<Deal, Error>> + Send>, Error> {
        if let Some(condition) = &self.hand {
            return Ok(Box::new(deals_around(condition, seed, budget)?));
        }
        let mut deals = self.query.deals(seed, budget)?;
        let first = deals.next().transpose()?;
        Ok(Box::new(first.map(Ok).into_iter().chain(deals)))
    }

    /// The record of a hand or a deal as it prints, or of one that is unknown. `seed` is the seed as it prints.
    pub fn draw_record<'a>(&self, drawn: Option<String>, seed: &'a str) -> Record<'a> {
        let key = match self.unit() {
            Unit::Hands => "hand",
            Unit::Deals => "deal",
        };
        Record::new("").with(key, Value::known(drawn)).with("seed", seed)
    }
}
