//! An island that is no path, and that no mask holds.

use dashu_int::UBig;
use foldhash::HashMap;

use super::part::{CountedBy, Means, Part, Share};
use super::{count_once, parts_of};
use crate::engine::select::{Engine, Method};
use crate::engine::treewidth::{self, Plan};
use crate::engine::verdict;
use crate::error::{Error, Resource, Result};
use crate::model::{Deal, Group};
use crate::num::Count;

/// How an island came about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    /// Random orders come back to such an island, so it keeps what it has learnt of its moves.
    Dealt,
    Played,
}

pub(super) struct Large {
    /// The island, with nothing else on the board.
    deal: Deal,
    means: Means,
    /// Whether a move has handed its cards on to other parts.
    is_split: bool,
    origin: Origin,
    /// Found when they are first needed.
    moves: Option<HopefulMoves>,
}

/// The moves that the blocks of the island do not rule out.
struct HopefulMoves {
    /// In ascending order, each with the index of its class.
    cards: Vec<(usize, usize)>,
    classes: Vec<TwinClass>,
    /// The orders that start with a card of each class, or figures in proportion to them, and their sum over the cards.
    weights: Option<(Vec<UBig>, UBig)>,
}

/// Twins win alike, and in as many ways.
struct TwinClass {
    /// The number that its first card has within the island.
    first: usize,
    wins: Option<bool>,
}

impl HopefulMoves {
    fn of(island: &Group) -> Self {
        let (mut cards, mut classes) = (Vec::new(), Vec::new());
        // Twins have the same neighbours, either without themselves or with.
        let (mut apart, mut joined) = (HashMap::default(), HashMap::default());
        let hopeful =
            verdict::winning_moves(island).into_iter().enumerate().filter(|(_, wins)| *wins != Some(false));
        for (number, wins) in hopeful {
            let neighbours = island.neighbours(number as u32);
            let mut class = *apart.entry(neighbours).or_insert(classes.len());
            // Twins that are neighbours lie in a block of more than two cards.
            if class == classes.len() && wins.is_none() {
                let (lower, higher) =
                    neighbours.split_at(neighbours.partition_point(|&other| other < number as u32));
                class = *joined.entry([lower, &[number as u32], higher].concat()).or_insert(class);
            }
            if class == classes.len() {
                classes.push(TwinClass { first: number, wins });
            }
            cards.push((island.positions[number] as usize, class));
        }
        Self { cards, classes, weights: None }
    }

    /// The index of the first move from a position on.
    fn index_from(&self, position: usize) -> usize {
        self.cards.partition_point(|&(card, _)| card < position)
    }

    fn hopeful_classes(&self) -> usize {
        self.classes.iter().filter(|class| class.wins != Some(false)).count()
    }

    /// A count for the first card of each class that may win.
    fn count_each(&self, count: impl Fn(usize) -> Result<UBig>) -> Result<Vec<UBig>> {
        let count =
            |class: &TwinClass| if class.wins == Some(false) { Ok(UBig::ZERO) } else { count(class.first) };
        self.classes.iter().map(count).collect()
    }
}

impl Large {
    pub(super) fn new(deal: Deal, means: &Means, origin: Origin) -> Self {
        Self { deal, means: means.clone(), is_split: false, origin, moves: None }
    }

    /// Numbered in the order of its positions. It is built when it is needed, as a line of play holds many islands.
    fn group(&self) -> Group {
        Group::of_island(&self.deal, &Vec::from_iter(self.deal.present().runs().flatten()))
    }

    /// Puts a question with the moves at hand.
    fn with_moves<T>(&mut self, question: impl FnOnce(&Self, &mut HopefulMoves) -> Result<T>) -> Result<T> {
        self.means.budget.check()?;
        let mut moves = self.moves.take().unwrap_or_else(|| HopefulMoves::of(&self.group()));
        let answer = question(self, &mut moves);
        self.moves = Some(moves);
        answer
    }

    fn after(&self, card: usize) -> Deal {
        let mut after = self.deal.clone();
        after.remove_unchecked(card);
        after
    }

    fn is_winnable(&self, deal: &Deal) -> Result<bool> {
        verdict::wins(deal, Method::to_decide(Engine::Auto, deal)?, || self.means.budget.clone())
    }

    fn count(&self) -> Result<(Count, CountedBy)> {
        let (island, budget) = (self.group(), &self.means.budget);
        if let Some(form) = self.means.closed_form(&island) {
            return Ok((form.orders(&island, budget)?, CountedBy::Formula));
        }
        let plan = Plan::find(&island.graph, budget.spare_memory(), f64::INFINITY);
        let plan = plan.ok_or(Error::Unknown(Resource::Memory))?;
        Ok((treewidth::count(&plan, &island, budget)?, CountedBy::Treewidth))
    }

    /// See [`HopefulMoves::weights`].
    fn weigh(&self, moves: &mut HopefulMoves) -> Result<(Vec<UBig>, UBig)> {
        // Twins share the orders evenly, so an island with one kind of move need not be counted.
        let weights = match moves.hopeful_classes() {
            1 => moves.count_each(|_| Ok(UBig::ONE))?,
            _ => self.count_classes(moves)?,
        };
        for (class, weight) in moves.classes.iter_mut().zip(&weights) {
            class.wins = Some(!weight.is_zero());
        }
        let sum: UBig = moves.cards.iter().map(|&(_, class)| &weights[class]).sum();
        if sum.is_zero() { Err(Error::fault("a winnable island has no orders")) } else { Ok((weights, sum)) }
    }

    fn count_classes(&self, moves: &HopefulMoves) -> Result<Vec<UBig>> {
        let (island, budget) = (self.group(), &self.means.budget);
        // What a move leaves of a closed form has one too, and that beats any plan.
        if self.means.closed_form(&island).is_none()
            && let Some(plan) = Plan::for_first_moves(
                &island.graph,
                budget.spare_memory(),
                f64::INFINITY,
                moves.hopeful_classes(),
            )
        {
            let counts = treewidth::count_first_moves(&plan, &island, budget)?;
            return moves.count_each(|number| Ok(counts[number].0.clone()));
        }
        moves.count_each(|number| {
            let after = self.after(island.positions[number] as usize);
            Ok(if self.is_winnable(&after)? { count_once(&after, &self.means)?.0.0 } else { UBig::ZERO })
        })
    }
}

impl Part for Large {
    fn cards(&self) -> usize {
        if self.is_split { 0 } else { self.deal.present().count_ones() }
    }

    fn holds(&self, card: usize) -> bool {
        self.deal.present().get(card)
    }

    fn first_move(&mut self, from: usize) -> Result<Option<usize>> {
        if self.is_split {
            return Ok(None);
        }
        self.with_moves(|island, moves| {
            for &(card, class) in &moves.cards[moves.index_from(from)..] {
                let wins = match moves.classes[class].wins {
                    Some(wins) => wins,
                    None => moves.hopeful_classes() == 1 || island.is_winnable(&island.after(card))?,
                };
                moves.classes[class].wins = Some(wins);
                if wins {
                    return Ok(Some(card));
                }
            }
            Ok(None)
        })
    }

    fn play(&mut self, card: usize) -> Vec<Box<dyn Part>> {
        self.is_split = true;
        self.moves.take_if(|_| self.origin == Origin::Played);
        parts_of(&self.after(card), &self.means, Origin::Played)
    }

    fn take_back(&mut self, _card: usize) {
        self.is_split = false;
    }

    fn orders(&mut self) -> Result<Count> {
        self.count().map(|(orders, _)| orders)
    }

    fn count_once(self: Box<Self>) -> Result<(Count, CountedBy)> {
        self.count()
    }

    fn share(&mut self, card: usize, all_cards: usize) -> Result<Share> {
        self.with_moves(|island, moves| {
            let weights = moves.weights.take().map_or_else(|| island.weigh(moves), Ok)?;
            let (_, class) = moves.cards[moves.index_from(card)];
            let (weights, sum) = moves.weights.insert(weights);
            Ok(Share::within_island(&weights[class], sum, island.cards(), all_cards))
        })
    }
}
