//! The solver and the dealer, on a thread of their own.

use std::sync::mpsc::{Sender, channel};
use std::time::Duration;
use std::{io, thread};

use flipdeck::{Analysis, Deal, Dealer, Deals, Error, Monitor, Solver};

use super::state::{Advice, Dealt, Job, Report};
use crate::failure::Failure;
use crate::values;

/// How long the coach thinks about one position, unless `--time-limit` says otherwise.
pub(crate) const COACH_TIME: Duration = Duration::from_secs(30);
/// What a search may hold, unless `--memory-limit` says otherwise. A game should not take half of the machine.
pub(crate) const MEMORY_BYTES: u64 = 256 << 20;

/// Where new deals come from.
pub(crate) enum Supply {
    /// Drawing can take a long search, so each deal gets a solver that can be cancelled.
    Winnable(Dealer),
    /// The cut-offs of a difficulty are slow and so are kept. With them, a deal takes a fraction of a second.
    Classed(Box<Deals>),
}

/// What it takes to do any [`Job`].
pub(crate) struct Tools {
    pub(crate) solver: Solver,
    pub(crate) supply: Supply,
}

impl Tools {
    /// Once `monitor` is cancelled, nothing more is reported.
    pub(super) fn run(&mut self, job: &Job, monitor: &Monitor, mut report: impl FnMut(Report)) {
        let solver = self.solver.clone().with_monitor(monitor.clone());
        match job {
            Job::Verdict(position) => advise(&solver, monitor, position, false, report),
            Job::Study(position) => advise(&solver, monitor, position, true, report),
            Job::Draw => match self.draw(&solver, values::fresh_seed()) {
                Err(Error::Cancelled) => {}
                dealt => report(Report::Drawn(dealt.map_err(explain))),
            },
        }
    }

    fn draw(&mut self, solver: &Solver, seed: u64) -> Result<Dealt, Error> {
        match &mut self.supply {
            Supply::Winnable(dealer) => first(&mut solver.deals(dealer, seed)?, seed),
            Supply::Classed(deals) => first(deals, seed),
        }
    }
}

/// The first deal of a seed, so that the seed alone names the deal.
pub(crate) fn first(deals: &mut Deals, seed: u64) -> Result<Dealt, Error> {
    deals.reseed(seed);
    let deal = deals.next().expect("deals never run out")?;
    Ok(Dealt { deal, seed: Some(seed) })
}

fn advise(
    solver: &Solver,
    monitor: &Monitor,
    position: &Deal,
    in_full: bool,
    mut report: impl FnMut(Report),
) {
    let mut send = |analysis: &Analysis, is_final, error: Option<Error>| {
        let trouble = error.or(analysis.spent.map(Error::Unknown)).map(explain);
        let advice = Advice { analysis: analysis.clone(), is_final, trouble };
        report(Report::Advice(position.clone(), Box::new(advice)));
    };
    let result = solver.analyze_with(position, |analysis| {
        if monitor.is_cancelled() {
            return;
        }
        // The later stages have nothing for the coach unless there is a way to win.
        let is_final = analysis.winnable != Some(true) || analysis.best_line.is_none();
        send(analysis, is_final, None);
        if is_final || !in_full {
            monitor.cancel();
        }
    });
    match result {
        _ if monitor.is_cancelled() => {}
        Ok(analysis) => send(&analysis, true, None),
        Err(error) => send(&Analysis::default(), true, Some(error)),
    }
}

fn explain(error: Error) -> String {
    match Failure::from(error) {
        Failure::BadInput(cause) | Failure::Unknown(cause) | Failure::Interrupted(cause) => cause,
        Failure::Output(error) => error.to_string(),
    }
}

/// Does one job at a time, so that one memory limit holds for all.
pub(super) struct Worker {
    jobs: Sender<(Job, Monitor)>,
    current: Option<(Job, Monitor)>,
}

impl Worker {
    pub(super) fn start(mut tools: Tools, report: impl Fn(Report) + Send + 'static) -> io::Result<Self> {
        let (jobs, inbox) = channel::<(Job, Monitor)>();
        thread::Builder::new().stack_size(8 << 20).spawn(move || {
            for (job, monitor) in inbox.iter().filter(|(_, monitor)| !monitor.is_cancelled()) {
                tools.run(&job, &monitor, &report);
            }
        })?;
        Ok(Self { jobs, current: None })
    }

    /// Turns to this job, if it is another, and cancels the one before.
    pub(super) fn want(&mut self, job: Option<Job>) {
        if job.as_ref() == self.current.as_ref().map(|(job, _)| job) {
            return;
        }
        if let Some((_, monitor)) = self.current.take() {
            monitor.cancel();
        }
        self.current = job.map(|job| (job, Monitor::new()));
        if let Some(current) = &self.current {
            // The thread ends only when this sender is dropped.
            let _ = self.jobs.send(current.clone());
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.want(None);
    }
}
