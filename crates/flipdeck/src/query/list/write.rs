//! Renders subtrees on all threads and writes them in order.
//!
//! A thread takes the next subtrees from the walk, with a ticket, and renders them. Whoever holds the lowest
//! outstanding ticket writes; the others leave their text behind for it and go on, so that nobody waits.

use std::collections::BTreeMap;
use std::io::Write;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

use flipdeck_runtime::{Budget, on_own_threads};

use super::LineFormat;
use super::render::{Renderer, Text};
use super::walk::Walk;
use crate::bitboard::{Mask, Mask128};
use crate::engine::islands::Small;
use crate::error::{Error, Result};

/// The size of a subtree's text, and about that of a job's: within a core's own cache.
const JOB_BYTES: usize = 256 << 10;
/// Larger positions are not worth counting: they have too many orders for one job.
const COUNTED_CARDS: usize = 14;
/// How many finished jobs may wait for an earlier one.
const MAX_WAITING: usize = 16;
/// What the waiting jobs hold, and about what each thread holds: its text and its renderer's caches.
const QUEUE_BYTES: u64 = (MAX_WAITING * JOB_BYTES) as u64;
const THREAD_BYTES: u64 = 2 << 20;

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Subtrees to render: the paths end to end, and for each its length and the cards left after it.
#[derive(Default)]
struct Job {
    paths: Vec<usize>,
    subtrees: Vec<(usize, Mask128)>,
}

struct JobSource {
    walk: Walk,
    tickets: u64,
    lines_left: u64,
    lines_per_job: u64,
}

impl JobSource {
    /// Fills the job; on an error, with what came before it.
    fn fill(&mut self, job: &mut Job) -> Result<()> {
        self.walk.budget.check()?;
        let mut lines = 0;
        while lines < self.lines_per_job && self.lines_left > 0 && self.walk.settle()? {
            let Some((cards, orders)) = self.subtree()? else {
                self.walk.descend()?;
                continue;
            };
            job.paths.extend(self.walk.tree.path());
            job.subtrees.push((self.walk.tree.path().len(), cards));
            (lines, self.lines_left) = (lines + orders, self.lines_left - orders);
            self.walk.pass();
        }
        Ok(())
    }

    /// The cards and the orders of the walk's position, if a job can take it whole.
    fn subtree(&mut self) -> Result<Option<(Mask128, u64)>> {
        let (tree, most) = (&mut self.walk.tree, self.lines_per_job.min(self.lines_left));
        match tree.on_masks().map(Small::left) {
            Some(cards) if cards.len() <= COUNTED_CARDS => Ok(u64::try_from(&tree.orders()?.0)
                .ok()
                .filter(|&orders| orders <= most)
                .map(|orders| (cards, orders))),
            _ => Ok(tree.is_clear().then_some((Mask128::EMPTY, 1))),
        }
    }
}

#[derive(Default)]
struct Queue {
    /// The ticket to write next. It is not in `waiting` while someone writes it.
    next: u64,
    /// Each text with the error that cut it short, if any.
    waiting: BTreeMap<u64, (Text, Result<()>)>,
    spare: Vec<Text>,
    failure: Option<Error>,
}

struct Pipeline<'a> {
    source: Mutex<JobSource>,
    queue: Mutex<Queue>,
    has_room: Condvar,
    sink: Mutex<&'a mut (dyn Write + Send)>,
}

/// Ends the work of the other threads if this one panics, as a caller's sink may make it. They would wait for its ticket.
struct PanicAlarm<'a, 'sink>(&'a Pipeline<'sink>);

impl Drop for PanicAlarm<'_, '_> {
    fn drop(&mut self) {
        if thread::panicking() {
            lock(&self.0.queue).failure = Some(Error::fault("a thread has panicked"));
            self.0.has_room.notify_all();
        }
    }
}

impl Pipeline<'_> {
    fn work(&self, format: &LineFormat) {
        let _alarm = PanicAlarm(self);
        let mut renderer = Renderer::new(lock(&self.source).walk.tree.on_masks().map(Small::fresh), format);
        let (mut job, mut spare) = (Job::default(), Some(Text::default()));
        while let Some(mut text) = spare {
            let mut source = lock(&self.source);
            job.paths.clear();
            job.subtrees.clear();
            let filled = source.fill(&mut job).inspect_err(|_| source.lines_left = 0);
            if job.subtrees.is_empty() && filled.is_ok() {
                return;
            }
            let ticket = source.tickets;
            source.tickets += 1;
            drop(source);

            text.clear();
            let mut paths = job.paths.as_slice();
            let rendered = job.subtrees.iter().try_for_each(|&(len, cards)| {
                renderer.render(paths.split_off(..len).unwrap_or_default(), cards, &mut text)
            });
            spare = self.deliver(ticket, text, rendered.and(filled));
        }
    }

    /// Returns a buffer for the next job, or `None` after a failure.
    fn deliver(&self, ticket: u64, text: Text, outcome: Result<()>) -> Option<Text> {
        let mut queue = lock(&self.queue);
        queue.waiting.insert(ticket, (text, outcome));
        let (mut next, mut was_full) = (queue.next, false);
        while let Some((text, outcome)) = queue.waiting.remove(&next) {
            drop(queue);
            let written = lock(&self.sink).write_all(text.as_bytes()).map_err(Error::from).and(outcome);
            queue = lock(&self.queue);
            queue.spare.push(text);
            was_full |= queue.waiting.len() >= MAX_WAITING - 1;
            if let Err(error) = written {
                queue.failure = Some(error);
                break;
            }
            next += 1;
            queue.next = next;
        }
        // Not sooner: a thread that is woken for each free place can take this one's core from it, fill that place and
        // sleep again. The two then go on by turns, and never look busy enough to be given a core each.
        if was_full || queue.failure.is_some() {
            self.has_room.notify_all();
        }
        let is_full = |queue: &mut Queue| queue.failure.is_none() && queue.waiting.len() >= MAX_WAITING;
        let mut queue = self.has_room.wait_while(queue, is_full).unwrap_or_else(PoisonError::into_inner);
        queue.failure.is_none().then(|| queue.spare.pop().unwrap_or_default())
    }
}

/// The threads whose buffers fit in half of the memory that is left.
fn affordable_threads(budget: &Budget) -> usize {
    if !budget.may_fork() {
        return 1;
    }
    let affordable = (budget.spare_memory() / 2).saturating_sub(QUEUE_BYTES) / THREAD_BYTES;
    affordable.min(budget.threads().count() as u64) as usize
}

/// Writes up to `limit` lines of `line_bytes` each, and returns their number.
pub(super) fn write(
    walk: Walk,
    sink: &mut (dyn Write + Send),
    format: &LineFormat,
    line_bytes: usize,
    limit: u64,
) -> Result<u64> {
    let budget = walk.budget.clone();
    let lines_per_job = JOB_BYTES.div_ceil(line_bytes.max(1)) as u64;
    let source = JobSource { walk, tickets: 0, lines_left: limit, lines_per_job }.into();
    let pipeline = Pipeline { source, queue: Mutex::default(), has_room: Condvar::new(), sink: sink.into() };
    let threads = if limit > lines_per_job { affordable_threads(&budget) } else { 1 };
    if threads > 1 {
        let _buffers = budget.hold(QUEUE_BYTES + threads as u64 * THREAD_BYTES)?;
        // These threads wait for each other, so they are not the pool's. One of those, while it waited for its part of a
        // search in `fill`, could start the work of another and lock the source twice.
        on_own_threads(threads, &|| pipeline.work(format));
    } else {
        pipeline.work(format);
    }
    let failure = lock(&pipeline.queue).failure.take();
    failure.map_or_else(|| Ok(limit - lock(&pipeline.source).lines_left), Err)
}
