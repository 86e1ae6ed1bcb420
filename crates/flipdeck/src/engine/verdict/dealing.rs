//! Draws uniformly among the winnable deals of a large board. What it does with its random numbers is frozen.

use std::sync::Arc;

use super::blocks::Blocks;
use super::large::{broken_rule, decide_block, hold_memory};
use super::replay::replay;
use crate::error::{Error, Resource, Result};
use crate::model::{Board, BoardKind, Deal, Face, Group};
use crate::num::BitRow;
use crate::runtime::{Budget, Random};

/// A block on which hardly any deal is winnable is given up once its draws have had so many cards in all.
const MAX_DRAWN_CARDS: usize = 1 << 26;

/// The even deals of an island are in one-to-one correspondence with the even deals of its blocks. So each block is
/// drawn on its own until it is winnable; on a board of many blocks hardly any whole deal would be.
pub(crate) fn draw_winnable(
    board: &Board,
    cards: usize,
    random: &mut Random,
    budget: &Arc<Budget>,
) -> Result<BitRow> {
    if board.kind() == BoardKind::Ring {
        return Ok(draw_ring(cards, random));
    }
    let all_up = Deal::from_faces(board.clone(), BitRow::ones(cards));
    let _memory = hold_memory(&all_up, budget)?;
    let (whole, islands) = Group::of(&all_up);
    let (blocks, mut up) = (Blocks::new(&whole, &islands), BitRow::ones(cards));
    for block in blocks.iter() {
        budget.check()?;
        let group = draw_block(blocks.group(block), random, budget)?;
        // A card is flipped once by each block in which it is face down.
        for (&position, _) in group.positions.iter().zip(&group.up).filter(|(_, is_up)| !**is_up) {
            up.toggle(position as usize);
        }
    }
    Ok(up)
}

fn draw_block(mut block: Group, random: &mut Random, budget: &Arc<Budget>) -> Result<Group> {
    for _ in 0..MAX_DRAWN_CARDS / block.len() {
        let faces = random.bits(block.len());
        block.up = (0..block.len()).map(|card| faces.get(card)).collect();
        block.up[0] ^= (block.len() - faces.count_ones() + block.graph.edges()) % 2 == 1;
        if block.len() == 2 || is_winnable(&block, budget)? {
            return Ok(block);
        }
        budget.check()?;
    }
    Err(Error::Unknown(Resource::Work))
}

fn is_winnable(block: &Group, budget: &Arc<Budget>) -> Result<bool> {
    if broken_rule(block, 0..block.len() as u32).is_some() {
        return Ok(false);
    }
    let Ok(order) = decide_block(block, budget)? else { return Ok(false) };
    let neighbours = |card| block.graph.neighbours(card).iter().map(|&other| other as usize);
    let face = |card: usize| if block.up[card] { Face::Up } else { Face::Down };
    replay(block.len(), order.into_iter().map(|card| card as usize), face, neighbours).map(|()| true)
}

/// A ring is winnable if its face-up cards are even in number, and there are some.
fn draw_ring(cards: usize, random: &mut Random) -> BitRow {
    loop {
        let mut up = random.bits(cards);
        if up.count_ones() % 2 == 1 {
            up.toggle(0);
        }
        if up.count_ones() > 0 {
            return up;
        }
    }
}
