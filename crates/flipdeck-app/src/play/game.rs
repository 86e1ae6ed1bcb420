//! One game and its history.

use flipdeck::{Cards, Deal, Face, IllegalMove};

/// A deal, the moves made on it, and the moves that were undone and can be made again.
#[derive(Clone, Debug)]
pub struct Game {
    /// The deal, and then the position after each of `moves`.
    positions: Vec<Cards>,
    moves: Vec<usize>,
    played: usize,
}

impl Game {
    pub(super) fn new(deal: Deal) -> Self {
        Self { positions: vec![deal.into()], moves: Vec::new(), played: 0 }
    }

    /// The table as it is.
    pub fn cards(&self) -> &Cards {
        &self.positions[self.played]
    }

    /// The present position.
    pub fn now(&self) -> &Deal {
        self.after(self.played)
    }

    /// The position after so many moves.
    pub fn after(&self, moves: usize) -> &Deal {
        self.positions[moves].deal()
    }

    /// The moves that led to the present position.
    pub fn moves(&self) -> &[usize] {
        &self.moves[..self.played]
    }

    /// The moves that were undone, the next one first.
    pub fn ahead(&self) -> &[usize] {
        &self.moves[self.played..]
    }

    /// Makes a move. What was undone is forgotten, unless it starts with this move.
    pub(super) fn play(&mut self, position: usize) -> Result<(), IllegalMove> {
        if self.ahead().first() != Some(&position) {
            let mut cards = self.cards().clone();
            cards.remove(position)?;
            self.moves.truncate(self.played);
            self.positions.truncate(self.played + 1);
            self.moves.push(position);
            self.positions.push(cards);
        }
        self.played += 1;
        Ok(())
    }

    /// Undoes or redoes moves until so many are played, or all that there are.
    pub(super) fn go_to(&mut self, moves: usize) {
        self.played = moves.min(self.moves.len());
    }

    /// The positions of the cards that can be removed.
    pub fn face_up(&self) -> impl Iterator<Item = usize> {
        (0..self.now().len()).filter(|&position| self.now().face(position) == Face::Up)
    }

    /// Whether cards are left and none of them can be removed.
    pub fn is_stuck(&self) -> bool {
        !self.cards().has_won() && self.face_up().next().is_none()
    }
}
