//! Collects edges, whatever their ends are called.

use std::mem;

use flipdeck_text::{SyntaxError, cell_error, excerpt, is_space};

use super::Ends;
use super::fields::{self, Field};
use super::named::{ByNumber, ByWord, own_neighbour};
use crate::error::{Error, Result};
use crate::model::board::{EdgeList, Graph};

pub(super) enum Collector {
    Positions(EdgeList),
    /// All names so far are plain numbers, which need no hashing.
    Numbers(ByNumber),
    Words(ByWord),
}

impl Collector {
    pub(super) fn new(ends: Ends) -> Self {
        match ends {
            Ends::Positions => Self::Positions(EdgeList::default()),
            Ends::Names => Self::Numbers(ByNumber::default()),
        }
    }

    /// Adds an edge between two numbers, which stood in their shortest form.
    #[inline]
    pub(super) fn join_numbers(&mut self, a: u32, b: u32) -> Result<(), String> {
        match self {
            Self::Positions(edges) => edges.join(a as usize, b as usize),
            _ if a == b => Err(own_neighbour(&a.to_string())),
            Self::Numbers(numbers) if numbers.has_room_for(a.max(b)) => numbers.join(a, b),
            _ => self.by_word()?.join(itoa::Buffer::new().format(a), itoa::Buffer::new().format(b)),
        }
    }

    pub(super) fn join(&mut self, line: &str, [a, b]: &[Field<'_>; 2]) -> Result<(), SyntaxError> {
        let joined = match ([a, b].map(|end| fields::plain_number(end.text.as_bytes())), &mut *self) {
            ([Some((a, [])), Some((b, []))], _) => self.join_numbers(a, b),
            (_, Self::Positions(edges)) => edges.join(position(line, a)?, position(line, b)?),
            _ => {
                let (a, b) = (name(line, a)?, name(line, b)?);
                self.by_word().and_then(|words| words.join(a, b))
            }
        };
        joined.map_err(|cause| SyntaxError::at(line, a.offset, cause))
    }

    /// Refuses a field that cannot be the end of an edge.
    pub(super) fn check(&self, line: &str, field: &Field<'_>) -> Result<(), SyntaxError> {
        match self {
            Self::Positions(_) => position(line, field).map(drop),
            Self::Numbers(_) | Self::Words(_) => name(line, field).map(drop),
        }
    }

    fn by_word(&mut self) -> Result<&mut ByWord, String> {
        if let Self::Numbers(numbers) = self {
            *self = Self::Words(mem::take(numbers).into_words()?);
        }
        let Self::Words(words) = self else { unreachable!("positions are no words") };
        Ok(words)
    }

    pub(super) fn finish(self) -> Result<Graph> {
        let graph = match self {
            Self::Positions(edges) => edges.graph().map(Graph::open),
            Self::Numbers(numbers) => numbers.finish(),
            Self::Words(words) => words.finish(),
        };
        graph.map_err(Error::Invalid)
    }
}

fn position(line: &str, field: &Field<'_>) -> Result<usize, SyntaxError> {
    let text = content(line, field, "positions")?;
    fields::whole_number(text).ok_or_else(|| {
        let cause =
            format!("{} is not a position, a whole number from 0; `graph:` reads names", excerpt(text));
        SyntaxError::at(line, field.offset, cause)
    })
}

fn name<'a>(line: &str, field: &'a Field<'_>) -> Result<&'a str, SyntaxError> {
    let text = content(line, field, "names")?;
    // Lines that start with such a name would be lost as comments.
    if text.starts_with('#') && !line[field.offset..].trim_start_matches(is_space).starts_with('"') {
        let cause = format!("{} could be a name or a comment; quote it", excerpt(text));
        return Err(SyntaxError::at(line, field.offset, cause));
    }
    Ok(text)
}

/// The text of an end that has any. `ends` says what it should be.
fn content<'a>(line: &str, field: &'a Field<'_>, ends: &str) -> Result<&'a str, SyntaxError> {
    // A quote after a space, as in `"a", "b"`, is still in the cell.
    let text = field.text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(&field.text);
    let cause = match text.as_bytes() {
        [] => Some(format!("an edge needs two {ends}, and this cell is empty")),
        [b'#', ..] => cell_error(text),
        _ => None,
    };
    cause.map_or(Ok(text), |cause| Err(SyntaxError::at(line, field.offset, cause)))
}
