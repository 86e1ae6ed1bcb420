//! The analysis of a deal that no mask holds. The chance and the stranded cards still come from the search, and so are
//! known only as far as the islands fit a mask.

use std::sync::Arc;

use dashu_int::ops::BitTest;

use super::{Analysis, MoveAnalysis, line_that_strands};
use crate::bitboard::{Bitboard, Mask};
use crate::engine::LargeTree;
use crate::engine::search::{RandomPlay, Search, Stranded};
use crate::engine::verdict::Decision;
use crate::error::{Error, Resource, Result};
use crate::model::{Deal, Group};
use crate::num::Chance;
use crate::query::Verdict;

const TOO_LARGE: Error = Error::Unknown(Resource::Size);

type Stage = fn(&Deal, &mut Analysis, &mut LargeTree) -> Result<()>;

pub(super) fn analyze(
    deal: &Deal,
    mut tree: LargeTree,
    watch: &mut dyn FnMut(&Analysis),
) -> Result<Analysis> {
    let mut analysis = Analysis::new(deal);
    let stages: [Stage; 5] = [verdict, winning_moves, orders, stranded, chance];
    for stage in stages {
        let outcome = stage(deal, &mut analysis, &mut tree);
        analysis.is_cut_short(outcome)?;
        watch(&analysis);
    }
    Ok(analysis)
}

fn verdict(deal: &Deal, analysis: &mut Analysis, tree: &mut LargeTree) -> Result<()> {
    let (line, proof) = match tree.decide()? {
        Decision::Won(order) => (Some(order), None),
        Decision::Lost(proof) => (None, Some(proof)),
    };
    analysis.decide(Verdict::new(deal, proof));
    analysis.best_line = line;
    Ok(())
}

fn winning_moves(_: &Deal, analysis: &mut Analysis, tree: &mut LargeTree) -> Result<()> {
    if analysis.winnable == Some(true) {
        let (start, mut next_win) = (tree.start(), tree.first_move(&tree.start(), 0)?);
        for option in &mut analysis.moves {
            let card = option.position as u32;
            if next_win.is_some_and(|next| next < card) {
                next_win = tree.first_move(&start, card)?;
            }
            option.decide(next_win == Some(card));
        }
    }
    Ok(())
}

fn orders(_: &Deal, analysis: &mut Analysis, tree: &mut LargeTree) -> Result<()> {
    if analysis.winnable == Some(true) {
        let (all, budget) = (analysis.orders.insert(tree.orders_from_start()?), Arc::clone(tree.budget()));
        let moves = tree.split(&tree.start(), all)?;
        let _counts = budget.hold((moves.len() * all.0.bit_len() / 8) as u64)?;
        for (card, orders) in moves {
            let index = analysis.moves.partition_point(|option| option.position < card as usize);
            analysis.moves[index].orders = Some(orders);
        }
    }
    Ok(())
}

/// The moves within an island: the number that each card has there, and its index among all `moves`.
fn moves_in(island: &Group, moves: &[MoveAnalysis]) -> Vec<(usize, usize)> {
    let index = |card: u32| moves.binary_search_by_key(&(card as usize), |option| option.position).ok();
    island.positions.iter().enumerate().filter_map(|(number, &card)| Some((number, index(card)?))).collect()
}

/// The stranded cards of islands add up.
fn stranded(deal: &Deal, analysis: &mut Analysis, tree: &mut LargeTree) -> Result<()> {
    let (mut all, mut line, mut more) = (0, Vec::new(), Vec::new());
    for island in Group::islands_of(deal) {
        let mut moves = moves_in(&island, &analysis.moves);
        moves.retain(|&(_, index)| analysis.moves[index].stranded.is_none());
        let Some(bitboard) = Bitboard::of_group(&island) else {
            // Past the search, all that is known is that a winning move strands nothing.
            if analysis.stranded.is_none() {
                let mut cards = island.positions.clone();
                cards.sort_unstable();
                let Decision::Won(order) = tree.decide_island(&cards)? else { return Err(TOO_LARGE) };
                line.extend(order);
                for (number, index) in moves {
                    let card = island.positions[number];
                    more.extend((tree.first_move(&cards, card)? == Some(card)).then_some((index, 0)));
                }
            }
            continue;
        };
        let (mut search, mut fewest) = (Search::<Stranded>::new(&bitboard, tree.budget()), 0);
        if analysis.stranded.is_none() {
            fewest = search.value(bitboard.start)?;
            let own = line_that_strands(fewest, &bitboard, &mut search)?;
            line.extend(own.into_iter().map(|number| island.positions[number] as usize));
        }
        for (number, index) in moves {
            more.push((index, search.value(bitboard.start.without(number))? - fewest));
        }
        all += fewest;
    }
    if analysis.stranded.replace(all).is_none() {
        analysis.best_line = Some(line);
    }
    more.into_iter().for_each(|(index, more)| analysis.moves[index].stranded = Some(all + more));
    if analysis.moves.iter().all(|option| option.stranded.is_some()) { Ok(()) } else { Err(TOO_LARGE) }
}

/// The chances of islands multiply.
fn chance(deal: &Deal, analysis: &mut Analysis, tree: &mut LargeTree) -> Result<()> {
    if analysis.winnable != Some(true) {
        return Ok(());
    }
    let with_masks = |island: Group| Bitboard::of_group(&island).map(|bitboard| (island, bitboard));
    let islands: Vec<_> = Group::islands_of(deal).map(with_masks).collect::<Option<_>>().ok_or(TOO_LARGE)?;
    let (mut all, mut factors) = (1.0, Vec::new());
    for (island, bitboard) in islands {
        let mut search = Search::<RandomPlay>::new(&bitboard, tree.budget());
        let own = search.value(bitboard.start)?;
        for (number, index) in moves_in(&island, &analysis.moves) {
            if analysis.moves[index].chance.is_none() {
                factors.push((index, search.value(bitboard.start.without(number))? / own));
            }
        }
        all *= own;
    }
    // Many islands together can have a chance that no float holds, and 0 would say that the deal is lost.
    let checked = |chance: f64| chance.is_normal().then(|| Chance::new(chance)).ok_or(TOO_LARGE);
    analysis.chance = Some(checked(all)?);
    for (index, factor) in factors {
        analysis.moves[index].chance =
            Some(if factor == 0.0 { Chance::ZERO } else { checked(all * factor)? });
    }
    Ok(())
}
