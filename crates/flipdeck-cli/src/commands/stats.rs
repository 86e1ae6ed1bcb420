use std::path::PathBuf;

use clap::Args;
use flipdeck::Stats;
use flipdeck_charts::Chart;
use serde_json::json;

use super::summary;
use crate::failure::{Outcome, Status};
use crate::output::Output;
use crate::plot;

/// Give exact statistics for rows at once, without visiting deals
#[derive(Args)]
#[command(after_help = "Example:
  flipdeck stats --cards 52")]
pub(crate) struct StatsArgs {
    /// The length of the row, up to 128
    #[arg(long, value_name = "N")]
    cards: usize,
    /// Draw the mean chance of random play for every length up to this one
    #[arg(long, value_name = "FILE.svg", value_parser = plot::svg_path)]
    plot: Option<PathBuf>,
}

impl StatsArgs {
    pub(crate) fn run(&self, out: &mut Output) -> Outcome {
        let stats = Stats::of_row(self.cards)?;
        if out.is_text() {
            out.facts([
                ("cards", stats.cards.to_string()),
                ("deals", stats.deals.to_string()),
                ("winnable", stats.winnable.to_string()),
                ("orders total", stats.orders_total.to_string()),
                ("orders max", stats.orders_max.to_string()),
                ("chance mean", stats.chance_mean.to_string()),
            ]);
            summary::write_distribution("face up", &stats.winnable_by_face_up, out);
        } else {
            out.only_record(&json!(stats));
        }
        if let Some(path) = &self.plot {
            plot::save_chart(&Chart::of_rows(self.cards)?, path)?;
        }
        Ok(Status::Answered)
    }
}
