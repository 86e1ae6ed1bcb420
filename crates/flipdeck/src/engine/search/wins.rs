//! Decides the positions of one deal.

use std::sync::Arc;

use flipdeck_runtime::Budget;

use super::Search;
use super::alike::are_twins;
use super::measure::Wins;
use crate::bitboard::{Bitboard, Mask, Mask128, MaskMap, Topology, rules};
use crate::engine::determinant;
use crate::error::{Error, Result};

/// Up to these sizes a deal, and an island of a larger one, are always exhausted.
const SMALL_DEAL: usize = 16;
const SMALL_ISLAND: usize = 12;
/// A position is hard if it takes this many islands more than playing it straight through would.
const EASY_ISLANDS: u64 = 300;
/// Before a loss is left to chance, an island of up to this size gets so many islands more to be exhausted.
const EXHAUSTIBLE_CARDS: usize = 32;
const EXHAUSTION_ISLANDS: u64 = 8000;
/// What the determinant said is forgotten once it is about so many islands.
const MAX_REMEMBERED: usize = 1 << 14;

/// How a loss may be shown where no rule applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Losses {
    /// By trying every order. The determinant only guides the search for a win.
    Exhaustion,
    /// By the determinant too, where the search is hard. That takes polynomial time.
    Determinant,
}

/// What shows a loss.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Evidence {
    /// The rules, or trying every order.
    Certain,
    Determinant,
}

/// What is known of an island that is too hard for the search.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Finding {
    Winnable,
    SeemsLost,
    Lost(Evidence),
}

pub(crate) struct WinSearch {
    bitboard: Bitboard,
    budget: Arc<Budget>,
    losses: Losses,
    /// Under [`Losses::Exhaustion`] it follows the guide, and then `unguided` has to prove its losses.
    search: Search<Wins>,
    unguided: Option<Search<Wins>>,
    /// Set once a position has proved hard.
    findings: Option<MaskMap<Finding>>,
    /// The last position that was found winnable. What differs from it is the likeliest place of a loss.
    last_won: Mask128,
    /// Positions that were passed on the way to a winnable one, and how many moves to look ahead next time.
    won_ahead: Vec<Mask128>,
    stride: usize,
    /// The positions in which no win was found since the last in which one was.
    failed: Vec<Mask128>,
}

impl WinSearch {
    pub(crate) fn new(bitboard: Bitboard, losses: Losses, budget: &Arc<Budget>) -> Self {
        let losses = if bitboard.start.len() <= SMALL_DEAL { Losses::Exhaustion } else { losses };
        let mut search = Search::new(&bitboard, budget);
        if losses == Losses::Exhaustion {
            search.0.follow_guide();
        }
        Self {
            losses,
            search,
            unguided: None,
            findings: None,
            last_won: bitboard.start,
            won_ahead: Vec::new(),
            stride: 1,
            failed: Vec::new(),
            bitboard,
            budget: Arc::clone(budget),
        }
    }

    pub(crate) fn bitboard(&self) -> &Bitboard {
        &self.bitboard
    }

    /// Whether a deal is winnable, by a search of its own.
    pub(crate) fn decide(bitboard: Bitboard, losses: Losses, budget: &Arc<Budget>) -> Result<bool> {
        let start = bitboard.start;
        Ok(Self::new(bitboard, losses, budget).loss(start)?.is_none())
    }

    /// The lexicographically first winning order. Each move is face up when it is made, and the table ends clear.
    pub(crate) fn first_order(&mut self) -> Result<Option<Vec<usize>>> {
        let mut cards = self.bitboard.start;
        if self.loss(cards)?.is_some() {
            return Ok(None);
        }
        let mut order = Vec::with_capacity(cards.len());
        while let Some(card) = self.first_found_move(cards)? {
            order.push(card);
            cards = cards.without(card);
        }
        if cards.is_empty() { Ok(Some(order)) } else { Err(Error::fault("a winning order got stuck")) }
    }

    /// The lowest of `among` that is a winning move in a winnable position.
    pub(crate) fn first_move(&mut self, cards: Mask128, among: Mask128) -> Result<Option<usize>> {
        for card in (self.bitboard.face_up(cards) & among).positions() {
            if self.loss(cards.without(card))?.is_none() {
                return Ok(Some(card));
            }
        }
        Ok(None)
    }

    /// Like [`WinSearch::first_move`], without the proof that the lower moves lose, which can be very hard.
    fn first_found_move(&mut self, cards: Mask128) -> Result<Option<usize>> {
        for card in self.bitboard.face_up(cards).positions() {
            if self.finds_win(cards.without(card))? {
                return Ok(Some(card));
            }
        }
        self.first_move(cards, cards)
    }

    /// Whether a small deal is lost, if trying every order shows that quickly.
    pub(crate) fn exhausts(bitboard: &Bitboard, budget: &Arc<Budget>) -> Result<bool> {
        let try_search =
            || Search::<Wins>::new(bitboard, budget).0.evaluate(bitboard.start, Some(EXHAUSTION_ISLANDS));
        Ok(bitboard.start.len() <= EXHAUSTIBLE_CARDS && try_search()? == Some(false))
    }

    /// `true` is a proof of a win. `false` only says that none was found.
    fn finds_win(&mut self, cards: Mask128) -> Result<bool> {
        match self.search_if_easy(cards)? {
            Some(wins) => Ok(wins),
            None if self.won_ahead.contains(&cards) => Ok(true),
            None if breaks_quick_rule(cards, &self.bitboard) => Ok(false),
            None if self.failed.iter().any(|&failed| differ_by_twins(cards, failed, &self.bitboard)) => {
                Ok(false)
            }
            None => {
                let wins = self.wins_ahead(cards)? || self.first_bad_island(cards)?.is_none();
                if wins {
                    self.failed.clear()
                } else {
                    self.failed.push(cards)
                }
                Ok(wins)
            }
        }
    }

    /// Plays on by the quick rules alone. Mistakes are rare, so one determinant often vouches for many moves.
    fn wins_ahead(&mut self, cards: Mask128) -> Result<bool> {
        let after_first_move = |&cards: &Mask128| {
            let mut after = self.bitboard.face_up(cards).positions().map(|card| cards.without(card));
            after.find(|&after| !breaks_quick_rule(after, &self.bitboard))
        };
        let line: Vec<_> = std::iter::successors(Some(cards), after_first_move).take(self.stride).collect();
        let wins = self.first_bad_island(line[line.len() - 1])?.is_none();
        if wins {
            (self.stride, self.won_ahead) = (2 * line.len(), line);
        } else {
            self.stride = line.len().div_ceil(4);
        }
        Ok(wins)
    }

    /// What shows that a position is lost, or `None` if it is winnable.
    pub(crate) fn loss(&mut self, cards: Mask128) -> Result<Option<Evidence>> {
        if let Some(mut wins) = self.search_if_easy(cards)? {
            if !wins && self.search.0.has_guessed() {
                wins = self
                    .unguided
                    .get_or_insert_with(|| Search::new(&self.bitboard, &self.budget))
                    .value(cards)?;
            }
            return Ok((!wins).then_some(Evidence::Certain));
        }
        while let Some((island, finding)) = self.first_bad_island(cards)? {
            let finding = if finding == Finding::SeemsLost { self.make_sure(island)? } else { finding };
            self.findings.get_or_insert_default().insert(island, finding);
            if let Finding::Lost(evidence) = finding {
                return Ok(Some(evidence));
            }
        }
        Ok(None)
    }

    /// The search's answer, unless the position is one for the determinant.
    fn search_if_easy(&mut self, cards: Mask128) -> Result<Option<bool>> {
        if self.losses == Losses::Exhaustion || cards.len() <= SMALL_ISLAND {
            return self.search.value(cards).map(Some);
        }
        match &mut self.findings {
            None => return self.search.0.evaluate(cards, Some(cards.len() as u64 + EASY_ISLANDS)),
            Some(findings) if findings.len() > MAX_REMEMBERED => findings.clear(),
            Some(_) => {}
        }
        Ok(None)
    }

    /// An island of a hard position that is lost or seems so.
    fn first_bad_island(&mut self, cards: Mask128) -> Result<Option<(Mask128, Finding)>> {
        let (topology, up) = (&self.bitboard.topology, self.bitboard.face_up(cards));
        let findings = self.findings.get_or_insert_default();
        for island in topology.islands(cards) {
            if breaks_quick_rule(island, &self.bitboard)
                || island.len() <= SMALL_ISLAND && !self.search.value(island)?
            {
                return Ok(Some((island, Finding::Lost(Evidence::Certain))));
            }
        }
        let suspects = topology.spread(self.last_won & !cards);
        for island in topology.islands(cards).filter(|island| island.len() > SMALL_ISLAND) {
            let finding = *findings.entry(island).or_insert_with(|| {
                let seems_lost = determinant::seems_lost(topology, island, up, suspects);
                if seems_lost { Finding::SeemsLost } else { Finding::Winnable }
            });
            if finding != Finding::Winnable {
                return Ok(Some((island, finding)));
            }
        }
        self.last_won = cards;
        Ok(None)
    }

    /// Settles an island that seems lost, without chance if that is quick.
    fn make_sure(&mut self, island: Mask128) -> Result<Finding> {
        let (topology, up) = (&self.bitboard.topology, self.bitboard.face_up(island));
        if rules::find_flaw(topology, island, up).is_some() {
            return Ok(Finding::Lost(Evidence::Certain));
        }
        if island.len() <= EXHAUSTIBLE_CARDS
            && let Some(wins) = self.search.0.evaluate(island, Some(EXHAUSTION_ISLANDS))?
        {
            return Ok(if wins { Finding::Winnable } else { Finding::Lost(Evidence::Certain) });
        }
        let is_lost = determinant::is_surely_lost(topology, island, up, &self.budget)?;
        if is_lost {
            self.budget.record_loss_by_chance();
        }
        Ok(if is_lost { Finding::Lost(Evidence::Determinant) } else { Finding::Winnable })
    }
}

/// Whether an island of a position breaks the first-card, the parity or the last-card rule.
fn breaks_quick_rule(cards: Mask128, bitboard: &Bitboard) -> bool {
    let (topology, up) = (&bitboard.topology, bitboard.face_up(cards));
    topology.islands(cards).any(|island| {
        !island.meets(up) || !island.meets(bitboard.last) || rules::is_odd(topology, island, up)
    })
}

/// Whether two positions are the same game, because each has one card that the other lacks and those two are twins.
fn differ_by_twins(one: Mask128, other: Mask128, bitboard: &Bitboard) -> bool {
    let (own, others) = (one & !other, other & !one);
    if own.len() != 1 || others.len() != 1 {
        return false;
    }
    are_twins(own.first(), others.first(), one & other, bitboard)
}
