//! The solver and the dealer, on a thread of their own.

use std::sync::mpsc::{Sender, channel};
use std::{io, thread};

use flipdeck::Monitor;
use flipdeck_app::play::{Job, Report, Tools};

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
