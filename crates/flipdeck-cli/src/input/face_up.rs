//! A deal that is given by its face-up cards.

use clap::Args;
use flipdeck::internal::read_names;
use flipdeck::{Board, Deal};
use flipdeck_text::excerpt;

use crate::failure::{Failure, Outcome};

#[derive(Args, Clone)]
pub(crate) struct FaceUp {
    /// In place of a deal, its face-up cards: a,b,c by name on graph:FILE and by position elsewhere, or all
    #[arg(long, value_name = "CARDS", conflicts_with_all = ["words", "file"], allow_hyphen_values = true)]
    up: Option<String>,
}

impl FaceUp {
    pub(super) fn is_given(&self) -> bool {
        self.up.is_some()
    }

    /// `None` if the option was not given.
    pub(super) fn deal(&self, board: Option<&Board>) -> Outcome<Option<Deal>> {
        let deal = self.up.as_ref().map(|list| deal_of(list, board));
        deal.transpose().map_err(|cause| Failure::at("--up", cause))
    }
}

fn deal_of(list: &str, board: Option<&Board>) -> Result<Deal, String> {
    let sized = board.and_then(|board| Some((board, board.cards()?)));
    let (board, cards) = sized.ok_or("it needs a --board that has a size, such as grid:4x5 or graph:FILE")?;
    let positions = match list.trim() {
        "all" => (0..cards).collect(),
        _ => {
            let names = read_names(list, board).map_err(|fault| fault.to_string())?;
            names.iter().map(|name| position_of(name, board)).collect::<Result<Vec<_>, _>>()?
        }
    };
    Deal::from_face_up(board, positions).map_err(|error| error.to_string())
}

fn position_of(name: &str, board: &Board) -> Result<usize, String> {
    if board.has_names() {
        board.position(name).ok_or_else(|| format!("{board} has no card {}", excerpt(name)))
    } else {
        name.parse().map_err(|_| format!("{} is not a position, a whole number from 0", excerpt(name)))
    }
}
