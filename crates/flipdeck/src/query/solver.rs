use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use flipdeck_runtime::{Allowance, Budget, Monitor, Threads};

use super::order_text::Line;
use crate::bitboard::{Bitboard, MAX_CARDS};
use crate::engine::formula::{OddCounts, Stats};
use crate::engine::verdict::{self, Decision};
use crate::engine::{self, Engine, GameTree, LargeTree, Method, Question, formula};
use crate::error::Result;
use crate::model::{Board, Deal, limits};
use crate::num::Count;

/// Answers questions about deals, within limits that apply afresh to each question.
///
/// A solver is cheap to make and to clone. It starts its threads when it first needs them, and clones share them.
#[derive(Clone, Debug, Default)]
pub struct Solver {
    engine: Engine,
    allowance: Allowance,
}

impl Solver {
    /// The fastest engine on all cores, with no time limit and half of the memory.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses the engine.
    #[must_use]
    pub fn with_engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Sets the number of threads, on which no answer depends.
    #[must_use]
    pub fn with_threads(mut self, threads: NonZeroUsize) -> Self {
        self.allowance.threads = Arc::new(Threads::new(threads));
        self
    }

    /// Ends a question with [`Error::Unknown`](crate::error::Error::Unknown) after this long.
    #[must_use]
    pub fn with_time_limit(mut self, limit: Duration) -> Self {
        self.allowance.time = Some(limit);
        self
    }

    /// Ends a question with [`Error::Unknown`](crate::error::Error::Unknown) if its tables need more bytes than this.
    #[must_use]
    pub fn with_memory_limit(mut self, bytes: u64) -> Self {
        self.allowance.memory = Some(bytes);
        self
    }

    /// Ends a search with [`Error::Unknown`](crate::error::Error::Unknown) after this many islands. Unlike a time limit it gives the same result
    /// on every run, and to that end keeps each search on one thread.
    #[must_use]
    pub fn with_max_islands(mut self, islands: u64) -> Self {
        self.allowance.islands = Some(islands);
        self
    }

    /// Reports to this monitor, and obeys it.
    #[must_use]
    pub fn with_monitor(mut self, monitor: Monitor) -> Self {
        self.allowance.monitor = Some(monitor);
        self
    }

    /// The bytes that a question's tables may take. By default it is half of the memory that the process may have,
    /// by the machine's size, its control groups and its `ulimit`.
    pub fn memory_limit(&self) -> u64 {
        self.allowance.memory_limit()
    }

    /// The number of threads.
    pub fn threads(&self) -> usize {
        self.allowance.threads.count()
    }

    /// The engine that will decide deals on this board and take its census; never [`Engine::Auto`]. A count may go to
    /// another, which [`Solver::count_with_engine`] tells.
    #[inline]
    pub fn engine_for(&self, board: &Board) -> Result<Engine> {
        self.method(Question::Census, board, board.cards().unwrap_or(0)).map(Method::engine)
    }

    /// Whether the table can be cleared.
    pub fn is_winnable(&self, deal: &Deal) -> Result<bool> {
        match self.method(Question::Verdict, deal.board(), deal.len())? {
            Method::Formula => Ok(formula::wins(deal)),
            method @ (Method::Search(_) | Method::Treewidth(_)) => {
                self.game_tree(deal, method)?.wins_from_start()
            }
            Method::Sweep => Ok(self.solve(deal)?.is_some()),
        }
    }

    /// A winning order, or `None` if the deal is lost. On a row it is the lexicographically first.
    /// [`Solver::verdict`] tells why a deal is lost, and whether that rests on chance.
    pub fn solve(&self, deal: &Deal) -> Result<Option<Vec<usize>>> {
        match self.method(Question::Verdict, deal.board(), deal.len())? {
            Method::Formula => Ok(formula::wins(deal).then(|| {
                let mut order = Vec::with_capacity(deal.len());
                formula::first_order(deal, |run| order.extend(run.rev()));
                order
            })),
            method @ (Method::Search(_) | Method::Treewidth(_)) => {
                self.game_tree(deal, method)?.first_order()
            }
            Method::Sweep => Ok(match verdict::decide(deal, &self.budget())? {
                Decision::Won(order) => Some(order),
                Decision::Lost(_) => None,
            }),
        }
    }

    /// Appends the order of [`Solver::solve`] to `text`, as positions with spaces between them, and returns whether
    /// there is one. On rows this is several times faster than formatting the order afterwards.
    #[inline]
    pub fn solve_into(&self, deal: &Deal, text: &mut Vec<u8>) -> Result<bool> {
        if self.method(Question::Verdict, deal.board(), deal.len())? != Method::Formula {
            let Some(order) = self.solve(deal)? else { return Ok(false) };
            let mut line = Line::new(text, deal.len());
            order.iter().for_each(|&card| line.push_backwards(card..card + 1));
            line.finish();
            return Ok(true);
        }
        let wins = formula::wins(deal);
        if wins {
            let mut line = Line::new(text, deal.len());
            formula::first_order(
                deal,
                #[inline(always)]
                |run| line.push_backwards(run),
            );
            line.finish();
        }
        Ok(wins)
    }

    /// The exact number of winning orders.
    pub fn count(&self, deal: &Deal) -> Result<Count> {
        self.count_with_engine(deal).map(|(orders, _)| orders)
    }

    /// [`Solver::count`], and the engine that counted; never [`Engine::Auto`]. That chooses for each island, and the
    /// answer is [`Engine::Treewidth`] if any island went to it.
    #[inline]
    pub fn count_with_engine(&self, deal: &Deal) -> Result<(Count, Engine)> {
        match self.method(Question::Count, deal.board(), deal.len())? {
            Method::Formula => Ok((formula::count(deal, || self.budget())?, Engine::Formula)),
            Method::Treewidth(rival) if deal.len() > MAX_CARDS => {
                engine::count_large(deal, rival, &self.budget())
            }
            method @ (Method::Search(_) | Method::Sweep | Method::Treewidth(_)) => {
                self.game_tree(deal, method)?.orders_from_start()
            }
        }
    }

    /// [`Stats::odd_counts`], within the time limit and the monitor of this solver.
    pub fn odd_counts(&self, stats: &Stats) -> Result<OddCounts> {
        stats.odd_counts_within(&self.budget())
    }

    /// Works on the items of a batch in parallel, and returns the results in their order.
    ///
    /// The solver that `work` is handed keeps each question on its own thread, and makes questions that need much
    /// memory take turns, so that the memory limit holds for all of them together.
    pub fn batch<T: Sync, R: Send>(
        &self,
        items: &[T],
        work: impl Fn(&Self, &T) -> R + Sync,
    ) -> Result<Vec<R>> {
        if items.len() < 2 || self.threads() == 1 {
            return Ok(items.iter().map(|item| work(self, item)).collect());
        }
        let mut solver = self.clone();
        solver.allowance.side_by_side = true;
        Ok(self.allowance.threads.map(items.len(), |index| work(&solver, &items[index]))?)
    }

    pub(crate) fn budget(&self) -> Arc<Budget> {
        Budget::new(&self.allowance)
    }

    #[inline]
    pub(crate) fn method(&self, question: Question, board: &Board, cards: usize) -> Result<Method> {
        engine::select(self.engine, question, board, cards)
    }

    /// For a deal that no mask holds, if the method can do without one. `what` names the work in a refusal.
    pub(super) fn large_tree(&self, deal: &Deal, method: Method, what: &str) -> Result<Option<LargeTree>> {
        if deal.len() <= MAX_CARDS {
            return Ok(None);
        }
        limits::check(what, deal.len(), limits::COUNTED_CARDS)?;
        Ok(LargeTree::new(deal, method, self.budget()))
    }

    pub(super) fn game_tree(&self, deal: &Deal, method: Method) -> Result<GameTree> {
        Ok(GameTree::new(Bitboard::of(deal, "the search")?, method, self.budget()))
    }
}
