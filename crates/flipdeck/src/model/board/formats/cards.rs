//! Collects edges, and gives their ends positions.

use std::mem;

use flipdeck_text::{SyntaxError, cell_error, excerpt, is_space};
use indexmap::IndexSet;

use super::Ends;
use super::fields::{self, Field};
use crate::error::{Error, Result};
use crate::model::board::{EdgeList, Graph, Names};
use crate::model::limits::{self, BOARD_CARDS};

/// Names that are numbers below this are looked up in a table, which is several times faster than hashing them.
const TABLED_NUMBERS: u32 = 1 << 24;

pub(super) struct Cards {
    edges: EdgeList,
    seen: Seen,
}

/// The names so far, in order of first appearance. Until the end, that order is their positions.
enum Seen {
    /// The ends are positions already.
    Nothing,
    Numbers {
        numbers: Vec<u32>,
        positions: Vec<Option<Position>>,
    },
    Words(IndexSet<Box<str>>),
}

/// A position plus one, so that an `Option` of it takes four bytes.
type Position = std::num::NonZeroU32;

impl Cards {
    pub(super) fn new(ends: Ends) -> Self {
        let seen = match ends {
            Ends::Positions => Seen::Nothing,
            Ends::Names => Seen::Numbers { numbers: Vec::new(), positions: Vec::new() },
        };
        Self { edges: EdgeList::default(), seen }
    }

    /// Adds an edge between two numbers, which stood in their shortest form.
    #[inline]
    pub(super) fn join_numbers(&mut self, a: u32, b: u32) -> Result<(), String> {
        let positions = [self.seen.number(a), self.seen.number(b)];
        self.join_positions(positions, || a.to_string())
    }

    pub(super) fn join(&mut self, line: &str, [a, b]: &[Field<'_>; 2]) -> Result<(), SyntaxError> {
        let positions = [self.position(line, a)?, self.position(line, b)?];
        self.join_positions(positions, || a.text.to_string())
            .map_err(|cause| SyntaxError::at(line, a.offset, cause))
    }

    /// Refuses a field that cannot be the end of an edge.
    pub(super) fn check(&mut self, line: &str, field: &Field<'_>) -> Result<(), SyntaxError> {
        self.position(line, field).map(drop)
    }

    #[inline]
    fn join_positions(&mut self, [a, b]: [usize; 2], name: impl FnOnce() -> String) -> Result<(), String> {
        match self.seen {
            Seen::Nothing => self.edges.join(a, b),
            _ if a == b => Err(own_neighbour(&name())),
            _ if a.max(b) >= BOARD_CARDS => {
                Err(format!("a graph is limited to {} cards", limits::grouped(BOARD_CARDS)))
            }
            _ => self.edges.join(a, b),
        }
    }

    fn position(&mut self, line: &str, field: &Field<'_>) -> Result<usize, SyntaxError> {
        // A quote after a space, as in `"a", "b"`, is still in the cell.
        let text =
            field.text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(&field.text);
        if let Some((number, [])) = fields::plain_number(text.as_bytes()) {
            return Ok(self.seen.number(number));
        }
        let is_bare_hash =
            || text.starts_with('#') && !line[field.offset..].trim_start_matches(is_space).starts_with('"');
        let position = match (&self.seen, text.starts_with('#').then(|| cell_error(text)).flatten()) {
            (_, Some(cause)) => Err(cause),
            (Seen::Nothing, _) if text.is_empty() => {
                Err("an edge needs two positions, and this cell is empty".to_owned())
            }
            (Seen::Nothing, _) => fields::whole_number(text).ok_or_else(|| {
                format!("{} is not a position, a whole number from 0; `graph:` reads names", excerpt(text))
            }),
            _ if text.is_empty() => Err("an edge needs two names, and this cell is empty".to_owned()),
            // Lines that start with such a name would be lost as comments.
            _ if is_bare_hash() => Err(format!("{} could be a name or a comment; quote it", excerpt(text))),
            _ => Ok(self.seen.word(text)),
        };
        position.map_err(|cause| SyntaxError::at(line, field.offset, cause))
    }

    pub(super) fn finish(mut self) -> Result<Graph> {
        let names = match self.seen {
            Seen::Nothing => return Ok(Graph::open(self.edges.graph().map_err(Error::Invalid)?)),
            Seen::Numbers { numbers, positions } => {
                let (mut ascending, mut ranks) = (Vec::with_capacity(numbers.len()), vec![0; numbers.len()]);
                for (number, position) in (0..).zip(positions) {
                    if let Some(position) = position {
                        ranks[position.get() as usize - 1] = ascending.len() as u32;
                        ascending.push(number);
                    }
                }
                self.edges.renumber(&ranks).expect("different numbers have different ranks");
                Names::Numbers(ascending)
            }
            Seen::Words(words) => Names::Words(in_order(words, &mut self.edges)?),
        };
        Ok(Graph::whole(self.edges.graph().map_err(Error::Invalid)?).with_names(names))
    }
}

impl Seen {
    #[inline]
    fn number(&mut self, number: u32) -> usize {
        match self {
            Self::Nothing => number as usize,
            Self::Numbers { numbers, positions } if number < TABLED_NUMBERS => {
                if positions.len() <= number as usize {
                    positions.resize(number as usize + 1, None);
                }
                let position = positions[number as usize].get_or_insert_with(|| {
                    numbers.push(number);
                    Position::MIN.saturating_add(numbers.len() as u32 - 1)
                });
                position.get() as usize - 1
            }
            _ => self.word(itoa::Buffer::new().format(number)),
        }
    }

    fn word(&mut self, word: &str) -> usize {
        if let Self::Numbers { numbers, .. } = self {
            *self = Self::Words(mem::take(numbers).iter().map(|number| number.to_string().into()).collect());
        }
        let Self::Words(words) = self else { unreachable!("positions are no words") };
        words.get_index_of(word).unwrap_or_else(|| words.insert_full(word.into()).0)
    }
}

fn own_neighbour(name: &str) -> String {
    format!("{} cannot be its own neighbour", excerpt(name))
}

/// Sorts names that are all whole numbers, of which `3` and `3.0` are the same. Others stay as they came.
fn in_order(words: IndexSet<Box<str>>, edges: &mut EdgeList) -> Result<IndexSet<Box<str>>> {
    let Some(numbers) = words.iter().map(|word| as_number(word)).collect::<Option<Vec<_>>>() else {
        return Ok(words);
    };
    let mut order: Vec<usize> = (0..numbers.len()).collect();
    order.sort_unstable_by_key(|&position| &numbers[position]);
    let (mut sorted, mut ranks) = (IndexSet::with_capacity(numbers.len()), vec![0; numbers.len()]);
    for position in order {
        ranks[position] = sorted.insert_full(numbers[position].1.as_str().into()).0 as u32;
    }
    edges.renumber(&ranks).map_err(|position| Error::Invalid(own_neighbour(&words[position])))?;
    Ok(sorted)
}

/// The value of a whole number, and its name without decimal places. Leading zeros stay, since `01` may be a label.
fn as_number(word: &str) -> Option<(i128, String)> {
    /// Past this, different whole numbers can be the same float.
    const EXACT: f64 = (1u64 << 53) as f64;
    if let Ok(value) = word.parse() {
        return Some((value, word.to_owned()));
    }
    let value: f64 = word.parse().ok().filter(|_| word.contains('.') || word.contains("e+"))?;
    (value == value.trunc() && value.abs() < EXACT).then(|| (value as i128, (value as i128).to_string()))
}
