//! `census --families`.

use flipdeck::{Family, Solver};
use flipdeck_app::questions::{FamilyRecord, LostFamilies};
use flipdeck_text::escape;

use crate::commands::asking::{Header, stream_below};
use crate::failure::{Outcome, Status};
use crate::output::Output;

/// In text, a blank line follows each.
pub(super) fn write(plan: &LostFamilies, header: Header, solver: &Solver, out: &mut Output) -> Outcome {
    stream_below(header, plan.records(solver), &LostFamilies::columns(), out, |record, out| {
        out.answer(&record, write_text);
        out.spill()
    })?;
    Ok(Status::Answered)
}

fn write_text(FamilyRecord { family, board, base }: &FamilyRecord, out: &mut Output) {
    let joined = |cards: &[usize], between| Vec::from_iter(cards.iter().map(usize::to_string)).join(between);
    let drawing =
        board.columns().zip(board.cards()).map(|(columns, positions)| (columns, draw(family, positions)));
    let mut facts = vec![("board", escape(&board.to_string()))];
    if drawing.is_none() {
        facts.extend([("cards", joined(&family.cards, " ")), ("base", base.clone())]);
    }
    if !family.flips.is_empty()
        && drawing.as_ref().is_none_or(|(_, cells)| cells.iter().any(|cell| cell == "*"))
    {
        facts.push(("flips", Vec::from_iter(family.flips.iter().map(|cards| joined(cards, "+"))).join(" ")));
    }
    facts.extend([("deals", family.deals.to_string()), ("rule", family.rule.to_string())]);
    out.facts(facts);
    if let Some((columns, cells)) = drawing {
        let width = cells.iter().map(String::len).max().unwrap_or(1);
        for row in cells.chunks(columns) {
            out.line(Vec::from_iter(row.iter().map(|cell| format!("{cell:>width$}"))).join(" "));
        }
    }
    out.line("");
}

/// A cell for each position: a face; the letter of the one list that flips it, a capital if it starts face up; `*` if
/// several do; and `.` outside the block.
fn draw(family: &Family, positions: usize) -> Vec<String> {
    let mut cells = vec![".".to_owned(); positions];
    for (&card, &is_up) in family.cards.iter().zip(&family.base) {
        cells[card] = u8::from(is_up).to_string();
    }
    for (index, cards) in family.flips.iter().enumerate() {
        for &card in cards {
            cells[card] = match &cells[card][..] {
                "0" => letters(index),
                "1" => letters(index).to_uppercase(),
                _ => "*".to_owned(),
            };
        }
    }
    cells
}

/// `a` to `z`, then `aa` and so on.
fn letters(index: usize) -> String {
    let before = if index < 26 { String::new() } else { letters(index / 26 - 1) };
    format!("{before}{}", char::from(b'a' + (index % 26) as u8))
}
