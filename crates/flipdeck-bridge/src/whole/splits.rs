//! The ways to split each suit among the seats, grouped by what the condition sees of them.

use flipdeck_runtime::Claim;

use super::Problem;
use super::groups::{Group, Share, Split, SuitSplits};
use super::keys::{KeyTerm, Layout};
use super::residue;
use super::sharing::{Role, Sharing, Takes, choose};
use crate::Exhausted;
use crate::expression::{BATCH, Bounds, Columns, Id, Node};
use crate::holding::Holding;
use crate::meter::Meter;

pub(super) struct Splits {
    pub(super) sharing: Sharing,
    pub(super) layout: Layout,
    pub(super) suits: [SuitSplits; 4],
    _memory: Claim,
}

/// The splits of one suit, each with its share of every term.
struct Measured {
    splits: Vec<Split>,
    shares: Vec<i64>,
    terms: usize,
    /// The places of the splits that a matching deal can have.
    kept: Vec<usize>,
}

impl Measured {
    fn shares(&self, split: usize) -> &[i64] {
        &self.shares[split * self.terms..][..self.terms]
    }

    /// `None` if no split is left.
    fn bounds(&self, term: usize) -> Option<Bounds> {
        self.kept.iter().map(|&split| Bounds::exactly(self.shares(split)[term])).reduce(Bounds::hull)
    }
}

impl Splits {
    /// `None` if it is plain already that no deal matches.
    pub(super) fn new(problem: &Problem, meter: &mut Meter) -> Result<Option<Self>, Exhausted> {
        let sharing = Sharing::new(problem);
        let ids = problem.graph.additive_terms(problem.roots());
        let mut memory = meter.hold(Columns::bytes(&problem.graph))?;
        let mut gauge = Gauge::new(problem, &ids);
        let mut measured = Vec::new();
        for suit in 0..4 {
            let count = most_splits(&sharing, suit);
            meter.plan(count.saturating_mul(2 * gauge.steps.len() as u64 + 200))?;
            let bytes_each = 2 * size_of::<Split>() + size_of::<Share>() + 8 * ids.len() + 64;
            memory.grow((count as usize).saturating_mul(bytes_each))?;
            measured.push(gauge.measure(&sharing, suit, list_splits(&sharing, suit, meter)?, meter)?);
        }

        let unbounded =
            |(&id, &base)| KeyTerm { id, base, shares: [Bounds::exactly(0); 4], allowed: Bounds::exactly(0) };
        let mut terms: Vec<KeyTerm> = ids.iter().zip(&gauge.bases).map(unbounded).collect();
        if bound_shares(&mut terms, &measured).is_none() {
            return Ok(None);
        }
        if !residue::narrow(problem, &sharing, &mut terms, meter)? {
            return Ok(None);
        }
        for (suit, measured) in measured.iter_mut().enumerate() {
            let mut kept = std::mem::take(&mut measured.kept);
            kept.retain(|&split| {
                terms.iter().zip(measured.shares(split)).all(|(term, &share)| term.admits(suit, share))
            });
            measured.kept = kept;
        }
        if bound_shares(&mut terms, &measured).is_none() {
            return Ok(None);
        }

        let kept_shares = |suit: usize| {
            let measured = &measured[suit];
            measured.kept.iter().map(|&split| measured.shares(split))
        };
        let layout = Layout::new(terms, kept_shares, &mut memory)?;
        let suits = std::array::from_fn(|suit| group(problem, &sharing, &layout, suit, &measured[suit]));
        Ok(Some(Self { sharing, layout, suits, _memory: memory }))
    }
}

fn bound_shares(terms: &mut [KeyTerm], measured: &[Measured]) -> Option<()> {
    for (index, term) in terms.iter_mut().enumerate() {
        for (share, suit) in term.shares.iter_mut().zip(measured) {
            *share = suit.bounds(index)?;
        }
    }
    Some(())
}

/// The seats that a read card can go to. `None` leaves it to the unnamed ones.
fn holders(sharing: &Sharing) -> Vec<Option<usize>> {
    let named = sharing.seats(Role::Shaped).chain(sharing.seats(Role::Named));
    named.map(Some).chain((sharing.unnamed_room() > 0).then_some(None)).collect()
}

/// The seats whose number of spots is chosen.
fn spot_holders(sharing: &Sharing, suit: usize) -> Vec<usize> {
    sharing.seats(Role::Shaped).filter(|_| sharing.suits[suit].has_asked_length).collect()
}

fn most_splits(sharing: &Sharing, suit: usize) -> u64 {
    let (cards, seats) = (sharing.suits[suit], spot_holders(sharing, suit).len() as u8);
    (holders(sharing).len() as u64).pow(cards.read.len().into()) * choose(cards.spots.len() + seats, seats)
}

fn list_splits(sharing: &Sharing, suit: usize, meter: &mut Meter) -> Result<Vec<Split>, Exhausted> {
    let cards = sharing.suits[suit];
    let mut splits = vec![Split { ways: 1, ..Split::default() }];
    for rank in cards.read.ranks() {
        let holders = holders(sharing);
        for split in std::mem::take(&mut splits) {
            meter.work(holders.len())?;
            for &holder in &holders {
                let mut next = split;
                if let Some(seat) = holder {
                    next.read[seat] = next.read[seat].with(Holding::of(rank));
                }
                splits.push(next);
            }
        }
    }
    for seat in spot_holders(sharing, suit) {
        for split in std::mem::take(&mut splits) {
            let left = cards.spots.len() - split.spots.iter().sum::<u8>();
            meter.work(16 * usize::from(left))?;
            for count in 0..=left {
                let mut next = split;
                next.spots[seat] = count;
                next.ways *= choose(left, count) as u32;
                splits.push(next);
            }
        }
    }
    splits.retain(|split| fits(sharing, suit, split));
    Ok(splits)
}

/// Whether there is room for all the cards of the suit.
fn fits(sharing: &Sharing, suit: usize, split: &Split) -> bool {
    let (cards, takes) = (sharing.suits[suit], takes(sharing, suit, split));
    let placed = cards.read.len() + if cards.has_asked_length { cards.spots.len() } else { 0 };
    let room_elsewhere =
        sharing.unnamed_room() + sharing.seats(Role::Named).map(|seat| sharing.room[seat]).sum::<u8>();
    takes.seats.iter().zip(sharing.room).all(|(&taken, room)| taken <= room)
        && placed - takes.seats.iter().sum::<u8>() <= room_elsewhere
}

fn takes(sharing: &Sharing, suit: usize, split: &Split) -> Takes {
    let cards = sharing.suits[suit];
    let is_passed = cards.has_asked_length && sharing.roles.contains(&Role::Named);
    Takes {
        seats: std::array::from_fn(|seat| split.read[seat].len() + split.spots[seat]),
        passed: if is_passed { cards.spots.len() - split.spots.iter().sum::<u8>() } else { 0 },
    }
}

/// Measures what a split adds to each term: the value with that suit alone, less the value with no card.
struct Gauge<'a> {
    problem: &'a Problem,
    terms: &'a [Id],
    /// The terms and all below them.
    steps: Vec<Id>,
    columns: Columns,
    bases: Vec<i64>,
}

impl<'a> Gauge<'a> {
    fn new(problem: &'a Problem, terms: &'a [Id]) -> Self {
        let steps = problem.graph.needed_by(terms.iter().copied());
        let mut gauge =
            Self { problem, terms, steps, columns: Columns::new(&problem.graph), bases: Vec::new() };
        gauge.run(0, &[[Holding::VOID; 4]]);
        gauge.bases = terms.iter().map(|&term| gauge.columns.of(term)[0]).collect();
        gauge
    }

    /// Runs the terms on a batch of rows, each the holdings of the four seats in one suit.
    fn run(&mut self, suit: usize, rows: &[[Holding; 4]]) {
        for &id in &self.steps {
            match self.problem.graph.node(id) {
                Node::Term(term) if term.suit.index() == suit => {
                    self.columns
                        .load(id, rows.iter().map(|row| term.metric.of(row[term.seat as usize]).into()));
                }
                Node::Term(term) => self.columns.fill(id, term.metric.of(Holding::VOID).into()),
                _ => self.columns.compute(&self.problem.graph, id, rows.len()),
            }
        }
    }

    fn measure(
        &mut self,
        sharing: &Sharing,
        suit: usize,
        splits: Vec<Split>,
        meter: &mut Meter,
    ) -> Result<Measured, Exhausted> {
        // No term looks at a spot, so the lowest ones stand for any, even in two seats at once.
        let mut lowest_spots = vec![Holding::VOID];
        for count in 0..usize::from(sharing.suits[suit].spots.len()) {
            let next = sharing.suits[suit].spots.without(lowest_spots[count]).lowest().unwrap_or_default();
            lowest_spots.push(lowest_spots[count].with(next));
        }
        let holdings = |split: &Split| {
            std::array::from_fn(|seat| {
                sharing.known[seat][suit]
                    .with(split.read[seat])
                    .with(lowest_spots[usize::from(split.spots[seat])])
            })
        };
        let mut shares = Vec::with_capacity(splits.len() * self.terms.len());
        for batch in splits.chunks(BATCH) {
            meter.work(BATCH * (1 + self.steps.len()))?;
            self.run(suit, &batch.iter().map(holdings).collect::<Vec<_>>());
            for row in 0..batch.len() {
                shares.extend(
                    self.terms.iter().zip(&self.bases).map(|(&term, base)| self.columns.of(term)[row] - base),
                );
            }
        }
        Ok(Measured { kept: (0..splits.len()).collect(), splits, shares, terms: self.terms.len() })
    }
}

/// A split with what it is sorted by.
struct Sorted {
    takes: Takes,
    key: u64,
    split: Split,
}

fn group(
    problem: &Problem,
    sharing: &Sharing,
    layout: &Layout,
    suit: usize,
    measured: &Measured,
) -> SuitSplits {
    let describe = |&place: &usize| {
        let split = measured.splits[place];
        Sorted { takes: takes(sharing, suit, &split), key: layout.key(suit, measured.shares(place)), split }
    };
    let mut sorted: Vec<Sorted> = measured.kept.iter().map(describe).collect();
    sorted.sort_by_key(|entry| (entry.takes, entry.key));

    let mut result = SuitSplits::default();
    for same_takes in sorted.chunk_by(|a, b| a.takes == b.takes) {
        let mut shares = Vec::new();
        for same_key in same_takes.chunk_by(|a, b| a.key == b.key) {
            let start = result.splits.len();
            result.splits.extend(same_key.iter().map(|entry| entry.split));
            let ways = same_key.iter().map(|entry| u64::from(entry.split.ways)).sum();
            shares.push(Share { key: same_key[0].key, ways, splits: start..result.splits.len() });
        }
        let mut settled = Vec::new();
        for (term, field) in layout.terms.iter().zip(&layout.fields) {
            let value = field.value(shares[0].key);
            let is_of_suit = problem.graph.facts(term.id).suits == 1 << suit;
            if is_of_suit && shares.iter().all(|share| field.value(share.key) == value) {
                settled.push((term.id, value));
            }
        }
        result.groups.push(Group { takes: same_takes[0].takes, shares, settled });
    }
    result
}
