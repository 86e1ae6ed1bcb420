//! A verdict with its reason, in a player's words.

use std::fmt::Write;

use flipdeck_text::grouped;
use serde::Serialize;

use super::Solver;
use crate::bitboard::MAX_CARDS;
use crate::engine::verdict::{self, Proof, Rule};
use crate::error::Result;
use crate::formats::name_in_list;
use crate::model::{Deal, Face};

/// A reason names no more runs of positions than this. Its proof has them all.
const MAX_RUNS: usize = MAX_CARDS / 2;

/// Whether a deal can be won, and why.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// Whether the table can be cleared.
    pub winnable: bool,
    /// The reason, in a player's words.
    pub reason: String,
    /// Why the deal is lost, if it is.
    pub proof: Option<Proof>,
}

impl Solver {
    /// The start of [`Solver::analyze`], at every size that [`Solver::solve`] takes.
    ///
    /// ```
    /// use flipdeck::{Rule, Solver};
    ///
    /// let verdict = Solver::new().verdict(&"1.0110".parse()?)?;
    /// let proof = verdict.proof.expect("the deal is lost");
    /// assert_eq!((proof.rule, proof.cards), (Rule::Parity, vec![2, 3, 4, 5]));
    /// # Ok::<(), flipdeck::Error>(())
    /// ```
    pub fn verdict(&self, deal: &Deal) -> Result<Verdict> {
        Ok(Verdict::new(deal, verdict::loss(deal, self.method(deal)?, || self.budget())?))
    }
}

impl Verdict {
    pub(super) fn new(deal: &Deal, proof: Option<Proof>) -> Self {
        let reason = proof
            .as_ref()
            .map_or_else(|| why_winnable(deal), |proof| why_lost(deal, proof, Cited::ByPosition));
        Self { winnable: proof.is_none(), reason, proof }
    }
}

impl Proof {
    /// The reason of its [`Verdict`], with the names that a graph gives its cards in place of their positions.
    pub fn reason_in_names(&self, deal: &Deal) -> String {
        why_lost(deal, self, if deal.board().has_names() { Cited::ByName } else { Cited::ByPosition })
    }
}

/// How a reason speaks of cards.
#[derive(Clone, Copy)]
enum Cited {
    ByPosition,
    ByName,
}

fn why_winnable(deal: &Deal) -> String {
    let subject = match deal.island_count() {
        0 => return "the table is clear".to_owned(),
        1 => "the one island".to_owned(),
        islands => format!("each of the {islands} islands"),
    };
    if deal.board().is_row() {
        format!("{subject} has an odd number of face-up cards")
    } else {
        format!("the search found a way to clear {subject}")
    }
}

fn why_lost(deal: &Deal, proof: &Proof, cited: Cited) -> String {
    let cards = &proof.cards[..];
    let list = |cards: &[usize]| match cited {
        Cited::ByPosition => runs(cards),
        Cited::ByName => names(deal, cards),
    };
    if cards.len() == 1 {
        return format!("the card at {} is face down and has no neighbour left to flip it", list(cards));
    }
    let is_block = proof.face_up.is_some();
    let up = || cards.iter().filter(|&&card| deal.face(card) == Face::Up).count();
    let cause = match proof.rule {
        Rule::FirstCard => "it has no face-up card".to_owned(),
        Rule::Parity if deal.board().is_row() => {
            format!("it has {} face-up cards, and in a row only an odd number can be cleared", up())
        }
        Rule::Parity => {
            let pairs = cards.iter().map(|&card| deal.neighbours(card).count()).sum::<usize>() / 2;
            format!(
                "its face-down cards ({}) and pairs of neighbours ({pairs}) add up to an odd number, \
                 and no move can make that even",
                cards.len() - up()
            )
        }
        Rule::LastCard => {
            "no card can go last, since each would end face down once its neighbours are gone".to_owned()
        }
        Rule::Squares => "each 2x2 square needs a card that goes first and one that goes last, and these \
            faces leave too few such cards to go round (the squares rule)"
            .to_owned(),
        Rule::Blocks => format!("the cards at {} block each other, whatever the rest do", list(cards)),
        Rule::Exhaustion => "every order of moves gets stuck".to_owned(),
        Rule::Determinant => format!(
            "{} vanishes at random points; the chance that this is wrong is below 2^{}",
            if is_block {
                format!("the determinant of the cards at {}", list(cards))
            } else {
                "its determinant".to_owned()
            },
            proof.error_log2.unwrap_or_default()
        ),
    };
    let island =
        is_block.then(|| deal.islands().find(|island| island.binary_search(&cards[0]).is_ok())).flatten();
    format!("the island at {} is lost: {cause}", list(island.as_deref().unwrap_or(cards)))
}

/// Ascending positions in the form `0-3, 7`.
fn runs(cards: &[usize]) -> String {
    let (mut text, mut unnamed) = (String::new(), cards.len());
    for run in cards.chunk_by(|a, b| a + 1 == *b).take(MAX_RUNS) {
        let comma = if text.is_empty() { "" } else { ", " };
        let _ = match run {
            [first, .., last] => write!(text, "{comma}{first}-{last}"),
            _ => write!(text, "{comma}{}", run[0]),
        };
        unnamed -= run.len();
    }
    and_more(text, unnamed)
}

fn names(deal: &Deal, cards: &[usize]) -> String {
    let named = cards.iter().take(MAX_RUNS).filter_map(|&card| deal.board().name(card));
    let named = Vec::from_iter(named.map(|name| name_in_list(&name).into_owned()));
    and_more(named.join(", "), cards.len() - named.len())
}

fn and_more(text: String, unnamed: usize) -> String {
    if unnamed > 0 { format!("{text} and {} more", grouped(unnamed)) } else { text }
}
