//! GraphML: each `node` is a card named by its `id`, and each `edge` joins its `source` and `target`.

use std::borrow::Cow;

use flipdeck_text::{check_decoded, excerpt};
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::{conversion, fault_at};
use crate::error::{Error, Result};
use crate::formats::graph::named::ByWord;
use crate::formats::graph::source::Memory;
use crate::model::Graph;

pub(super) fn read(text: &str, memory: &Memory) -> Result<Graph> {
    let (mut cards, mut graphs) = (ByWord::default(), 0);
    // An edge may stand above its nodes, so those are read first.
    visit(text, memory, &mut cards, |name, element, cards| match name {
        "graph" if graphs > 0 => Err("a board is one graph, and this is a second".to_owned()),
        "graph" => {
            graphs += 1;
            Ok(())
        }
        "hyperedge" => Err("a board has no hyperedges; join the cards in pairs".to_owned()),
        "node" => cards.declare(&attribute(element, "id")?),
        _ => Ok(()),
    })?;
    visit(text, memory, &mut cards, |name, element, cards| match name {
        "edge" => cards.join_declared(&attribute(element, "source")?, &attribute(element, "target")?),
        _ => Ok(()),
    })?;
    cards.finish().map_err(Error::Invalid)
}

/// Hands `found` each element of the graph with its name. What a `data` or `key` holds is any tool's own.
fn visit(
    text: &str,
    memory: &Memory,
    cards: &mut ByWord,
    mut found: impl FnMut(&str, &BytesStart<'_>, &mut ByWord) -> Result<(), String>,
) -> Result<()> {
    let (mut reader, mut depth) = (Reader::from_str(text), 0usize);
    reader.config_mut().expand_empty_elements = true;
    let malformed = |reader: &Reader<_>, error: quick_xml::Error| {
        let cause = format!("this is not well-formed XML: {}", flipdeck_text::escape(&error.to_string()));
        fault_at(text, reader.error_position() as usize, cause)
    };
    loop {
        let offset = reader.buffer_position() as usize;
        let fault = |cause| fault_at(text, offset, cause);
        match reader.read_event().map_err(|error| malformed(&reader, error))? {
            Event::Start(element) => {
                match element.local_name().into_inner() {
                    "gexf" if depth == 0 => return Err(fault(conversion("GEXF", "read_gexf")).into()),
                    root if depth == 0 && root != "graphml" => {
                        return Err(fault(format!("this XML is {}, not GraphML", excerpt(root))).into());
                    }
                    "data" | "key" => {
                        reader.read_to_end(element.name()).map_err(|error| malformed(&reader, error))?;
                        continue;
                    }
                    name => found(name, &element, cards).map_err(fault)?,
                }
                depth += 1;
                memory.check(text.len() + cards.bytes())?;
            }
            Event::End(_) => depth = depth.saturating_sub(1),
            Event::Eof if depth > 0 => return Err(fault("the file is cut short".to_owned()).into()),
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

fn attribute<'a>(element: &'a BytesStart<'_>, name: &str) -> Result<Cow<'a, str>, String> {
    let attribute = element.try_get_attribute(name).ok().flatten();
    let value = attribute.and_then(|attribute| attribute.normalized_value(XmlVersion::Implicit1_0).ok());
    let value = value.filter(|value| !value.is_empty());
    let value = value.ok_or_else(|| format!("this element needs a well-formed `{name}`"))?;
    check_decoded(&value).map_err(|fault| fault.cause().to_owned())?;
    Ok(value)
}
