//! Random deals.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use flipdeck_cards::Card;
use flipdeck_text::excerpt;

use super::Solver;
use super::grading::Class;
use crate::bitboard::{Bitboard, Mask, Mask128, rules};
use crate::engine::search::{Losses, WinSearch};
use crate::engine::{Method, Question, verdict};
use crate::error::{Error, Result};
use crate::model::{Board, Deal, Face, Shape};
use crate::num::BitRow;
use crate::runtime::{Budget, Purpose, Random};

const DECK: usize = 52;

/// A third of the winnable deals, by the chance that random play wins them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Difficulty {
    /// The third with the highest chances.
    Easy,
    /// The middle third.
    Medium,
    /// The third with the lowest chances.
    Hard,
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["easy", "medium", "hard"][*self as usize])
    }
}

impl FromStr for Difficulty {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let found =
            [Self::Easy, Self::Medium, Self::Hard].into_iter().find(|class| class.to_string() == name);
        found.ok_or_else(|| {
            Error::invalid(format!("{} is not a difficulty; write easy, medium or hard", excerpt(name)))
        })
    }
}

/// What deals to draw. One seed gives the same deals on every platform and in every release.
#[derive(Clone, Debug)]
pub struct Dealer {
    shape: Shape,
    named: bool,
    winnable: bool,
    difficulty: Option<Difficulty>,
}

impl Dealer {
    /// Uniform deals, named from one deck up to 52 cards and unnamed above. `cards` may be left out where the
    /// board has a size.
    pub fn new(board: Board, cards: Option<usize>) -> Result<Self> {
        let cards = board.size(cards)?;
        Ok(Self::of(Shape::whole(board, cards)))
    }

    /// Like [`Dealer::new`], on the cards of a shape alone. In its text `1` is a card and `.` a hole, and the board is
    /// as for [`Deal::parse`].
    ///
    /// ```
    /// use flipdeck::{Dealer, Face, Solver};
    ///
    /// let dealer = Dealer::from_shape("1.1/111/1.1", None)?.only_winnable();
    /// let deal = Solver::new().deals(&dealer, 7)?.next().expect("deals never run out")?;
    /// assert_eq!((deal.len(), deal.face(1)), (9, Face::Removed));
    /// # Ok::<(), flipdeck::Error>(())
    /// ```
    pub fn from_shape(shape: &str, board: Option<&Board>) -> Result<Self> {
        Shape::parse(shape, board).map(Self::of)
    }

    fn of(shape: Shape) -> Self {
        Self { shape, named: true, winnable: false, difficulty: None }
    }

    /// The board and the positions of the deals, as a deal with every card face up.
    pub fn shape(&self) -> &Deal {
        self.shape.all_up()
    }

    /// Draws the same faces, as bits.
    #[must_use]
    pub fn without_names(self) -> Self {
        Self { named: false, ..self }
    }

    /// Draws uniformly among the winnable deals.
    #[must_use]
    pub fn only_winnable(self) -> Self {
        Self { winnable: true, ..self }
    }

    /// Draws uniformly among the winnable deals of one class. Where exact chances would be slow they are estimated, and
    /// the deals next to a cut-off are left out.
    #[must_use]
    pub fn with_difficulty(self, difficulty: Difficulty) -> Self {
        Self { winnable: true, difficulty: Some(difficulty), ..self }
    }
}

/// Draws the faces of a [`Dealer`]'s deals. What it does with its random numbers is frozen.
#[derive(Clone, Debug)]
struct FaceDrawer {
    /// The packed board of the shape.
    board: Board,
    cards: usize,
    /// How the winnable deals are told, if only they are wanted.
    winnable_by: Option<Method>,
}

impl FaceDrawer {
    fn draw(&self, random: &mut Random, budget: &Arc<Budget>) -> Result<BitRow> {
        match self.winnable_by {
            None => Ok(random.bits(self.cards)),
            Some(Method::Formula) => Ok(self.winnable_row(random)),
            Some(Method::Search(losses)) => self.winnable_by_search(losses, random, budget),
            Some(Method::Sweep | Method::Treewidth(_)) => {
                verdict::draw_winnable(&self.board, self.cards, random, budget)
            }
        }
    }

    /// The last card makes the face-up cards odd in number.
    fn winnable_row(&self, random: &mut Random) -> BitRow {
        let mut up = random.bits(self.cards);
        if self.cards > 0 && up.count_ones().is_multiple_of(2) {
            up.toggle(self.cards - 1);
        }
        up
    }

    /// Islands are drawn one by one, because on a board of many hardly any whole deal is winnable.
    fn winnable_by_search(
        &self,
        losses: Losses,
        random: &mut Random,
        budget: &Arc<Budget>,
    ) -> Result<BitRow> {
        let (bitboard, mut up) = (Bitboard::face_down(&self.board, self.cards, "deal")?, Mask128::EMPTY);
        for island in bitboard.islands() {
            loop {
                budget.check()?;
                let mut faces = Mask128::draw(random, self.cards) & island;
                if rules::is_odd(&bitboard.topology, island, faces) {
                    faces = faces ^ island.only_first();
                }
                if WinSearch::decide(&bitboard.with_cards(island, faces), losses, budget)? {
                    up = up | faces;
                    break;
                }
            }
        }
        Ok(BitRow::from_u128(self.cards, up.0))
    }
}

/// An endless supply of deals, from [`Solver::deals`].
#[derive(Clone, Debug)]
pub struct Deals {
    faces: FaceDrawer,
    shape: Shape,
    named: bool,
    solver: Solver,
    class: Option<Class>,
    seed: u64,
    index: u64,
}

impl Solver {
    /// The deals of a seed. For a difficulty, this first works out the cut-offs between the classes.
    pub fn deals(&self, dealer: &Dealer, seed: u64) -> Result<Deals> {
        let shape = dealer.shape.clone();
        let (board, cards) = (shape.packed_board().clone(), shape.cards());
        let winnable_by =
            dealer.winnable.then(|| self.method(Question::Dealing, &board, cards)).transpose()?;
        let faces = FaceDrawer { board, cards, winnable_by };
        let find =
            |difficulty| Class::find(difficulty, &shape, &|random, budget| faces.draw(random, budget), self);
        let class = dealer.difficulty.map(find).transpose()?;
        Ok(Deals { faces, shape, named: dealer.named, solver: self.clone(), class, seed, index: 0 })
    }
}

impl Deals {
    /// Starts on the deals of another seed, keeping the cut-offs.
    pub(crate) fn restart(&mut self, seed: u64) {
        (self.seed, self.index) = (seed, 0);
    }

    fn draw(&self) -> Result<Deal> {
        let budget = self.solver.budget();
        let mut random = Random::new(self.seed, Purpose::Faces, self.index);
        let mut faces = self.faces.draw(&mut random, &budget)?;
        while let Some(class) = &self.class
            && !class.holds(&faces, &mut random, &budget)?
        {
            faces = self.faces.draw(&mut random, &budget)?;
        }
        let deal = self.shape.lay(faces);
        Ok(if self.named { self.name_cards(deal) } else { deal })
    }

    fn name_cards(&self, deal: Deal) -> Deal {
        let (cards, positions) = (self.shape.cards(), 0..deal.len());
        if cards > DECK {
            return deal.with_names(positions.map(|_| None));
        }
        let mut deck: Vec<_> = Card::deck().collect();
        Random::new(self.seed, Purpose::Names, self.index).draw(&mut deck, cards);
        let mut deck = deck.into_iter();
        let has_card = |position| self.shape.all_up().face(position) != Face::Removed;
        deal.with_names(positions.map(|position| if has_card(position) { deck.next() } else { None }))
    }
}

impl Iterator for Deals {
    type Item = Result<Deal>;

    fn next(&mut self) -> Option<Result<Deal>> {
        let deal = self.draw();
        self.index += 1;
        Some(deal)
    }
}
