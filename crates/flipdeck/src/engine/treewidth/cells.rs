//! Puts together two tables that have one bag and no forgotten card in common.
//!
//! A *cell* is the part of a table in which the cards of the bag go in one order. Two orders that agree on the bag,
//! with `a[i]` and `b[i]` forgotten cards in its gaps, interleave in as many ways as the product of
//! `C(a[i] + b[i], a[i])`. Their flips add up.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use flipdeck_runtime::Halt;
use multiversion::multiversion;

use super::PrimePass;
use super::simplex::{self, Simplex};
use super::table::{PerPlace, RankTable, Store, TableShape, is_odd, prefetch_block, word_of};
use crate::num::paired::{Modulus, PRODUCTS_PER_SUM};

/// A loop looks at the clock once in about this many words.
const WORDS_PER_CHECK: usize = 1 << 18;
/// The blocks of a cell lie far apart, so they are fetched this far ahead.
const BLOCKS_AHEAD: usize = 12;

pub(super) fn cells(width: usize) -> usize {
    (1..=width).product()
}

/// The places of a bag in the order in which their cards go.
struct Cell(PerPlace);

impl Cell {
    fn new(width: usize, mut number: usize) -> Self {
        let mut places: PerPlace = (0..width).collect();
        for turn in 0..width {
            places.swap(turn, turn + number % (width - turn));
            number /= width - turn;
        }
        Self(places)
    }

    /// The block of each point. Within a cell, a digit rises in step with its coordinate.
    fn for_each_block(
        &self,
        table: &RankTable,
        simplex: &Simplex,
        mut each: impl FnMut(usize, &[AtomicU64]),
    ) {
        let (strides, words, size) = (table.shape.strides(), table.words(), table.shape.block_words());
        let least_digit = |turn: usize| self.0[..turn].iter().filter(|&&place| place > self.0[turn]).count();
        let origin: usize = (0..self.0.len()).map(|turn| least_digit(turn) * strides[self.0[turn]]).sum();
        let mut blocks = Vec::with_capacity(simplex.len());
        for run in &simplex.runs {
            let start: usize =
                run.point.iter().zip(&self.0).map(|(value, &place)| value * strides[place]).sum();
            blocks.extend((0..run.len).map(|first| origin + start + first * strides[self.0[0]]));
        }
        for (point, &block) in blocks.iter().enumerate() {
            blocks.get(point + BLOCKS_AHEAD).inspect(|&&ahead| prefetch_block(words, ahead, size));
            each(point, &words[block..][..size]);
        }
    }

    /// The cell's words, each times the weight of its point, and with `flips` added to its own.
    fn load(&self, side: &WeighedTable<'_>, flips: usize, modulus: Modulus) -> Vec<u64> {
        let size = side.table.shape.block_words();
        let mut values = vec![0; side.weights.len() * size];
        self.for_each_block(side.table, &side.simplex, |point, block| {
            let weight = side.weights[point];
            for (word, value) in values[point * size..][..size].iter_mut().enumerate() {
                *value = modulus.times(block[word ^ word_of(flips)].load(Relaxed), weight);
            }
        });
        values
    }
}

/// A table with a weight for each point of its cells.
struct WeighedTable<'a> {
    table: &'a RankTable,
    simplex: Simplex,
    weights: Vec<u64>,
}

impl<'a> WeighedTable<'a> {
    fn new(table: &'a RankTable, factors: &[u64], modulus: Modulus) -> Self {
        let simplex = Simplex::new(table.shape.width(), table.shape.forgotten);
        let own = |cards: usize| factors[cards];
        Self { table, weights: simplex.weights(own, factors, own, modulus), simplex }
    }

    /// For orders that start with a given one of the forgotten cards, which so takes no part in the interleaving.
    fn behind_first_card(table: &'a RankTable, factors: &[u64], modulus: Modulus) -> Self {
        let simplex = Simplex::new(table.shape.width(), table.shape.forgotten);
        let first = |cards: usize| cards.checked_sub(1).map_or(0, |others| factors[others]);
        Self { table, weights: simplex.weights(first, factors, |cards| factors[cards], modulus), simplex }
    }
}

/// The table of both groups together. Divided by the factorials of their gaps, cells multiply as polynomials do.
/// Zeros in `small` cost nothing.
pub(super) fn join(
    pass: &PrimePass<'_>,
    large: &RankTable,
    small: &RankTable,
    store: &mut Store,
) -> Result<RankTable, Halt> {
    let shape =
        TableShape { forgotten: large.shape.forgotten + small.shape.forgotten, ..large.shape.clone() };
    let table = store.table(shape, large.has_odd_flips != small.has_odd_flips)?;
    let [a, b] = [large, small].map(|table| WeighedTable::new(table, &pass.inverse_factorials, pass.modulus));
    multiply(pass, &a, &b, &WeighedTable::new(&table, &pass.factorials, pass.modulus))?;
    Ok(table)
}

/// The transpose of [`join`]: the [worth](super::backwards) of the table `own`, from that of `both`.
pub(super) fn join_backwards(
    pass: &PrimePass<'_>,
    own: &RankTable,
    other: &RankTable,
    both: &RankTable,
    store: &mut Store,
) -> Result<RankTable, Halt> {
    let worth = store.table(own.shape.clone(), own.has_odd_flips)?;
    let both = WeighedTable::behind_first_card(both, &pass.factorials, pass.modulus);
    let other = WeighedTable::new(other, &pass.inverse_factorials, pass.modulus);
    multiply(
        pass,
        &both,
        &other,
        &WeighedTable::behind_first_card(&worth, &pass.inverse_factorials, pass.modulus),
    )?;
    Ok(worth)
}

/// Fills `to` with the product of `from` and `by`, cell by cell. The points of `by` are added to those of `from`, or
/// taken from them if `to` has the fewer cards.
fn multiply(
    pass: &PrimePass<'_>,
    from: &WeighedTable<'_>,
    by: &WeighedTable<'_>,
    to: &WeighedTable<'_>,
) -> Result<(), Halt> {
    let (modulus, width, size) = (pass.modulus, to.table.shape.width(), to.table.shape.block_words());
    let is_backwards = to.weights.len() < from.weights.len();
    let (part, whole) = if is_backwards { (to, from) } else { (from, to) };
    pass.for_each(cells(width), &|number| {
        let cell = Cell::new(width, number);
        let (values, factors) = (cell.load(from, 0, modulus), cell.load(by, 0, modulus));
        let mut sums = vec![0u128; to.weights.len() * size];
        let by_points = by.simplex.runs.iter().flat_map(|run| (0..run.len).map(move |first| (run, first)));
        let (mut until_check, mut until_reduction) = (WORDS_PER_CHECK, PRODUCTS_PER_SUM - 1);
        for ((by_run, first), block) in by_points.zip(factors.chunks_exact(size)) {
            for (word, &factor) in block.iter().enumerate().filter(|(_, factor)| **factor != 0) {
                let mut in_part = 0;
                for run in &part.simplex.runs {
                    let point = first + whole.simplex.number(|place| run.point[place] + by_run.point[place]);
                    let (in_whole, len) = (point * size, run.len * size);
                    let (sum, value) = if is_backwards { (in_part, in_whole) } else { (in_whole, in_part) };
                    add_products(&mut sums[sum..][..len], &values[value..][..len], word, factor);
                    in_part += len;
                }
                (until_check, until_reduction) = (until_check.saturating_sub(in_part), until_reduction - 1);
                if until_reduction == 0 {
                    let one = u128::from(modulus.number(1));
                    sums.iter_mut().for_each(|sum| *sum = u128::from(modulus.reduce(*sum)) * one);
                    until_reduction = PRODUCTS_PER_SUM - 1;
                }
                if until_check == 0 {
                    pass.progress.check()?;
                    until_check = WORDS_PER_CHECK;
                }
            }
        }
        cell.for_each_block(to.table, &to.simplex, |point, block| {
            for (word, &sum) in block.iter().zip(&sums[point * size..]) {
                word.store(modulus.times(modulus.reduce(sum), to.weights[point]), Relaxed);
            }
        });
        if sums.len() > WORDS_PER_CHECK / 64 { pass.progress.check() } else { Ok(()) }
    })
}

#[inline]
fn add_products(sums: &mut [u128], values: &[u64], word: usize, factor: u64) {
    let product = |value: u64| u128::from(value) * u128::from(factor);
    if word == 0 {
        sums.iter_mut().zip(values).for_each(|(sum, &value)| *sum += product(value));
    } else {
        sums.iter_mut().enumerate().for_each(|(index, sum)| *sum += product(values[index ^ word]));
    }
}

/// The count of an island that is two groups and their bag, at about the cost of making the two tables.
///
/// By Vandermonde's identity `C(a + b, a)` is the sum of `C(a, k) C(b, k)`. So the count is the sum over all gaps `k` of
/// `A(k) B(k)`, where `A(k)` sums a cell's words times the product of `C(a[i], k[i])`. Scaled by factorials, `A(k)` is
/// the plain sum of the `A` that have one more card in one gap, as in de Casteljau's algorithm.
pub(super) fn meet(pass: &PrimePass<'_>, large: &RankTable, small: &RankTable) -> Result<u64, Halt> {
    let (modulus, bag, size) = (pass.modulus, &large.shape.bag, large.shape.block_words());
    let [a, b] = [large, small].map(|table| WeighedTable::new(table, &pass.factorials, modulus));
    let inverses = &pass.inverse_factorials;
    let squares: Vec<u64> = inverses.iter().map(|&inverse| modulus.times(inverse, inverse)).collect();
    let weights = b.simplex.weights(|cards| squares[cards], &squares, |_| squares[0], modulus);
    let ends: Vec<usize> =
        (0..=large.shape.forgotten).map(|cards| simplex::points(bag.len(), cards) as usize).collect();
    let descent = Descent::new(&a.simplex, large.shape.forgotten);
    let near: PerPlace = bag.iter().map(|&card| pass.neighbours_in(bag, card)).collect();
    pass.sum(cells(bag.len()), &|number| {
        let cell = Cell::new(bag.len(), number);
        // The flips that the two groups have to make between them, after those within the bag.
        let (mut wanted, mut gone) = (0, 0);
        for &place in &cell.0 {
            wanted |= usize::from(is_odd(near[place] & gone) == pass.is_up[bag[place] as usize]) << place;
            gone |= 1 << place;
        }
        let (mut a_values, mut b_values) = (cell.load(&a, 0, modulus), cell.load(&b, wanted, modulus));
        let mut total = 0;
        for cards in (0..=large.shape.forgotten).rev() {
            if ends[cards] * size > WORDS_PER_CHECK / 64 {
                pass.progress.check()?;
            }
            if cards < large.shape.forgotten {
                descend(&descent, &mut a_values, ends[cards], size, modulus);
            }
            if cards < small.shape.forgotten {
                descend(&descent, &mut b_values, ends[cards], size, modulus);
            }
            let Some(small_rest) = small.shape.forgotten.checked_sub(cards) else { continue };
            // Points with the same last coordinate have the same last gap.
            let (mut sum, mut start) = (0, 0);
            for (last, &end) in ends[..=cards].iter().enumerate() {
                let [a, b] = [&a_values, &b_values].map(|values| &values[start * size..end * size]);
                let part = weighted_products(a, b, &weights[start..end], size, modulus);
                (sum, start) = (modulus.plus(sum, modulus.times(part, squares[cards - last])), end);
            }
            let scale = modulus.times(inverses[large.shape.forgotten - cards], inverses[small_rest]);
            total = modulus.plus(total, modulus.times(sum, scale));
        }
        Ok(total)
    })
}

fn weighted_products(a: &[u64], b: &[u64], weights: &[u64], size: usize, modulus: Modulus) -> u64 {
    let blocks = a.chunks_exact(size).zip(b.chunks_exact(size));
    blocks.zip(weights).fold(0, |sum, ((a, b), &weight)| {
        let products = a.iter().zip(b).map(|(&a, &b)| u128::from(a) * u128::from(b)).sum();
        modulus.plus(sum, modulus.times(modulus.reduce(products), weight))
    })
}

/// For each point, the points that have one more card in each gap but the last. That one leaves the point as it is.
struct Descent {
    width: usize,
    above: Vec<u32>,
}

impl Descent {
    fn new(simplex: &Simplex, forgotten: usize) -> Self {
        let (width, mut above) = (simplex.runs[0].point.len(), Vec::new());
        for run in &simplex.runs {
            for first in 0..run.len {
                let at = |place: usize| if place == 0 { first } else { run.point[place] };
                if at(width - 1) < forgotten {
                    let with_more =
                        |gap| simplex.number(|place| at(place) + usize::from(place >= gap)) as u32;
                    above.extend((0..width).map(with_more));
                }
            }
        }
        Self { width, above }
    }
}

/// Goes down to the `points` for one card fewer, in place: a point only reads itself and later ones.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512dq+avx512bw", "x86_64+avx2"))]
fn descend(descent: &Descent, values: &mut [u64], points: usize, size: usize, modulus: Modulus) {
    #[inline(always)]
    fn in_pieces<const WORDS: usize>(
        descent: &Descent,
        values: &mut [u64],
        points: usize,
        size: usize,
        modulus: Modulus,
    ) {
        let (values, pieces) = (values.as_chunks_mut::<WORDS>().0, size / WORDS);
        for (point, above) in descent.above.chunks_exact(descent.width).take(points).enumerate() {
            for piece in 0..pieces {
                let mut sums = values[point * pieces + piece];
                for &other in above {
                    let terms = &values[other as usize * pieces + piece];
                    (0..WORDS).for_each(|word| sums[word] += terms[word]);
                }
                (0..WORDS).for_each(|word| sums[word] = modulus.fold(sums[word]));
                values[point * pieces + piece] = sums;
            }
        }
    }
    match size {
        1 => in_pieces::<1>(descent, values, points, 1, modulus),
        2 => in_pieces::<2>(descent, values, points, 2, modulus),
        4 => in_pieces::<4>(descent, values, points, 4, modulus),
        8 => in_pieces::<8>(descent, values, points, 8, modulus),
        _ => in_pieces::<16>(descent, values, points, size, modulus),
    }
}
