use clap::Args;
use flipdeck::{Analysis, Deal, Error, Solver};
use serde::Serialize;
use serde_json::json;

use super::Context;
use crate::batch::{self, Question};
use crate::failure::{Outcome, Status};
use crate::input::DealInput;
use crate::output::{Align, Format, Known, Labels, Output};

/// Explain a position: the verdict and its reason, the odds, and every legal move
#[derive(Args)]
#[command(after_help = "Examples:
  flipdeck analyze 0100110
  flipdeck analyze 0110/0000/0000/0000")]
pub(crate) struct Analyze {
    #[command(flatten)]
    input: DealInput,
    /// Print card names in place of positions, where cards have them
    #[arg(long)]
    names: bool,
}

impl Analyze {
    pub(crate) fn run(&self, context: &Context, out: &mut Output) -> Outcome {
        batch::run(Report { names: self.names }, self.input.open()?, &context.solver(), out)
    }
}

struct Report {
    names: bool,
}

#[derive(Serialize)]
struct Object<'a> {
    deal: String,
    #[serde(flatten)]
    analysis: &'a Analysis,
}

impl Question for Report {
    fn columns(&self) -> &[&str] {
        &["deal", "position", "winnable", "orders", "chance", "stranded", "best_line", "reason"]
    }

    fn is_long(&self) -> bool {
        true
    }

    fn answer(&self, solver: &Solver, deal: &Deal, out: &mut Output) -> Outcome {
        let (labels, mut verdict) = (Labels { deal, by_name: self.names }, None);
        let analysis = solver.analyze_with(deal, |analysis| {
            if out.is_text() && verdict.is_none() {
                write_verdict(labels, analysis, out);
                verdict = Some(out.flush());
            }
        })?;
        verdict.transpose()?;
        match out.format() {
            Format::Text => write_figures(labels, &analysis, out),
            Format::Json => {
                out.line(labels.json(json!(Object { deal: deal.to_string(), analysis: &analysis })))
            }
            Format::Csv => write_rows(labels, &analysis, out),
        }
        analysis.spent.map_or(Ok(Status::Answered), |resource| Err(Error::Unknown(resource).into()))
    }
}

fn write_verdict(labels: Labels<'_>, analysis: &Analysis, out: &mut Output) {
    match analysis.winnable.zip(analysis.reason.as_ref()) {
        Some((true, reason)) => out.line(format_args!("winnable: {reason}")),
        Some((false, reason)) => out.line(format_args!("no solution: {reason}")),
        None => out.line("unknown"),
    }
    out.line("");
    let islands: Vec<_> =
        analysis.islands.iter().map(|island| format!("[{}]", labels.list(island))).collect();
    out.line(format_args!(
        "islands    {}",
        if islands.is_empty() { "none".to_owned() } else { islands.join(" ") }
    ));
}

fn write_figures(labels: Labels<'_>, analysis: &Analysis, out: &mut Output) {
    let line = |line: &[usize]| if line.is_empty() { "none".to_owned() } else { labels.list(line) };
    out.facts([
        ("orders", Known(analysis.orders.as_ref()).to_string()),
        ("chance", Known(analysis.chance).to_string()),
        ("stranded", Known(analysis.stranded).to_string()),
        ("best line", Known(analysis.best_line.as_deref().map(line)).to_string()),
    ]);
    if analysis.moves.is_empty() {
        return;
    }
    let mut rows = vec![["move", "wins", "orders", "chance", "stranded"].map(String::from)];
    rows.extend(analysis.moves.iter().map(|option| {
        [
            labels.heading(option.position),
            Known(option.wins.map(|wins| if wins { "yes" } else { "no" })).to_string(),
            Known(option.orders.as_ref()).to_string(),
            Known(option.chance).to_string(),
            Known(option.stranded).to_string(),
        ]
    }));
    out.line("");
    out.table(&[Align::Left, Align::Left, Align::Right, Align::Left, Align::Right], &rows);
}

/// A row for the position itself, and one for each move.
fn write_rows(labels: Labels<'_>, analysis: &Analysis, out: &mut Output) {
    let line = Known(analysis.best_line.as_deref().map(|line| labels.list(line)));
    let own = (None, analysis.winnable, analysis.orders.as_ref(), analysis.chance, analysis.stranded);
    let moves =
        analysis.moves.iter().map(|m| (Some(m.position), m.wins, m.orders.as_ref(), m.chance, m.stranded));
    for (position, wins, orders, chance, stranded) in std::iter::once(own).chain(moves) {
        out.record(&[
            ("deal", labels.deal),
            ("position", &position.map(|position| labels.list(&[position]))),
            ("winnable", &Known(wins)),
            ("orders", &Known(orders)),
            ("chance", &Known(chance)),
            ("stranded", &Known(stranded)),
            ("best_line", &position.is_none().then_some(&line)),
            ("reason", &analysis.reason.as_ref().filter(|_| position.is_none())),
        ]);
    }
}
