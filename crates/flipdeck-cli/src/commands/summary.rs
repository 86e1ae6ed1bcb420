//! How the results of `census`, `merge` and `stats` are written.

use std::path::Path;

use flipdeck::{Count, Sample, Summary};
use flipdeck_charts::{Chart, SampleFigures};
use serde_json::{Value, json};

use crate::failure::Outcome;
use crate::output::{Align, Format, Output};
use crate::plot::save_chart;

/// The plot comes last, so that a failure to draw it cannot cost the result.
pub(super) fn write(summary: &Summary, plot: Option<&Path>, out: &mut Output) -> Outcome<()> {
    match out.format() {
        Format::Text => write_text(summary, out),
        Format::Json => out.line(json!(summary)),
        Format::Csv => out.only_record(&csv_row(summary)),
    }
    plot.map_or(Ok(()), |path| out.flush().and_then(|()| save_chart(&Chart::of_summary(summary), path)))
}

/// The summary without what only merging needs, and without nested objects.
pub(super) fn csv_row(summary: &Summary) -> Value {
    let mut row = json!(summary);
    if let Some(row) = row.as_object_mut() {
        row.retain(|key, _| !["hardest", "chance_sum", "edges", "checksum"].contains(&key.as_str()));
    }
    if let Some(hardest) = summary.chance.as_ref().map(|chance| chance.hardest.as_ref()) {
        row["hardest_deal"] = json!(hardest.map(|hardest| format!("b{}", hardest.deal)));
        row["hardest_chance"] = json!(hardest.map(|hardest| hardest.chance));
    }
    row
}

fn write_text(summary: &Summary, out: &mut Output) {
    let mut facts = vec![
        ("board", summary.board.clone()),
        ("cards", summary.cards.to_string()),
        ("engine", summary.engine.to_string()),
    ];
    facts.extend(summary.shard.map(|shard| ("shard", shard.to_string())));
    facts.extend([("deals", summary.deals.to_string()), ("winnable", summary.winnable.to_string())]);
    if let Some(orders) = &summary.orders {
        facts.push(("orders total", orders.orders_total.to_string()));
        facts.push(("orders max", orders.orders_max.to_string()));
        facts.push(("orders odd", orders.orders_odd.to_string()));
    }
    if let Some(chance) = &summary.chance {
        facts.extend(chance.chance_mean.map(|mean| ("chance mean", mean.to_string())));
        facts.extend(
            chance
                .hardest
                .iter()
                .map(|hardest| ("hardest", format!("{} (chance {})", hardest.deal, hardest.chance))),
        );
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
pub(super) fn write_distribution(heading: &str, counts: &[Count], out: &mut Output) {
    let rows = counts.iter().enumerate().filter(|(_, count)| !count.is_zero());
    let rows = rows.map(|(index, count)| [index.to_string(), count.to_string()]);
    out.line("");
    out.table(
        &[Align::Right],
        &[[heading, "winnable"].map(String::from)].into_iter().chain(rows).collect::<Vec<_>>(),
    );
}

/// `heading` says what was sampled.
pub(super) fn write_sample(
    sample: &Sample,
    mut heading: Value,
    plot: Option<&Path>,
    out: &mut Output,
) -> Outcome<()> {
    let fact = |key: &str| heading[key].as_str().map_or_else(|| heading[key].to_string(), str::to_owned);
    let chart = Chart::of_sample(&SampleFigures {
        board: fact("board"),
        cards: fact("cards"),
        sampled: sample.sampled,
        winnable: sample.winnable.to_f64(),
        unknown: sample.unknown,
        interval: sample.interval,
    });
    let interval = format!("{:.6} to {:.6}", sample.interval[0], sample.interval[1]);
    if out.is_text() {
        out.facts(["board", "cards", "engine", "seed"].into_iter().map(|key| (key, fact(key))).chain([
            ("sampled", sample.sampled.to_string()),
            ("winnable", sample.winnable.to_string()),
            ("unknown", sample.unknown.to_string()),
            ("interval", format!("{interval} (95 %, for the winnable share)")),
        ]));
    } else {
        json!(sample).as_object().into_iter().flatten().for_each(|(key, value)| heading[key] = value.clone());
        out.only_record(&heading);
    }
    plot.map_or(Ok(()), |path| out.flush().and_then(|()| save_chart(&chart, path)))
}
