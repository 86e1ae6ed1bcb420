//! How a summary is written.

use std::path::Path;

use flipdeck::{Count, Hardest, Summary};
use flipdeck_app::charts::Chart;
use flipdeck_app::questions::{Summed, shows_in_deals};
use flipdeck_text::{escape, write_json};

use crate::failure::{Failure, Outcome, outcome_of};
use crate::output::{Align, Output};
use crate::plot::save_chart;

pub(crate) fn write(answer: &Summed, plot: Option<&Path>, out: &mut Output) -> Outcome {
    out.only_answer(answer, |answer, out| match answer.summary() {
        Ok(summary) => write_text(summary, out),
        Err(_) => write_unknown(answer, out),
    });
    if let (Some(path), Ok(summary)) = (plot, answer.summary()) {
        if summary.winnable_by_face_up.is_empty() {
            return Err(Failure::at(
                "--plot",
                "the winnable deals of this board were not counted by their face-up cards",
            ));
        }
        save_chart(&Chart::of_summary(summary), path, out)?;
    }
    outcome_of(answer)
}

/// A deal of a summary, as other commands read it.
fn on_board(deal: &str, board: &str) -> String {
    if shows_in_deals(board) { deal.to_owned() } else { format!("{board} {deal}") }
}

pub(crate) fn hardest_fact(hardest: &Hardest, board: &str) -> (&'static str, String) {
    ("hardest", format!("{} (chance {})", on_board(&hardest.deal, board), hardest.chance))
}

/// The deals that are lost despite parity, if there are any, and what they rest on.
pub(super) fn loss_facts(
    lost: Option<&Count>,
    error_log2: Option<i32>,
) -> impl Iterator<Item = (&'static str, String)> {
    let lost = lost.filter(|lost| !lost.is_zero()).map(|lost| ("lost despite parity", lost.to_string()));
    lost.into_iter().chain(error_log2.map(|error| ("chance of error", format!("below 2^{error}"))))
}

fn write_unknown(answer: &Summed, out: &mut Output) {
    out.line("unknown");
    if let Some(bounds) = answer.bounds() {
        let facts = [
            ("deals", bounds.deals.to_string()),
            ("winnable at least", bounds.winnable_at_least.to_string()),
            ("winnable at most", bounds.winnable_at_most.to_string()),
        ];
        out.facts(facts.into_iter().chain(loss_facts(None, bounds.error_log2)));
    }
}

fn write_text(summary: &Summary, out: &mut Output) {
    let mut facts = vec![
        ("board", summary.board.clone()),
        ("cards", summary.cards.to_string()),
        ("engine", summary.engine.to_string()),
    ];
    facts.splice(1..1, summary.shape.clone().map(|shape| ("shape", shape)));
    facts.extend(summary.shard.map(|shard| ("shard", shard.to_string())));
    facts.extend((summary.format > 1).then(|| ("shard format", summary.format.to_string())));
    facts.extend([("deals", summary.deals.to_string()), ("winnable", summary.winnable.to_string())]);
    facts.extend(loss_facts(summary.lost_despite_parity.as_ref(), summary.error_log2));
    if let Some(orders) = &summary.orders {
        facts.push(("orders total", orders.orders_total.to_string()));
        facts.push(("orders max", orders.orders_max.to_string()));
        facts.push(("orders odd", orders.orders_odd.to_string()));
    }
    if let Some(extremes) = &summary.extremes {
        facts.extend(extremes.orders_min.as_ref().map(|orders| ("orders min", orders.to_string())));
        for (name, deal) in [("min at", &extremes.orders_min_deal), ("max at", &extremes.orders_max_deal)] {
            facts.extend(deal.as_ref().map(|deal| (name, on_board(deal, &summary.board))));
        }
    }
    if let Some(chance) = &summary.chance {
        facts.extend(chance.chance_mean.map(|mean| ("chance mean", mean.to_string())));
        facts.extend(chance.hardest.as_ref().map(|hardest| hardest_fact(hardest, &summary.board)));
    }
    out.facts(facts.into_iter().map(|(name, value)| (name, escape(&value))));
    if !summary.winnable_by_face_up.is_empty() {
        write_distribution("face up", &summary.winnable_by_face_up, out);
    }
    if let Some(orders) = &summary.orders {
        write_distribution("bits in count", &orders.histogram, out);
    }
    if summary.shard.is_some() {
        // A shard that was saved without a thought for its format can still be merged.
        out.line("\nfor `flipdeck merge`:");
        out.line_with(|bytes| write_json(summary, bytes));
    }
}

/// A table of the counts that are not zero, after a blank line.
pub(crate) fn write_distribution(heading: &str, counts: &[Count], out: &mut Output) {
    let rows = counts.iter().enumerate().filter(|(_, count)| !count.is_zero());
    let rows = rows.map(|(index, count)| [index.to_string(), count.to_string()]);
    out.line("");
    out.table(
        &[Align::Right],
        &[[heading, "winnable"].map(String::from)].into_iter().chain(rows).collect::<Vec<_>>(),
    );
}
