//! A graph whose file gives the number of cards, and numbers them from 1.

use flipdeck_text::{SyntaxError, excerpt};

use super::fields;
use super::named::check_cards;
use super::source::TopLine;
use crate::error::{Error, Result};
use crate::model::names::Names;
use crate::model::{EdgeList, Graph, whole_number};

pub(crate) struct Numbered {
    edges: EdgeList,
    pub(crate) cards: usize,
}

impl Numbered {
    /// Nothing is allocated for the cards that `size_line` claims before the graph is made.
    pub(crate) fn new(cards: usize, size_line: &TopLine) -> Result<Self, SyntaxError> {
        check_cards(cards).map_err(|cause| size_line.fault(cause))?;
        Ok(Self { edges: EdgeList::of_cards(cards), cards })
    }

    #[inline]
    pub(crate) fn join(&mut self, a: usize, b: usize) -> Result<(), SyntaxError> {
        let joined = match [a, b].into_iter().find(|card| !(1..=self.cards).contains(card)) {
            Some(stranger) => {
                Err(format!("there is no card {stranger}: the file has the cards 1 to {}", self.cards))
            }
            None => self.edges.join(a - 1, b - 1),
        };
        joined.map_err(|cause| SyntaxError::new(1, cause))
    }

    /// The memory that this takes together with its graph.
    pub(crate) fn bytes(&self) -> usize {
        self.edges.bytes() + self.cards * size_of::<u32>()
    }

    pub(crate) fn finish(self) -> Result<Graph> {
        let adjacency = self.edges.graph().map_err(Error::Invalid)?;
        Ok(Graph::whole(adjacency).with_names(Names::Numbers((1..=self.cards as u32).collect())))
    }
}

/// The numbers of a line that has nothing else, and at most five of them.
pub(crate) fn sizes(line: &str) -> Option<Vec<usize>> {
    let sizes: Option<Vec<_>> = fields::loose(line).take(6).map(|field| whole_number(&field.text)).collect();
    sizes.filter(|sizes| sizes.len() <= 5)
}

/// The two cards with which a line starts.
pub(crate) fn ends(line: &str) -> Result<[usize; 2], SyntaxError> {
    let mut cards = fields::words(line).map(whole_number);
    let ends = cards.next().flatten().zip(cards.next().flatten());
    ends.map(Into::into)
        .ok_or_else(|| SyntaxError::new(1, format!("{} is not an edge such as `1 2`", excerpt(line))))
}

/// What is wrong with a file that lists more or fewer `things` than it promises.
pub(crate) fn miscount(things: &str, promised: usize, listed: usize) -> String {
    let verdict =
        if listed < promised { "it is cut short, or this line is wrong" } else { "one of them is wrong" };
    format!("this line gives {promised} {things}, but the file lists {listed}; {verdict}")
}
