//! The summary of a census, and its keys.

use flipdeck::{
    BoardSummary, Bounds, Engine, Hardest, OrderExtremes, Resource, Shard, ShardFormat, Solver, Summary,
};

use super::subject::Subject;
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
    pub(super) shard: Option<Shard>,
    /// The shape, if the board has holes. Its key comes last.
    pub shape: Option<String>,
}

impl Heading {
    pub(super) fn new(solver: &Solver, subject: &Subject) -> Result<Self> {
        // The cards of a shape make a graph, even where they lie on a row.
        let graph = subject.shape.as_ref().map(|_| flipdeck::Board::from_graph(0, [])).transpose()?;
        Ok(Self {
            format: ShardFormat::One.number(),
            board: subject.board.to_string(),
            cards: subject.cards(),
            engine: solver.engine_for(graph.as_ref().unwrap_or(&subject.board))?,
            shard: None,
            shape: subject.shape.clone(),
        })
    }

    pub(super) fn by_structure(self) -> Self {
        Self { engine: Engine::Structure, ..self }
    }

    pub(super) fn of_shard(self, shard: Shard, format: ShardFormat) -> Self {
        Self { format: format.number(), shard: Some(shard), ..self }
    }

    fn of_summary(summary: &Summary) -> (Self, Figures) {
        let Summary { format, cards, engine, shard, .. } = *summary;
        let figures = Figures { orders: summary.orders.is_some(), chance: summary.chance.is_some() };
        (
            Self { format, board: summary.board.clone(), cards, engine, shard, shape: summary.shape.clone() },
            figures,
        )
    }

    fn is_whole_row(&self) -> bool {
        self.board == "row" && self.shape.is_none()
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
    /// Whether its record has the keys of the bounds even if it is finished.
    is_among_many: bool,
}

#[derive(Clone, Debug)]
pub(super) enum Found {
    All(Box<Summary>),
    Bounds(Bounds),
    Nothing(Resource),
}

impl From<Summary> for Summed {
    fn from(summary: Summary) -> Self {
        let (heading, figures) = Heading::of_summary(&summary);
        Self::new(heading, figures, Found::All(summary.into()))
    }
}

impl From<BoardSummary> for Summed {
    fn from(found: BoardSummary) -> Self {
        found.summary.into()
    }
}

impl Summed {
    pub(super) fn new(heading: Heading, figures: Figures, found: Found) -> Self {
        Self { heading, figures, found, is_among_many: false }
    }

    pub(super) fn among_many(self) -> Self {
        Self { is_among_many: true, ..self }
    }

    /// What it is of.
    pub fn heading(&self) -> &Heading {
        &self.heading
    }

    /// The figures, or the budget that ran out.
    pub fn summary(&self) -> Result<&Summary, Resource> {
        match &self.found {
            Found::All(summary) => Ok(summary),
            Found::Bounds(Bounds { spent, .. }) | Found::Nothing(spent) => Err(*spent),
        }
    }

    /// What was proved, if a budget ran out on a census that has bounds.
    pub fn bounds(&self) -> Option<&Bounds> {
        match &self.found {
            Found::Bounds(bounds) => Some(bounds),
            Found::All(_) | Found::Nothing(_) => None,
        }
    }

    /// Those bounds on their own.
    pub fn bounds_record(&self) -> Option<Record<'_>> {
        self.bounds()
            .map(|bounds| self.with_bounds(Record::new("Bounds")).with("error_log2", bounds.error_log2))
    }

    fn with_extremes<'a>(&'a self, record: Record<'a>) -> Record<'a> {
        let extremes = self.summary().ok().map(|summary| summary.extremes.as_ref());
        let deal = |of: fn(&OrderExtremes) -> Option<&str>| {
            let bits = |bits| Value::StoredBits(bits, &self.heading.board);
            Value::known(extremes.map(|extremes| extremes.and_then(of).map(bits)))
        };
        record
            .with("orders_min", Value::known(extremes.map(|extremes| extremes?.orders_min.as_ref())))
            .with("orders_min_deal", deal(|extremes| extremes.orders_min_deal.as_deref()))
            .with("orders_max_deal", deal(|extremes| extremes.orders_max_deal.as_deref()))
    }

    fn with_bounds<'a>(&'a self, record: Record<'a>) -> Record<'a> {
        let bounds = self.bounds();
        record
            .with("winnable_at_least", bounds.map(|bounds| &bounds.winnable_at_least))
            .with("winnable_at_most", bounds.map(|bounds| &bounds.winnable_at_most))
    }
}

impl Answer for Summed {
    fn record(&self) -> Record<'_> {
        let summary = self.summary().ok();
        let by_face_up = summary.map(|summary| &summary.winnable_by_face_up);
        let mut record = self
            .heading
            .record("Summary")
            .with(
                "deals",
                Value::known(
                    summary.map(|summary| &summary.deals).or(self.bounds().map(|bounds| &bounds.deals)),
                ),
            )
            .with("winnable", Value::known(summary.map(|summary| &summary.winnable)))
            .with(
                "winnable_by_face_up",
                Value::known(by_face_up.map(|counts| (!counts.is_empty()).then(|| Value::list(counts)))),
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
        let error_log2 =
            summary.map(|summary| summary.error_log2).or(self.bounds().map(|bounds| bounds.error_log2));
        record = record
            .with(
                "lost_despite_parity",
                Value::known(summary.map(|summary| summary.lost_despite_parity.as_ref())),
            )
            .with("error_log2", Value::known(error_log2))
            .with_some("shape", self.heading.shape.as_deref());
        if self.figures.orders && !self.heading.is_whole_row() {
            record = self.with_extremes(record);
        }
        let has_bounds =
            self.bounds().is_some() || self.is_among_many && !(self.figures.orders || self.figures.chance);
        if has_bounds { self.with_bounds(record) } else { record }
    }

    /// A summary is stored as the engine writes it, with what merging needs.
    fn write_json(&self, bytes: &mut Vec<u8>) {
        match self.summary() {
            Ok(summary) => flipdeck_text::write_json(summary, bytes),
            Err(_) => flipdeck_text::write_json(&self.record(), bytes),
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

/// [`flipdeck::Board::shows_in_deals`] for a stored summary, which has only the name of its board.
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
