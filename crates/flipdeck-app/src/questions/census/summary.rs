//! The summary of a census, and its keys.

use flipdeck::{Board, BoardSummary, Engine, Hardest, Resource, Shard, ShardFormat, Solver, Summary};

use crate::error::Result;
use crate::record::{Answer, Record, Value};

/// What is worked out beside the verdicts.
#[derive(Clone, Copy, Debug)]
pub(super) struct Figures {
    pub(super) orders: bool,
    pub(super) chance: bool,
}

impl Figures {
    /// Asks for them with the builder methods of a request.
    pub(super) fn ask_of<T>(self, request: T, with_orders: fn(T) -> T, with_chance: fn(T) -> T) -> T {
        let request = if self.orders { with_orders(request) } else { request };
        if self.chance { with_chance(request) } else { request }
    }
}

/// What a census or a sample is of. These keys open its record.
#[derive(Clone, Debug)]
pub struct Heading {
    format: u32,
    /// The board's name.
    pub board: String,
    /// The cards in each deal.
    pub cards: usize,
    /// The engine that does the work.
    pub engine: Engine,
    shard: Option<Shard>,
}

impl Heading {
    pub(super) fn new(solver: &Solver, board: &Board, cards: Option<usize>) -> Result<Self> {
        let (cards, engine) = (cards.or(board.cards()).unwrap_or(0), solver.engine_for(board)?);
        Ok(Self { format: ShardFormat::One.number(), board: board.to_string(), cards, engine, shard: None })
    }

    pub(super) fn of_shard(self, shard: Shard, format: ShardFormat) -> Self {
        Self { format: format.number(), shard: Some(shard), ..self }
    }

    fn of_summary(summary: &Summary) -> (Self, Figures) {
        let Summary { format, cards, engine, shard, .. } = *summary;
        let figures = Figures { orders: summary.orders.is_some(), chance: summary.chance.is_some() };
        (Self { format, board: summary.board.clone(), cards, engine, shard }, figures)
    }

    pub(super) fn record(&self, class: &'static str) -> Record<'_> {
        Record::new(class)
            .with("format", self.format)
            .with("board", self.board.as_str())
            .with("cards", self.cards)
            .with("engine", self.engine.name())
            .with("shard", self.shard.map(Value::text))
    }
}

/// What a census, or one shard of it, found.
#[derive(Clone, Debug)]
pub struct Summed {
    heading: Heading,
    figures: Figures,
    found: Found,
}

#[derive(Clone, Debug)]
enum Found {
    Whole(Result<Summary, Resource>),
    /// One board of many.
    Board(Result<BoardSummary, Resource>),
}

impl From<Summary> for Summed {
    fn from(summary: Summary) -> Self {
        let (heading, figures) = Heading::of_summary(&summary);
        Self { heading, figures, found: Found::Whole(Ok(summary)) }
    }
}

impl From<BoardSummary> for Summed {
    fn from(found: BoardSummary) -> Self {
        let (heading, figures) = Heading::of_summary(&found.summary);
        Self { heading, figures, found: Found::Board(Ok(found)) }
    }
}

impl Summed {
    pub(super) fn unknown(heading: Heading, figures: Figures, spent: Resource) -> Self {
        Self { heading, figures, found: Found::Whole(Err(spent)) }
    }

    pub(super) fn unknown_board(heading: Heading, figures: Figures, spent: Resource) -> Self {
        Self { heading, figures, found: Found::Board(Err(spent)) }
    }

    /// What it is of.
    pub fn heading(&self) -> &Heading {
        &self.heading
    }

    /// The figures, or the budget that ran out.
    pub fn summary(&self) -> Result<&Summary, Resource> {
        match &self.found {
            Found::Whole(summary) => summary.as_ref().map_err(|&spent| spent),
            Found::Board(found) => found.as_ref().map(|found| &found.summary).map_err(|&spent| spent),
        }
    }

    /// The figures of one board of many.
    pub fn board_summary(&self) -> Option<&BoardSummary> {
        match &self.found {
            Found::Whole(_) => None,
            Found::Board(found) => found.as_ref().ok(),
        }
    }
}

impl Answer for Summed {
    fn record(&self) -> Record<'_> {
        let summary = self.summary().ok();
        let mut record = self
            .heading
            .record("Summary")
            .with("deals", Value::known(summary.map(|summary| &summary.deals)))
            .with("winnable", Value::known(summary.map(|summary| &summary.winnable)))
            .with(
                "winnable_by_face_up",
                Value::known(summary.map(|summary| Value::list(&summary.winnable_by_face_up))),
            );
        if self.figures.orders {
            let orders = summary.and_then(|summary| summary.orders.as_ref());
            record = record
                .with("orders_total", Value::known(orders.map(|orders| &orders.orders_total)))
                .with("orders_max", Value::known(orders.map(|orders| &orders.orders_max)))
                .with("orders_odd", Value::known(orders.map(|orders| &orders.orders_odd)))
                .with("histogram", Value::known(orders.map(|orders| Value::list(&orders.histogram))));
        }
        if self.figures.chance {
            let chance = summary.and_then(|summary| summary.chance.as_ref());
            let mean = chance.map(|chance| chance.chance_mean.map(flipdeck::Chance::to_f64));
            let hardest = match chance {
                Some(chance) => hardest_record(chance.hardest.as_ref(), &self.heading.board),
                None => hardest_keys(Value::Unknown, Value::Unknown).null_if(true),
            };
            record = record.with("chance_mean", Value::known(mean)).with("hardest", hardest);
        }
        let lost = Value::known(self.board_summary().map(|found| &found.lost_despite_parity));
        record.with_some("lost_despite_parity", matches!(self.found, Found::Board(_)).then_some(lost))
    }

    /// A summary is stored as the engine writes it, with what merging needs.
    fn write_json(&self, bytes: &mut Vec<u8>) {
        match &self.found {
            Found::Whole(Ok(summary)) => flipdeck_text::write_json(summary, bytes),
            Found::Board(Ok(found)) => flipdeck_text::write_json(found, bytes),
            Found::Whole(Err(_)) | Found::Board(Err(_)) => flipdeck_text::write_json(&self.record(), bytes),
        }
    }

    fn spent(&self) -> Option<Resource> {
        self.summary().err()
    }
}

pub(in crate::questions) fn hardest_record<'a>(hardest: Option<&'a Hardest>, board: &'a str) -> Record<'a> {
    let deal = hardest.map(|hardest| Value::StoredBits(&hardest.deal, board));
    hardest_keys(deal.into(), hardest.map(|hardest| hardest.chance.to_f64()).into())
        .null_if(hardest.is_none())
}

fn hardest_keys<'a>(deal: Value<'a>, chance: Value<'a>) -> Record<'a> {
    Record::new("Hardest").with("deal", deal).with("chance", chance)
}

/// [`Board::shows_in_deals`] for a stored summary, which has only the name of its board.
pub fn shows_in_deals(board: &str) -> bool {
    board == "row" || board.starts_with("grid:")
}

/// The census that some named shards make up. They are read as it goes. The outer error is that of the first shard that
/// cannot be read, which outranks the missing part that it leaves.
pub fn merge<E>(shards: impl IntoIterator<Item = Result<(String, Summary), E>>) -> Result<Result<Summed>, E> {
    let mut fault = None;
    let merged =
        Summary::merge(shards.into_iter().map_while(|shard| shard.map_err(|error| fault = Some(error)).ok()));
    fault.map_or(Ok(merged.map(Summed::from).map_err(Into::into)), Err)
}
