use std::path::PathBuf;

use clap::Args;
use flipdeck_app::bridge::{Table, TableRow};
use flipdeck_app::charts::Chart;
use flipdeck_app::record::Answer;
use flipdeck_bridge::DealRow;

use super::setting::{CONDITIONS, Setting, parse};
use super::shares::one_in;
use super::words::Words;
use crate::context::Context;
use crate::failure::{Outcome, known};
use crate::output::{Align, Output};
use crate::plot;

/// Give the exact distribution of a measure or of the hand patterns
#[derive(Args)]
#[command(after_help = format!("{CONDITIONS}

Examples:
  flipdeck bridge table hcp --plot hcp.svg
  flipdeck bridge table pattern --given \"hcp >= 20\"
  flipdeck bridge table \"hcp(north) + hcp(south)\"
  flipdeck bridge table \"pattern(north)\" --predeal \"south SAKQ32,HJT92,D87,C54\""))]
#[command(mut_arg(Words::ID, |arg| arg.value_name("MEASURE").required(true)
    .help("pattern, or a term such as hcp, ltc or total_points, or an expression of terms")))]
pub(super) struct TableArgs {
    #[command(flatten)]
    words: Words,
    #[command(flatten)]
    setting: Setting,
    /// Draw the distribution
    #[arg(long, value_name = "FILE.svg", value_parser = plot::svg_path)]
    plot: Option<PathBuf>,
}

impl TableArgs {
    pub(super) fn run(&self, context: &Context, out: &mut Output) -> Outcome {
        let statistic = parse("measure", &self.words.text().unwrap_or_default())?;
        let table = Table::new(statistic, self.setting.options(None, context)?)?;
        let (rows, outcome) = known(table.rows(&context.bridge_budget()))?;
        let unknown = TableRow { unit: table.unit(), row: None };
        out.header(&unknown.columns());
        let Some(rows) = rows else {
            out.unknown(&unknown.record());
            return outcome;
        };
        match out.records() {
            None => write_text(&table, &rows, out)?,
            Some(format) => rows.iter().try_for_each(|&row| {
                TableRow { row: Some(row), ..unknown }.write(format, out.bytes());
                out.spill()
            })?,
        }
        if let Some(path) = &self.plot {
            plot::save_chart(
                &Chart::of_bridge_table(&table, &rows, &self.known()).map_err(plot::refusal)?,
                path,
                out,
            )?;
        }
        outcome
    }

    /// What the table is conditional on.
    fn known(&self) -> Vec<String> {
        let Setting { given, predeal, script, .. } = &self.setting;
        let script = script.iter().map(|path| format!("the script {}", path.display()));
        given.iter().chain(predeal).cloned().chain(script).collect()
    }
}

fn write_text(table: &Table, rows: &[DealRow], out: &mut Output) -> Outcome<()> {
    /// Longer tables are aligned a page at a time, so that their text need not be held.
    const PAGE: usize = 10_000;

    let name = Some(table.statistic.to_string())
        .filter(|name| name.len() <= 24 && flipdeck_text::escape(name) == *name);
    let mut lines =
        vec![[name.as_deref().unwrap_or("value"), table.unit().name(), "percent", "1 in"].map(str::to_owned)];
    for row in rows {
        let odds = row.odds();
        let percent = match 100.0 * odds.probability() {
            ..0.0001 => "<0.0001".to_owned(),
            percent if percent > 99.9999 && odds.deals() < odds.of() => ">99.9999".to_owned(),
            percent => format!("{percent:.4}"),
        };
        lines.push([row.value().to_string(), odds.deals().to_string(), percent, one_in(odds)]);
        if lines.len() == PAGE {
            out.table(&[Align::Right], &std::mem::take(&mut lines));
            out.spill()?;
        }
    }
    let total = rows.first().map_or(0, |row| row.odds().of());
    lines.push(["total", &total.to_string(), "100.0000", ""].map(str::to_owned));
    out.table(&[Align::Right], &lines);
    Ok(())
}
