//! The terms of the transform: the sets X whose A(X) is not 0. On a grid that is about one in twenty.
//!
//! A set stands for its complement and for the images of both, which have the same cut. The one that is kept is the least
//! of them as a number.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use flipdeck_runtime::Budget;
use multiversion::multiversion;

use super::islands::{CutIslands, CutStop, IslandSearch};
use crate::bitboard::{Mask, Mask64, Topology};
use crate::engine::all_deals::automorphisms::image;
use crate::engine::all_deals::images::Images;
use crate::engine::all_deals::layout::BitLayout;
use crate::engine::all_deals::memory::Reserved;
use crate::engine::all_deals::oversight::{IsWorth, Report};
use crate::error::Result;
use crate::num::{Fixed, U192, binomial};

/// A term has room for the set, and for A, which is at most 36! < 2^139.
pub(super) const MAX_CARDS: usize = 36;
/// The sets of a chunk differ in so many of the lowest cards. Each step is taken for a whole chunk.
const CHUNK_CARDS: usize = 10;
/// The most pieces that the threads share out, and the fewest chunks in one.
const MAX_PIECES: u64 = 1 << 12;
const PIECE_CHUNKS: u64 = 8;

/// ```text
/// | low word of A | middle word of A | top of A, from bit 48 | alone | sign | the set |
/// ```
#[derive(Clone, Copy)]
pub(super) struct Term([u64; 3]);

impl Term {
    const SIGN: u64 = 1 << MAX_CARDS;
    const ALONE: u64 = Self::SIGN << 1;
    const TOP_SHIFT: usize = 48;

    #[inline(always)]
    fn new(set: Mask64, has_odd_pairs: bool, is_alone: bool, value: U192) -> Self {
        let flags = (Self::SIGN * u64::from(has_odd_pairs)) | (Self::ALONE * u64::from(is_alone));
        Self([value.word(0), value.word(1), value.word(2) << Self::TOP_SHIFT | flags | set.0])
    }

    #[inline(always)]
    pub(super) fn set(self) -> Mask64 {
        Mask64(self.0[2] % Self::SIGN)
    }

    /// Whether e(X) is odd.
    #[inline(always)]
    pub(super) fn has_odd_pairs(self) -> bool {
        self.0[2] & Self::SIGN != 0
    }

    /// A set that has the same image under two maps would be counted twice. So each of its images is a term that stands
    /// alone.
    #[inline(always)]
    pub(super) fn is_alone(self) -> bool {
        self.0[2] & Self::ALONE != 0
    }

    #[inline(always)]
    pub(super) fn value(self) -> U192 {
        U192::from_limbs([self.0[0], self.0[1], self.0[2] >> Self::TOP_SHIFT])
    }
}

/// The terms of some chunks.
pub(super) struct TermPiece {
    pub(super) terms: Vec<Term>,
    /// The sum of A over the sets that they stand for, one of each set and its complement.
    total: U192,
    _memory: Reserved,
}

pub(super) struct Terms {
    pub(super) pieces: Vec<TermPiece>,
    pub(super) images: Images,
    pub(super) all: Mask64,
    /// Whether the board has an odd number of pairs. Then e(X) and e of the rest differ in parity.
    pub(super) has_odd_pairs: bool,
}

impl Terms {
    /// `None` if a value outgrows its integer, or once `is_worth` says no.
    pub(super) fn find(
        layout: &BitLayout,
        is_worth: IsWorth,
        report: Report,
        budget: &Arc<Budget>,
    ) -> Result<Option<Self>> {
        let (sets, mut islands) = (Sets::new(layout, budget)?, CutIslands::new(layout, budget)?);
        let mut pieces: Vec<Option<TermPiece>> = (0..sets.pieces).map(|_| None).collect();
        let done = AtomicUsize::new(0);
        // When the memo is full, the pieces under way are given up, and begun again once it has grown.
        loop {
            let waiting = Vec::from_iter((0..pieces.len()).filter(|&piece| pieces[piece].is_none()));
            let (is_full, has_overflowed) = (AtomicBool::new(false), AtomicBool::new(false));
            let found = budget.try_map(waiting.len(), |task| -> Result<Option<TermPiece>> {
                if is_full.load(Relaxed) || has_overflowed.load(Relaxed) {
                    return Ok(None);
                }
                match terms_of_piece(&sets, &islands, waiting[task] as u64, budget) {
                    Ok((mut terms, total)) => {
                        terms.shrink_to_fit();
                        report((done.fetch_add(1, Relaxed) + 1) as f64 / sets.pieces as f64);
                        return Ok(Some(TermPiece {
                            _memory: Reserved::new(size_of_val(&*terms), budget)?,
                            terms,
                            total,
                        }));
                    }
                    Err(CutStop::Full) => is_full.store(true, Relaxed),
                    Err(CutStop::Overflow) => has_overflowed.store(true, Relaxed),
                    Err(CutStop::Halt(halt)) => return Err(halt.into()),
                }
                Ok(None)
            })?;
            waiting.into_iter().zip(found).for_each(|(piece, found)| pieces[piece] = found);
            if has_overflowed.into_inner() {
                return Ok(None);
            } else if !is_full.into_inner() {
                break;
            } else if !is_worth(islands.work())? {
                return Ok(None);
            }
            islands.grow()?;
        }
        let (pieces, all) = (pieces.into_iter().flatten().collect(), layout.graph.all());
        Ok(Some(Self { pieces, images: sets.images, all, has_odd_pairs: layout.graph.has_odd_pairs(all) }))
    }

    /// No signed sum of the terms is larger.
    pub(super) fn total(&self) -> U192 {
        self.pieces.iter().map(|piece| piece.total).sum()
    }
}

/// The sets without the highest card, in chunks.
struct Sets<'a> {
    layout: &'a BitLayout,
    images: Images,
    chunk_cards: usize,
    /// The chunks that may hold the least set of an orbit.
    chunks: Vec<u32>,
    pieces: u64,
    /// `lone_ways[m]` is n! / m!: the ways to put the other cards, which have no neighbours, among m.
    lone_ways: Vec<U192>,
    _memory: Reserved,
}

impl<'a> Sets<'a> {
    fn new(layout: &'a BitLayout, budget: &Arc<Budget>) -> Result<Self> {
        let (cards, images) = (layout.cards(), Images::new(&layout.maps, budget)?);
        let chunk_cards = CHUNK_CARDS.min(cards - 1);
        let chunks = hopeful_chunks(layout, &images, chunk_cards, budget)?;
        let pieces = (chunks.len() as u64).div_ceil(PIECE_CHUNKS).min(MAX_PIECES);
        let lone_ways = (0..=cards).map(|others| (others + 1..=cards).map(U192::from).product()).collect();
        let memory = Reserved::new(size_of_val(&*chunks), budget)?;
        Ok(Self { layout, images, chunk_cards, chunks, pieces, lone_ways, _memory: memory })
    }

    /// Of a set and its complement, the one without the highest card.
    #[inline(always)]
    fn lesser(&self, set: Mask64) -> u64 {
        set.0.min(set.0 ^ self.layout.graph.all().0)
    }

    /// Step 1: the sets of a chunk in whose cut both halves have an even number of pairs, and that are the least of
    /// their orbit. Which those are is past predicting, so they are picked without a branch.
    #[inline(always)]
    fn candidates<'b>(&self, chunk: u32, islands: &CutIslands, room: &'b mut [Mask64]) -> &'b [Mask64] {
        let (first, odd_cards) = (u64::from(chunk) << self.chunk_cards, Mask64(self.layout.reversal()));
        let mut even_cuts = 0;
        for set in (first..first + (1 << self.chunk_cards)).map(Mask64) {
            room[even_cuts] = set;
            even_cuts += usize::from(!(set & odd_cards).is_odd());
        }
        let even_halves = keep(
            &mut room[..even_cuts],
            #[inline(always)]
            |set| !islands.has_odd_pairs(islands.cut(set)[0]),
        );
        let is_least = |set: Mask64| {
            let mut least = set.0;
            self.images.for_each(
                set,
                #[inline(always)]
                |image| least = least.min(self.lesser(image)),
            );
            least == set.0
        };
        keep(even_halves, is_least)
    }

    /// Step 3: adds the terms of a set, and returns the number of sets that they stand for.
    #[inline(always)]
    fn add_terms(&self, set: Mask64, value: U192, terms: &mut Vec<Term>) -> usize {
        let (graph, mut repeats) = (&self.layout.graph, 0);
        self.images.for_each(
            set,
            #[inline(always)]
            |image| repeats += usize::from(self.lesser(image) == set.0),
        );
        if repeats == 1 {
            terms.push(Term::new(set, graph.has_odd_pairs(set), false, value));
            return self.images.len();
        }
        let mut images = Vec::new();
        self.images.for_each(set, |image| images.push(self.lesser(image)));
        images.sort_unstable();
        images.dedup();
        terms.extend(
            images
                .iter()
                .map(|&image| Term::new(Mask64(image), graph.has_odd_pairs(Mask64(image)), true, value)),
        );
        images.len()
    }
}

#[inline(always)]
fn keep(sets: &mut [Mask64], is_kept: impl Fn(Mask64) -> bool) -> &mut [Mask64] {
    let mut kept = 0;
    for index in 0..sets.len() {
        sets[kept] = sets[index];
        kept += usize::from(is_kept(sets[kept]));
    }
    &mut sets[..kept]
}

/// Leaves out each chunk whose own cards already show that some map makes every set of it less.
fn hopeful_chunks(
    layout: &BitLayout,
    images: &Images,
    chunk_cards: usize,
    budget: &Budget,
) -> Result<Vec<u32>> {
    let (cards, all) = (layout.cards(), layout.graph.all());
    let given = all & !Mask64::below(chunk_cards);
    // For each map, the highest cards as far as the chunk settles them both in a set and in its image.
    let settled =
        |map| all.0 & !Mask64::below(64 - (all & !(image(map, given) & given)).0.leading_zeros() as usize).0;
    let settled = Vec::from_iter(layout.maps.iter().map(|map| settled(map)));
    let mut chunks = Vec::new();
    for chunk in 0..1u32 << (cards - 1 - chunk_cards) {
        if chunk.is_multiple_of(1 << 16) {
            budget.check()?;
        }
        let (first, mut settled, mut is_hopeful) = (u64::from(chunk) << chunk_cards, settled.iter(), true);
        images.for_each(Mask64(first), |image| {
            let settled = settled.next().expect("each map has its cards");
            is_hopeful &= (image.0 & settled).min(!image.0 & settled) >= first & settled;
        });
        chunks.extend(is_hopeful.then_some(chunk));
    }
    chunks.shrink_to_fit();
    Ok(chunks)
}

/// The terms and their total.
#[multiversion(targets("x86_64+avx2+popcnt+bmi1+bmi2+lzcnt"))]
fn terms_of_piece(
    sets: &Sets<'_>,
    islands: &CutIslands,
    piece: u64,
    budget: &Budget,
) -> Result<(Vec<Term>, U192), CutStop> {
    let border = |piece: u64| (piece * sets.chunks.len() as u64 / sets.pieces) as usize;
    let (mut search, mut room) =
        (IslandSearch::new(islands, budget), vec![Mask64::EMPTY; 1 << sets.chunk_cards]);
    let (mut terms, mut total) = (Vec::new(), U192::ZERO);
    let (mut cuts, mut parts) = (Vec::new(), Vec::new());
    for &chunk in &sets.chunks[border(piece)..border(piece + 1)] {
        budget.check().map_err(CutStop::Halt)?;
        // Step 2: the islands of each cut, if none has an odd number of pairs. Their slots load side by side.
        for &set in sets.candidates(chunk, islands, &mut room) {
            let (start, [half, other_half]) = (parts.len(), islands.cut(set));
            if islands.split(half, &mut parts) && islands.split(other_half, &mut parts) {
                for part in &mut parts[start..] {
                    *part = islands.key(*part);
                }
                cuts.push((set, start..parts.len()));
            } else {
                parts.truncate(start);
            }
        }
        for (set, range) in cuts.drain(..) {
            let (mut value, mut cards) = (U192::ONE, 0);
            for &part in &parts[range] {
                cards += part.len();
                value = value
                    * U192::resized(binomial(cards, part.len()) as u64)
                    * U192::resized(search.value(part)?);
            }
            if value != U192::ZERO {
                value *= sets.lone_ways[cards];
                total += value * U192::resized(sets.add_terms(set, value, &mut terms) as u64);
            }
        }
        parts.clear();
    }
    Ok((terms, total))
}
