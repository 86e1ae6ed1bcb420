use std::path::PathBuf;

use clap::Args;
use flipdeck::{Hardest, Stats};
use flipdeck_charts::Chart;
use serde_json::json;

use crate::context::Context;
use crate::failure::{Outcome, Status};
use crate::output::summary;
use crate::output::{Format, Output};
use crate::plot;

/// Give exact statistics for rows at once, without visiting deals
#[derive(Args)]
#[command(after_help = "Examples:
  flipdeck stats --cards 52
  flipdeck stats --cards 63 --hardest --odd")]
pub(crate) struct StatsArgs {
    /// The length of the row, up to 128
    #[arg(long, value_name = "N")]
    cards: usize,
    /// Find the winnable row that random play wins least often
    #[arg(long)]
    hardest: bool,
    /// Count the deals whose number of orders is odd
    #[arg(long)]
    odd: bool,
    /// Draw the mean chance of random play for every length up to this one
    #[arg(long, value_name = "FILE.svg", value_parser = plot::svg_path)]
    plot: Option<PathBuf>,
}

impl StatsArgs {
    pub(crate) fn run(&self, context: &Context, out: &mut Output) -> Outcome {
        let stats = Stats::of_row(self.cards)?;
        let hardest = self.hardest.then(|| Hardest::of_row(self.cards)).transpose()?;
        let odd = self.odd.then(|| context.solver().odd_counts(&stats)).transpose()?;
        if out.is_text() {
            let mut facts = vec![
                ("cards", stats.cards.to_string()),
                ("deals", stats.deals.to_string()),
                ("winnable", stats.winnable.to_string()),
                ("orders total", stats.orders_total.to_string()),
                ("orders max", stats.orders_max.to_string()),
                ("chance mean", stats.chance_mean.to_string()),
            ];
            facts.extend(odd.map(|odd| {
                ("orders odd", format!("{} ({} of the winnable)", odd.orders_odd, odd.odd_share))
            }));
            facts.extend(hardest.as_ref().map(summary::hardest_fact));
            out.facts(facts);
            summary::write_distribution("face up", &stats.winnable_by_face_up, out);
        } else {
            let mut record = json!(stats);
            if let Some(odd) = odd {
                (record["orders_odd"], record["odd_share"]) = (json!(odd.orders_odd), json!(odd.odd_share));
            }
            match hardest {
                Some(hardest) if out.format() == Format::Csv => {
                    summary::add_hardest_columns(&mut record, Some(&hardest))
                }
                Some(hardest) => record["hardest"] = json!(hardest),
                None => {}
            }
            out.only_record(&record);
        }
        if let Some(path) = &self.plot {
            plot::save_chart(&Chart::of_rows(self.cards)?, path, out)?;
        }
        Ok(Status::Answered)
    }
}
