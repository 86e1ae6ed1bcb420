//! How the results of `census`, `merge` and `stats` are written.

use std::path::Path;

use flipdeck::{Count, Hardest, Summary};
use flipdeck_charts::Chart;
use serde_json::{Value, json};

use crate::failure::Outcome;
use crate::output::{Align, Format, Output};
use crate::plot::save_chart;

pub(crate) fn write(summary: &Summary, plot: Option<&Path>, out: &mut Output) -> Outcome<()> {
    match out.format() {
        Format::Text => write_text(summary, out),
        Format::Json => out.line(json!(summary)),
        Format::Csv => out.only_record(&csv_row(summary)),
    }
    plot.map_or(Ok(()), |path| save_chart(&Chart::of_summary(summary), path, out))
}

/// The summary without what only merging needs, and without nested objects.
pub(crate) fn csv_row(summary: &Summary) -> Value {
    let mut row = json!(summary);
    if let Some(row) = row.as_object_mut() {
        row.retain(|key, _| !["hardest", "chance_sum", "edges", "checksum"].contains(&key.as_str()));
    }
    if let Some(hardest) = summary.chance.as_ref().map(|chance| chance.hardest.as_ref()) {
        add_hardest_columns(&mut row, hardest);
    }
    row
}

/// The `b` keeps a spreadsheet from reading the deal as a number.
pub(crate) fn add_hardest_columns(row: &mut Value, hardest: Option<&Hardest>) {
    row["hardest_deal"] = json!(hardest.map(|hardest| format!("b{}", hardest.deal)));
    row["hardest_chance"] = json!(hardest.map(|hardest| hardest.chance));
}

pub(crate) fn hardest_fact(hardest: &Hardest) -> (&'static str, String) {
    ("hardest", format!("{} (chance {})", hardest.deal, hardest.chance))
}

fn write_text(summary: &Summary, out: &mut Output) {
    let mut facts = vec![
        ("board", summary.board.clone()),
        ("cards", summary.cards.to_string()),
        ("engine", summary.engine.to_string()),
    ];
    facts.extend(summary.shard.map(|shard| ("shard", shard.to_string())));
    facts.extend((summary.format > 1).then(|| ("shard format", summary.format.to_string())));
    facts.extend([("deals", summary.deals.to_string()), ("winnable", summary.winnable.to_string())]);
    if let Some(orders) = &summary.orders {
        facts.push(("orders total", orders.orders_total.to_string()));
        facts.push(("orders max", orders.orders_max.to_string()));
        facts.push(("orders odd", orders.orders_odd.to_string()));
    }
    if let Some(chance) = &summary.chance {
        facts.extend(chance.chance_mean.map(|mean| ("chance mean", mean.to_string())));
        facts.extend(chance.hardest.as_ref().map(hardest_fact));
    }
    out.facts(facts.into_iter().map(|(name, value)| (name, flipdeck_text::escape(&value))));
    write_distribution("face up", &summary.winnable_by_face_up, out);
    if let Some(orders) = &summary.orders {
        write_distribution("bits in count", &orders.histogram, out);
    }
    if summary.shard.is_some() {
        // A shard that was saved without a thought for its format can still be merged.
        out.line(format_args!("\nfor `flipdeck merge`:\n{}", json!(summary)));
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

/// Stands for a result that a spent budget left unknown. `heading` says what it would have been of.
pub(crate) fn write_unknown(
    mut heading: Value,
    keys: impl IntoIterator<Item = &'static str>,
    out: &mut Output,
) {
    for key in keys {
        heading[key] = if out.format() == Format::Json { Value::Null } else { "unknown".into() };
    }
    if out.is_text() { out.line("unknown") } else { out.only_record(&heading) }
}
