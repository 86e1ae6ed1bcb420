//! A verdict with its reason, alone or with the figures of every move.

use flipdeck::{Analysis, MoveAnalysis, Picture, Proof, Resource, Solver};

use super::question::Question;
use crate::error::{Result, known};
use crate::puzzle::Puzzle;
use crate::record::{Answer, Record, Value};

/// Finds the verdict, its reason and its proof.
#[derive(Clone, Copy, Debug)]
pub struct Judge;

/// Finds those, the odds, and the figures of every legal move.
#[derive(Clone, Copy, Debug)]
pub struct Analyze;

/// The answer to [`Judge`].
#[derive(Debug)]
pub struct Judged<'a> {
    /// What was asked about.
    pub puzzle: Puzzle<'a>,
    /// It goes no further than the verdict.
    pub findings: Analysis,
}

/// The answer to [`Analyze`].
#[derive(Debug)]
pub struct Analyzed<'a> {
    /// What was asked about.
    pub puzzle: Puzzle<'a>,
    /// The figures that are known.
    pub findings: Analysis,
}

impl Question for Judge {
    type Answer<'a> = Judged<'a>;

    fn ask<'a>(&self, solver: &Solver, puzzle: Puzzle<'a>) -> Result<Judged<'a>> {
        Ok(match known(solver.verdict(puzzle.deal()))? {
            Ok(verdict) => Judged { puzzle, findings: worded_for(puzzle, verdict.into()) },
            Err(spent) => self.unknown(puzzle, spent),
        })
    }

    fn unknown<'a>(&self, puzzle: Puzzle<'a>, spent: Resource) -> Judged<'a> {
        Judged { puzzle, findings: nothing_found(spent) }
    }

    fn picture(&self, _: &Solver, answer: &Judged<'_>) -> Result<Picture> {
        picture_of_findings(answer.puzzle, &answer.findings)
    }
}

impl Analyze {
    /// [`Question::ask`], which shows `on_verdict` the verdict as soon as it is known.
    pub fn ask_with<'a>(
        self,
        solver: &Solver,
        puzzle: Puzzle<'a>,
        on_verdict: impl FnOnce(&Analysis),
    ) -> Result<Analyzed<'a>> {
        let mut on_verdict = Some(on_verdict);
        let findings = solver.analyze_with(puzzle.deal(), |so_far| {
            if let Some(on_verdict) = on_verdict.take() {
                on_verdict(&worded_for(puzzle, so_far.clone()));
            }
        })?;
        Ok(Analyzed { puzzle, findings: worded_for(puzzle, findings) })
    }
}

impl Question for Analyze {
    type Answer<'a> = Analyzed<'a>;

    fn ask<'a>(&self, solver: &Solver, puzzle: Puzzle<'a>) -> Result<Analyzed<'a>> {
        Ok(Analyzed { puzzle, findings: worded_for(puzzle, solver.analyze(puzzle.deal())?) })
    }

    fn unknown<'a>(&self, puzzle: Puzzle<'a>, spent: Resource) -> Analyzed<'a> {
        Analyzed { puzzle, findings: nothing_found(spent) }
    }

    fn picture(&self, _: &Solver, answer: &Analyzed<'_>) -> Result<Picture> {
        picture_of_findings(answer.puzzle, &answer.findings)
    }
}

/// The deal with its safe and losing moves, or with the cards that lose it.
pub fn picture_of_findings(puzzle: Puzzle<'_>, findings: &Analysis) -> Result<Picture> {
    Ok(puzzle.label(Picture::analysis(puzzle.deal(), findings)?))
}

fn nothing_found(spent: Resource) -> Analysis {
    let mut findings = Analysis::default();
    findings.spent = Some(spent);
    findings
}

/// Has the reason speak of cards as the question did.
fn worded_for(puzzle: Puzzle<'_>, mut findings: Analysis) -> Analysis {
    if let Some(proof) = findings.proof.as_ref().filter(|_| puzzle.has_graph_names()) {
        findings.reason = Some(proof.reason_in_names(puzzle.deal()));
    }
    findings
}

impl Judged<'_> {
    /// The keys that its JSON and its table share, round the one in which they differ.
    fn record_with<'a>(&'a self, key: &'a str, proof: impl Into<Value<'a>>) -> Record<'a> {
        Record::new("Verdict")
            .with("deal", Value::Bits(self.puzzle.deal()))
            .with("winnable", Value::known(self.findings.winnable))
            .with("reason", self.findings.reason.as_deref())
            .with(key, proof)
            .with("board", self.puzzle.deal().board())
    }
}

impl Answer for Judged<'_> {
    fn record(&self) -> Record<'_> {
        self.record_with("proof", self.findings.proof.as_ref().map(|proof| proof_record(self.puzzle, proof)))
    }

    fn rows(&self) -> Option<Vec<Record<'_>>> {
        Some(vec![self.record_with("rule", rule_of(&self.findings))])
    }

    fn spent(&self) -> Option<Resource> {
        self.findings.spent
    }
}

impl Answer for Analyzed<'_> {
    fn record(&self) -> Record<'_> {
        let Self { puzzle, ref findings } = *self;
        Record::new("Analysis")
            .with("deal", Value::Bits(puzzle.deal()))
            .with("winnable", Value::known(findings.winnable))
            .with("reason", findings.reason.as_deref())
            .with(
                "islands",
                Value::list(findings.islands.iter().map(|island| Value::Positions(puzzle, island))),
            )
            .with("orders", Value::known(findings.orders.as_ref()))
            .with("chance", Value::known(findings.chance))
            .with("stranded", Value::known(findings.stranded))
            .with("best_line", self.best_line())
            .with("moves", Value::list(findings.moves.iter().map(|option| move_record(puzzle, option))))
            .with("proof", findings.proof.as_ref().map(|proof| proof_record(puzzle, proof)))
            .with("board", puzzle.deal().board())
    }

    /// A row for the position itself, and one for each move.
    fn rows(&self) -> Option<Vec<Record<'_>>> {
        let moves = self.findings.moves.iter().map(Some);
        Some(std::iter::once(None).chain(moves).map(|option| self.row(option)).collect())
    }

    fn spent(&self) -> Option<Resource> {
        self.findings.spent
    }
}

impl Analyzed<'_> {
    fn best_line(&self) -> Value<'_> {
        Value::known(self.findings.best_line.as_ref().map(|line| Value::Positions(self.puzzle, line)))
    }

    fn row<'a>(&'a self, option: Option<&'a MoveAnalysis>) -> Record<'a> {
        let Self { puzzle, ref findings } = *self;
        let (wins, orders, chance, stranded) = match option {
            Some(option) => (option.wins, &option.orders, option.chance, option.stranded),
            None => (findings.winnable, &findings.orders, findings.chance, findings.stranded),
        };
        let own = option.is_none().then_some(findings);
        Record::new("")
            .with("deal", Value::Bits(puzzle.deal()))
            .with("position", option.map(|option| Value::Position(puzzle, option.position)))
            .with("winnable", Value::known(wins))
            .with("orders", Value::known(orders.as_ref()))
            .with("chance", Value::known(chance))
            .with("stranded", Value::known(stranded))
            .with("best_line", own.map(|_| self.best_line()))
            .with("reason", own.and_then(|own| own.reason.as_deref()))
            .with("rule", own.and_then(rule_of))
            .with("board", puzzle.deal().board())
    }
}

fn rule_of(findings: &Analysis) -> Option<Value<'_>> {
    findings.proof.as_ref().map(|proof| Value::text(proof.rule))
}

fn move_record<'a>(puzzle: Puzzle<'a>, option: &'a MoveAnalysis) -> Record<'a> {
    Record::new("MoveAnalysis")
        .with("position", Value::Position(puzzle, option.position))
        .with("wins", Value::known(option.wins))
        .with("orders", Value::known(option.orders.as_ref()))
        .with("chance", Value::known(option.chance))
        .with("stranded", Value::known(option.stranded))
}

fn proof_record<'a>(puzzle: Puzzle<'a>, proof: &'a Proof) -> Record<'a> {
    let squares = |squares: &'a Vec<[usize; 4]>| {
        Value::list(squares.iter().map(|square| Value::Positions(puzzle, square)))
    };
    Record::new("Proof")
        .with("rule", Value::text(proof.rule))
        .with("cards", Value::Positions(puzzle, &proof.cards))
        .with_some("face_up", proof.face_up.as_ref().map(|cards| Value::Positions(puzzle, cards)))
        .with_some("block_rule", proof.block_rule.map(Value::text))
        .with_some("squares", proof.squares.as_ref().map(squares))
        .with_some("error_log2", proof.error_log2.map(i64::from))
}
