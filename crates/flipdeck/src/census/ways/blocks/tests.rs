use flipdeck_runtime::Allowance;

use super::*;
use crate::census::format::RowNumbering;
use crate::census::ways::Kernel;

type AllFigures = (u128, Vec<u64>, [U320; 2], u64, Vec<u64>);

fn figures(tally: &Tally) -> AllFigures {
    let Tally { deals, winnable_by_face_up, orders_total, orders_max, orders_odd, histogram, .. } = tally;
    (*deals, winnable_by_face_up.to_vec(), [*orders_total, *orders_max], *orders_odd, histogram.to_vec())
}

fn by_blocks(numbering: BlockNumbering, range: Range<u64>, doubt: f64, memory: u64) -> AllFigures {
    let budget = Budget::new(&Allowance { memory: Some(memory), ..Allowance::default() });
    let blocks = BlockCensus { doubt, ..BlockCensus::new(numbering, &budget) };
    figures(&blocks.tally(range, &budget).unwrap())
}

/// The kernel's blocks have ends of 10 letters, so there the two numberings can be compared middle by middle.
#[test]
fn every_figure_of_a_middle_equals_the_kernels() {
    let budget = Budget::new(&Allowance::default());
    for cards in [22, 23, 27, 31, 32, 39, 47, 52, 55, 63, 64] {
        let (row, blocks) =
            (RowNumbering::new(cards), BlockCensus::new(BlockNumbering::with_ends(cards, 10), &budget));
        let cores = row.len() >> 20;
        for core in [0, 1, cores / 7, cores / 3, cores / 2 + 5, cores - 1].map(|core| core % cores) {
            let expected = Kernel::new(&row).tally(core << 20..(core + 1) << 20, &budget).unwrap();
            let tally = blocks.tally_middle(row.middle(core), false, &budget).unwrap();
            assert_eq!(figures(&tally), figures(&expected), "{cards} cards, core {core}");
        }
    }
}

#[test]
fn wider_bounds_send_counts_the_exact_way_and_change_nothing() {
    // The first sends every count there. With the others a sweep meets close calls all the time.
    for (cards, doubt) in [(19, 0.9), (21, 0.02), (27, 1e-3), (33, 1e-5)] {
        let numbering = BlockNumbering::new(cards);
        let whole = |doubt: f64| by_blocks(numbering, 0..numbering.len(), doubt, 1 << 30);
        assert_eq!(whole(doubt), whole(block::ROUNDING), "{cards} cards");
    }
}

#[test]
fn other_splits_into_blocks_change_nothing() {
    let whole = |ends: usize, memory: u64| {
        let numbering = BlockNumbering::with_ends(37, ends);
        by_blocks(numbering, 0..numbering.len(), block::ROUNDING, memory)
    };
    assert_eq!(whole(17, 1 << 30), whole(12, 1 << 30));
    assert_eq!(whole(17, 1 << 30), whole(15, 0));

    // All the odd counts that 63 cards can have, with a table of heads and with hardly any.
    let numbering = BlockNumbering::with_ends(63, 14);
    let part = |memory: u64| by_blocks(numbering, 5..9, block::ROUNDING, memory);
    assert_eq!(part(1 << 30), part(0));
}
