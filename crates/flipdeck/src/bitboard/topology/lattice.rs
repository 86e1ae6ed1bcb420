use super::Topology;
use crate::bitboard::Mask;
use crate::model::Lattice as LatticeShape;

/// A grid or a torus, whose neighbours are shifts.
#[derive(Clone, Debug)]
pub(crate) struct Lattice<M> {
    rows: usize,
    columns: usize,
    wraps: bool,
    all: M,
    first_column: M,
    /// Every card but those of the last column.
    has_right: M,
}

impl<M: Mask> Lattice<M> {
    /// There are two rows or more, so that no shift is as wide as the mask.
    pub(super) fn new(lattice: LatticeShape) -> Self {
        let (rows, columns, wraps) = (lattice.rows(), lattice.columns(), lattice.wraps_vertically());
        let all = M::below(rows * columns);
        let first_column = (0..rows).fold(M::EMPTY, |column, row| column | M::single(row * columns));
        Self { rows, columns, wraps, all, first_column, has_right: all ^ first_column << (columns - 1) }
    }

    pub(super) fn narrow<N: Mask>(&self) -> Lattice<N> {
        let Self { rows, columns, wraps, .. } = *self;
        let [all, first_column, has_right] =
            [self.all, self.first_column, self.has_right].map(|cards| N::narrow(cards.widen()));
        Lattice { rows, columns, wraps, all, first_column, has_right }
    }

    /// `cards` moved one step left, and one step up.
    #[inline(always)]
    fn backward(&self, cards: M) -> [M; 2] {
        let (left, up) = (cards >> 1 & self.has_right, cards >> self.columns);
        if !self.wraps {
            return [left, up];
        }
        let (width, height) = self.wrap_shifts();
        [left | (cards & self.first_column) << width, up | cards << height]
    }

    /// `cards` moved one step right, and one step down.
    #[inline(always)]
    fn forward(&self, cards: M) -> [M; 2] {
        let (right, down) = ((cards & self.has_right) << 1, cards << self.columns);
        if !self.wraps {
            return [right, down];
        }
        let (width, height) = self.wrap_shifts();
        [right | cards >> width & self.first_column, down | cards >> height]
    }

    #[inline(always)]
    fn wrap_shifts(&self) -> (usize, usize) {
        (self.columns - 1, (self.rows - 1) * self.columns)
    }

    /// The 2x2 squares of one colour of the chessboard, each as its four cards in order round it. No two share
    /// an edge; for that, a torus wraps only along a side of even length.
    pub(crate) fn squares(&self, colour: usize) -> impl Iterator<Item = [usize; 4]> {
        let (rows, columns) = (self.rows, self.columns);
        let span = |side: usize| side - usize::from(!self.wraps || side % 2 == 1);
        let (height, width) = (span(rows), span(columns));
        (0..height).flat_map(move |row| {
            ((row + colour) % 2..width).step_by(2).map(move |left| {
                let (top, bottom, right) = (row * columns, (row + 1) % rows * columns, (left + 1) % columns);
                [top + left, top + right, bottom + right, bottom + left]
            })
        })
    }
}

impl<M: Mask> Topology for Lattice<M> {
    type Mask = M;

    #[inline(always)]
    fn neighbours(&self, card: usize) -> M {
        self.spread(M::single(card)) & self.all
    }

    #[inline(always)]
    fn spread(&self, cards: M) -> M {
        let ([left, up], [right, down]) = (self.backward(cards), self.forward(cards));
        left | up | right | down
    }

    #[inline(always)]
    fn has_odd_pairs(&self, cards: M) -> bool {
        let [left, up] = self.backward(cards);
        ((left ^ up) & cards).is_odd()
    }

    #[inline(always)]
    fn odd_degree(&self, cards: M) -> M {
        let ([left, up], [right, down]) = (self.backward(cards), self.forward(cards));
        (left ^ up ^ right ^ down) & cards
    }
}
