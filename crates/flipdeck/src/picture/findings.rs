//! What the picture of an analysis or a verdict shows.

use serde::Deserialize;

use super::Picture;
use super::panel::{Panel, Sign};
use crate::engine::verdict::Proof;
use crate::error::{Error, Result};
use crate::model::{Deal, Face};
use crate::num::Chance;
use crate::query::{Analysis, Verdict};

/// The part of an [`Analysis`] or a [`Verdict`] that is drawn. It reads the JSON of either, which is all that Python
/// keeps of them.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Findings {
    winnable: Option<bool>,
    reason: Option<String>,
    chance: Option<Chance>,
    moves: Vec<MoveFindings>,
    proof: Option<LostCards>,
}

#[derive(Deserialize)]
struct MoveFindings {
    position: usize,
    wins: Option<bool>,
    chance: Option<Chance>,
}

#[derive(Deserialize)]
struct LostCards {
    cards: Vec<usize>,
    face_up: Option<Vec<usize>>,
    squares: Option<Vec<[usize; 4]>>,
}

impl From<&Proof> for LostCards {
    fn from(proof: &Proof) -> Self {
        Self { cards: proof.cards.clone(), face_up: proof.face_up.clone(), squares: proof.squares.clone() }
    }
}

impl From<&Analysis> for Findings {
    fn from(analysis: &Analysis) -> Self {
        let moves = analysis.moves.iter().map(|m| MoveFindings {
            position: m.position,
            wins: m.wins,
            chance: m.chance,
        });
        Self {
            winnable: analysis.winnable,
            reason: analysis.reason.clone(),
            chance: analysis.chance,
            moves: moves.collect(),
            proof: analysis.proof.as_ref().map(LostCards::from),
        }
    }
}

impl From<&Verdict> for Findings {
    fn from(verdict: &Verdict) -> Self {
        let (reason, proof) = (Some(verdict.reason.clone()), verdict.proof.as_ref().map(LostCards::from));
        Self { winnable: Some(verdict.winnable), reason, proof, ..Self::default() }
    }
}

impl Findings {
    /// Refuses findings that name a position where the deal has no card.
    pub fn picture(&self, deal: &Deal) -> Result<Picture> {
        let mut picture = Picture::deal(deal)?;
        if let Some(position) = self.positions().find(|&position| deal.face(position) == Face::Removed) {
            return Err(Error::invalid(format!(
                "these findings are of another deal: it has no card at {position}"
            )));
        }
        match &self.proof {
            Some(proof) => proof.mark(&mut picture.panels[0]),
            None => self.moves.iter().for_each(|option| option.mark(&mut picture.panels[0])),
        }
        let (brief, verdict) = match self.winnable {
            Some(true) => ("winnable", "Winnable"),
            Some(false) => ("no solution", "No solution"),
            None => ("unknown", "Unknown"),
        };
        picture.brief = Some(brief.to_owned());
        picture.notes.push(format!("{verdict}: {}.", self.reason.as_deref().unwrap_or("a limit ran out")));
        if let Some(chance) = self.chance.filter(|_| !self.moves.is_empty() && self.proof.is_none()) {
            let chance = short_chance(chance.to_f64());
            picture.notes.push(format!("Random play wins with a chance of {chance}."));
            picture.keys.push("Below each safe move is the chance that random play wins after it.");
        }
        if picture.panels[0].places.iter().any(|place| place.sign == Some(Sign::Lost) && place.note.is_some())
        {
            picture
                .keys
                .push("A card with a note counts with its other face, for the cards that hang from it.");
        }
        Ok(picture)
    }

    fn positions(&self) -> impl Iterator<Item = usize> {
        let of_proof = self
            .proof
            .iter()
            .flat_map(|proof| proof.cards.iter().chain(proof.squares.iter().flatten().flatten()));
        self.moves.iter().map(|option| option.position).chain(of_proof.copied())
    }
}

impl MoveFindings {
    fn mark(&self, panel: &mut Panel) {
        let place = &mut panel.places[self.position];
        place.sign =
            Some(self.wins.map_or(Sign::Unknown, |wins| if wins { Sign::Safe } else { Sign::Loses }));
        place.note =
            self.chance.filter(|_| self.wins == Some(true)).map(|chance| short_chance(chance.to_f64()));
    }
}

impl LostCards {
    fn mark(&self, panel: &mut Panel) {
        for &card in &self.cards {
            let is_up = panel.deal.face(card) == Face::Up;
            let counts_as_up = self.face_up.as_ref().map_or(is_up, |face_up| face_up.contains(&card));
            let note =
                (counts_as_up != is_up).then(|| if counts_as_up { "as up" } else { "as down" }.to_owned());
            (panel.places[card].sign, panel.places[card].note) = (Some(Sign::Lost), note);
        }
        panel.squares = self.squares.clone().unwrap_or_default();
    }
}

/// Two digits. Only certainty is 100%.
fn short_chance(chance: f64) -> String {
    match chance * 100.0 {
        100.0.. => "100%".to_owned(),
        percent @ 9.95.. => format!("{:.0}%", percent.min(99.0)),
        percent @ 0.995.. => format!("{percent:.1}%"),
        percent @ 0.0995.. => format!("{percent:.2}%"),
        _ => format!("{chance:.1e}"),
    }
}
