//! KONECT: a banner such as `% sym unweighted`, perhaps `% EDGES CARDS CARDS`, and then edges between the numbers
//! from 1. A `bip` file numbers each of its two sides from 1, so its cards are named `L1`, `L2` and `R1`, `R2`.

use compact_str::format_compact;
use flipdeck_text::{SyntaxError, is_space};

use super::is_empty_or_percent;
use crate::error::{Error, Result};
use crate::formats::graph::fields;
use crate::formats::graph::named::{ByNumber, ByWord, check_cards};
use crate::formats::graph::numbered::{self, miscount};
use crate::formats::graph::source::{LineReader, Source, Top, TopLine};
use crate::model::limits::BOARD_CARDS;
use crate::model::names::Names;
use crate::model::{EdgeList, Graph};

fn after_percent(line: &str) -> Option<&str> {
    line.trim_start_matches(is_space).strip_prefix('%')
}

pub(super) fn is_banner(line: &str) -> bool {
    after_percent(line).is_some_and(|rest| matches!(fields::words(rest).next(), Some("sym" | "asym" | "bip")))
}

pub(super) fn read(source: &mut Source<'_>, top: &Top, banner: &TopLine) -> Result<Graph> {
    if banner.text.contains("dynamic") {
        return Err(banner
            .fault("this KONECT file adds and removes edges over time, so it is many graphs")
            .into());
    }
    let is_bipartite = after_percent(&banner.text).and_then(|rest| fields::words(rest).next()) == Some("bip");
    let size_line = top.rows().nth(1).unwrap_or(banner);
    let sizes = after_percent(&size_line.text).and_then(numbered::sizes).unwrap_or_default();
    let sides = match sizes[..] {
        [_, left, right] if is_bipartite => Some([left, right]),
        [_, cards, ..] if !is_bipartite => Some([cards, cards]),
        _ => None,
    };
    let mut konect = Konect {
        cards: ByNumber::default(),
        last: sides.unwrap_or([BOARD_CARDS; 2]),
        right_offset: if is_bipartite { BOARD_CARDS } else { 0 },
        listed: 0,
    };
    if let Some([left, right]) = sides {
        let cards = if is_bipartite { left.saturating_add(right) } else { left };
        check_cards(cards).map_err(|cause| size_line.fault(cause))?;
        source.memory.check(EdgeList::bytes_for(cards, cards))?;
        // A loop makes a card of one that has no edge.
        for card in (1..=left).chain((1..=right).map(|card| card + konect.right_offset)) {
            konect.cards.join(card as u32, card as u32).map_err(Error::Invalid)?;
        }
    }
    source.read_lines(banner.number, &mut konect)?;
    if let Some(&promised) = sizes.first().filter(|&&promised| promised != konect.listed) {
        return Err(size_line.fault(miscount("edges", promised, konect.listed)).into());
    }
    let held = konect.bytes();
    let graph = konect.cards.finish().map_err(Error::Invalid)?;
    if !is_bipartite {
        return Ok(graph);
    }
    source.memory.check(held + ByWord::BYTES_PER_NAME * graph.adjacency().cards())?;
    Ok(named_by_side(graph))
}

fn named_by_side(graph: Graph) -> Graph {
    let Some(Names::Numbers(numbers)) = graph.names() else { return graph };
    let name = |&number: &u32| match number as usize {
        left @ ..=BOARD_CARDS => format_compact!("L{left}"),
        right => format_compact!("R{}", right - BOARD_CARDS),
    };
    let names = Names::Words(numbers.iter().map(name).collect());
    graph.with_names(names)
}

struct Konect {
    cards: ByNumber,
    /// The highest number in each column.
    last: [usize; 2],
    /// What keeps the numbers of the second column apart from those of the first.
    right_offset: usize,
    listed: usize,
}

impl LineReader for Konect {
    const SPLITS_LINES: bool = false;

    fn push(&mut self, _: u64, line: &str) -> Result<(), SyntaxError> {
        if is_empty_or_percent(line) {
            return Ok(());
        }
        let [a, b] = numbered::ends(line)?;
        self.listed += 1;
        let joined = match [a, b].into_iter().zip(self.last).find(|&(card, last)| !(1..=last).contains(&card))
        {
            Some((card, last)) => Err(format!("there is no card {card}: its column goes from 1 to {last}")),
            None if self.listed > EdgeList::MAX_PAIRS => Err(EdgeList::too_many_edges()),
            None => self.cards.join(a as u32, (b + self.right_offset) as u32),
        };
        joined.map_err(|cause| SyntaxError::new(1, cause))
    }

    fn bytes(&self) -> usize {
        self.cards.bytes()
    }
}
