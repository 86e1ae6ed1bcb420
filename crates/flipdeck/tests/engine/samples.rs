use std::time::Duration;

use flipdeck::{Board, Count, Error, Filter, Resource, SampledDeal, Sampling, Solver, Stats};

use crate::model::{Model, table};
use crate::support::{assert_close, board, threads};

fn drawn(solver: &Solver, sampling: &Sampling, filter: Filter) -> Vec<SampledDeal> {
    solver.sampled_deals(sampling, filter).unwrap().map(Result::unwrap).collect()
}

#[test]
fn the_interval_of_a_sample_covers_the_truth_about_95_times_in_100() {
    let (solver, board, truth) = (threads(2), board("torus:3x3"), 241.0 / 512.0);
    let covers = |&seed: &u64| {
        let [low, high] = solver.sample(&board, None, 300, seed).unwrap().interval;
        low <= truth && truth <= high
    };
    let covered = (0..1000).filter(covers).count();
    assert!((925..=975).contains(&covered), "{covered}");
}

#[test]
fn unknown_deals_widen_the_interval_alike_on_any_threads() {
    let sample =
        |solver: Solver| solver.with_max_islands(22).sample(&board("grid:5x5"), None, 2000, 1).unwrap();
    let (tight, free) =
        (sample(threads(1)), Solver::new().sample(&board("grid:5x5"), None, 2000, 1).unwrap());
    assert_eq!(tight, sample(threads(3)));
    assert!(tight.unknown > 0 && free.unknown == 0);
    assert!(tight.interval[0] < free.interval[0] && tight.interval[1] >= free.interval[1]);
}

#[test]
fn the_deals_equal_the_model_and_the_summary_sums_them_up() {
    for (name, cards) in [("row", 11), ("ring", 10), ("torus:3x3", 9), ("grid:2x4", 8)] {
        let sampling = Sampling::new(board(name), Some(cards), 301, 5).unwrap().with_orders().with_chance();
        let (deals, mut model) = (drawn(&threads(2), &sampling, Filter::All), Model::of(name, cards));
        for deal in &deals {
            let expected = model.figures(&table(&deal.deal.to_string().replace('/', "")));
            assert_eq!(
                (deal.winnable, &deal.orders),
                (Some(expected.orders > 0), &Some(expected.orders.into()))
            );
            assert_close(deal.chance, expected.chance, name);
        }
        let won = drawn(&threads(1), &sampling, Filter::Winnable);
        assert!(won.iter().eq(deals.iter().filter(|deal| deal.winnable == Some(true))));

        let sample = threads(2).sample_with(&sampling).unwrap();
        assert_eq!(sample, threads(1).sample_with(&sampling).unwrap());
        assert_eq!(sample.winnable, Count::from(won.len() as u128));
        assert_eq!(sample.winnable, threads(1).sample(&board(name), Some(cards), 301, 5).unwrap().winnable);
        let chances = sample.chance.unwrap();
        let sum: f64 = won.iter().map(|deal| deal.chance.unwrap().to_f64()).sum();
        assert_close(chances.chance_mean, sum / won.len() as f64, name);

        // A quantile is the least figure that enough deals do not exceed.
        let is_quantile = |percent: u8, order: &dyn Fn(&SampledDeal) -> Option<std::cmp::Ordering>| {
            let below = won.iter().filter(|deal| order(deal).unwrap().is_lt()).count();
            let at_most = won.iter().filter(|deal| order(deal).unwrap().is_le()).count();
            100 * below < usize::from(percent) * won.len()
                && usize::from(percent) * won.len() <= 100 * at_most
        };
        for (percent, chance) in chances.chance_quantiles.unwrap().iter() {
            assert!(is_quantile(percent, &|deal| deal.chance?.partial_cmp(chance)));
        }
        for (percent, orders) in sample.orders.unwrap().orders_quantiles.unwrap().iter() {
            assert!(is_quantile(percent, &|deal| deal.orders.as_ref()?.partial_cmp(orders)));
        }
    }
}

#[test]
fn the_interval_of_the_mean_chance_covers_the_truth_about_95_times_in_100() {
    for (cards, seeds) in [(3, 1000), (20, 1000), (52, 100)] {
        let (solver, truth) = (threads(1), Stats::of_row(cards).unwrap().chance_mean);
        let interval = |seed: u64| {
            let sampling = Sampling::new(Board::row(), Some(cards), 90, seed).unwrap().with_chance();
            solver.sample_with(&sampling).unwrap().chance.unwrap().chance_interval.unwrap()
        };
        let covered = (0..seeds).map(interval).filter(|&[low, high]| low <= truth && truth <= high).count();
        assert!((92..100).contains(&(100 * covered / seeds as usize)), "{cards}: {covered}");
    }
}

#[test]
fn the_interval_of_the_mean_chance_allows_for_undecided_deals() {
    let sampling = Sampling::new(board("grid:4x4"), None, 400, 1).unwrap().with_chance();
    let interval =
        |solver: Solver| solver.sample_with(&sampling).unwrap().chance.unwrap().chance_interval.unwrap();
    let ([low, high], [lower, higher]) = (interval(threads(1)), interval(threads(1).with_max_islands(13)));
    assert!(lower < low && high < higher && higher.to_f64() < 1.0);
}

#[test]
fn the_island_limit_leaves_deals_undecided_but_no_figure_of_a_decided_one() {
    let sampling = Sampling::new(board("grid:4x4"), None, 200, 1).unwrap().with_orders().with_chance();
    let deals = drawn(&threads(2).with_max_islands(13), &sampling, Filter::All);
    assert!(
        deals.iter().any(|deal| deal.winnable.is_none())
            && deals.iter().any(|deal| deal.winnable == Some(true))
    );
    assert!(
        deals
            .iter()
            .all(|deal| [deal.orders.is_some(), deal.chance.is_some()] == [deal.winnable.is_some(); 2])
    );
}

#[test]
fn a_spent_budget_leaves_the_deals_drawn_so_far() {
    let sampling = |deals: u64| Sampling::new(Board::row(), Some(12), deals, 3).unwrap().with_orders();
    let mut partial = threads(2).with_memory_limit(50_000).sample_with(&sampling(1 << 40)).unwrap();
    assert_eq!(partial.spent.take(), Some(Resource::Memory));
    assert_eq!(partial, threads(1).sample_with(&sampling(partial.sampled)).unwrap());

    let hurried = threads(2).with_time_limit(Duration::from_millis(20));
    assert!(matches!(
        hurried.sample(&Board::row(), Some(12), 1 << 40, 3),
        Err(Error::Unknown(Resource::Time))
    ));
}
