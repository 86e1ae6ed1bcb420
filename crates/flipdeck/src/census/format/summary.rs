//! The result of a census. Its JSON form is also the format of shard files; docs/statistics.md describes it.

use dashu_int::UBig;
use flipdeck_text::escape;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::checksum::{self, Values};
use super::orders::{OrderExtremes, OrderFigures};
use super::tally::{CHANCE_UNIT, LeastChance, Tally};
use super::{Scope, Shard, ShardFormat};
use crate::engine::{CensusMethod, Engine};
use crate::error::{Error, Result};
use crate::model::{BoardKind, limits};
use crate::num::{BitRow, Chance, Count, Fixed, U320};

/// What a census found. It serializes to the JSON of a shard file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Summary {
    /// The number of the [`ShardFormat`]. A whole census rests on no numbering, and always has 1.
    pub format: u32,
    /// The board's name.
    pub board: String,
    /// The cards in each deal.
    pub cards: usize,
    /// The engine that did the work.
    pub engine: Engine,
    /// The part that was run, or `None` for the whole.
    #[serde(deserialize_with = "Option::deserialize")]
    pub shard: Option<Shard>,
    /// The deals in it.
    pub deals: Count,
    /// How many of them are winnable.
    pub winnable: Count,
    /// The winnable deals by their number of face-up cards. Past 64 cards it is empty, and null in JSON, where it
    /// would cost far more than their number.
    #[serde(serialize_with = "null_if_empty", deserialize_with = "empty_if_null")]
    pub winnable_by_face_up: Vec<Count>,
    /// The figures on orders, if they were counted.
    #[serde(flatten)]
    pub orders: Option<OrderFigures>,
    /// The figures on random play, if they were worked out.
    #[serde(flatten)]
    pub chance: Option<ChanceFigures>,
    /// A checksum of a graph's edges, which tells graphs apart whatever their files are called.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    edges: Option<String>,
    checksum: String,
    /// The deals that are lost although each of their islands passes the parity rule. A shard has no such figure, and
    /// nor has a census of a graph that was merged from shards without the key `islands`.
    #[serde(default)]
    pub lost_despite_parity: Option<Count>,
    /// If a lost deal rests on the determinant, the chance that the figures are wrong is below 2 to this power.
    #[serde(default)]
    pub error_log2: Option<i32>,
    /// If the board has holes, the shape, with `1` for a card and `.` for a hole.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shape: Option<String>,
    /// The islands of a graph or a shape. No checksum holds it, so that parts with and without it are alike.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    islands: Option<usize>,
    /// Off the row, the deals with the fewest and the most orders, if those were counted.
    #[serde(flatten)]
    pub extremes: Option<OrderExtremes>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    extremes_checksum: Option<String>,
}

/// The chances of random play in a census.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ChanceFigures {
    /// The mean over the winnable deals, if there are any.
    pub chance_mean: Option<Chance>,
    /// The winnable deal with the least chance; of several, the lexicographically first.
    pub hardest: Option<Hardest>,
    /// The exact sum in fixed point, which merging needs.
    chance_sum: Count,
}

/// The winnable deal that random play wins least often.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hardest {
    /// The deal, as bits.
    pub deal: String,
    /// Its chance.
    pub chance: Chance,
}

fn null_if_empty<S: Serializer>(counts: &[Count], serializer: S) -> Result<S::Ok, S::Error> {
    Some(counts).filter(|counts| !counts.is_empty()).serialize(serializer)
}

fn empty_if_null<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Count>, D::Error> {
    Option::deserialize(deserializer).map(Option::unwrap_or_default)
}

pub(super) fn damaged(what: &str) -> Error {
    Error::invalid(format!("the file is damaged: {what}"))
}

impl Summary {
    /// The summary of no deals yet.
    pub(crate) fn blank(scope: &Scope, method: CensusMethod) -> Self {
        let is_graph = scope.board.kind() == BoardKind::Graph;
        let edges = is_graph.then(|| checksum::of_edges(&scope.board, scope.cards));
        let all_up = scope.lay(BitRow::ones(scope.cards));
        Self {
            format: scope.format.number(),
            board: all_up.board().to_string(),
            cards: scope.cards,
            engine: method.engine(),
            shard: scope.shard,
            deals: Count::default(),
            winnable: Count::default(),
            winnable_by_face_up: Vec::new(),
            orders: scope.orders.then(OrderFigures::default),
            chance: scope.chance.then(ChanceFigures::default),
            edges,
            checksum: String::new(),
            lost_despite_parity: None,
            error_log2: None,
            shape: scope.shape.as_ref().map(|_| all_up.to_string()),
            islands: is_graph.then(|| all_up.island_count()),
            extremes: (scope.orders && !scope.board.is_row()).then(OrderExtremes::default),
            extremes_checksum: None,
        }
    }

    /// The same census, as one that has no parts.
    pub(crate) fn whole(self) -> Self {
        Self { format: ShardFormat::One.number(), shard: None, ..self }
    }

    /// The same census with other figures.
    pub(crate) fn with(&self, tally: &Tally) -> Self {
        let counts = |counts: &[u64]| counts.iter().map(|count| count.to_count()).collect::<Vec<_>>();
        let winnable = Count(tally.winnable_by_face_up.iter().map(|&count| UBig::from(count)).sum());
        let orders = self.orders.as_ref().map(|_| OrderFigures::of(tally));
        let chance = self.chance.as_ref().map(|_| ChanceFigures {
            chance_mean: (!winnable.is_zero())
                .then(|| Chance::new(tally.chance_sum.to_count().to_f64() * CHANCE_UNIT / winnable.to_f64())),
            hardest: tally
                .hardest
                .map(|least| Hardest { deal: least.text(self.cards), chance: least.chance }),
            chance_sum: tally.chance_sum.to_count(),
        });
        let winnable_by_face_up = counts(&tally.winnable_by_face_up[..=self.cards]);
        let mut summary =
            Self { deals: tally.deals.into(), winnable, winnable_by_face_up, orders, chance, ..self.clone() };
        summary.extremes = self.extremes.as_ref().map(|_| OrderExtremes::of(tally, self.cards));
        if let Some(shape) = &self.shape {
            summary.named_deals().for_each(|deal| *deal = lay_out(deal, shape));
        }
        summary.completed()
    }

    /// The whole census, of the winnable deals alone.
    pub(crate) fn with_winnable(
        self,
        winnable: Count,
        by_face_up: Vec<Count>,
        error_log2: Option<i32>,
    ) -> Self {
        let deals = Count::power_of_two(self.cards);
        Self { deals, winnable, winnable_by_face_up: by_face_up, error_log2, ..self }.completed()
    }

    /// With what follows from the other keys.
    fn completed(mut self) -> Self {
        // Each island has the right parity in half of its deals. A board with a name is one island.
        let islands = if self.edges.is_some() { self.islands } else { Some(self.cards.min(1)) };
        let is_whole = self.shard.is_none() && self.deals == Count::power_of_two(self.cards);
        let even = islands.filter(|_| is_whole).and_then(|islands| self.cards.checked_sub(islands));
        let even = even.map(Count::power_of_two).filter(|even| *even >= self.winnable);
        self.lost_despite_parity = even.map(|even| Count(even.0 - &self.winnable.0));
        self.extremes_checksum = self.extremes.as_ref().map(OrderExtremes::checksum);
        self.checksum = self.add_values(Values::default()).checksum();
        self
    }

    /// The deals that it names, as text.
    fn named_deals(&mut self) -> impl Iterator<Item = &mut String> {
        let hardest =
            self.chance.iter_mut().flat_map(|chance| &mut chance.hardest).map(|hardest| &mut hardest.deal);
        hardest.chain(self.extremes.iter_mut().flat_map(OrderExtremes::named_deals))
    }

    /// Takes the islands from another part of the same census.
    pub(super) fn learn_islands(&mut self, other: &Self) -> Result<()> {
        self.islands = self.islands.or(other.islands);
        match other.islands {
            Some(islands) if Some(islands) != self.islands => {
                Err(damaged("its islands are not those of the other parts"))
            }
            Some(_) | None => Ok(()),
        }
    }

    /// Such a census has no shards, and no [`Tally`] holds its figures.
    pub(super) fn is_too_large_for_parts(&self) -> bool {
        (limits::CENSUS_CARDS + 1..=limits::WINNABLE_CARDS).contains(&self.cards)
    }

    /// Refuses a summary that is not as a census left it.
    pub(super) fn check(&self) -> Result<()> {
        if !self.is_too_large_for_parts() {
            return self.tally().map(drop);
        }
        let is_sound = self.clone().completed() == *self && self.lost_despite_parity.is_some();
        if is_sound { Ok(()) } else { Err(damaged("its figures do not match their checksum")) }
    }

    /// Appends every value, in the order of the keys.
    pub(super) fn add_values(&self, mut values: Values) -> Values {
        values.push(self.format);
        values.push(&self.board);
        values.push(self.cards);
        values.push(self.engine);
        values.extend(self.shard);
        values.extend([&self.deals, &self.winnable]);
        values.extend(&self.winnable_by_face_up);
        if let Some(orders) = &self.orders {
            orders.add_values(&mut values);
        }
        if let Some(ChanceFigures { chance_mean, hardest, chance_sum }) = &self.chance {
            values.extend(chance_mean);
            if let Some(Hardest { deal, chance }) = hardest {
                values.push(deal);
                values.push(chance);
            }
            values.push(chance_sum);
        }
        values.extend(&self.edges);
        values.extend(self.error_log2);
        values.extend(&self.shape);
        values
    }

    /// The figures, if the summary is as a census left it.
    pub(super) fn tally(&self) -> Result<Tally> {
        if self.checksum != self.add_values(Values::default()).checksum()
            || self.extremes_checksum != self.extremes.as_ref().map(OrderExtremes::checksum)
        {
            return Err(damaged("its figures do not match their checksum"));
        }
        // Building the summary again shows whatever a checksum was forged for.
        let is_rebuilt_by = |tally: &Tally| {
            let mut rebuilt = self.with(tally);
            rebuilt.lost_despite_parity.take_if(|_| self.lost_despite_parity.is_none());
            rebuilt == *self
        };
        let mut packed = self.clone();
        if self.shape.is_some() {
            packed.named_deals().for_each(|deal| deal.retain(|symbol| matches!(symbol, '0' | '1')));
        }
        let tally =
            packed.read_tally().filter(|tally| self.cards <= limits::CENSUS_CARDS && is_rebuilt_by(tally));
        tally.ok_or_else(|| damaged("its figures contradict each other"))
    }

    fn read_tally(&self) -> Option<Tally> {
        let fill = |slots: &mut [u64], counts: &[Count]| {
            slots
                .iter_mut()
                .zip(counts)
                .try_for_each(|(slot, count)| u64::from_count(count).map(|count| *slot = count))
        };
        let mut tally =
            Tally { deals: self.deals.to_u128().filter(|&deals| deals <= 1 << 64)?, ..Tally::default() };
        fill(&mut tally.winnable_by_face_up, &self.winnable_by_face_up)
            .filter(|()| self.winnable <= self.deals)?;
        if let Some(orders) = &self.orders {
            orders.read_into(&mut tally)?;
            OrderExtremes::read_into(self.extremes.as_ref(), &mut tally)?;
        }
        if let Some(chance) = &self.chance {
            tally.chance_sum = U320::from_count(&chance.chance_sum)?;
            if let Some(Hardest { deal, chance }) = &chance.hardest {
                tally.hardest = Some(LeastChance::read(*chance, deal)?);
            }
        }
        Some(tally)
    }

    /// Which part this is, if `other` is another.
    pub(crate) fn other_part(&self, other: &Self) -> Option<String> {
        let part = |summary: &Self| {
            summary.shard.map_or("the whole census".to_owned(), |shard| format!("part {shard}"))
        };
        (self.shard != other.shard).then(|| format!("{}, not {}", part(self), part(other)))
    }

    /// How this differs from another census, apart from which part of it was run.
    pub(crate) fn mismatch(&self, other: &Self) -> Option<String> {
        let (ours, theirs) =
            self.traits().into_iter().zip(other.traits()).find(|(ours, theirs)| ours != theirs)?;
        Some(format!("a census {}, not one {}", escape(&ours), escape(&theirs)))
    }

    /// What two shards have to share, each in words that follow "a census".
    fn traits(&self) -> [String; 6] {
        let with = |has: bool| if has { "with" } else { "without" };
        let board = match &self.edges {
            Some(edges) => match &self.shape {
                Some(shape) => format!("on the shape {shape} with the pairs {edges}"),
                None => format!("on the graph {edges}"),
            },
            None => format!("on {}", self.board),
        };
        [
            board,
            format!("of {} cards", self.cards),
            format!("by the {} engine", self.engine),
            format!("{} orders", with(self.orders.is_some())),
            format!("{} chances", with(self.chance.is_some())),
            format!("in shard format {}", self.format),
        ]
    }
}

/// Puts the faces of a deal without holes in the places of a shape's cards.
fn lay_out(faces: &str, shape: &str) -> String {
    let mut faces = faces.chars();
    shape.chars().filter_map(|symbol| if symbol == '1' { faces.next() } else { Some(symbol) }).collect()
}
