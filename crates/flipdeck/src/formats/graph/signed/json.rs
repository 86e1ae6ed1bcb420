//! JSON: a list of pairs, records with `source` and `target` in a list or one a line, or NetworkX's node-link form.

use std::borrow::Cow;
use std::collections::BTreeMap;

use flipdeck_text::{SyntaxError, check_decoded, escape, excerpt};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::fault_at;
use crate::error::{Error, Result};
use crate::formats::graph::collector::Collector;
use crate::formats::graph::named::ByWord;
use crate::formats::graph::source::Memory;
use crate::formats::graph::{END_COLUMNS, Ends, GraphFormat, fields};
use crate::model::Graph;

/// Values stay text until they are needed. That takes little memory, and tells where each stands.
type Record<'a> = BTreeMap<String, &'a RawValue>;

pub(super) fn read(text: &str, memory: &Memory, ends: Ends, format: Option<GraphFormat>) -> Result<Graph> {
    let held = text.len() + (text.matches(',').count() + text.lines().count()) * size_of::<&RawValue>();
    memory.check(held)?;
    let json = Json { text, memory, held, has_weights: format == Some(GraphFormat::Edges) };
    let values = serde_json::Deserializer::from_str(text).into_iter().collect::<Result<Vec<&RawValue>, _>>();
    let values = values.map_err(malformed)?;
    if let [only] = values[..] {
        if let Some(edges) = parse::<Vec<_>>(only) {
            return json.edges(&edges, ends);
        }
        let record = parse::<Record<'_>>(only).unwrap_or_default();
        if let Some(&edges) = record.get("links").or(record.get("edges")) {
            let edges = json.list(edges)?;
            return match record.get("nodes") {
                Some(nodes) => json.node_link(&json.list(nodes)?, &edges),
                None => json.edges(&edges, ends),
            };
        }
    }
    match values.iter().find(|value| !value.get().starts_with('{')) {
        Some(list) => Err(json.fault(list, "a file of several JSON values needs a record in each").into()),
        None => json.edges(&values, ends),
    }
}

fn malformed(error: serde_json::Error) -> SyntaxError {
    let message = error.to_string();
    let cause = escape(message.split(" at line ").next().unwrap_or_default());
    SyntaxError::new(error.column().max(1), format!("this is not JSON: {cause}")).on_line(error.line() as u64)
}

/// The value as a `T`, if it is one.
fn parse<'a, T: Deserialize<'a>>(value: &'a RawValue) -> Option<T> {
    serde_json::from_str(value.get()).ok()
}

struct Json<'a> {
    text: &'a str,
    memory: &'a Memory,
    /// The memory for the text and its lists.
    held: usize,
    /// Whether the user has said that a third item of an edge is no card.
    has_weights: bool,
}

impl<'a> Json<'a> {
    fn edges(&self, edges: &[&'a RawValue], ends: Ends) -> Result<Graph> {
        let mut cards = Collector::new(ends);
        for edge in edges {
            let [a, b] = self.ends(edge)?;
            cards.join_names(&a, &b).map_err(|cause| self.fault(edge, cause))?;
            self.memory.check(self.held + cards.bytes())?;
        }
        cards.finish()
    }

    fn node_link(&self, nodes: &[&'a RawValue], edges: &[&'a RawValue]) -> Result<Graph> {
        let mut cards = ByWord::default();
        for &node in nodes {
            let id = match parse::<Record<'_>>(node) {
                Some(record) => *record.get("id").ok_or_else(|| self.fault(node, "this node has no `id`"))?,
                None => node,
            };
            cards.declare(&self.name(id)?).map_err(|cause| self.fault(node, cause))?;
            self.memory.check(self.held + cards.bytes())?;
        }
        for edge in edges {
            let [a, b] = self.ends(edge)?;
            cards.join_declared(&a, &b).map_err(|cause| self.fault(edge, cause))?;
            self.memory.check(self.held + cards.bytes())?;
        }
        cards.finish().map_err(Error::Invalid)
    }

    fn ends(&self, edge: &'a RawValue) -> Result<[Cow<'a, str>; 2], SyntaxError> {
        let is_list = edge.get().starts_with('[');
        let [a, b] = if is_list { self.ends_of_list(edge)? } else { self.ends_of_record(edge)? };
        Ok([self.name(a)?, self.name(b)?])
    }

    fn ends_of_list(&self, edge: &'a RawValue) -> Result<[&'a RawValue; 2], SyntaxError> {
        match self.list(edge)?[..] {
            [a, b] => Ok([a, b]),
            [a, b, third] if self.has_weights || third.get().starts_with('{') => Ok([a, b]),
            [_, _, _] => {
                let fix =
                    "add `--graph-format edges` if it is a weight; a matrix is read only as lines of cells";
                Err(self.fault(edge, format!("an edge is a pair, but this has a third item; {fix}")))
            }
            _ => Err(self.fault(edge, "an edge is a pair, such as [0, 1]")),
        }
    }

    fn ends_of_record(&self, edge: &'a RawValue) -> Result<[&'a RawValue; 2], SyntaxError> {
        let record = parse::<Record<'_>>(edge).unwrap_or_default();
        let value =
            |title| record.iter().find_map(|(key, &value)| key.eq_ignore_ascii_case(title).then_some(value));
        let ends = END_COLUMNS.into_iter().find_map(|[one, other]| Some([value(one)?, value(other)?]));
        ends.ok_or_else(|| {
            self.fault(edge, "this is no edge with `source` and `target`, nor `nodes` with `links`")
        })
    }

    /// A string, a number, or a list of numbers, which gets the name that NetworkX prints for that tuple.
    fn name(&self, value: &'a RawValue) -> Result<Cow<'a, str>, SyntaxError> {
        let is_number = |value: &RawValue| fields::number(value.get()).is_some();
        if is_number(value) {
            return Ok(value.get().into());
        }
        if let Some(name) = parse::<String>(value).filter(|name| !name.is_empty()) {
            check_decoded(&name).map_err(|fault| self.fault(value, fault.cause()))?;
            return Ok(name.into());
        }
        let parts = parse::<Vec<&RawValue>>(value).filter(|parts| parts.iter().copied().all(is_number));
        let parts =
            parts.ok_or_else(|| self.fault(value, format!("{} names no card", excerpt(value.get()))))?;
        Ok(format!("({})", parts.into_iter().map(RawValue::get).collect::<Vec<_>>().join(", ")).into())
    }

    fn list(&self, value: &'a RawValue) -> Result<Vec<&'a RawValue>, SyntaxError> {
        parse(value).ok_or_else(|| self.fault(value, "this should be a list"))
    }

    fn fault(&self, value: &RawValue, cause: impl Into<String>) -> SyntaxError {
        fault_at(self.text, fields::offset_in(self.text, value.get()), cause)
    }
}
