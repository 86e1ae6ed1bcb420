use std::path::PathBuf;

use clap::Args;
use flipdeck::{Analysis, Deal, Error, Picture, Solver};
use serde::Serialize;
use serde_json::json;

use super::{Context, known};
use crate::batch::{self, Question};
use crate::failure::{Outcome, Status};
use crate::input::DealInput;
use crate::output::{Align, Format, Known, Labels, Output};
use crate::plot::{self, Plot};

/// Explain a position: the verdict and its reason, the odds, and every legal move
#[derive(Args)]
#[command(after_help = "Examples:
  flipdeck analyze 0100110
  flipdeck analyze 0110/0000/0000/0000 --plot lost.svg
  flipdeck analyze --verdict --board grid:30x30 --up 1,2 --format json")]
pub(crate) struct Analyze {
    #[command(flatten)]
    input: DealInput,
    /// Print card names in place of positions, where cards have them
    #[arg(long)]
    names: bool,
    /// Stop after the verdict, its reason and its proof; this takes the large boards that solve takes
    #[arg(long)]
    verdict: bool,
    /// Draw the deal with its safe and losing moves, or with the cards that lose it; for a batch, a sheet of them
    #[arg(long, value_name = "FILE.svg", value_parser = plot::svg_path)]
    plot: Option<PathBuf>,
}

impl Analyze {
    pub(crate) fn run(&self, context: &Context, out: &mut Output) -> Outcome {
        let (deals, solver) = (self.input.open()?, context.solver());
        let (names, plot) = (self.names, self.plot.as_deref().map(|path| Plot::new(path, self.names)));
        match (self.verdict, plot.clone()) {
            (true, None) => batch::run(VerdictOnly { names, plot }, deals, &solver, out),
            (true, Some(drawing)) => drawing.run(VerdictOnly { names, plot }, deals, &solver, out),
            (false, None) => batch::run(Report { names, plot }, deals, &solver, out),
            (false, Some(drawing)) => drawing.run(Report { names, plot }, deals, &solver, out),
        }
    }
}

struct VerdictOnly {
    names: bool,
    plot: Option<Plot>,
}

impl Question for VerdictOnly {
    fn keeps_turns(&self) -> bool {
        self.plot.is_some()
    }

    fn columns(&self) -> &[&str] {
        &["deal", "winnable", "reason", "rule"]
    }

    fn answer(&self, solver: &Solver, deal: &Deal, out: &mut Output) -> Outcome {
        let (verdict, outcome) = known(solver.verdict(deal))?;
        if let Some(plot) = &self.plot {
            plot.add(deal, || match &verdict {
                Some(verdict) => Picture::verdict(deal, verdict),
                None => Picture::analysis(deal, &Analysis::default()),
            });
        }
        let winnable = Known(verdict.as_ref().map(|verdict| verdict.winnable));
        let reason = verdict.as_ref().map(|verdict| &verdict.reason);
        let proof = verdict.as_ref().and_then(|verdict| verdict.proof.as_ref());
        match out.format() {
            Format::Text => write_verdict_line(winnable.0.zip(reason), out),
            Format::Json => {
                let record = json!({
                    "deal": deal.to_string(), "winnable": winnable.0, "reason": reason, "proof": proof,
                });
                out.line(Labels { deal, by_name: self.names }.json(record));
            }
            Format::Csv => {
                let rule = proof.map(|proof| proof.rule.to_string());
                out.record(&[("deal", deal), ("winnable", &winnable), ("reason", &reason), ("rule", &rule)]);
            }
        }
        outcome
    }
}

struct Report {
    names: bool,
    plot: Option<Plot>,
}

#[derive(Serialize)]
struct Object<'a> {
    deal: String,
    #[serde(flatten)]
    analysis: &'a Analysis,
}

impl Question for Report {
    fn columns(&self) -> &[&str] {
        &["deal", "position", "winnable", "orders", "chance", "stranded", "best_line", "reason", "rule"]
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
        if let Some(plot) = &self.plot {
            plot.add(deal, || Picture::analysis(deal, &analysis));
        }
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

fn write_verdict_line(verdict: Option<(bool, &String)>, out: &mut Output) {
    match verdict {
        Some((true, reason)) => out.line(format_args!("winnable: {reason}")),
        Some((false, reason)) => out.line(format_args!("no solution: {reason}")),
        None => out.line("unknown"),
    }
}

fn write_verdict(labels: Labels<'_>, analysis: &Analysis, out: &mut Output) {
    write_verdict_line(analysis.winnable.zip(analysis.reason.as_ref()), out);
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
            (
                "rule",
                &analysis.proof.as_ref().filter(|_| position.is_none()).map(|proof| proof.rule.to_string()),
            ),
        ]);
    }
}
