use std::path::PathBuf;

use clap::Args;
use flipdeck_bridge::internal::Unit;
use flipdeck_bridge::{Budget, DealRow, Statistic, Value};
use flipdeck_charts::Chart;
use serde_json::json;

use super::setting::Setting;
use super::shares::one_in;
use super::words::Words;
use super::{CONDITIONS, fail, parse};
use crate::failure::{Failure, Outcome, Status};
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
pub(super) struct Table {
    #[command(flatten)]
    words: Words,
    #[command(flatten)]
    setting: Setting,
    /// Draw the distribution
    #[arg(long, value_name = "FILE.svg", value_parser = plot::svg_path)]
    plot: Option<PathBuf>,
}

impl Table {
    pub(super) fn run(&self, budget: &Budget, out: &mut Output) -> Outcome {
        let statistic: Statistic = parse("measure", &self.words.text().unwrap_or_default())?;
        let request = self.setting.table_request()?;
        let unit = request.unit(Some(&statistic));
        let rows = request.table(&statistic, budget).map_err(|error| fail(error, &columns(unit), out))?;
        if out.is_text() {
            write_text(&statistic, unit, &rows, out)?;
        } else {
            write_records(unit, &rows, out)?;
        }
        if let Some(path) = &self.plot {
            let chart = Chart::of_bridge_table(&statistic, &self.known(), unit, &rows);
            plot::save_chart(&chart.map_err(|error| Failure::at("--plot", error))?, path, out)?;
        }
        Ok(Status::Answered)
    }

    /// What the table is conditional on.
    fn known(&self) -> Vec<String> {
        let Setting { given, predeal, script, .. } = &self.setting;
        let script = script.iter().map(|path| format!("the script {}", path.display()));
        given.iter().chain(predeal).cloned().chain(script).collect()
    }
}

fn columns(unit: Unit) -> [&'static str; 3] {
    ["value", unit.name(), "probability"]
}

fn write_text(statistic: &Statistic, unit: Unit, rows: &[DealRow], out: &mut Output) -> Outcome<()> {
    /// Longer tables are aligned a page at a time, so that their text need not be held.
    const PAGE: usize = 10_000;

    let name =
        Some(statistic.to_string()).filter(|name| name.len() <= 24 && flipdeck_text::escape(name) == *name);
    let mut lines =
        vec![[name.as_deref().unwrap_or("value"), unit.name(), "percent", "1 in"].map(str::to_owned)];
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

fn write_records(unit: Unit, rows: &[DealRow], out: &mut Output) -> Outcome<()> {
    let columns = columns(unit);
    out.header(&columns);
    rows.iter().try_for_each(|row| {
        let value = match row.value() {
            Value::Number(number) => json!(number),
            value => json!(value.to_string()),
        };
        let (count, probability) = (row.odds().deals().to_string(), row.odds().probability());
        out.record(&[(columns[0], &value), (columns[1], &count), (columns[2], &probability)]);
        out.spill()
    })
}
