//! The shapes that a line of a list can have.

use flipdeck_text::{SyntaxError, excerpt, is_space, without_comment};

use crate::formats::brackets::bracketed;
use crate::formats::graph::Ends;
use crate::formats::graph::fields::{self, Delimited, Field};

/// The fast path for two words.
#[inline]
pub(super) fn plain_names(line: &str, delimiter: u8) -> Option<[Field<'_>; 2]> {
    let is_word = |text: &str| {
        !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
    };
    let (a, b) = line.strip_suffix(" {}").unwrap_or(line).split_once(char::from(delimiter))?;
    (is_word(a) && is_word(b))
        .then(|| [Field { offset: 0, text: a.into() }, Field { offset: a.len() + 1, text: b.into() }])
}

/// The line up to its comment or to the dictionary in which NetworkX writes attributes, and whether it has one.
pub(super) fn split_off_dictionary(line: &str, ends: Ends) -> Result<(&str, bool), SyntaxError> {
    let content = if ends == Ends::Names { without_spaced_comment(line) } else { without_comment(line) };
    let opens = |&start: &usize| {
        let is_apart = content[..start].ends_with(|last| is_space(last) || ",;|\"".contains(last));
        ends == Ends::Positions || is_apart && content[start + 1..].starts_with(['}', '\'', '"'])
    };
    let Some(start) = content.match_indices('{').map(|(start, _)| start).find(opens) else {
        return Ok((content, false));
    };
    let dictionary = bracketed(&line[start..]);
    let end =
        start + dictionary.ok_or_else(|| SyntaxError::at(line, start, "this brace is never closed"))?.len();
    if let Some(more) = fields::loose(without_comment(&line[end..])).next() {
        let cause =
            format!("{} follows the attributes of an edge; write one edge a line", excerpt(&more.text));
        return Err(SyntaxError::at(line, end + more.offset, cause));
    }
    let edge = &line[..start];
    let is_quoted = edge.matches('"').count() % 2 == 1;
    Ok((if is_quoted { edge.trim_end_matches('"') } else { edge }, true))
}

/// A name may hold a `#`, so a comment behind names has spaces round its own.
fn without_spaced_comment(line: &str) -> &str {
    let mut is_quoted = false;
    let start = line.match_indices(['"', '#']).find(|&(start, mark)| {
        is_quoted ^= mark == "\"";
        mark == "#"
            && !is_quoted
            && line[..start].ends_with(is_space)
            && line[start + 1..].starts_with(is_space)
    });
    start.map_or(line, |(start, _)| &line[..start])
}

/// What is between the brackets, if the line is a tuple, as Python prints an edge.
pub(super) fn tuple(edge: &str) -> Option<&str> {
    let content = edge.trim_matches(|symbol| is_space(symbol) || symbol == ',');
    bracketed(content).filter(|group| group.len() == content.len()).map(|group| &group[1..group.len() - 1])
}

pub(super) fn names_of_tuple<'a>(edge: &'a str, inside: &'a str) -> Result<Vec<Field<'a>>, SyntaxError> {
    let start = fields::offset_in(edge, inside);
    if inside.starts_with('(') && !edge[..start].ends_with('(') {
        return Err(SyntaxError::at(edge, start, "this is a list of edges; write one edge a line, or JSON"));
    }
    let unquoted = |name: Field<'_>| Field {
        offset: start + name.offset,
        text: name.text.trim_matches('\'').to_owned().into(),
    };
    Ok(Delimited::new(b',').names(inside).unwrap_or_default().into_iter().map(unquoted).collect())
}
