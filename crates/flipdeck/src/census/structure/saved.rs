//! What a checkpoint keeps of a [`Product`]: the spaces of the families, and the verdicts of a visit. The frontier
//! begins again. Rows of bits are written in hex, 16 digits for each 64 cards.

use serde::{Deserialize, Serialize};

use super::families::{Findings, LostSpace};
use super::product::Product;
use super::race::Race;
use super::space::{Equation, Space};
use super::visit::TwinVisit;
use crate::engine::verdict::Rule;
use crate::num::{BitRow, Count};

const RULES: [Rule; 5] =
    [Rule::FirstCard, Rule::LastCard, Rule::Squares, Rule::Exhaustion, Rule::Determinant];

/// For each equation, its cards and whether an odd number of them are face up.
type SavedSpace = Vec<(String, bool)>;

/// One block that no table settles at once.
#[derive(Serialize, Deserialize)]
pub(crate) struct SavedBlock {
    /// The position of each of its cards.
    cards: Vec<u32>,
    work: u64,
    won: Count,
    lost: Count,
    open: Vec<SavedSpace>,
    families: Vec<(String, SavedSpace)>,
    visited: String,
    visited_by_chance: bool,
}

impl Product {
    pub(crate) fn save(&self) -> Vec<SavedBlock> {
        self.races.iter().filter_map(save_block).collect()
    }

    /// For a product that has not begun. `None` if the blocks are not those of this board.
    pub(crate) fn restore(&mut self, saved: &[SavedBlock]) -> Option<()> {
        let races = Vec::from_iter(self.races.iter_mut().filter(|race| race.families.is_some()));
        (races.len() == saved.len()).then_some(())?;
        races.into_iter().zip(saved).try_for_each(|(race, saved)| restore_block(race, saved))
    }
}

fn save_block(race: &Race) -> Option<SavedBlock> {
    let families = race.families.as_ref()?;
    let save_space = |space: &Space| {
        space.equations().map(|equation| (hex(equation.cards.words()), equation.is_odd)).collect()
    };
    let Findings { open, won, lost, families: found } = &families.findings;
    Some(SavedBlock {
        cards: race.block.positions.clone(),
        work: families.work,
        won: Count(won.clone()),
        lost: Count(lost.clone()),
        open: open.iter().map(save_space).collect(),
        families: found.iter().map(|family| (family.rule.to_string(), save_space(&family.space))).collect(),
        visited: race.visit.as_ref().map(|visit| hex(&visit.winnable)).unwrap_or_default(),
        visited_by_chance: race.visit.as_ref().is_some_and(|visit| visit.is_by_chance),
    })
}

fn restore_block(race: &mut Race, saved: &SavedBlock) -> Option<()> {
    let cards = race.block.len();
    let read_equation = |(text, is_odd): &(String, bool)| {
        let words = words(text).filter(|words| words.len() == cards.div_ceil(64))?;
        Some(Equation { cards: BitRow::from_words(cards, |index| words[index]), is_odd: *is_odd })
    };
    let read_space = |space: &SavedSpace| {
        Space::even_deals(&race.block.graph)
            .and(&space.iter().map(read_equation).collect::<Option<Vec<_>>>()?)
    };
    let read_family = |(rule, space): &(String, SavedSpace)| {
        Some(LostSpace {
            space: read_space(space)?,
            rule: RULES.into_iter().find(|known| known.to_string() == *rule)?,
        })
    };
    let findings = Findings {
        open: saved.open.iter().map(read_space).collect::<Option<_>>()?,
        won: saved.won.0.clone(),
        lost: saved.lost.0.clone(),
        families: saved.families.iter().map(read_family).collect::<Option<_>>()?,
    };
    let all =
        findings.open.iter().map(Space::deals).fold(&findings.won + &findings.lost, |sum, more| sum + more);
    (saved.cards == race.block.positions && all == race.block.even_deals() && saved.work < 1 << 58)
        .then_some(())?;
    let families = race.families.as_mut()?;
    (families.findings, families.work) = (findings, saved.work);
    if !saved.visited.is_empty() {
        let visit = race.visit.insert(TwinVisit::new(&race.block)?);
        (visit.winnable, visit.is_by_chance) = (words(&saved.visited)?, saved.visited_by_chance);
    }
    Some(())
}

fn hex(words: &[u64]) -> String {
    words.iter().map(|word| format!("{word:016x}")).collect()
}

fn words(hex: &str) -> Option<Vec<u64>> {
    let word = |start: usize| u64::from_str_radix(hex.get(start..start + 16)?, 16).ok();
    (0..hex.len()).step_by(16).map(word).collect()
}
