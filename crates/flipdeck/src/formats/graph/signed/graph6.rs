//! graph6 and sparse6, the one-line formats of nauty. Each character from `?` to `~` holds six bits, the highest
//! first. The number of cards comes first; then graph6 has a bit for each pair, and sparse6 a list of edges.

use flipdeck_text::grouped;
use flipdeck_text::{SyntaxError, excerpt, is_space};

use crate::error::Result;
use crate::formats::graph::fields;
use crate::formats::graph::source::{LineReader, Source, Top};
use crate::model::limits::BOARD_CARDS;
use crate::model::{Adjacency, EdgeList, Graph};

const ZERO: u8 = b'?';
/// In the place of the number of cards, this says that a longer number follows.
const LONGER: u8 = b'~';

/// The text without spaces, or the mark with which nauty may start a file.
pub(crate) fn bare(text: &str) -> &str {
    let text = text.trim_matches(is_space);
    text.strip_prefix(">>graph6<<").or(text.strip_prefix(">>sparse6<<")).unwrap_or(text)
}

/// Whether a file is one word of these formats' characters, or starts with two graphs.
pub(super) fn is_signed(top: &Top) -> bool {
    let is_one_word = |line: &str| bare(line).bytes().all(|byte| matches!(byte, ZERO..=LONGER | b':' | b'&'));
    // `a|b` is an edge, unless it happens to be a whole graph.
    let is_graph = |line: &str| is_one_word(line) && (!line.contains('|') || has_whole_length(bare(line)));
    match top.rows().take(2).collect::<Vec<_>>()[..] {
        [only] => is_graph(&only.text),
        [first, second] => {
            [first, second].iter().all(|row| is_graph(&row.text) && has_whole_length(bare(&row.text)))
        }
        _ => false,
    }
}

/// Whether text of these formats' characters is sparse6, or as long as graph6 for its number of cards.
fn has_whole_length(text: &str) -> bool {
    let fits = |(cards, rest): (usize, &[u8])| rest.len() as u64 == matrix_length(cards);
    text.starts_with(':') || !text.contains([':', '&']) && read_size(text.as_bytes()).is_ok_and(fits)
}

fn matrix_length(cards: usize) -> u64 {
    (cards as u64 * cards.saturating_sub(1) as u64 / 2).div_ceil(6)
}

/// The most memory that the graph of a line can take.
pub(crate) fn bytes(line: &str) -> usize {
    let text = bare(line);
    let digits = text.strip_prefix(':').unwrap_or(text).as_bytes();
    let is_text = digits.iter().all(|digit| (ZERO..=LONGER).contains(digit));
    let Some((cards, rest)) = is_text.then(|| read_size(digits).ok()).flatten() else { return 0 };
    let edges = match text.starts_with(':') {
        true => 6 * rest.len() / (1 + number_width(cards)),
        false => rest.iter().map(|digit| (digit - ZERO).count_ones() as usize).sum(),
    };
    EdgeList::bytes_for(cards, edges)
}

pub(super) fn read(source: &mut Source<'_>, top: &Top) -> Result<Graph> {
    source.memory.check(top.rows().next().map_or(0, |line| bytes(&line.text)))?;
    let mut only = OnlyGraph(None);
    source.read_lines(0, &mut only)?;
    Ok(Graph::whole(only.0.unwrap_or_else(|| Adjacency::from_pairs(0, &[]))))
}

struct OnlyGraph(Option<Adjacency>);

impl LineReader for OnlyGraph {
    fn push(&mut self, _: u64, line: &str) -> Result<(), SyntaxError> {
        if fields::is_empty_line(line) {
            return Ok(());
        }
        if self.0.is_some() {
            let cause = "a board is one graph, and this is a second; `census --boards` reads many";
            return Err(SyntaxError::new(1, cause));
        }
        self.0 = Some(parse(line)?);
        Ok(())
    }

    /// The graph was allowed for before it was read.
    fn bytes(&self) -> usize {
        0
    }

    const SPLITS_LINES: bool = false;
}

pub(crate) fn parse(line: &str) -> Result<Adjacency, SyntaxError> {
    let text = bare(line);
    let digits = text.strip_prefix(':').unwrap_or(text);
    let start = fields::offset_in(line, digits);
    if let Some((offset, symbol)) = digits.char_indices().find(|(_, symbol)| !('?'..='~').contains(symbol)) {
        let cause = match (offset, symbol) {
            (0, '&') => "this is digraph6, but a board has no directions".to_owned(),
            (0, ';') => "this is incremental sparse6; write each graph in full".to_owned(),
            _ => format!("{} is no character of graph6 or sparse6", excerpt(&symbol.to_string())),
        };
        return Err(SyntaxError::at(line, start + offset, cause));
    }
    let read = |(cards, rest): (usize, &[u8])| match digits.len() < text.len() {
        true => read_list(cards, rest),
        false => read_matrix(cards, rest),
    };
    read_size(digits.as_bytes())
        .and_then(read)
        .and_then(|edges| edges.graph())
        .map_err(|cause| SyntaxError::at(line, start, cause))
}

fn read_size(digits: &[u8]) -> Result<(usize, &[u8]), String> {
    let parts = match digits {
        [LONGER, LONGER, rest @ ..] => rest.split_at_checked(6),
        [LONGER, rest @ ..] => rest.split_at_checked(3),
        _ => digits.split_at_checked(1),
    };
    let (size, rest) = parts.ok_or("the graph ends before its number of cards")?;
    let cards = size.iter().fold(0, |cards, digit| cards << 6 | u64::from(digit - ZERO));
    if cards > BOARD_CARDS as u64 {
        return Err(format!("a graph is limited to {} cards", grouped(BOARD_CARDS)));
    }
    Ok((cards as usize, rest))
}

fn bits(digits: &[u8]) -> impl Iterator<Item = bool> {
    digits.iter().flat_map(|digit| (0..6).rev().map(move |place| (digit - ZERO) >> place & 1 == 1))
}

/// graph6: the pairs in the order 0-1, 0-2, 1-2, 0-3, and so on, and then zeros to fill the last character.
fn read_matrix(cards: usize, digits: &[u8]) -> Result<EdgeList, String> {
    let needed = matrix_length(cards);
    if digits.len() as u64 != needed {
        return Err(format!(
            "graph6 for {cards} cards has {needed} characters after its size, not {}",
            digits.len()
        ));
    }
    let (mut edges, mut bits) = (EdgeList::of_cards(cards), bits(digits));
    for later in 1..cards {
        for earlier in 0..later {
            if bits.next() == Some(true) {
                edges.join(earlier, later)?;
            }
        }
    }
    if bits.any(|bit| bit) {
        Err("the last character has more edges than there are pairs".to_owned())
    } else {
        Ok(edges)
    }
}

/// The bits of a card's number in sparse6.
fn number_width(cards: usize) -> usize {
    cards.next_power_of_two().trailing_zeros() as usize
}

/// sparse6: each step is a bit that moves on to the next card, and a number. One above the card at hand jumps there,
/// and any other is its neighbour. Ones fill the last character.
fn read_list(cards: usize, digits: &[u8]) -> Result<EdgeList, String> {
    let width = number_width(cards);
    let (mut edges, mut bits) = (EdgeList::of_cards(cards), bits(digits));
    let (mut card, mut left) = (0, 6 * digits.len());
    while left > width {
        card += usize::from(bits.next() == Some(true));
        let number = bits.by_ref().take(width).fold(0, |number, bit| number << 1 | usize::from(bit));
        if card.max(number) >= cards {
            break;
        }
        left -= 1 + width;
        if number > card {
            card = number;
        } else {
            edges.join(number, card)?;
        }
    }
    if left >= 6 {
        Err("the list of edges is cut short, or goes past the last card".to_owned())
    } else {
        Ok(edges)
    }
}
