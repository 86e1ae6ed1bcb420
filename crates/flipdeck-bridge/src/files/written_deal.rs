//! What PBN and LIN share: the text of a deal, and the checks across its four hands.

use std::sync::Arc;

use flipdeck_cards::{Card, Suit};
use flipdeck_text::{SyntaxError, check_decoded, is_space};

use super::found::{Found, Queue, Record};
use crate::error::Fault;
use crate::typed::{self, Written};
use crate::{BridgeHand, Seat};

/// A value of the file, and where it starts.
#[derive(Clone, Debug, Default)]
pub(super) struct Field {
    pub(super) text: String,
    pub(super) line: u64,
    pub(super) column: usize,
    /// The bytes of `text` that stand on `line`, if it goes on below.
    pub(super) wrapped_at: Option<usize>,
}

impl Field {
    pub(super) fn restart(&mut self, line: u64, column: usize) {
        self.text.clear();
        (self.line, self.column) = (line, column);
        self.wrapped_at = None;
    }

    /// Notes that the value goes on in the next line.
    pub(super) fn wrap(&mut self) {
        self.wrapped_at.get_or_insert(self.text.len());
    }

    fn check_decoded(&self) -> Result<(), SyntaxError> {
        check_decoded(&self.text).map_err(|error| {
            let offset = self.text.char_indices().nth(error.column() - 1).map_or(0, |(offset, _)| offset);
            self.locate(Fault::new(offset, error.cause()))
        })
    }

    /// Places a fault in the file. One in a later line of the value is shown at the value's start.
    pub(super) fn locate(&self, fault: Fault) -> SyntaxError {
        let offset = if self.wrapped_at.is_some_and(|end| fault.offset >= end) { 0 } else { fault.offset };
        let error = SyntaxError::at(&self.text, offset, fault.cause);
        SyntaxError::new(self.column + error.column() - 1, error.cause()).on_line(self.line)
    }
}

/// The name of a board, or why it cannot be read.
pub(super) type BoardName = Result<Arc<str>, SyntaxError>;

/// Makes the no-break spaces that pasting leaves plain.
#[inline]
pub(super) fn board_name(field: &Field) -> BoardName {
    let name = field.text.trim_matches(is_space);
    if name.is_ascii() {
        return Ok(name.into());
    }
    field.check_decoded()?;
    Ok(name.replace(['\u{a0}', '\u{202f}'], " ").into())
}

/// The hands of a deal, clockwise from `first`. An unknown hand has no cards.
pub(super) struct WrittenDeal {
    first: Seat,
    pub(super) hands: [Written; 4],
    offsets: [usize; 4],
}

impl WrittenDeal {
    /// Reads up to four hands, each a slice of `whole`.
    pub(super) fn read<'a>(
        whole: &'a str,
        first: Seat,
        texts: impl Iterator<Item = &'a str>,
    ) -> Result<Self, Fault> {
        let mut written = Self { first, hands: Default::default(), offsets: [0; 4] };
        for (index, text) in texts.take(4).enumerate() {
            written.offsets[index] = text.as_ptr().addr() - whole.as_ptr().addr();
            if text != "?" {
                written.hands[index] = typed::read(text).map_err(|fault| written.fault(index, fault))?;
            }
        }
        Ok(written)
    }

    fn fault(&self, index: usize, fault: Fault) -> Fault {
        Fault::new(
            self.offsets[index] + fault.offset,
            format!("{}: {}", self.first.after(index).name(), fault.cause),
        )
    }

    /// All the cards that are dealt, each of which one seat alone may hold.
    pub(super) fn dealt(&self) -> Result<Written, Fault> {
        let mut all = Written::default();
        for (index, hand) in self.hands.iter().enumerate() {
            for suit in Suit::ALL {
                let at = suit.index();
                if let Some(rank) = all.named[at].common(hand.named[at]).ranks().next() {
                    let other = self.hands.iter().position(|other| other.named[at].has(rank)).unwrap_or(0);
                    let [one, two] = [other, index].map(|steps| self.first.after(steps).name());
                    let cause = format!("the card {} is held by both {one} and {two}", Card::new(rank, suit));
                    return Err(Fault::new(self.offsets[index], cause));
                }
                all.named[at] = all.named[at].with(hand.named[at]);
                all.small[at] += hand.small[at];
            }
        }
        for suit in Suit::ALL {
            all.check_small(suit).map_err(|cause| Fault::new(0, cause))?;
        }
        Ok(all)
    }

    /// The known hands, or `None` for an end position.
    fn checked(&self) -> Result<Option<[Option<BridgeHand>; 4]>, Fault> {
        self.dealt()?;
        let sizes = self.hands.map(|hand| hand.len());
        if (1..13).contains(&sizes[0]) && sizes == [sizes[0]; 4] {
            return Ok(None);
        }
        let mut hands = [None; 4];
        for index in (0..4).filter(|&index| sizes[index] > 0) {
            let hand = BridgeHand::from_written(self.hands[index]);
            hands[index] = Some(hand.map_err(|error| self.fault(index, Fault::new(0, error)))?);
        }
        Ok(Some(hands))
    }
}

/// Hands on what was read from `deal`: all its hands, or else one note or one error.
pub(super) fn report(
    written: Result<WrittenDeal, Fault>,
    deal: &Field,
    board: Option<BoardName>,
    found: &mut Queue,
) {
    if let Err(error) = deal.check_decoded() {
        return found.push_back(Err(error.into()));
    }
    match written.and_then(|written| Ok((written.first, written.checked()?))) {
        Ok((first, Some(hands))) => report_hands(first, hands, deal.line, board, found),
        Ok((_, None)) => {
            let cause = "skipped an end position, whose hands have fewer than 13 cards";
            found.push_back(Ok(Found::Note(deal.locate(Fault::new(0, cause)))));
        }
        Err(fault) => found.push_back(Err(deal.locate(fault).into())),
    }
}

/// Hands on the known hands of a deal, clockwise from `first`.
#[inline]
pub(super) fn report_hands(
    first: Seat,
    hands: [Option<BridgeHand>; 4],
    line: u64,
    board: Option<BoardName>,
    found: &mut Queue,
) {
    let board = match board.transpose() {
        Ok(board) => board,
        Err(error) => return found.push_back(Err(error.into())),
    };
    for (index, hand) in hands.into_iter().enumerate() {
        if let Some(hand) = hand {
            let record = Record { hand, line, seat: Some(first.after(index)), board: board.clone() };
            found.push_back(Ok(Found::Hand(record)));
        }
    }
}
