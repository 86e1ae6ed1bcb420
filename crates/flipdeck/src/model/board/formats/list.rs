//! Edges without named columns: two ends a line, and perhaps attributes.

use flipdeck_text::{MAX_TITLE_BYTES, SyntaxError, excerpt, is_space, without_comment};
use foldhash::HashSet;

use super::Ends;
use super::collector::Collector;
use super::fields::{self, DELIMITERS, Delimited, Field, MAX_FIELDS};
use super::header::Header;

const ADD_HEADER: &str = "if it is an attribute, add a header such as `source target weight`";

pub(super) struct List<'a> {
    ends: Ends,
    header: Option<&'a Header>,
    /// What parts the names, once a line has shown it.
    delimited: Option<Delimited>,
    third_numbers: ThirdNumbers,
}

impl<'a> List<'a> {
    pub(super) fn new(ends: Ends, header: Option<&'a Header>) -> Self {
        Self { ends, header, delimited: None, third_numbers: ThirdNumbers::default() }
    }

    #[inline]
    pub(super) fn push(&mut self, number: u64, line: &str, cards: &mut Collector) -> Result<(), SyntaxError> {
        let delimiter = self.delimited.as_ref().map(|delimited| delimited.delimiter);
        if let Some([a, b]) = self.plain_numbers(line) {
            cards.join_numbers(a, b).map_err(|cause| SyntaxError::new(1, cause))
        } else if let Some(ends) = delimiter.and_then(|delimiter| plain_names(line, delimiter)) {
            self.join(line, &ends, cards)
        } else {
            self.push_any(number, line, cards)
        }
    }

    /// The fast path: two numbers with one delimiter between them, and perhaps an attribute that needs no check.
    #[inline]
    fn plain_numbers(&self, line: &str) -> Option<[u32; 2]> {
        let (a, [delimiter @ (b' ' | b'\t' | b',' | b';'), rest @ ..]) =
            fields::plain_number(line.as_bytes())?
        else {
            return None;
        };
        let (b, rest) = fields::plain_number(rest)?;
        let is_plain = match rest.split_first() {
            None => true,
            Some((next, attribute)) => {
                next == delimiter && self.is_plain_attribute(&line[line.len() - attribute.len()..])
            }
        };
        is_plain.then_some([a, b])
    }

    fn is_plain_attribute(&self, text: &str) -> bool {
        let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        if text.starts_with('{') {
            return fields::bracketed(text).is_some_and(|dictionary| dictionary.len() == text.len());
        }
        // Until a line has shown what the numbers after the ends are, each needs a closer look.
        let (whole, places) = text.split_once('.').unwrap_or((text, "0"));
        self.third_numbers.are_weights() && is_digits(whole) && is_digits(places)
    }

    #[inline(never)]
    fn push_any(&mut self, number: u64, line: &str, cards: &mut Collector) -> Result<(), SyntaxError> {
        let (edge, dictionary) = split_off_dictionary(line, self.ends)?;
        let fields = match self.ends {
            Ends::Positions => fields::loose(edge).take(MAX_FIELDS).collect(),
            Ends::Names => self.names(edge)?,
        };
        let needs = format_args!(
            "an edge needs two {}",
            if self.ends == Ends::Names { "names" } else { "positions" }
        );
        match fields.split_first_chunk() {
            Some((ends, attributes)) => {
                self.join(line, ends, cards)?;
                self.check_attributes(number, line, ends, attributes)
            }
            None => match (fields.first(), dictionary) {
                (Some(only), _) => {
                    cards.check(line, only)?;
                    Err(SyntaxError::at(line, only.offset, format!("{needs}, and this line has one")))
                }
                (None, Some(offset)) => Err(SyntaxError::at(line, offset, needs.to_string())),
                (None, None) => Ok(()),
            },
        }
    }

    fn join(&self, line: &str, ends: &[Field<'_>; 2], cards: &mut Collector) -> Result<(), SyntaxError> {
        if self.header.is_some_and(|header| header.is_repeated_by(ends)) {
            return Ok(());
        }
        let is_arrow =
            |end: &&Field<'_>| end.text == "-" || end.text.contains("--") || end.text.contains("->");
        match ends.iter().find(is_arrow).filter(|_| self.ends == Ends::Names && self.header.is_none()) {
            Some(arrow) => {
                let fix = "part the names by a space or a comma, or add the header `source target`";
                Err(SyntaxError::at(
                    line,
                    arrow.offset,
                    format!("{} looks like an arrow; {fix}", excerpt(&arrow.text)),
                ))
            }
            None => cards.join(line, ends),
        }
    }

    fn names<'l>(&mut self, edge: &'l str) -> Result<Vec<Field<'l>>, SyntaxError> {
        if fields::is_empty_line(edge) {
            return Ok(Vec::new());
        }
        if edge.len() > MAX_TITLE_BYTES {
            return Err(SyntaxError::new(1, "this line is too long for two names; write one edge a line"));
        }
        // Python prints an edge as a tuple.
        let content = edge.trim_matches(|symbol| is_space(symbol) || symbol == ',');
        if fields::bracketed(content).is_some_and(|group| group.len() == content.len()) {
            let inside = &content[1..content.len() - 1];
            let start = inside.as_ptr().addr() - edge.as_ptr().addr();
            let names = Delimited::new(b',').names(inside).unwrap_or_default().into_iter();
            let unquoted = |name: Field<'_>| Field {
                offset: start + name.offset,
                text: name.text.trim_matches('\'').to_owned().into(),
            };
            return Ok(names.map(unquoted).collect());
        }
        let is_whole = |name: &Field<'_>| name.text.matches('(').count() == name.text.matches(')').count();
        let parts_it = |delimited: &mut Delimited| {
            delimited.names(edge).is_some_and(|names| names.len() > 1 && names.iter().all(is_whole))
        };
        let delimited = self.delimited.get_or_insert_with(|| {
            let found = DELIMITERS
                .into_iter()
                .map(Delimited::new)
                .find_map(|mut one| parts_it(&mut one).then_some(one));
            found.unwrap_or_else(|| Delimited::new(b' '))
        });
        let unclosed =
            || SyntaxError::at(edge, edge.rfind('"').unwrap_or(0), "this quote is not closed in its line");
        delimited.names(edge).ok_or_else(unclosed)
    }

    /// Refuses what follows an edge if it could be more cards, as in a list of neighbours or of several edges.
    fn check_attributes(
        &mut self,
        number: u64,
        line: &str,
        ends: &[Field<'_>; 2],
        attributes: &[Field<'_>],
    ) -> Result<(), SyntaxError> {
        let refusal = |field: &Field<'_>, ends: &str| {
            let cause =
                format!("an edge is two {ends}, but {} follows them; {ADD_HEADER}", excerpt(&field.text));
            SyntaxError::at(line, field.offset, cause).on_line(number)
        };
        if self.ends == Ends::Names
            && let Some(word) = attributes.iter().find(|field| !fields::is_number(&field.text))
        {
            return Err(refusal(word, "names"));
        }
        // Beside the ends `0 1`, a `2.0` is a weight.
        let is_written_like = |field: &Field<'_>, end: &Field<'_>| {
            fields::whole_number(&end.text).is_some() && (!field.text.contains('.') || end.text.contains('.'))
        };
        let could_be_card = |field: &Field<'_>| {
            fields::whole_number(&field.text).is_some() && ends.iter().any(|end| is_written_like(field, end))
        };
        match attributes {
            [third] if could_be_card(third) => {
                self.third_numbers.add(ends, third, || refusal(third, "cards"))
            }
            [third] if fields::is_number(&third.text) => self.third_numbers.has_fraction = true,
            _ => {
                if let Some(pair) = attributes.windows(2).find(|pair| pair.iter().all(could_be_card)) {
                    return Err(refusal(&pair[0], "cards"));
                }
            }
        }
        Ok(())
    }

    /// Gives the note on the lines, if they need one.
    pub(super) fn finish(self) -> Result<Option<String>, SyntaxError> {
        self.third_numbers.judge()
    }
}

/// Whole numbers after the ends. They are weights, unless each line is a card with two neighbours, a row number with
/// an edge, or a row of a matrix.
#[derive(Default)]
struct ThirdNumbers {
    /// What to say of the first one, if they cannot be shown to be weights.
    refusal: Option<SyntaxError>,
    firsts: HashSet<usize>,
    /// A list of neighbours, or of numbered rows, repeats neither a first number nor the last of a line.
    has_repeat: bool,
    /// A matrix has only zeros and ones.
    has_more_than_bits: bool,
    has_fraction: bool,
}

impl ThirdNumbers {
    fn add(&mut self, [a, b]: &[Field<'_>; 2], third: &Field<'_>, refusal: impl FnOnce() -> SyntaxError) {
        self.refusal.get_or_insert_with(refusal);
        if !self.are_weights() {
            let [a, b, third] = [a, b, third].map(|field| fields::whole_number(&field.text));
            self.has_repeat |= b == third || a.is_some_and(|a| !self.firsts.insert(a));
            self.has_more_than_bits |= [a, b, third].iter().any(|number| !matches!(number, Some(0 | 1)));
        }
    }

    fn are_weights(&self) -> bool {
        self.has_fraction || self.has_repeat && self.has_more_than_bits
    }

    fn judge(self) -> Result<Option<String>, SyntaxError> {
        let are_weights = self.are_weights();
        match self.refusal {
            Some(refusal) if !are_weights => Err(refusal),
            Some(_) if !self.has_fraction => Ok(Some(
                "the third number of each line was read as a weight, which the game ignores".to_owned(),
            )),
            _ => Ok(None),
        }
    }
}

/// The fast path for two words.
#[inline]
fn plain_names(line: &str, delimiter: u8) -> Option<[Field<'_>; 2]> {
    let is_word = |text: &str| {
        !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
    };
    let (a, b) = line.strip_suffix(" {}").unwrap_or(line).split_once(char::from(delimiter))?;
    (is_word(a) && is_word(b))
        .then(|| [Field { offset: 0, text: a.into() }, Field { offset: a.len() + 1, text: b.into() }])
}

/// The line up to its comment or to the dictionary in which NetworkX writes attributes, and where that starts.
fn split_off_dictionary(line: &str, ends: Ends) -> Result<(&str, Option<usize>), SyntaxError> {
    let content = if ends == Ends::Names { without_spaced_comment(line) } else { without_comment(line) };
    let opens = |&start: &usize| {
        let is_apart = content[..start].ends_with(|last| is_space(last) || ",;|\"".contains(last));
        ends == Ends::Positions || is_apart && content[start + 1..].starts_with(['}', '\'', '"'])
    };
    let Some(start) = content.match_indices('{').map(|(start, _)| start).find(opens) else {
        return Ok((content, None));
    };
    let dictionary = fields::bracketed(&line[start..]);
    let end =
        start + dictionary.ok_or_else(|| SyntaxError::at(line, start, "this brace is never closed"))?.len();
    if let Some(more) = fields::loose(without_comment(&line[end..])).next() {
        let cause =
            format!("{} follows the attributes of an edge; write one edge a line", excerpt(&more.text));
        return Err(SyntaxError::at(line, end + more.offset, cause));
    }
    let edge = &line[..start];
    let is_quoted = edge.matches('"').count() % 2 == 1;
    Ok((if is_quoted { edge.trim_end_matches('"') } else { edge }, Some(start)))
}

/// A name may hold a `#`, so a comment behind names has spaces round its own.
fn without_spaced_comment(line: &str) -> &str {
    if fields::is_empty_line(line) {
        return "";
    }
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
