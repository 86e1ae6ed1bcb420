//! Checks a verdict as a reader would: a win by playing it, and a loss by the words of its rule.

use std::collections::BTreeSet;

use flipdeck::{Deal, Proof, Rule, Solver};

use crate::model::{Table, table};

pub(crate) type Edges = Vec<(usize, usize)>;

/// Solves a deal and checks the answer. Returns the rule of a loss.
pub(crate) fn checked_loss(solver: &Solver, deal: &Deal, edges: &Edges) -> Option<Rule> {
    let (table, verdict) = (table(&deal.to_string()), solver.verdict(deal).unwrap());
    let is_present = |&&(a, b): &&(usize, usize)| table[a].is_some() && table[b].is_some();
    let edges: BTreeSet<_> = edges.iter().filter(is_present).map(|&(a, b)| (a.min(b), a.max(b))).collect();
    let edges = Vec::from_iter(edges);
    match (solver.solve(deal).unwrap(), &verdict.proof) {
        (Some(order), None) => assert_wins(&table, &edges, &order),
        (None, Some(proof)) => assert_proves(&table, &edges, proof),
        _ => panic!("solve and verdict disagree on {deal}"),
    }
    assert_eq!(verdict.winnable, verdict.proof.is_none());
    verdict.proof.map(|proof| proof.rule)
}

fn assert_wins(table: &Table, edges: &Edges, order: &[usize]) {
    let (mut turns, mut faces) = (vec![None; table.len()], table.clone());
    order.iter().enumerate().for_each(|(turn, &card)| assert!(turns[card].replace(turn).is_none()));
    for &(a, b) in edges {
        let later = if turns[a] < turns[b] { b } else { a };
        faces[later] = faces[later].map(|up| !up);
    }
    assert!(faces.iter().zip(turns).all(|(&face, turn)| face == turn.map(|_| true)));
}

/// The connected parts of some cards, each with whether it is odd.
fn parts(table: &Table, edges: &Edges) -> Vec<(Vec<usize>, bool)> {
    let mut neighbours = vec![Vec::new(); table.len()];
    for &(a, b) in edges {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    let (mut unseen, mut parts): (Vec<_>, _) = (table.iter().map(Option::is_some).collect(), Vec::new());
    for first in 0..table.len() {
        let (mut waiting, mut part) = (vec![first], Vec::new());
        while let Some(card) = waiting.pop() {
            if std::mem::take(&mut unseen[card]) {
                part.push(card);
                waiting.extend(&neighbours[card]);
            }
        }
        let pairs = part.iter().map(|&card| neighbours[card].len()).sum::<usize>() / 2;
        let is_odd = (pairs + part.iter().filter(|&&card| table[card] == Some(false)).count()) % 2 == 1;
        part.sort_unstable();
        parts.extend((!part.is_empty()).then_some((part, is_odd)));
    }
    parts
}

fn assert_proves(table: &Table, edges: &Edges, proof: &Proof) {
    let is_in = |card: &usize| proof.cards.binary_search(card).is_ok();
    let (inside, outside): (Edges, Edges) = edges.iter().partition(|(a, b)| is_in(a) && is_in(b));
    // Each of the cards counts as face down if it is odd with what hangs from it.
    let mut own: Table = vec![None; table.len()];
    let mut has_more = false;
    for (part, is_odd) in parts(table, &outside) {
        match part.iter().copied().filter(is_in).collect::<Vec<_>>()[..] {
            [] => {}
            [card] => (own[card], has_more) = (Some(!is_odd), has_more || part.len() > 1),
            _ => panic!("{proof:?} is about neither an island nor a block"),
        }
    }
    let face_up: Vec<_> = proof.cards.iter().copied().filter(|&card| own[card].unwrap()).collect();
    assert_eq!(proof.face_up.as_ref(), has_more.then_some(&face_up));
    assert_eq!(proof.error_log2, (proof.rule == Rule::Determinant).then_some(-128));
    assert_eq!(proof.block_rule.is_some(), proof.rule == Rule::Blocks);
    let odd_parts = |edges: &Edges| parts(&own, edges).iter().filter(|(_, is_odd)| *is_odd).count();
    match proof.block_rule.unwrap_or(proof.rule) {
        Rule::FirstCard => assert!(face_up.is_empty()),
        Rule::Parity => assert_eq!(odd_parts(&inside), 1),
        Rule::LastCard => {
            inside.iter().flat_map(|&(a, b)| [a, b]).for_each(|card| own[card] = own[card].map(|up| !up));
            assert!(!own.contains(&Some(true)));
        }
        Rule::Squares => {
            let (squares, mut uncut) = (proof.squares.as_ref().unwrap(), BTreeSet::from_iter(inside));
            for (square, side) in squares.iter().flat_map(|square| (0..4).map(move |side| (square, side))) {
                let (a, b) = (square[side], square[(side + 1) % 4]);
                assert!(uncut.remove(&(a.min(b), a.max(b))), "a side is no edge, or is in two squares");
            }
            assert!(odd_parts(&Vec::from_iter(uncut)) > 2 * squares.len());
        }
        rule => assert!(matches!(rule, Rule::Exhaustion | Rule::Determinant)),
    }
}
