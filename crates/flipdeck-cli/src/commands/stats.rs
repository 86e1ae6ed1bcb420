use std::path::PathBuf;

use clap::Args;
use flipdeck::OddCounts;
use flipdeck_app::charts::Chart;
use flipdeck_app::questions::{RowStats, StatsOptions};

use super::census::summary::{hardest_fact, write_distribution};
use crate::context::Context;
use crate::failure::{Outcome, outcome_of};
use crate::output::{Known, Output};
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
        let Self { cards, hardest, odd, .. } = *self;
        let answer = StatsOptions { cards, hardest, odd }.ask(&context.solver())?;
        out.only_answer(&answer, write_text);
        if let Some(path) = &self.plot {
            plot::save_chart(&Chart::of_rows(cards)?, path, out)?;
        }
        outcome_of(&answer)
    }
}

fn write_text(RowStats { stats, hardest, odd }: &RowStats, out: &mut Output) {
    let mut facts = vec![
        ("cards", stats.cards.to_string()),
        ("deals", stats.deals.to_string()),
        ("winnable", stats.winnable.to_string()),
        ("orders total", stats.orders_total.to_string()),
        ("orders max", stats.orders_max.to_string()),
        ("chance mean", stats.chance_mean.to_string()),
    ];
    let odd_fact = |odd: &OddCounts| format!("{} ({} of the winnable)", odd.orders_odd, odd.odd_share);
    facts.extend(odd.as_ref().map(|odd| ("orders odd", Known(odd.as_ref().ok().map(odd_fact)).to_string())));
    facts.extend(hardest.as_ref().map(|hardest| hardest_fact(hardest, "row")));
    out.facts(facts);
    write_distribution("face up", &stats.winnable_by_face_up, out);
}
