//! Draws the hand of one seat, and the other three only where they are wanted.

use flipdeck_runtime::Random;

use super::exact_draws::ExactDraws;
use super::pile::{self, Cards, Hands, Pile};
use super::weights::{pick_by_running, running, total};
use super::{Problem, cases};
use crate::meter::Meter;
use crate::{BridgeHand, Deal, Exhausted, Seat, Seed};

/// With a stream of their own for the other seats, a seed gives the same hands with those and without.
const HAND_STREAM: u64 = 0;
const OTHERS_STREAM: u64 = 1;

/// More than this would be remembered of steps that are seldom taken again.
const MOST_TRAIL_BYTES: u64 = 64 << 20;

pub(crate) struct HandDraws {
    cases: Vec<ExactDraws>,
    /// The deals up to and with each case.
    running_deals: Vec<u128>,
    seat: Seat,
}

/// Where the draws of one seed stand.
pub(crate) struct HandStreams {
    hand: Random,
    others: Random,
}

impl HandStreams {
    pub(crate) fn new(seed: Seed) -> Self {
        Self { hand: seed.random(HAND_STREAM), others: seed.random(OTHERS_STREAM) }
    }
}

impl HandDraws {
    /// The problem must be about `seat` alone, with nothing predealt. `None` if no hand matches.
    pub(crate) fn new(problem: &Problem, seat: Seat, meter: &mut Meter) -> Result<Option<Self>, Exhausted> {
        let mut cases = Vec::new();
        for case in cases::split(problem, meter)? {
            cases.extend(ExactDraws::new(&case, meter)?);
        }
        let Some(bytes_each) = MOST_TRAIL_BYTES.min(meter.bytes_left()).checked_div(cases.len() as u64)
        else {
            return Ok(None);
        };
        cases.iter_mut().for_each(|case| case.remember_steps(bytes_each as usize));
        let running_deals = running(cases.iter().map(ExactDraws::deals));
        Ok(Some(Self { cases, running_deals, seat }))
    }

    /// The whole deals that have a matching hand.
    pub(crate) fn deals(&self) -> u128 {
        total(&self.running_deals)
    }

    pub(crate) fn seat(&self) -> Seat {
        self.seat
    }

    pub(crate) fn hand(&self, streams: &mut HandStreams) -> BridgeHand {
        pile::to_hand(self.cards(&mut streams.hand))
    }

    pub(crate) fn deal(&self, streams: &mut HandStreams) -> Deal {
        let mut hands = Hands::default();
        hands[self.seat as usize] = self.cards(&mut streams.hand);
        pile::fill_up(&mut hands, &mut streams.others);
        pile::to_deal(hands)
    }

    fn cards(&self, random: &mut Random) -> Cards {
        let hands = self.cases[pick_by_running(&self.running_deals, random)].draw_named(random);
        match hands[self.seat as usize] {
            // The condition reads nothing of the hand.
            cards if cards.len() == 0 => Pile::new(Cards::left_by(&hands)).draw(13, random),
            cards => cards,
        }
    }
}
