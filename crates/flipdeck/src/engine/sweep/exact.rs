//! Takes the cards of a region out by steps that keep its determinant from vanishing.
//!
//! A step changes the Laplacian only among the card's neighbours. So whether it keeps the determinant can be read
//! from the inverse of the Laplacian on those few cards, and that part of the inverse is cheap to keep up to date:
//!
//! 1. An elimination goes over the region from its last card to its first, and its pivots are kept.
//! 2. Going forwards, each pivot extends the inverse to one more card, by Takahashi's recurrence.
//! 3. A card is taken out as soon as the inverse covers all its neighbours. So the inverse is never wider than the
//!    front of the elimination, and no step touches a card whose pivot is still to come.

use super::meter::Meter;
use super::remains::{CardList, Remains, Step};
use crate::engine::determinant::{FieldPoint, Front, Pivot, Region};
use crate::error::Result;
use crate::num::field::{Element, Sum, add_multiple, dot, invert_all, scaled};

/// About what it costs to clear a region. Each step updates the inverse once for each neighbour that the card still
/// has, which is half of them, and solves a system of that size.
pub(super) fn work(region: &Region) -> u64 {
    let neighbours = region.degrees().sum::<u64>() / region.inner() as u64;
    (8 + neighbours / 2) * region.work()
        + region.degrees().map(|degree| try_work(degree.min(2 * neighbours) / 2)).sum::<u64>()
}

/// What it costs to try one step of a card with so many neighbours.
fn try_work(neighbours: u64) -> u64 {
    3 * neighbours.pow(3)
}

/// A small square matrix, row by row.
type Matrix = Vec<Vec<Element>>;

/// Takes out the inner cards of a region that have only inner neighbours, and passes each card that this changes to
/// `changed`. Returns `false` if a minor vanishes at the point. All but surely that shows before any step is taken.
pub(super) fn clear(
    remains: &mut Remains<'_>,
    region: &Region,
    point: &FieldPoint,
    meter: &mut Meter<'_>,
    mut changed: impl FnMut(CardList),
) -> Result<bool> {
    let budget = meter.budget;
    let _memory = budget.hold(region.pivot_bytes() + region.front_bytes())?;
    let mut pivots = Vec::with_capacity(region.inner());
    if !region.eliminate(point, budget, |pivot| pivots.push(pivot))? {
        return Ok(false);
    }
    let mut by_reach = Vec::from_iter(0..region.inner() as u32);
    by_reach.sort_by_key(|&member| region.reach(member));
    let mut by_reach = by_reach.into_iter().peekable();
    let mut inverse = Inverse { front: Front::new(region.inner()), region, point };
    for (member, pivot) in (0..).zip(pivots.into_iter().rev()) {
        inverse.extend(member, &pivot);
        while let Some(covered) = by_reach.next_if(|&covered| region.reach(covered) == member) {
            let Some(step) = inverse.remove(covered, remains, meter)? else { return Ok(false) };
            changed(remains.take(region.card(covered), step));
        }
    }
    Ok(true)
}

/// The inverse of the Laplacian of what remains of a region, on some of its members.
struct Inverse<'a> {
    front: Front,
    region: &'a Region,
    point: &'a FieldPoint,
}

impl Inverse<'_> {
    fn extend(&mut self, member: u32, pivot: &Pivot) {
        let mut multipliers = vec![Element::ZERO; self.front.cards().len()];
        for (&other, &multiplier) in pivot.cards.iter().zip(&pivot.multipliers) {
            multipliers[self.front.slot(other)] = multiplier;
        }
        let mut column = self.front.times(&multipliers);
        column.push(pivot.inverse + dot(&multipliers, &column));
        let slot = self.front.slot(member);
        for (other, entry) in column.into_iter().enumerate() {
            self.front.add(slot, other, entry);
        }
    }

    /// Finds a step for a member that keeps the determinant, and becomes the inverse after it. Short of an accident
    /// there is one.
    fn remove(&mut self, member: u32, remains: &Remains<'_>, meter: &mut Meter<'_>) -> Result<Option<Step>> {
        // First the card's row and column are struck from the Laplacian.
        let (diagonal, column) = self.front.remove(member);
        if diagonal == Element::ZERO {
            return Ok(None);
        }
        self.front.add_outer_product(&scaled(diagonal.inverse(), &column), &column);

        // Then its neighbours' entries change by a matrix D. By Woodbury's identity the inverse Z changes by
        // P (I + D Zn)^-1 D P', where P is the neighbours' columns of Z and Zn their rows of P. The determinant
        // changes by the factor det(I + D Zn).
        let card = self.region.card(member);
        let neighbours: Vec<_> =
            remains.neighbours(card).iter().map(|&other| self.region.member(other)).collect();
        let slots: Vec<_> = neighbours.iter().map(|&other| self.front.slot(other)).collect();
        // The columns, and at their peak the square matrices of a try, come to about this.
        let entries = neighbours.len() * (column.len() + 8 * neighbours.len());
        let _memory = meter.budget.hold((entries * size_of::<Element>()) as u64)?;
        let columns: Matrix = slots.iter().map(|&slot| self.front.column(slot)).collect();
        let among: Matrix =
            columns.iter().map(|column| slots.iter().map(|&slot| column[slot]).collect()).collect();
        for step in remains.steps(card) {
            meter.spend(try_work(neighbours.len() as u64))?;
            let Some(change) = self.change(member, remains.is_up(card), &neighbours, step) else { continue };
            let mut factor: Matrix = change.iter().map(|row| combine(row, &among)).collect();
            (0..factor.len()).for_each(|index| factor[index][index] += Element::ONE);
            let Some(core) = solve(factor, change) else { continue };
            for (row, column) in core.iter().zip(&columns) {
                self.front.add_outer_product(column, &combine(row, &columns));
            }
            return Ok(Some(step));
        }
        Ok(None)
    }

    /// What a step adds to the Laplacian among the card's neighbours: their ties to the card go, and ties to its
    /// partner come. Going first is joining the root.
    fn change(&self, member: u32, is_up: bool, neighbours: &[u32], step: Step) -> Option<Matrix> {
        let x = |member| self.point.x(member);
        let partner = match step {
            Step::Join(card) => neighbours.iter().position(|&other| self.region.card(other) == card),
            Step::First | Step::Last => None,
        };
        let mut weights: Vec<_> = neighbours.iter().map(|&other| x(other) + x(member)).collect();
        // The partner has no tie to itself, so its place holds its tie to the root.
        weights.extend(neighbours.iter().enumerate().map(|(index, &other)| match partner {
            Some(partner) if partner != index => x(other) + x(neighbours[partner]),
            _ => x(other),
        }));
        invert_all(&mut weights).then_some(())?;
        let (old, new) = weights.split_at(neighbours.len());
        let mut change = vec![vec![Element::ZERO; neighbours.len()]; neighbours.len()];
        for index in 0..neighbours.len() {
            change[index][index] += old[index];
            let has_new_tie = if partner == Some(index) { is_up } else { step != Step::Last };
            if has_new_tie {
                change[index][index] += new[index];
            }
            if let Some(partner) = partner.filter(|&partner| partner != index) {
                change[partner][partner] += new[index];
                change[partner][index] += new[index];
                change[index][partner] += new[index];
            }
        }
        Some(change)
    }
}

/// The sum of the rows, each times its factor. There is at least one.
fn combine(factors: &[Element], rows: &[Vec<Element>]) -> Vec<Element> {
    let mut sums = vec![Sum::default(); rows[0].len()];
    for (&factor, row) in factors.iter().zip(rows).filter(|(factor, _)| **factor != Element::ZERO) {
        add_multiple(&mut sums, factor, row);
    }
    sums.into_iter().map(Sum::value).collect()
}

/// The inverse of `left` times `right`, by Gauss and Jordan, or `None` if `left` is singular.
fn solve(left: Matrix, right: Matrix) -> Option<Matrix> {
    let size = left.len();
    let side_by_side =
        |(left, right): (Vec<_>, Vec<_>)| left.into_iter().chain(right).map(Sum::from).collect();
    let mut rows: Vec<Vec<Sum>> = left.into_iter().zip(right).map(side_by_side).collect();
    for column in 0..size {
        let chosen = (column..size).find(|&row| rows[row][column].value() != Element::ZERO)?;
        rows.swap(column, chosen);
        let scale = rows[column][column].value().inverse();
        let pivot: Vec<_> = rows[column].iter().map(|entry| entry.value() * scale).collect();
        for row in &mut rows {
            let factor = row[column].value();
            add_multiple(row, factor, &pivot);
        }
        rows[column] = pivot.into_iter().map(Sum::from).collect();
    }
    Some(rows.into_iter().map(|row| row[size..].iter().map(|entry| entry.value()).collect()).collect())
}
