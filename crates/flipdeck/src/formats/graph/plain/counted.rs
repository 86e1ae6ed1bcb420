//! A first line with the numbers of cards and edges, and then a list.

use super::list::{Above, List};
use crate::error::Result;
use crate::formats::graph::named::check_cards;
use crate::formats::graph::numbered::{self, miscount};
use crate::formats::graph::source::{Source, TopLine};
use crate::formats::graph::{Ends, GraphFormat, fields};
use crate::model::names::Names;
use crate::model::{Adjacency, EdgeList, Graph, whole_number};

/// Whether the first row is two numbers, above rows that all have a weight too and no card past the first number.
pub(super) fn is_evident(rows: &[&TopLine]) -> bool {
    let [first, below @ ..] = rows else { return false };
    let Some(&[cards @ (2..), _]) = numbered::sizes(&first.text).as_deref() else { return false };
    let is_card = |text: &str| whole_number(text).is_some_and(|card| card <= cards);
    let is_weighted_edge = |row: &&TopLine| match &fields::loose(&row.text).take(4).collect::<Vec<_>>()[..] {
        [a, b, weight] => is_card(&a.text) && is_card(&b.text) && fields::is_weight(&weight.text),
        _ => false,
    };
    !below.is_empty() && below.iter().all(is_weighted_edge)
}

pub(super) fn read(source: &mut Source<'_>, line: &TopLine, ends: Ends) -> Result<Graph> {
    let (cards, promised) = match numbered::sizes(&line.text).as_deref() {
        Some(&[cards, edges]) => (cards, edges),
        // The size of a sparse matrix.
        Some(&[rows, columns, entries]) if rows == columns => (rows, entries),
        _ => return Err(line.fault("this should be the numbers of cards and edges").into()),
    };
    check_cards(cards).map_err(|cause| line.fault(cause))?;
    let (graph, listed) = List::read_and_count(source, line.number, Above::Sizes, ends)?;
    let edges = graph.adjacency().edges();
    // Some files list each edge in both directions, and count it once.
    let has_both_directions = promised == edges && listed == 2 * edges;
    if promised != listed && !has_both_directions {
        let mut cause = miscount("edges", promised, listed);
        if listed == cards {
            cause += &format!("; {}", GraphFormat::advice(&[GraphFormat::Metis]));
        }
        return Err(line.fault(cause).into());
    }
    source.memory.check(2 * EdgeList::bytes_for(cards, edges))?;
    let misfit = match ends {
        Ends::Positions => "the positions go past that; if they count from 1, use `graph:`",
        Ends::Names => "the edges have other cards than so many, numbered from 0 or from 1",
    };
    with_all_cards(graph, cards)
        .ok_or_else(|| line.fault(format!("this line gives {cards} cards, but {misfit}")).into())
}

/// Adds the cards that have no edge. Names count from 1, unless an edge has card 0.
fn with_all_cards(graph: Graph, cards: usize) -> Option<Graph> {
    let mentioned = graph.adjacency().cards();
    let Some(names) = graph.names() else {
        let pairs: Vec<_> = graph.adjacency().pairs().collect();
        return (mentioned <= cards).then(|| Graph::open(Adjacency::from_pairs(cards, &pairs)));
    };
    if mentioned == cards {
        return Some(graph);
    }
    let numbers: Vec<_> =
        (0..mentioned).map(|card| whole_number(&names.get(card)?)).collect::<Option<_>>()?;
    let first = usize::from(numbers.first() != Some(&0));
    if !numbers.is_sorted_by(|a, b| a < b) || numbers.last().is_some_and(|&last| last >= first + cards) {
        return None;
    }
    let position = |card: u32| (numbers[card as usize] - first) as u32;
    let pairs: Vec<_> = graph.adjacency().pairs().map(|pair| pair.map(position)).collect();
    let names = Names::Numbers((first as u32..(first + cards) as u32).collect());
    Some(Graph::whole(Adjacency::from_pairs(cards, &pairs)).with_names(names))
}
