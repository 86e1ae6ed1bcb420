use super::planner::{Brief, Planner, Timing};
use super::run::{RunStep, Taken};
use super::*;
use crate::census::structure::dice::Dice;
use crate::census::structure::tests::{Plain, blocks, budget, random_graph};
use crate::engine::determinant::Pattern;
use crate::num::BitRow;

/// The order that a run stands for on one deal. It follows the faces of that deal alone, and knows no forms.
fn order_of(steps: &[Taken], plain: &Plain, deal: u64) -> Vec<usize> {
    let Some((taken, later)) = steps.split_first() else { return Vec::new() };
    let (card, mut smaller) = (taken.card as usize, plain.clone());
    let (beside, is_up) = (std::mem::take(&mut smaller.0[card]), deal >> card & 1 == 1);
    smaller.0.iter_mut().for_each(|neighbours| *neighbours &= !(1 << card));
    match taken.step {
        RunStep::Out if is_up => [vec![card], order_of(later, &smaller, deal ^ beside)].concat(),
        RunStep::Out | RunStep::Last => [order_of(later, &smaller, deal), vec![card]].concat(),
        RunStep::Join(partner) => {
            let partner = partner as usize;
            for other in (0..plain.0.len()).filter(|&other| beside >> other & 1 == 1 && other != partner) {
                smaller.0[other] ^= 1 << partner;
                smaller.0[partner] ^= 1 << other;
            }
            let mut order = order_of(later, &smaller, deal ^ u64::from(is_up) << partner);
            let turn = order.iter().position(|&other| other == partner).unwrap();
            let flips = order[..turn].iter().filter(|&&other| beside >> other & 1 == 1).count();
            order.insert(turn + usize::from(is_up == (flips % 2 == 1)), card);
            order
        }
    }
}

#[test]
fn random_deals_of_the_space_of_each_run_are_replayed_to_a_win() {
    let (mut dice, mut replayed, mut with_equations) = (Dice::new(1), 0, 0);
    for round in 0..120 {
        for block in blocks(&random_graph(8 + round % 56, &mut dice)) {
            let (plain, mut planner) =
                (Plain::of(&block.graph), Planner::new(&block.graph, Dice::new(round as u64)));
            let mut open = vec![Space::even_deals(&block.graph)];
            for timing in [Timing::Early, Timing::Late].repeat(8) {
                let Some(space) = open.pop() else { break };
                let sketches = space.fill(|| dice.word());
                if !planner.plan(Brief { sketches: &sketches, timing, most_equations: 20, turns: None }) {
                    continue;
                }
                let equations = planner.run.equations();
                let won = space.clone().and(&equations).unwrap();
                for _ in 0..4 {
                    let deal =
                        (0..).zip(won.fill(|| dice.word())).map(|(card, word)| (word & 1) << card).sum();
                    assert!(plain.is_won_by(deal, &order_of(planner.run.steps(), &plain, deal)));
                    replayed += 1;
                }
                with_equations += usize::from(equations.len() > 1);
                assert_eq!(space.cut_off_all_but(&equations, |rest| open.push(rest)), won.dimension());
            }
        }
    }
    assert!(replayed > 2000 && with_equations > 50, "{replayed} deals, {with_equations} runs");
}

/// A pattern with a single winnable deal among many lost ones is what a test by samples would get wrong.
#[test]
fn a_pattern_is_found_lost_exactly_if_every_deal_of_it_is() {
    let (mut dice, mut lost, mut mostly_lost) = (Dice::new(2), 0, 0);
    for round in 0..450 {
        for block in blocks(&random_graph(6 + round % 6, &mut dice)).iter().filter(|block| block.len() > 3) {
            let (cards, plain, test) =
                (block.len(), Plain::of(&block.graph), PatternTest::fixed(&block.graph));
            let wins = plain.winnable();
            let lost_deals = Vec::from_iter(
                (0..1u64 << cards).filter(|&deal| plain.is_even(deal) && !wins[deal as usize]),
            );
            for &base in lost_deals.iter().step_by(lost_deals.len() / 6 + 1) {
                let mut groups = Vec::from_iter(0..cards as u32);
                for _ in 0..dice.below(cards) {
                    groups[dice.below(cards)] = groups[dice.below(cards)];
                }
                let mask = |group| {
                    (0..cards).filter(|&card| groups[card] == group).map(|card| 1 << card).sum::<u64>()
                };
                let masks = Vec::from_iter((0..cards as u32).map(mask));
                let is_in = |deal: &u64| {
                    masks.iter().all(|mask| ((deal ^ base) & mask).count_ones().is_multiple_of(2))
                };
                let verdicts = Vec::from_iter((0..1 << cards).filter(is_in).map(|deal| wins[deal as usize]));
                let won = verdicts.iter().filter(|&&wins| wins).count();
                let pattern = Pattern { up: BitRow::from_u128(cards, base.into()), groups };
                assert_eq!(test.seems_lost(&block.graph, &pattern, &mut 0, &budget()).unwrap(), won == 0);
                assert_eq!(PatternTest::is_surely_lost(&block.graph, &pattern, &budget()).unwrap(), won == 0);
                assert_eq!(exhaust::is_lost(&block.graph, &pattern, &mut 0), won == 0);
                lost += usize::from(won == 0 && verdicts.len() > 1);
                mostly_lost += usize::from(won > 0 && 2 * won <= verdicts.len());
            }
        }
    }
    assert!(lost > 10 && mostly_lost > 50, "{lost} lost, {mostly_lost} mostly lost");
}
