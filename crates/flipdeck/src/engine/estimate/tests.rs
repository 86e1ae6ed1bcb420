use flipdeck_runtime::Allowance;

use super::*;
use crate::bitboard::Bitboard;
use crate::engine::search::{OrderSearch, RandomPlay, Search};
use crate::model::{Board, Deal, Group};

/// All face up, random, sparse, with gaps and without a boundary.
const DEALS: [(&str, &str); 5] = [
    ("grid:4x4", "1111/1111/1111/1111"),
    ("grid:4x5", "10110/01011/11010/00101"),
    ("grid:3x5", "10000/00000/00000"),
    ("grid:4x5", "1.110/01011/110.0/00101"),
    ("torus:3x4", "1001/0110/1100"),
];

/// A deal, and the natural logarithm of its exact figure.
fn known(board: &str, text: &str, quantity: Quantity) -> (Group, f64) {
    let deal = Deal::parse(text, Some(&Board::from_name(board).unwrap())).unwrap();
    let (bitboard, budget) = (Bitboard::of(&deal, "").unwrap(), Budget::new(&Allowance::default()));
    let exact = match quantity {
        Quantity::Orders => OrderSearch::new(&bitboard, &budget).value(bitboard.start).unwrap().ln(),
        Quantity::Chance => Search::<RandomPlay>::new(&bitboard, &budget).value(bitboard.start).unwrap().ln(),
    };
    assert!(exact.is_finite(), "{text} is lost");
    (Group::of(&deal).0, exact)
}

#[test]
fn each_sampler_is_unbiased_even_with_a_tiny_population() {
    let budget = Budget::new(&Allowance::default());
    for (board, text) in DEALS {
        let ((Group { graph, up, .. }, orders), (_, chance)) =
            (known(board, text, Quantity::Orders), known(board, text, Quantity::Chance));
        let share = orders - log2_factorial(graph.cards()) * LN_2;
        let samplers = [
            (play::sampler(&graph, &up, Weighing::Chance), chance),
            (play::sampler(&graph, &up, Weighing::Orders), share),
            (play::sampler(&graph, &up, Weighing::SteeredOrders), share),
            (times::sampler(&graph, &up).unwrap(), share),
        ];
        for (index, (sampler, exact)) in samplers.into_iter().enumerate() {
            let (mut runs, mut random) = (Runs::default(), Purpose::Estimate.random(1, 0));
            (0..3000).for_each(|_| runs.add(population::run(&*sampler, 16, &mut random, &budget).unwrap()));
            let (miss, margin) = ((runs.mean() - exact).abs(), runs.margin(16));
            assert!(
                miss < 2.0 * margin && margin < 0.1,
                "sampler {index} misses {text} by {miss}, not {margin}"
            );
        }
    }
}

#[test]
fn at_least_93_percent_of_the_intervals_hold_the_exact_figure() {
    let budget = Budget::new(&Allowance::default());
    let (mut held, mut seeds) = (0, 0..);
    for quantity in [Quantity::Orders, Quantity::Chance] {
        for (board, text) in DEALS {
            let (group, exact) = known(board, text, quantity);
            // A wide interval rests on the fewest runs, and so is the likeliest to fail.
            let interval = |seed| sample(&group.graph, &group.up, quantity, 0.12, seed, &budget).unwrap();
            let intervals = seeds.by_ref().take(100).map(interval);
            held += intervals.filter(|sampled| (sampled.low..sampled.high).contains(&exact)).count();
        }
    }
    assert!((930..995).contains(&held), "{held} of 1,000 intervals hold");
}

/// A game of one step that is lost one time in 1,000.
struct RarelyLost;

impl Sampler for RarelyLost {
    fn start(&self) -> Vec<u64> {
        vec![0]
    }

    fn steps(&self) -> usize {
        1
    }

    fn nanoseconds(&self) -> f64 {
        1.0
    }

    fn advance(&self, _: usize, _: &mut [u64], weights: &mut [f64], random: &mut Random) {
        weights.iter_mut().for_each(|weight| *weight *= f64::from(random.fraction() > 0.001));
    }
}

#[test]
fn samples_that_all_agree_do_not_rule_out_a_rare_loss() {
    let budget = Budget::new(&Allowance { side_by_side: true, ..Allowance::default() });
    let intervals =
        (0..200).map(|seed| sample_share(vec![Box::new(RarelyLost)], 0.0, 0.05, seed, &budget).unwrap());
    let held = intervals.filter(|sampled| (sampled.low..sampled.high).contains(&0.999f64.ln())).count();
    assert!(held >= 186, "{held} of 200 intervals hold");
}
