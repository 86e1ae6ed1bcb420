//! The options that every question shares.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use flipdeck::{Board, BoardReader, Encoding, Engine, GraphFormat, Solver};

use crate::error::Result;

const MAX_THREADS: usize = 1024;

/// How to work. What is `None` has the default of [`Solver`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    /// The engine to ask for.
    pub engine: Engine,
    /// No result depends on it.
    pub threads: Option<NonZeroUsize>,
    /// For each question.
    pub time_limit: Option<Duration>,
    /// In bytes.
    pub memory_limit: Option<u64>,
}

impl Settings {
    /// The solver that they describe.
    #[inline]
    pub fn solver(self) -> Solver {
        let mut solver = Solver::new().with_engine(self.engine);
        if let Some(threads) = self.threads {
            solver = solver.with_threads(threads);
        }
        if let Some(limit) = self.time_limit {
            solver = solver.with_time_limit(limit);
        }
        if let Some(bytes) = self.memory_limit {
            solver = solver.with_memory_limit(bytes);
        }
        solver
    }
}

/// How to read the file of a board.
#[derive(Clone, Copy, Debug, Default)]
pub struct BoardOptions {
    /// For a file that has no signature.
    pub graph_format: Option<GraphFormat>,
    /// For a file that is not UTF-8 and has no byte-order mark.
    pub encoding: Option<Encoding>,
}

impl BoardOptions {
    /// The board of a name, if one is given. Reading it keeps within the limit on memory.
    pub fn open(self, name: Option<&str>, settings: Settings) -> Result<Option<Board>> {
        let reader = self.graph_format.into_iter().fold(BoardReader::new(), BoardReader::with_graph_format);
        let reader = self.encoding.into_iter().fold(reader, BoardReader::with_encoding);
        let reader = settings.memory_limit.into_iter().fold(reader, BoardReader::with_memory_limit);
        Ok(name.map(|name| reader.open(name)).transpose()?)
    }
}

/// A number of threads, if a user may ask for it. The error says what to write.
pub fn threads(count: usize) -> Result<NonZeroUsize, String> {
    let allowed = NonZeroUsize::new(count).filter(|count| count.get() <= MAX_THREADS);
    allowed.ok_or_else(|| format!("write a number from 1 to {MAX_THREADS}"))
}

/// A seed that is short enough to pass on by hand. Nothing in the game is secret, so it need not be hard to guess.
pub fn fresh_seed() -> u64 {
    let mut bytes = [0; 8];
    // Zeros are a seed too, and whatever seed is used is shown.
    _ = flipdeck_runtime::fill_unpredictably(&mut bytes);
    u64::from_le_bytes(bytes) % 1_000_000_000
}

/// The file of a plot, if its name will do. It is checked before the work starts, which may take hours.
pub fn svg_path(path: &Path) -> Result<PathBuf, &'static str> {
    let is_svg = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg"));
    if is_svg { Ok(path.to_owned()) } else { Err("plots are SVG, so the name has to end in .svg") }
}
