//! Which censuses the tables may take.

use std::path::Path;

use super::rival::Rival;
use crate::census::format::{Checkpoint, Scope};
use crate::engine::Engine;
use crate::engine::all_deals::{BitLayout, ChanceTables, Transform};
use crate::error::{Error, Resource, Result};

/// A census that the tables may take.
pub(crate) struct Sliced {
    pub(super) scope: Scope,
    /// In text order.
    pub(super) layout: BitLayout,
    pub(super) rival: Rival,
}

impl Sliced {
    /// `None` if the census is one for a visit. Rows have quicker ways of their own.
    pub(crate) fn new(scope: &Scope, checkpoint: Option<&Path>, requested: Engine) -> Option<Self> {
        let has_rival = match requested {
            Engine::Auto | Engine::Treewidth => true,
            Engine::Structure => false,
            Engine::Search | Engine::Formula => return None,
        };
        let Scope { board, cards, .. } = scope;
        if board.is_row()
            || scope.shard.is_some()
            || !(scope.orders || scope.chance)
            || !(1..64).contains(cards)
        {
            return None;
        }
        // The engine that has begun a checkpoint goes on with it.
        let begun_by = checkpoint.and_then(Checkpoint::begun_by);
        if begun_by.is_some_and(|engine| engine != Engine::Structure) {
            return None;
        }
        let has_rival = has_rival && begun_by.is_none();
        let layout = BitLayout::new(*cards, |card| board.neighbours(*cards, card));
        let is_held =
            (!scope.orders || Transform::holds(&layout)) && (!scope.chance || ChanceTables::holds(&layout));
        is_held.then(|| Self { scope: scope.clone(), rival: Rival::new(scope, has_rival), layout })
    }
}

/// Takes a lack of memory as a reason to give way.
pub(super) fn or_give_way<T>(result: Result<Option<T>>) -> Result<Option<T>> {
    if matches!(result, Err(Error::Unknown(Resource::Memory))) { Ok(None) } else { result }
}
