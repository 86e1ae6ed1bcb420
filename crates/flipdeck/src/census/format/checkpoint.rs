//! Saves how far a census has come. docs/statistics.md describes the format.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::ops::Range;
use std::path::Path;
use std::time::{Duration, Instant};

use flipdeck_text::escape;
use serde::{Deserialize, Serialize};

use super::Summary;
use super::checksum::Values;
use super::merge::read_objects;
use super::summary::{FORMAT, damaged};
use super::tally::Tally;
use crate::error::{Error, Result};
use crate::num::{Count, Fixed};

const INTERVAL: Duration = Duration::from_secs(2);

#[derive(Serialize, Deserialize)]
struct Stored {
    format: u32,
    /// The first index of the numbering that is not in `census`.
    next: Count,
    census: Summary,
    checksum: String,
}

impl Stored {
    fn expected_checksum(&self) -> String {
        let mut values = Values::default();
        values.push(&self.next);
        self.census.add_values(values).checksum()
    }
}

/// How far a census has come.
pub(crate) struct Progress {
    pub(crate) tally: Tally,
    /// The first index that is not in the tally.
    pub(crate) next: u64,
}

impl Progress {
    /// Nothing is done yet.
    pub(crate) fn at(start: u64) -> Self {
        Self { tally: Tally::default(), next: start }
    }
}

pub(crate) struct Checkpoint<'a> {
    path: &'a Path,
    blank: &'a Summary,
    range: Range<u64>,
    saved: Instant,
}

impl<'a> Checkpoint<'a> {
    pub(crate) fn new(path: &'a Path, blank: &'a Summary, range: Range<u64>) -> Self {
        Self { path, blank, range, saved: Instant::now() }
    }

    /// The progress that the file holds. A new file is written at once, so that a path that cannot
    /// be written shows before any work is done.
    pub(crate) fn resume(&mut self) -> Result<Progress> {
        match File::open(self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                let progress = Progress::at(self.range.start);
                self.save(&progress).map(|()| progress)
            }
            file => file
                .map_err(Error::from)
                .and_then(|file| self.read(file))
                .map_err(|error| error.in_file(self.path)),
        }
    }

    fn read(&self, file: File) -> Result<Progress> {
        let objects = read_objects(file, "checkpoint")?;
        let ([object], Some(_)) = (&objects[..], objects[0].get("census")) else {
            return Err(Error::invalid("this is not a checkpoint"));
        };
        let stored = Stored::deserialize(object).map_err(|error| damaged(&escape(&error.to_string())))?;
        if stored.checksum != stored.expected_checksum() {
            return Err(damaged("its figures do not match their checksum"));
        }
        let other_part = || stored.census.other_part(self.blank);
        if let Some(mismatch) = stored.census.mismatch(self.blank).or_else(other_part) {
            return Err(Error::invalid(format!("this checkpoint belongs to {mismatch}; name another file")));
        }
        let next =
            u64::from_count(&stored.next).filter(|next| (self.range.start..=self.range.end).contains(next));
        Ok(Progress {
            tally: stored.census.tally()?,
            next: next.ok_or_else(|| damaged("it stops outside its census"))?,
        })
    }

    pub(crate) fn is_due(&self) -> bool {
        self.saved.elapsed() >= INTERVAL
    }

    /// Replaces the file atomically: whatever happens, it is either the old checkpoint or the new one.
    pub(crate) fn save(&mut self, progress: &Progress) -> Result<()> {
        let (census, next) = (self.blank.with(&progress.tally), progress.next.to_count());
        let mut stored = Stored { format: FORMAT, next, census, checksum: String::new() };
        stored.checksum = stored.expected_checksum();
        let replace = || {
            let folder =
                self.path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
            let mut file = tempfile::Builder::new()
                .prefix(".flipdeck-")
                .make_in(folder, |path| File::create_new(path))?;
            file.as_file_mut().write_all((serde_json::to_string(&stored)? + "\n").as_bytes())?;
            file.as_file().sync_all()?;
            file.persist(self.path).map_err(|failure| failure.error)
        };
        replace().map_err(|error: std::io::Error| Error::from(error).in_file(self.path))?;
        self.saved = Instant::now();
        Ok(())
    }
}
