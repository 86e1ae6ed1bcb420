//! Turns a subtree of winning orders into text.
//!
//! The same few cards are left at the end of very many orders. The endings for each such set are written once,
//! and from then on a line is two copies: the moves so far, and an ending.

use super::format::LineFormat;
use crate::bitboard::{Mask, Mask128, MaskMap};
use crate::engine::islands::Small;
use crate::error::Result;

/// Positions of up to this many cards keep their endings: at most 720 each.
const ENDING_CARDS: usize = 6;
/// Copies go in whole blocks of this size, which is faster than copying the exact length. So every source and
/// every target has a block to spare.
const BLOCK: usize = 32;
/// The caches are emptied when they pass these sizes.
const MAX_ENDING_BYTES: usize = 1 << 20;
const MAX_POSITIONS: usize = 1 << 13;

/// `count` endings of `width` bytes each, from `start` in the renderer's store.
#[derive(Clone, Copy)]
struct Endings {
    start: usize,
    width: usize,
    count: usize,
}

/// A reusable buffer that is written past its end.
#[derive(Default)]
pub(super) struct Text {
    bytes: Vec<u8>,
    len: usize,
}

impl Text {
    pub(super) fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.len]
    }

    pub(super) fn clear(&mut self) {
        self.len = 0;
    }

    /// Adds `len` bytes to be filled in, and returns them with a block to spare.
    fn extend(&mut self, len: usize) -> &mut [u8] {
        self.len += len;
        if self.bytes.len() < self.len + BLOCK {
            self.bytes.resize(self.len + BLOCK, 0);
        }
        &mut self.bytes[self.len - len..]
    }
}

pub(super) struct Renderer<'a> {
    format: &'a LineFormat,
    /// A deal that no mask holds comes order by order, and needs none.
    on_masks: Option<Small>,
    moves: MaskMap<Mask128>,
    endings: MaskMap<Endings>,
    store: Text,
    line: Vec<u8>,
}

impl<'a> Renderer<'a> {
    pub(super) fn new(on_masks: Option<Small>, format: &'a LineFormat) -> Self {
        let (moves, endings) = (MaskMap::default(), MaskMap::default());
        Self { format, on_masks, moves, endings, store: Text::default(), line: Vec::new() }
    }

    /// Appends every winning order that starts with `path`, after which `cards` are left.
    pub(super) fn render(&mut self, path: &[usize], cards: Mask128, text: &mut Text) -> Result<()> {
        if self.store.len > MAX_ENDING_BYTES || self.moves.len() > MAX_POSITIONS {
            self.on_masks = self.on_masks.as_ref().map(Small::fresh);
            self.moves.clear();
            self.endings.clear();
            self.store.clear();
        }
        self.line.clear();
        self.line.extend_from_slice(self.format.open.as_bytes());
        for (turn, &card) in path.iter().enumerate() {
            self.format.push_card(card, cards.is_empty() && turn + 1 == path.len(), &mut self.line);
        }
        self.descend(cards, text)
    }

    fn descend(&mut self, cards: Mask128, text: &mut Text) -> Result<()> {
        let len = self.line.len();
        if cards.len() <= ENDING_CARDS {
            let Endings { start, width, count } = self.endings(cards)?;
            self.line.extend_from_slice(&[0; BLOCK]);
            stamp(
                text.extend(count * (len + width)),
                (&self.line, len),
                (&self.store.bytes[start..], width),
                count,
            );
            return Ok(());
        }
        for card in self.moves(cards)?.positions() {
            self.line.truncate(len);
            self.format.push_card(card, false, &mut self.line);
            self.descend(cards.without(card), text)?;
        }
        Ok(())
    }

    fn moves(&mut self, cards: Mask128) -> Result<Mask128> {
        if let Some(&moves) = self.moves.get(&cards) {
            return Ok(moves);
        }
        let (mut moves, mut among) = (Mask128::EMPTY, cards);
        while let Some(deal) = &mut self.on_masks
            && let Some(card) = deal.first_move_in(cards, among)?
        {
            (moves, among) = (moves | Mask128::single(card), !Mask128::below(card + 1));
        }
        self.moves.insert(cards, moves);
        Ok(moves)
    }

    fn endings(&mut self, cards: Mask128) -> Result<Endings> {
        if let Some(&endings) = self.endings.get(&cards) {
            return Ok(endings);
        }
        let (mut text, mut count) = (Vec::new(), 0);
        if cards.is_empty() {
            (text, count) = (self.format.close.clone().into_bytes(), 1);
        }
        for card in self.moves(cards)?.positions() {
            let rest = self.endings(cards.without(card))?;
            for start in (0..rest.count).map(|index| rest.start + index * rest.width) {
                self.format.push_card(card, cards.len() == 1, &mut text);
                text.extend_from_slice(&self.store.bytes[start..start + rest.width]);
            }
            count += rest.count;
        }
        let endings = Endings { start: self.store.len, width: text.len() / count, count };
        self.store.extend(text.len())[..text.len()].copy_from_slice(&text);
        self.endings.insert(cards, endings);
        Ok(endings)
    }
}

/// Writes `count` lines, each the same beginning and the next ending. Both come with their length.
fn stamp(mut lines: &mut [u8], beginning: (&[u8], usize), endings: (&[u8], usize), count: usize) {
    // Most lines are short enough to be copied without a loop.
    match (beginning.1.div_ceil(BLOCK), endings.1 <= BLOCK) {
        (0 | 1, true) => return stamp_short::<BLOCK>(lines, beginning, endings, count),
        (2, true) => return stamp_short::<{ 2 * BLOCK }>(lines, beginning, endings, count),
        _ => {}
    }
    let copy = |from: &[u8], to: &mut [u8], len: usize| {
        let mut at = 0;
        while at < len {
            to[at..at + BLOCK].copy_from_slice(&from[at..at + BLOCK]);
            at += BLOCK;
        }
    };
    for index in 0..count {
        copy(beginning.0, lines, beginning.1);
        copy(&endings.0[index * endings.1..], &mut lines[beginning.1..], endings.1);
        lines = &mut lines[beginning.1 + endings.1..];
    }
}

/// The same for a beginning of up to `BYTES`, and endings of up to one block.
fn stamp_short<const BYTES: usize>(
    mut lines: &mut [u8],
    beginning: (&[u8], usize),
    endings: (&[u8], usize),
    count: usize,
) {
    let whole_blocks: [u8; BYTES] = *beginning.0.first_chunk().expect("it has a block to spare");
    for index in 0..count {
        lines[..BYTES].copy_from_slice(&whole_blocks);
        lines[beginning.1..][..BLOCK].copy_from_slice(&endings.0[index * endings.1..][..BLOCK]);
        lines = &mut lines[beginning.1 + endings.1..];
    }
}
