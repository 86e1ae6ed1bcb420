//! `census --sample`.

use std::path::Path;

use flipdeck::Quantiles;
use flipdeck_app::charts::Chart;
use flipdeck_app::questions::Sampled;

use super::summary::loss_facts;
use crate::failure::{Outcome, outcome_of};
use crate::output::{Align, Output};
use crate::plot::save_chart;

pub(super) fn write(answer: &Sampled, plot: Option<&Path>, out: &mut Output) -> Outcome {
    out.only_answer(answer, write_text);
    if let Some((path, figures)) = plot.zip(answer.chart_figures()) {
        save_chart(&Chart::of_sample(&figures), path, out)?;
    }
    outcome_of(answer)
}

fn write_text(Sampled { heading, seed, sample, .. }: &Sampled, out: &mut Output) {
    let Ok(sample) = sample else { return out.line("unknown") };
    let [low, high] = sample.interval;
    let mut facts = vec![
        ("board", heading.board.clone()),
        ("cards", heading.cards.to_string()),
        ("engine", heading.engine.to_string()),
        ("seed", seed.to_string()),
        ("sampled", sample.sampled.to_string()),
        ("winnable", sample.winnable.to_string()),
        ("unknown", sample.unknown.to_string()),
        ("interval", format!("{low:.6} to {high:.6} (95 %, for the winnable share)")),
    ];
    facts.extend(loss_facts(Some(&sample.lost_despite_parity), sample.error_log2));
    facts.splice(1..1, heading.shape.clone().map(|shape| ("shape", shape)));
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
