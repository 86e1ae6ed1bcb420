//! The winnable deals by their number of face-up cards.
//!
//! Weigh a deal with `X` to the power of that number. Going up the tree of blocks, each card has two polynomials in
//! `X`: the weight of the card and all that hangs from it, if it counts as face down in the block above, and if it
//! counts as face up. With `X` a power of two above every coefficient, a polynomial is one big number, whose digits are
//! the coefficients.

use dashu_int::UBig;
use dashu_int::ops::BitTest;
use flipdeck_runtime::Budget;

use super::diagram::Diagram;
use super::product::Product;
use super::race::{Race, SettledDeals};
use super::space::Space;
use crate::error::{Error, Resource, Result};
use crate::model::limits;
use crate::num::Count;

/// Past [`limits::CENSUS_CARDS`] the work is capped, in operations on words, and past so many cards it is not begun.
const MAX_WORK: u64 = 1 << 26;
const MAX_CARDS: usize = 512;
/// What it costs to make a node of a diagram, and the bytes that go with it beside its sum.
const NODE_WORK: u64 = 100;
const NODE_BYTES: u64 = 200;

/// By the face, down first.
type Weights = [UBig; 2];

struct Weigher<'a> {
    /// The bits of a coefficient.
    digit: usize,
    /// `None` for a card from which nothing hangs, which has 1 and `X`.
    weights: Vec<Option<Weights>>,
    work: u64,
    max_work: u64,
    budget: &'a Budget,
}

impl Product {
    /// For a board that is settled. `None` if that would cost far more than the count, or on a large board if a limit
    /// runs out.
    pub(crate) fn winnable_by_face_up(&self, budget: &Budget) -> Result<Option<Vec<Count>>> {
        if self.cards > MAX_CARDS {
            return Ok(None);
        }
        let is_optional = self.cards > limits::CENSUS_CARDS;
        let (digit, max_work) =
            (self.cards.max(1).next_multiple_of(8), if is_optional { MAX_WORK } else { u64::MAX });
        let weigher = Weigher { digit, weights: vec![None; self.cards], work: 0, max_work, budget };
        let mut bytes = match weigher.weigh(self) {
            Ok(polynomial) => polynomial.to_le_bytes().into_vec(),
            Err(Error::Unknown(_)) if is_optional => return Ok(None),
            Err(error) => return Err(error),
        };
        bytes.resize((self.cards + 1) * digit / 8, 0);
        Ok(Some(bytes.chunks(digit / 8).map(Count::from_le_bytes).collect()))
    }
}

impl Weigher<'_> {
    fn weigh(mut self, product: &Product) -> Result<UBig> {
        for race in product.races.iter().rev() {
            // A top that is face down in this block has the other face in the block above.
            let ([down, up], top) = (self.weigh_block(race)?, race.block.positions[0] as usize);
            let mut weight =
                |is_up| Ok::<_, Error>(self.times(&up, top, is_up)? + self.times(&down, top, !is_up)?);
            self.weights[top] = Some([weight(false)?, weight(true)?]);
        }
        product.roots.iter().try_fold(UBig::ONE, |total, &root| self.times(&total, root, true))
    }

    /// The weight of the other cards in the winnable deals of a block, by the face of its top.
    fn weigh_block(&mut self, race: &Race) -> Result<Weights> {
        match &race.settled.as_ref().expect("the board is settled").deals {
            SettledDeals::Winnable(diagram, _) => self.weigh_diagram(diagram, race),
            SettledDeals::Lost(families) => {
                let [mut down, mut up] = self.weigh_space(&Space::even_deals(&race.block.graph), race)?;
                for family in families {
                    let [lost_down, lost_up] = self.weigh_space(&family.space, race)?;
                    (down, up) = (down - lost_down, up - lost_up);
                }
                Ok([down, up])
            }
        }
    }

    fn weigh_space(&mut self, space: &Space, race: &Race) -> Result<Weights> {
        let diagram = Diagram::of_space(space, |nodes| {
            self.budget.hold(NODE_BYTES * nodes as u64)?;
            self.spend(NODE_WORK * nodes as u64)
        })?;
        self.weigh_diagram(&diagram, race)
    }

    fn weigh_diagram(&mut self, diagram: &Diagram, race: &Race) -> Result<Weights> {
        let widest = diagram.layers.iter().map(|layer| layer.nodes.len() as u64).max().unwrap_or(0);
        let sum_bytes = (self.weights.len() * self.digit / 8) as u64;
        let _memory = self.budget.hold(diagram.bytes() + widest * (NODE_BYTES + 2 * sum_bytes))?;
        let mut with_top = |top_is_up: bool| {
            diagram.weigh(|sum: &UBig, card, is_up| match card {
                0 => Ok((is_up == top_is_up).then(|| sum.clone())),
                _ => self.times(sum, race.block.positions[card] as usize, is_up).map(Some),
            })
        };
        Ok([with_top(false)?, with_top(true)?])
    }

    fn times(&mut self, sum: &UBig, position: usize, is_up: bool) -> Result<UBig> {
        let words = |number: &UBig| number.bit_len() as u64 / 64 + 1;
        let factor = self.weights[position].as_ref().map_or(1, |weights| words(&weights[usize::from(is_up)]));
        self.spend(words(sum) * factor)?;
        Ok(match &self.weights[position] {
            Some(weights) => sum * &weights[usize::from(is_up)],
            None => sum << if is_up { self.digit } else { 0 },
        })
    }

    fn spend(&mut self, work: u64) -> Result<()> {
        const CHECK_WORK: u64 = 1 << 16;
        if self.work / CHECK_WORK != (self.work + work) / CHECK_WORK {
            self.budget.check()?;
        }
        self.work += work;
        if self.work > self.max_work { Err(Error::Unknown(Resource::Work)) } else { Ok(()) }
    }
}
