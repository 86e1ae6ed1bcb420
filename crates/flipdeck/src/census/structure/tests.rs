//! Each method on its own, against a plain model of the game.

use std::sync::Arc;

use flipdeck_runtime::{Allowance, Budget};

use super::block::BlockBoard;
use super::dice::Dice;
use super::families::FamilyCount;
use super::frontier::FrontierCount;
use super::race::{Race, Settled};
use super::route::Route;
use super::visit::TwinVisit;
use super::*;
use crate::census::records::Filter;
use crate::census::request::Census;
use crate::engine::Engine;
use crate::engine::verdict::Rule;
use crate::model::{Adjacency, Board};
use crate::query::Solver;

/// The neighbours of each card, as a mask. A deal is the mask of its face-up cards.
#[derive(Clone)]
pub(super) struct Plain(pub(super) Vec<u64>);

impl Plain {
    pub(super) fn of(graph: &Adjacency) -> Self {
        Self(
            (0..graph.cards())
                .map(|card| graph.neighbours(card).iter().map(|&other| 1 << other).sum())
                .collect(),
        )
    }

    pub(super) fn is_even(&self, deal: u64) -> bool {
        let pairs = self.0.iter().map(|mask| mask.count_ones()).sum::<u32>() / 2;
        (self.0.len() as u32 - deal.count_ones() + pairs).is_multiple_of(2)
    }

    pub(super) fn is_won_by(&self, deal: u64, order: &[usize]) -> bool {
        let play = |(left, up): (u64, u64), &card: &usize| {
            ((left & up) >> card & 1 == 1).then(|| (left ^ 1 << card, up ^ self.0[card]))
        };
        order
            .iter()
            .try_fold((u64::MAX >> (64 - self.0.len()), deal), play)
            .is_some_and(|(left, _)| left == 0)
    }

    /// Whether each deal can be won, by playing out every game that passes the parity rule.
    pub(super) fn winnable(&self) -> Vec<bool> {
        let all = (1u64 << self.0.len()) - 1;
        let mut last_seen_in = vec![u64::MAX; all as usize + 1];
        (0..=all).map(|deal| self.is_even(deal) && self.wins(all, deal, deal, &mut last_seen_in)).collect()
    }

    fn wins(&self, left: u64, up: u64, deal: u64, last_seen_in: &mut [u64]) -> bool {
        let mut moves = (0..self.0.len()).filter(|&card| (left & up) >> card & 1 == 1);
        left == 0
            || std::mem::replace(&mut last_seen_in[left as usize], deal) != deal
                && moves.any(|card| self.wins(left ^ 1 << card, up ^ self.0[card], deal, last_seen_in))
    }
}

pub(super) fn budget() -> Arc<Budget> {
    Budget::new(&Allowance { side_by_side: true, ..Allowance::default() })
}

/// Random pairs and small teams, near each other or anywhere. Those lose deals in many ways.
pub(super) fn random_graph(cards: usize, dice: &mut Dice) -> Board {
    let (mut edges, reach, largest) = (Vec::new(), [5, 8, cards][dice.below(3)], 2 + dice.below(4));
    for _ in 0..cards * (3 + dice.below(4)) / largest / (largest - 1) + 1 {
        let first = dice.below(cards);
        let team = Vec::from_iter((0..largest).map(|_| (first + dice.below(reach)) % cards));
        edges.extend(team.iter().flat_map(|&a| team.iter().filter(move |&&b| a < b).map(move |&b| (a, b))));
    }
    Board::from_graph(cards, edges).unwrap()
}

pub(super) fn blocks(board: &Board) -> Vec<BlockBoard> {
    Product::new(board, board.cards().unwrap(), WantedFor::List)
        .races
        .into_iter()
        .map(|race| race.block)
        .collect()
}

/// `None` if the block is not one for the method.
type Method = fn(&BlockBoard) -> Option<Settled>;

const METHODS: [Method; 4] = [by_families, by_frontier, by_visit, by_table];

fn by_families(block: &BlockBoard) -> Option<Settled> {
    let mut families = FamilyCount::new(block);
    while !families.is_done() {
        families.advance(block, if families.work == 0 { 1000 } else { 3_000_000 }, &budget()).unwrap();
    }
    assert_eq!(&families.findings.won + &families.findings.lost, block.even_deals());
    Some(Settled::of_families(block, families.disjoint(&budget()).unwrap()))
}

fn by_frontier(block: &BlockBoard) -> Option<Settled> {
    let route = Route::find(&block.graph, 0).filter(|route| route.width <= 6)?;
    let diagram = FrontierCount::new(route).advance(u64::MAX, &budget()).unwrap();
    Some(Settled::of_diagram(diagram.unwrap(), Rule::Exhaustion))
}

fn by_visit(block: &BlockBoard) -> Option<Settled> {
    let mut visit = TwinVisit::new(block)?;
    let diagram =
        std::iter::repeat_with(|| visit.advance(block, 1_000_000, &budget()).unwrap()).flatten().next();
    Some(Settled::of_diagram(diagram.unwrap(), Rule::Exhaustion))
}

fn by_table(block: &BlockBoard) -> Option<Settled> {
    (block.len() <= TABLE_CARDS).then(|| Settled::of_diagram(TwinVisit::by_table(block), Rule::Exhaustion))
}

fn forced(board: &Board, method: Method) -> Option<Product> {
    let mut product = Product::new(board, board.cards().unwrap(), WantedFor::List);
    for Race { block, settled, .. } in &mut product.races {
        *settled = Some(method(block)?);
    }
    Some(product)
}

/// Holds every key and the lost deals to those of a visit by the search. Returns which methods took the board.
fn compare_with_search(board: &Board) -> [bool; 4] {
    let (search, census) =
        (Solver::new().with_engine(Engine::Search), Census::new(board.clone(), None).unwrap());
    let search = search.with_threads(std::num::NonZeroUsize::MIN);
    let summary = search.census(&census).unwrap();
    let count = summary.lost_despite_parity.as_ref().unwrap().to_u128().unwrap() as usize;
    let lost = search.records(&census, Filter::LostDespiteParity).unwrap().take(count);
    let lost = Vec::from_iter(lost.map(|record| record.unwrap().deal.up().clone()));
    METHODS.map(|method| {
        let Some(product) = forced(board, method) else { return false };
        assert_eq!(product.bounds(), [summary.winnable.0.clone(), summary.winnable.0.clone()], "{board}");
        assert_eq!(
            product.winnable_by_face_up(&budget()).unwrap().unwrap(),
            summary.winnable_by_face_up,
            "{board}"
        );
        let listed = product.into_lost_deals(usize::MAX, &budget()).unwrap().unwrap();
        assert_eq!(Vec::from_iter(listed), lost, "{board}");
        true
    })
}

#[test]
fn each_method_agrees_with_the_search_on_every_connected_graph_of_up_to_8_cards() {
    let graphs = Vec::from_iter(include_str!("../../../tests/data/connected-graphs.g6").lines());
    assert_eq!(graphs.len(), 1 + 1 + 2 + 6 + 21 + 112 + 853 + 11_117);
    let compare = |_: &Solver, graph: &&str| compare_with_search(&Board::from_graph6(graph).unwrap());
    let taken = Solver::new().batch(&graphs, compare).unwrap();
    assert!(taken.iter().all(|&[families, _, visit, table]| families && visit && table));
    assert!(taken.iter().filter(|taken| taken[1]).count() > 10_000);
}

#[test]
fn each_method_agrees_with_the_search_on_random_graphs_and_shapes() {
    let mut dice = Dice::new(3);
    let sizes = || (9..=13).cycle().take(60).chain(14..=18);
    let mut boards = Vec::from_iter(sizes().map(|cards| random_graph(cards, &mut dice)));
    for cards in sizes().step_by(4) {
        let mut places = vec!['1'; cards];
        (cards..20).for_each(|_| places.insert(dice.below(places.len()), '.'));
        let text = Vec::from_iter(places.chunks(5).map(String::from_iter)).join("/");
        let board = [Board::grid(4, 5), Board::torus(4, 5)][dice.below(2)].as_ref().unwrap().clone();
        boards.push(crate::model::Shape::parse(&text, Some(&board)).unwrap().packed_board().clone());
    }
    let taken = Solver::new().batch(&boards, |_, board| compare_with_search(board)).unwrap();
    assert!((0..METHODS.len()).all(|method| taken.iter().filter(|taken| taken[method]).count() > 30));
}

#[test]
fn the_families_of_each_method_are_disjoint_and_hold_just_the_deals_that_the_plain_model_loses() {
    let (mut dice, mut rules) = (Dice::new(4), std::collections::HashSet::new());
    let random = (0..80).map(|round| random_graph(7 + round % 6, &mut dice));
    for block in random.chain([Board::grid(2, 6).unwrap()]).flat_map(|board| blocks(&board)) {
        let (plain, pairs) =
            (Plain::of(&block.graph), block.graph.pairs().map(|[a, b]| (a as usize, b as usize)));
        let (board, wins) = (Board::from_graph(block.len(), pairs).unwrap(), plain.winnable());
        let expected =
            Vec::from_iter((0..1 << block.len()).filter(|&deal| plain.is_even(deal) && !wins[deal as usize]));
        for product in METHODS.into_iter().filter_map(|method| forced(&board, method)) {
            let mut lost = Vec::new();
            for BlockFamily { base, flips, rule, .. } in product.into_families() {
                let first = lost.len();
                lost.push(base.as_word().unwrap());
                for flip in flips.iter().map(|cards| cards.iter().map(|card| 1 << card).sum::<u64>()) {
                    lost.extend(Vec::from_iter(lost[first..].iter().map(|deal| deal ^ flip)));
                }
                rules.insert(rule);
            }
            lost.sort_unstable();
            assert_eq!(lost, expected, "{board}");
        }
    }
    assert!(
        [Rule::FirstCard, Rule::LastCard, Rule::Squares, Rule::Exhaustion]
            .iter()
            .all(|rule| rules.contains(rule))
    );
}

/// Past the reach of a visit, the two check each other.
#[test]
fn the_families_and_the_frontier_agree_on_larger_blocks() {
    let (mut dice, mut compared) = (Dice::new(5), 0);
    for round in 0..30 {
        let board = random_graph(24 + round, &mut dice);
        if let Some(narrow) =
            forced(&board, by_frontier).filter(|_| blocks(&board).iter().all(|block| block.len() < 30))
        {
            let wide = forced(&board, by_families).unwrap();
            assert_eq!(
                wide.winnable_by_face_up(&budget()).unwrap(),
                narrow.winnable_by_face_up(&budget()).unwrap()
            );
            compared += 1;
        }
    }
    assert!(compared >= 10, "{compared}");
}

#[test]
fn a_product_that_is_saved_and_restored_at_every_turn_keeps_its_bounds_true_and_ends_alike() {
    let complete = (0..36).flat_map(|a| (0..a).map(move |b| (a, b))).filter(|&(a, b)| a > 5 || a != b ^ 1);
    for board in [Board::torus(7, 7).unwrap(), Board::from_graph(36, complete).unwrap()] {
        let new = || Product::new(&board, board.cards().unwrap(), WantedFor::Count);
        let (mut straight, mut product, mut turns) = (new(), new(), 0);
        straight.settle(&budget()).unwrap();
        while !product.is_settled() {
            let ([least, most], saved) = (product.bounds(), product.save());
            assert!((least..=most).contains(&straight.bounds()[0]));
            product = new();
            product.restore(&saved).unwrap();
            product.advance(&budget()).unwrap();
            turns += 1;
        }
        assert_eq!(product.bounds(), straight.bounds());
        assert!(turns > 2, "{turns}");
    }
}
