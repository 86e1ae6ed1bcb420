//! Writes positions as text, each followed by a space. This is most of the work of solving a batch of rows.

use std::ops::Range;

/// Positions below this are in the table.
const LISTED: usize = 1000;
/// Most runs are no longer than this, and are written without a branch on their length by writing too much.
const BLOCK: usize = 32;

/// `999 998 ... 1 0 `, in which every run of an order is a slice.
struct Countdown {
    text: [u8; 4 * LISTED + BLOCK],
    /// Where the positions below each number start.
    below: [u16; LISTED + 1],
}

static COUNTDOWN: Countdown = {
    let mut table = Countdown { text: [b' '; _], below: [0; _] };
    let (mut number, mut end) = (LISTED, 0);
    while number > 0 {
        number -= 1;
        let mut place = if number == 0 { 1 } else { 10usize.pow(number.ilog10()) };
        while place > 0 {
            table.text[end] = b'0' + (number / place % 10) as u8;
            (end, place) = (end + 1, place / 10);
        }
        end += 1;
        table.below[number] = end as u16;
    }
    table
};

/// The end of a text, with room made beforehand so that writing keeps only an offset up to date.
pub(crate) struct OrderText<'a> {
    text: &'a mut Vec<u8>,
    start: usize,
    end: usize,
}

impl<'a> OrderText<'a> {
    /// For an order of so many positions.
    #[inline(always)]
    pub(crate) fn new(text: &'a mut Vec<u8>, positions: usize) -> Self {
        let (start, width) = (text.len(), if positions <= 100 { 3 } else { positions.ilog10() as usize + 2 });
        text.resize(start + positions * width + BLOCK, 0);
        Self { text, start, end: start }
    }

    /// Appends the positions of a run, highest first.
    #[inline(always)]
    pub(crate) fn push_backwards(&mut self, run: Range<usize>) {
        if let Some((&start, &end)) = COUNTDOWN.below.get(run.end).zip(COUNTDOWN.below.get(run.start)) {
            let (start, len) = (usize::from(start), usize::from(end - start));
            if len <= BLOCK {
                self.text[self.end..][..BLOCK].copy_from_slice(&COUNTDOWN.text[start..][..BLOCK]);
                self.end += len;
                return;
            }
        }
        self.end = write_each(self.text, self.end, run);
    }

    /// Cuts off the spare room and the last space.
    #[inline(always)]
    pub(crate) fn finish(self) {
        self.text.truncate(self.start.max(self.end.saturating_sub(1)));
    }
}

#[inline(never)]
fn write_each(text: &mut [u8], mut end: usize, run: Range<usize>) -> usize {
    let mut buffer = itoa::Buffer::new();
    for position in run.rev() {
        let digits = buffer.format(position).as_bytes();
        text[end..][..digits.len()].copy_from_slice(digits);
        text[end + digits.len()] = b' ';
        end += digits.len() + 1;
    }
    end
}
