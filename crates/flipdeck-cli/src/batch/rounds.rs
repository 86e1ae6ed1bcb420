//! Answers a batch on all threads, a round of deals at a time.

use std::io::{self, Read};
use std::iter;
use std::ops::Range;
use std::sync::mpsc::{Receiver, SendError, SyncSender, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use flipdeck::Solver;
use flipdeck_text::{Chunk, Entries};

use super::room::Room;
use super::task::{Asker, Remarks, Task};
use crate::failure::{Failure, Outcome, Status};
use crate::output::{Format, Output};

/// A round of deals is written when all of it is done, so this is how long an answer may be held back.
const ROUND: Duration = Duration::from_millis(100);
/// The finished rounds that may wait to be written.
const WAITING_ROUNDS: usize = 1;
const JOBS_PER_THREAD: usize = 16;

/// Consecutive entries that one thread answers.
struct Job<'a> {
    chunk: &'a Chunk,
    entries: Range<usize>,
}

/// What one job has to say.
struct Answers {
    out: Output,
    remarks: Remarks,
}

type Round = Outcome<Vec<Outcome<Answers>>>;

/// Reading, solving and writing overlap. The threads are left to end with the process, because after a failed
/// write the reader may be waiting for input that never comes.
pub(super) fn side_by_side<T: Task>(
    asker: Asker<T>,
    mut entries: Entries<impl Read + Send + 'static>,
    solver: &Solver,
    out: &mut Output,
) -> Outcome {
    let room = Room::within(solver.memory_limit());
    let solver = solver.clone().with_memory_limit(solver.memory_limit() - room.bytes());
    // Freeing one large block tells glibc's allocator to keep freed memory of up to twice that size. Otherwise it
    // hands every round's buffers back to the system, and a third of the time goes on faulting them in again.
    drop(std::hint::black_box(Vec::<u8>::with_capacity(4 * room.round_bytes())));
    let (chunk_sender, chunks) = sync_channel(room.chunks());
    let (round_sender, rounds) = sync_channel::<Round>(WAITING_ROUNDS);
    let reader = spawn(move || {
        _ = iter::from_fn(|| entries.next_chunk().transpose()).try_for_each(|chunk| chunk_sender.send(chunk));
    })?;
    let worker = Worker::new(asker, solver, out.format(), room);
    let worker = spawn(move || worker.run(&chunks, &round_sender))?;
    let mut status = Status::Answered;
    for round in rounds {
        for answers in round? {
            let answers = answers?;
            out.append(&answers.out)?;
            status = status.max(answers.remarks.report());
        }
    }
    // A thread that died must not pass for the end of the input.
    match worker.join().and_then(|()| reader.join()) {
        Ok(()) => Ok(status),
        Err(panic) => std::panic::resume_unwind(panic),
    }
}

fn spawn(work: impl FnOnce() + Send + 'static) -> Outcome<thread::JoinHandle<()>> {
    thread::Builder::new().spawn(work).map_err(|error| Failure::at("cannot start a thread", error))
}

/// Answers the chunks that have arrived, in rounds whose size follows the time that deals take.
struct Worker<T> {
    asker: Asker<T>,
    solver: Solver,
    format: Format,
    room: Room,
    /// The most deals in the next round.
    round_deals: usize,
    /// The room to give a job's output, going by the last round.
    job_bytes: usize,
}

impl<T: Task> Worker<T> {
    fn new(asker: Asker<T>, solver: Solver, format: Format, room: Room) -> Self {
        Self { asker, round_deals: fewest_deals(&solver), solver, format, room, job_bytes: 0 }
    }

    fn run(mut self, chunks: &Receiver<io::Result<Chunk>>, rounds: &SyncSender<Round>) {
        while let Ok(first) = chunks.recv() {
            let (ready, failure) = gather(first, chunks, self.room);
            let (mut done, total) = (0, ready.iter().map(Chunk::len).sum::<usize>());
            while done < total {
                let end = total.min(done + self.round_deals);
                if hand_over(self.round(&ready, done..end), rounds, self.room).is_err() {
                    return;
                }
                done = end;
            }
            if let Some(error) = failure {
                _ = rounds.send(Err(Failure::at(&self.asker.name, error)));
                return;
            }
        }
    }

    fn round(&mut self, chunks: &[Chunk], entries: Range<usize>) -> Round {
        let (started, deals) = (Instant::now(), entries.len());
        let jobs = jobs(chunks, entries, deals.div_ceil(JOBS_PER_THREAD * self.solver.threads()));
        let round = self.solver.batch(&jobs, |solver, job| self.answer(job, solver))?;

        let longest = round.iter().flatten().map(|answers| answers.out.len()).max();
        self.job_bytes = longest.unwrap_or(0).min(self.room.round_bytes());
        let fitting = deals as f64 * ROUND.as_secs_f64() / started.elapsed().as_secs_f64();
        let most = self.room.round_deals().min(4 * self.round_deals);
        self.round_deals = (fitting as usize).min(most).max(fewest_deals(&self.solver));
        Ok(round)
    }

    fn answer(&self, job: &Job<'_>, solver: &Solver) -> Outcome<Answers> {
        let (mut out, mut remarks) = (Output::held(self.format, self.job_bytes), Remarks::default());
        for index in job.entries.clone() {
            self.asker.ask(job.chunk.get(index), solver, &mut out, &mut remarks)?;
        }
        Ok(Answers { out, remarks })
    }
}

/// Passes a round to the writer, and if it is too large to have others beside it, waits until it is written.
fn hand_over(round: Round, rounds: &SyncSender<Round>, room: Room) -> Result<(), SendError<Round>> {
    let output_bytes = round.iter().flatten().flatten().map(|answers| answers.out.len()).sum();
    rounds.send(round)?;
    if !room.has_space_beside(output_bytes) {
        // The last of these empty rounds gets into the queue only when the writer has come back for the first.
        (0..=WAITING_ROUNDS).try_for_each(|_| rounds.send(Ok(Vec::new())))?;
    }
    Ok(())
}

/// The smallest round, which still gives every thread work.
fn fewest_deals(solver: &Solver) -> usize {
    2 * solver.threads()
}

/// The chunks that are there without waiting, up to a round's worth, and the failure that ended them, if one did.
fn gather(
    first: io::Result<Chunk>,
    rest: &Receiver<io::Result<Chunk>>,
    room: Room,
) -> (Vec<Chunk>, Option<io::Error>) {
    let (mut ready, mut bytes) = (Vec::new(), 0);
    for chunk in iter::once(first).chain(rest.try_iter().take(room.chunks())) {
        let chunk = match chunk {
            Ok(chunk) => chunk,
            Err(error) => return (ready, Some(error)),
        };
        bytes += chunk.bytes();
        ready.push(chunk);
        if bytes >= room.round_bytes() {
            break;
        }
    }
    (ready, None)
}

/// Cuts a range of the chunks' entries into jobs of up to `size`.
fn jobs(chunks: &[Chunk], wanted: Range<usize>, size: usize) -> Vec<Job<'_>> {
    let (mut jobs, mut before) = (Vec::new(), 0);
    for chunk in chunks {
        let end = wanted.end.saturating_sub(before).min(chunk.len());
        let starts = (wanted.start.saturating_sub(before)..end).step_by(size);
        jobs.extend(starts.map(|start| Job { chunk, entries: start..end.min(start + size) }));
        before += chunk.len();
    }
    jobs
}
