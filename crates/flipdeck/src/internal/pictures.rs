//! The picture of `deal`.

use crate::error::Result;
use crate::model::Deal;
use crate::picture::Picture;
use crate::query::Difficulty;

/// A sheet that says how to draw its deals again.
pub fn sheet_of_deals(deals: &[Deal], seed: u64, difficulty: Option<Difficulty>) -> Result<Picture> {
    let sheet = Picture::sheet(deals.iter().map(Picture::deal).collect::<Result<Vec<_>>>()?)?;
    Ok(sheet.with_note(match difficulty {
        Some(difficulty) => format!("Difficulty: {difficulty}. Seed: {seed}."),
        None => format!("Seed: {seed}."),
    }))
}
