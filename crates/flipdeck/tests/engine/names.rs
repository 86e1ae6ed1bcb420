//! Every type of the release is still at the root of the crate. This fails by not compiling.

#[expect(unused_imports, reason = "that they can be imported is the check")]
use flipdeck::{
    Analysis, AnswerTable, Board, BoardKind, BoardSummary, Card, Cards, Census, Chance, ChanceFigures, Count,
    Deal, Dealer, Deals, Difficulty, Engine, Error, Estimate, Face, Filter, Hardest, IllegalMove, LineFormat,
    Mark, MarkedLine, Monitor, Move, MoveAnalysis, MoveReader, OddCounts, OrderFigures, Picture, Proof,
    Quantiles, Quantity, RandomSolutions, Rank, Record, Records, Resource, Rule, Sample, SampledChances,
    SampledDeal, SampledDeals, SampledOrders, Sampling, Shard, ShardFormat, Solutions, Solver, Stats, Suit,
    Summary, SyntaxError, Verdict,
};
