//! The sums over the deals of a slice, and over the deals that those stand for.

use flipdeck_runtime::Budget;
use multiversion::multiversion;

use crate::census::format::Tally;
use crate::engine::all_deals::{BitLayout, ChanceSlice, OrderSlice, Section, SumWidth, Wide};
use crate::error::Result;
use crate::model::Board;
use crate::num::{Fixed, U192, U320};

/// The pairs of deals between two looks at the clock.
const CHECK_EVERY: u64 = 1 << 16;

/// What a slice is a part of.
#[derive(Clone, Copy)]
pub(super) struct Whole<'a> {
    pub(super) board: &'a Board,
    pub(super) layout: &'a BitLayout,
    pub(super) section: Section,
}

impl Whole<'_> {
    /// The deals that each deal of the section stands for.
    fn copies(&self) -> u64 {
        self.section.images + self.section.reversed_images
    }

    /// The deals, the winnable ones and their orders.
    pub(super) fn orders(&self, counts: &OrderSlice, budget: &Budget) -> Result<Tally> {
        let mut tally = match counts.width {
            SumWidth::Bits128 => tally_orders::<u128>(self, counts, budget)?,
            SumWidth::Bits192 => tally_orders::<U192>(self, counts, budget)?,
        };
        tally.deals = u128::from(self.copies()) << counts.slice.free;
        Ok(tally)
    }

    /// The chances, and if `counts_deals` the deals and the winnable ones too.
    pub(super) fn chances(&self, found: &ChanceSlice, counts_deals: bool) -> Tally {
        let (mut tally, copies) = (Tally::default(), if counts_deals { self.copies() } else { 0 });
        tally.deals = u128::from(copies) << found.slice.free;
        // A chance is at least 1 / n!, which is far from being rounded to 0.
        for (pair, &chance) in found.slice.pairs().zip(&found.chances).filter(|&(_, &chance)| chance > 0.0) {
            let deal = self.layout.even_deal(pair);
            tally.winnable_by_face_up[deal.count_ones() as usize] += copies;
            tally.add_chance(self.copies(), || self.layout.first_image(deal), chance, self.board);
        }
        tally
    }

    #[cold]
    fn consider_extreme(&self, deal: u64, orders: U320, tally: &mut Tally) {
        let first = self.layout.first_image(deal).min(self.layout.first_image(deal ^ self.layout.reversal()));
        tally.consider_extreme(first, orders, self.board);
    }
}

#[multiversion(targets("x86_64+avx2+popcnt+bmi1+bmi2+lzcnt"))]
fn tally_orders<N: Wide>(whole: &Whole<'_>, counts: &OrderSlice, budget: &Budget) -> Result<Tally> {
    let (Section { images, reversed_images, .. }, copies) = (whole.section, whole.copies());
    let (mut tally, reversal) = (Tally::default(), whole.layout.reversal());
    let (mut total, mut odd, mut fewest, mut most) = (N::ZERO, 0, N::ZERO.minus(N::ONE), N::ZERO);
    for (pair, orders) in counts.slice.pairs().zip(counts.counts::<N>()) {
        if pair.is_multiple_of(CHECK_EVERY) {
            budget.check()?;
        }
        if orders == N::ZERO {
            continue;
        }
        let deal = whole.layout.even_deal(pair);
        tally.winnable_by_face_up[deal.count_ones() as usize] += images;
        tally.winnable_by_face_up[(deal ^ reversal).count_ones() as usize] += reversed_images;
        tally.histogram[orders.bits()] += copies;
        (total, odd) = (total.plus(orders), odd + orders.word(0) % 2);
        if orders <= fewest || orders >= most {
            (fewest, most) = (fewest.min(orders), most.max(orders));
            whole.consider_extreme(deal, U320::resized(orders), &mut tally);
        }
    }
    tally.orders_total = U320::resized(total) * U320::from(copies);
    (tally.orders_max, tally.orders_odd) = (U320::resized(most), odd * copies);
    Ok(tally)
}
