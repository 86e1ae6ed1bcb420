//! The squares rule on a group of any size. [`rules`](crate::bitboard::rules) has its proof, and a form of it for
//! the search.

use crate::bitboard::rules::{OddGroups, sides};
use crate::model::{Group, Square};

/// Mending one square can call for mending another. The rule holds wherever that is broken off.
const MAX_ROUNDS: usize = 64;

/// Squares that show the group to be lost, if its chessboard has such.
pub(super) fn refute(group: &Group) -> Option<Vec<Square>> {
    group.graph.squares().into_iter().find_map(|mut squares| {
        let mut groups = groups_between(group, &squares);
        for _ in 0..MAX_ROUNDS {
            let before = squares.len();
            squares.retain(|&square| groups.keep_or_mend(square));
            if squares.len() == before {
                break;
            }
            squares.reverse();
        }
        groups.outnumber(&squares).then_some(squares)
    })
}

/// If the rule shows the cards to be lost, the odd group that each lies in, by one of its cards. The rule needs nothing
/// but that those groups are odd, so it holds for all faces that keep them so.
pub(crate) fn odd_groups(group: &Group) -> Option<Vec<Option<u32>>> {
    let mut groups = groups_between(group, &refute(group)?);
    Some((0..group.len() as u32).map(|card| groups.odd_group_of(card)).collect())
}

fn groups_between(group: &Group, squares: &[Square]) -> OddGroups {
    let mut cut: Vec<_> =
        squares.iter().copied().flat_map(sides).map(|[a, b]| [a.min(b), a.max(b)]).collect();
    cut.sort_unstable();
    let mut cut = cut.into_iter().peekable();
    let mut groups = OddGroups::of_cards(group.up.iter().map(|is_up| !is_up));
    group.graph.pairs().filter(|pair| cut.next_if_eq(pair).is_none()).for_each(|pair| groups.join(pair));
    groups
}
