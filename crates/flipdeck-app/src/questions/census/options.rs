//! The options of a census, and the rules between them.

use std::path::PathBuf;

use flipdeck::{Board, Filter, Shard, ShardFormat};

use crate::error::{Given, Result};

/// What a census is to look at, and what it is to work out.
#[derive(Clone, Debug, Default)]
pub struct CensusOptions {
    /// By default a row.
    pub board: Option<Board>,
    /// The cards in each deal, where the board has no size of its own.
    pub cards: Option<usize>,
    /// The positions that hold cards.
    pub shape: Option<String>,
    /// Whether there are many boards, which the front end hands over one by one.
    pub boards: bool,
    /// Whether to count the winning orders of each deal.
    pub orders: bool,
    /// Whether to work out the chance that random play wins each deal.
    pub chance: bool,
    /// Whether to give a record for each deal in place of the summary.
    pub each: bool,
    /// Which of those records.
    pub only: Option<Filter>,
    /// Whether to give a record for each family of lost deals in place of the summary.
    pub families: bool,
    /// The one part to run.
    pub shard: Option<Shard>,
    /// How the parts are numbered.
    pub shard_format: Option<ShardFormat>,
    /// Where to save progress, and resume from.
    pub checkpoint: Option<PathBuf>,
    /// Whether the front end is to draw the result.
    pub plot: bool,
    /// How many random deals to look at in place of all.
    pub sample: Option<u64>,
    /// The seed of the sample; by default a fresh one.
    pub seed: Option<u64>,
    /// A sampled deal is unknown after this many islands.
    pub max_islands: Option<u64>,
}

impl CensusOptions {
    /// Refuses options that do not go together.
    pub(super) fn check_rules(&self) -> Result<()> {
        let [board, cards] = [Given("board", self.board.is_some()), Given("cards", self.cards.is_some())];
        let [each, plot] = [Given("each", self.each), Given("plot", self.plot)];
        let shard = Given("shard", self.shard.is_some());
        let shard_format = Given("shard_format", self.shard_format.is_some());
        let checkpoint = Given("checkpoint", self.checkpoint.is_some());
        let sample = Given("sample", self.sample.is_some());

        each.is_needed_by(&[Given("only", self.only.is_some())])?;
        let shape = Given("shape", self.shape.is_some());
        shape.excludes(&[cards])?;
        Given("boards", self.boards).excludes(&[
            cards,
            board,
            shape,
            shard,
            shard_format,
            checkpoint,
            plot,
        ])?;
        let [orders, chance] = [Given("orders", self.orders), Given("chance", self.chance)];
        Given("families", self.families).excludes(&[
            orders,
            chance,
            each,
            sample,
            shard,
            shard_format,
            checkpoint,
            plot,
        ])?;
        each.excludes(&[checkpoint, plot])?;
        sample.excludes(&[shard, shard_format, checkpoint])?;
        sample.is_needed_by(&[
            Given("seed", self.seed.is_some()),
            Given("max_islands", self.max_islands.is_some()),
        ])
    }
}
