//! The cells after the ends of a list's edges. They are attributes, unless they could be more cards: a card's further
//! neighbours, the second end after a row number, or the rest of a row of a matrix.

use flipdeck_text::{SyntaxError, excerpt};
use foldhash::HashSet;

use crate::formats::graph::Ends;
use crate::formats::graph::fields::{self, Field};

#[derive(Default)]
pub(super) struct Attributes {
    /// How many there are in all.
    pub(super) cells: usize,
    most_in_a_row: usize,
    /// The first that could be a card.
    suspect: Option<SyntaxError>,
    /// Whether one that could be a card is more than a third whole number, so that no other row can explain it.
    has_more_than_weights: bool,
    firsts: HashSet<usize>,
    /// A list of neighbours, or of numbered rows, repeats neither a first number nor the last of a line.
    has_repeat: bool,
    has_more_than_bits: bool,
    has_fraction: bool,
}

impl Attributes {
    /// Takes the cells of a line that has two or more.
    pub(super) fn add(&mut self, number: u64, line: &str, cells: &[Field<'_>], kind: Ends) {
        let (ends, attributes) = cells.split_at(2);
        self.count(attributes.len());
        // Beside the ends `0 1`, a `2.0` is a weight.
        let is_written_like = |cell: &Field<'_>, end: &Field<'_>| {
            fields::whole_number(&end.text).is_some() && (!cell.text.contains('.') || end.text.contains('.'))
        };
        let is_like_ends = |cell: &Field<'_>| {
            fields::whole_number(&cell.text).is_some() && ends.iter().any(|end| is_written_like(cell, end))
        };
        let word = attributes.iter().find(|cell| kind == Ends::Names && !fields::is_weight(&cell.text));
        let pair = attributes.windows(2).find(|pair| pair.iter().all(is_like_ends)).map(|pair| &pair[0]);
        let suspect = match (word.or(pair), attributes) {
            (Some(cell), _) => {
                self.has_more_than_weights = true;
                cell
            }
            (None, [third]) if is_like_ends(third) => {
                self.add_whole_numbers([&ends[0], &ends[1], third]);
                third
            }
            (None, [third]) => return self.has_fraction |= fields::is_weight(&third.text),
            (None, _) => return,
        };
        self.suspect.get_or_insert_with(|| {
            let cause = format!("an edge is two cards, but {} follows them", excerpt(&suspect.text));
            SyntaxError::at(line, suspect.offset, cause).on_line(number)
        });
    }

    /// Counts a row with so many cells after its ends.
    #[inline]
    pub(super) fn count(&mut self, cells: usize) {
        self.cells += cells;
        self.most_in_a_row = self.most_in_a_row.max(cells);
    }

    fn add_whole_numbers(&mut self, row: [&Field<'_>; 3]) {
        if !self.need_no_look() {
            let [a, b, third] = row.map(|cell| fields::whole_number(&cell.text));
            self.has_repeat |= b == third || a.is_some_and(|a| !self.firsts.insert(a));
            self.has_more_than_bits |= [a, b, third].iter().any(|number| !matches!(number, Some(0 | 1)));
        }
    }

    /// Whether the lines so far have shown that a third number is a weight.
    #[inline]
    pub(super) fn need_no_look(&self) -> bool {
        self.has_fraction || self.has_repeat && self.has_more_than_bits
    }

    /// Whether each of so many rows has the same cells, as columns do and lists of neighbours do not.
    pub(super) fn are_columns(&self, rows: usize) -> bool {
        self.cells == rows * self.most_in_a_row
    }

    /// The first cell that could still be a card, when all rows are known.
    pub(super) fn suspect(&self, rows: usize) -> Option<&SyntaxError> {
        let are_weights = self.has_fraction || self.need_no_look() && self.are_columns(rows);
        self.suspect.as_ref().filter(|_| self.has_more_than_weights || !are_weights)
    }

    pub(super) fn bytes(&self) -> usize {
        2 * self.firsts.capacity() * size_of::<usize>()
    }
}
