//! Sets of deals that are given by parities: the affine spaces over GF(2).

use dashu_int::UBig;

use crate::model::Adjacency;
use crate::num::BitRow;

/// Says whether an odd or an even number of some cards are face up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Equation {
    pub(super) cards: BitRow,
    pub(super) is_odd: bool,
}

impl Equation {
    /// The parity rule of an island: its face-down cards plus its pairs are even in number.
    pub(super) fn parity_rule(graph: &Adjacency) -> Self {
        Self { cards: BitRow::ones(graph.cards()), is_odd: (graph.cards() + graph.edges()) % 2 == 1 }
    }

    pub(super) fn holds_for(&self, up: &BitRow) -> bool {
        self.cards.shares_odd(up) == self.is_odd
    }

    pub(super) fn opposite(self) -> Self {
        Self { is_odd: !self.is_odd, ..self }
    }

    #[inline]
    pub(super) fn add(&mut self, other: &Self) {
        self.cards.toggle_all(&other.cards);
        self.is_odd ^= other.is_odd;
    }
}

/// In which deals of a space an equation holds.
pub(super) enum Holds {
    Always,
    Never,
    /// In half of them: those of this equation, which has only free cards.
    InHalf(Equation),
}

/// The deals for which some equations hold. There is at least one.
///
/// The last card of each equation is in no other, so its face follows from those of the *free* cards before it. This
/// reduced echelon form is the same for all ways to describe a space.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Space {
    cards: usize,
    /// Each with its last card, by which they are sorted.
    equations: Vec<(usize, Equation)>,
}

impl Space {
    pub(super) fn all_deals(cards: usize) -> Self {
        Self { cards, equations: Vec::new() }
    }

    /// The deals of an island that pass the parity rule.
    pub(super) fn even_deals(graph: &Adjacency) -> Self {
        Self { cards: graph.cards(), equations: vec![(graph.cards() - 1, Equation::parity_rule(graph))] }
    }

    /// The deals of this space for which more equations hold, unless there are none.
    pub(super) fn and<'a>(mut self, equations: impl IntoIterator<Item = &'a Equation>) -> Option<Self> {
        for equation in equations {
            match self.test(equation) {
                Holds::Always => {}
                Holds::Never => return None,
                Holds::InHalf(new) => self.halve(new),
            }
        }
        Some(self)
    }

    pub(super) fn cards(&self) -> usize {
        self.cards
    }

    pub(super) fn equations(&self) -> impl ExactSizeIterator<Item = &Equation> + Clone {
        self.equations.iter().map(|(_, equation)| equation)
    }

    /// The number of free cards.
    pub(super) fn dimension(&self) -> usize {
        self.cards - self.equations.len()
    }

    pub(super) fn deals(&self) -> UBig {
        UBig::ONE << self.dimension()
    }

    pub(super) fn bytes(&self) -> u64 {
        (size_of::<Self>() + self.equations.len() * (size_of::<(usize, Equation)>() + self.cards / 8)) as u64
    }

    pub(super) fn holds(&self, up: &BitRow) -> bool {
        self.equations().all(|equation| equation.holds_for(up))
    }

    /// Whether all these equations hold for some deal of the space.
    pub(super) fn meets<'a>(&self, equations: impl IntoIterator<Item = &'a Equation>) -> bool {
        let mut new = Vec::new();
        for equation in equations {
            match self.test(equation) {
                Holds::Always => {}
                Holds::Never => return false,
                Holds::InHalf(equation) => new.push(equation),
            }
        }
        new.len() < 2 || Self::all_deals(self.cards).and(&new).is_some()
    }

    pub(super) fn test(&self, equation: &Equation) -> Holds {
        let mut rest = equation.clone();
        for (last, known) in &self.equations {
            if equation.cards.get(*last) {
                rest.add(known);
            }
        }
        match (rest.cards.last_place(), rest.is_odd) {
            (Some(_), _) => Holds::InHalf(rest),
            (None, false) => Holds::Always,
            (None, true) => Holds::Never,
        }
    }

    /// Keeps the half in which an equation from [`Holds::InHalf`], or its opposite, holds.
    pub(super) fn halve(&mut self, new: Equation) {
        let last = new.cards.last_place().expect("the equation has a free card");
        let place = self.equations.partition_point(|&(other, _)| other < last);
        for (_, equation) in &mut self.equations[place..] {
            if equation.cards.get(last) {
                equation.add(&new);
            }
        }
        self.equations.insert(place, (last, new));
    }

    /// Cuts off the deals for which some equation fails, as disjoint spaces: the first fails; the first holds and the
    /// second fails; and so on. The equations hold for some deal of this space. Returns the dimension of what is left.
    pub(super) fn cut_off_all_but<'a>(
        mut self,
        equations: impl IntoIterator<Item = &'a Equation>,
        mut each: impl FnMut(Self),
    ) -> usize {
        // The last new equation needs no copy of the space, and often it is the only one.
        let mut waiting: Option<Equation> = None;
        for equation in equations {
            let Holds::InHalf(mut new) = self.test(equation) else { continue };
            if let Some(earlier) = &waiting {
                if earlier.cards.last_place().is_some_and(|last| new.cards.get(last)) {
                    new.add(earlier);
                }
                if new.cards.last_place().is_none() {
                    continue;
                }
            }
            if let Some(earlier) = waiting.replace(new) {
                let mut other_half = self.clone();
                other_half.halve(earlier.clone().opposite());
                each(other_half);
                self.halve(earlier);
            }
        }
        let Some(last) = waiting else { return self.dimension() };
        self.halve(last.opposite());
        let dimension = self.dimension();
        each(self);
        dimension
    }

    /// A word for each card: `free()` for a free one, and what the equations make of those for the others. Bit 0 of
    /// the words is a deal of the space, and each other bit a set of flips that stays within it.
    pub(super) fn fill(&self, mut free: impl FnMut() -> u64) -> Vec<u64> {
        let mut words = Vec::with_capacity(self.cards);
        for (last, equation) in &self.equations {
            words.resize_with(*last, &mut free);
            words.push(u64::from(equation.is_odd));
            words[*last] = equation.cards.places().fold(0, |sum, card| sum ^ words[card]);
        }
        words.resize_with(self.cards, free);
        words
    }

    /// The lexicographically first deal.
    pub(super) fn first_deal(&self) -> BitRow {
        let odd = self.equations.iter().filter(|(_, equation)| equation.is_odd);
        BitRow::of_places(self.cards, odd.map(|&(last, _)| last))
    }

    /// For each free card in turn, the cards that flip with it, itself first. Every deal of the space is one choice
    /// among these, applied to the first deal.
    pub(super) fn flips(&self) -> Vec<Vec<usize>> {
        let mut flips = Vec::from_iter((0..self.cards).map(|card| vec![card]));
        for (last, equation) in &self.equations {
            equation.cards.places().for_each(|card| flips[card].push(*last));
            flips[*last].clear();
        }
        flips.retain(|cards| !cards.is_empty());
        flips
    }

    /// The same deals with the cards in another order. `numbers` has the new number of each.
    pub(super) fn renumbered(&self, numbers: &[usize]) -> Self {
        let moved = |equation: &Equation| Equation {
            cards: BitRow::of_places(self.cards, equation.cards.places().map(|card| numbers[card])),
            is_odd: equation.is_odd,
        };
        let equations = Vec::from_iter(self.equations().map(moved));
        Self::all_deals(self.cards).and(&equations).expect("the equations hold for the same deals")
    }

    /// The deals in lexicographic order. That is the order of the free cards' faces, since the others follow from
    /// earlier ones.
    pub(super) fn in_order(&self) -> impl Iterator<Item = BitRow> + use<> {
        let flips = self.flips();
        std::iter::successors(Some(self.first_deal()), move |deal| {
            let mut next = deal.clone();
            let last_down = flips.iter().rposition(|cards| !deal.get(cards[0]))?;
            flips[last_down..].iter().flatten().for_each(|&card| next.toggle(card));
            Some(next)
        })
    }
}
