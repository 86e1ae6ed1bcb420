//! What the picture of an analysis or a verdict shows.

use super::Picture;
use super::panel::{Panel, Sign};
use crate::engine::verdict::Proof;
use crate::error::{Error, Result};
use crate::model::{Deal, Face};
use crate::query::{Analysis, MoveAnalysis, Verdict};

impl Picture {
    /// The deal with its verdict, and its lost cards marked.
    pub fn verdict(deal: &Deal, verdict: &Verdict) -> Result<Self> {
        Self::analysis(deal, &verdict.clone().into())
    }

    /// The deal with its safe and losing moves and their chances, or with its lost cards marked.
    pub fn analysis(deal: &Deal, analysis: &Analysis) -> Result<Self> {
        let mut picture = Self::deal(deal)?;
        if let Some(position) = positions(analysis).find(|&position| deal.face(position) == Face::Removed) {
            return Err(Error::invalid(format!(
                "these findings are of another deal: it has no card at {position}"
            )));
        }
        match &analysis.proof {
            Some(proof) => mark_lost(proof, &mut picture.panels[0]),
            None => analysis.moves.iter().for_each(|option| mark_move(option, &mut picture.panels[0])),
        }
        let (brief, verdict) = match analysis.winnable {
            Some(true) => ("winnable", "Winnable"),
            Some(false) => ("no solution", "No solution"),
            None => ("unknown", "Unknown"),
        };
        picture.brief = Some(brief.to_owned());
        picture
            .notes
            .push(format!("{verdict}: {}.", analysis.reason.as_deref().unwrap_or("a limit ran out")));
        if let Some(chance) =
            analysis.chance.filter(|_| !analysis.moves.is_empty() && analysis.proof.is_none())
        {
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
}

fn positions(analysis: &Analysis) -> impl Iterator<Item = usize> {
    let of_proof = analysis
        .proof
        .iter()
        .flat_map(|proof| proof.cards.iter().chain(proof.squares.iter().flatten().flatten()));
    analysis.moves.iter().map(|option| option.position).chain(of_proof.copied())
}

fn mark_move(option: &MoveAnalysis, panel: &mut Panel) {
    let place = &mut panel.places[option.position];
    place.sign = Some(option.wins.map_or(Sign::Unknown, |wins| if wins { Sign::Safe } else { Sign::Loses }));
    place.note =
        option.chance.filter(|_| option.wins == Some(true)).map(|chance| short_chance(chance.to_f64()));
}

fn mark_lost(proof: &Proof, panel: &mut Panel) {
    for &card in &proof.cards {
        let is_up = panel.deal.face(card) == Face::Up;
        let counts_as_up = proof.face_up.as_ref().map_or(is_up, |face_up| face_up.contains(&card));
        let note = (counts_as_up != is_up).then(|| if counts_as_up { "as up" } else { "as down" }.to_owned());
        (panel.places[card].sign, panel.places[card].note) = (Some(Sign::Lost), note);
    }
    panel.squares = proof.squares.clone().unwrap_or_default();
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
