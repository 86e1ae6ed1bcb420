//! `census --sample`.

use std::path::Path;

use flipdeck::{Error, Quantiles, Sample, Sampling, Solver};
use flipdeck_charts::{Chart, SampleFigures};
use serde_json::{Value, json};

use crate::commands::known;
use crate::failure::Outcome;
use crate::output::summary;
use crate::output::{Align, Format, Output};
use crate::plot::save_chart;

/// `heading` says what is sampled.
pub(super) fn run(
    sampling: &Sampling,
    solver: &Solver,
    mut heading: Value,
    plot: Option<&Path>,
    out: &mut Output,
) -> Outcome {
    let (sample, outcome) = known(solver.sample_with(sampling))?;
    let Some(sample) = sample else {
        summary::write_unknown(heading, ["sampled", "winnable", "unknown", "interval"], out);
        return outcome;
    };
    let fact = |key: &str| heading[key].as_str().map_or_else(|| heading[key].to_string(), str::to_owned);
    let chart = Chart::of_sample(&SampleFigures {
        board: fact("board"),
        cards: fact("cards"),
        sampled: sample.sampled,
        winnable: sample.winnable.to_f64(),
        unknown: sample.unknown,
        interval: sample.interval,
    });
    if out.is_text() {
        write_text(["board", "cards", "engine", "seed"].map(|key| (key, fact(key))), &sample, out);
    } else {
        add_figures(&mut heading, &sample, out.format());
        out.only_record(&heading);
    }
    if let Some(path) = plot {
        save_chart(&chart, path, out)?;
    }
    match sample.spent {
        Some(resource) => Err(Error::Unknown(resource).into()),
        None => outcome,
    }
}

/// In a table each quantile has a column of its own.
fn add_figures(record: &mut Value, sample: &Sample, format: Format) {
    for (key, value) in json!(sample).as_object().into_iter().flatten() {
        if format == Format::Csv && key.ends_with("_quantiles") {
            for percent in Quantiles::<()>::PERCENTS {
                record[format!("{key}_{percent}")] = value[percent.to_string()].clone();
            }
        } else {
            record[key] = value.clone();
        }
    }
}

fn write_text(heading: [(&str, String); 4], sample: &Sample, out: &mut Output) {
    let [low, high] = sample.interval;
    let mut facts = Vec::from(heading);
    facts.extend([
        ("sampled", sample.sampled.to_string()),
        ("winnable", sample.winnable.to_string()),
        ("unknown", sample.unknown.to_string()),
        ("interval", format!("{low:.6} to {high:.6} (95 %, for the winnable share)")),
    ]);
    let chances = sample.chance.as_ref();
    if let Some((mean, [low, high])) =
        chances.and_then(|chances| chances.chance_mean.zip(chances.chance_interval))
    {
        let [mean, low, high] = [mean, low, high].map(|chance| format!("{:.3e}", chance.to_f64()));
        facts.push(("chance mean", format!("about {mean} (95 %: {low} to {high})")));
    }
    out.facts(facts);

    let mut rows = vec![vec!["% of the winnable drawn".to_owned()]];
    rows.extend(Quantiles::<()>::PERCENTS.map(|percent| vec![percent.to_string()]));
    add_column(&mut rows, "chance at most", chances.and_then(|chances| chances.chance_quantiles.as_ref()));
    let orders = sample.orders.as_ref().and_then(|orders| orders.orders_quantiles.as_ref());
    add_column(&mut rows, "orders at most", orders);
    if rows[0].len() > 1 {
        out.line("");
        out.table(&[Align::Right], &rows);
    }
}

fn add_column(rows: &mut [Vec<String>], title: &str, quantiles: Option<&Quantiles<impl ToString>>) {
    if let Some(quantiles) = quantiles {
        rows[0].push(title.to_owned());
        rows[1..]
            .iter_mut()
            .zip(quantiles.iter())
            .for_each(|(row, (_, figure))| row.push(figure.to_string()));
    }
}
