//! A link to the hand viewer of Bridge Base Online.

use percent_encoding::percent_decode_str;

/// Whether a line is a link that holds a record, or a record that is encoded as in one.
pub(super) fn is_link(line: &str) -> bool {
    let has_hand_parameter = || SEATS.iter().any(|seat| hand_parameter(line, seat).is_some());
    // This spares nearly all lines of plain LIN the other searches.
    memchr::memchr2(b'?', b'%', line.as_bytes()).is_some()
        && (encoded_record(line).is_some() || has_hand_parameter())
}

/// The link's record in plain LIN, on one line.
pub(super) fn record(line: &str) -> String {
    let encoded = encoded_record(line).map_or_else(|| from_parameters(line), str::to_owned);
    let spaced = encoded.replace('+', " ");
    percent_decode_str(&spaced).decode_utf8_lossy().replace(['\n', '\r'], " ")
}

/// The parameters for the hands, in LIN's order.
const SEATS: [&str; 4] = ["s", "w", "n", "e"];

/// The record, if the line has one that needs decoding.
fn encoded_record(line: &str) -> Option<&str> {
    let has_encoded_deal = line.contains("md%7C") || line.contains("md%7c");
    let parameter = ["?lin=", "&lin=", "&amp;lin="].iter().find_map(|name| line.split_once(name));
    match parameter {
        Some((_, record)) if has_encoded_deal || record.contains("md|") && record.contains('%') => {
            Some(record)
        }
        _ => (has_encoded_deal && !line.contains('|')).then_some(line),
    }
}

/// A link can also give each hand and the board as a parameter: `?n=SAK32HQJT4D9654C3&b=7`.
fn from_parameters(line: &str) -> String {
    let hands = SEATS.map(|seat| parameter(line, seat).unwrap_or_default()).join(",");
    format!("md|{hands}|ah|{}|", parameter(line, "b").unwrap_or_default())
}

fn hand_parameter<'a>(line: &'a str, seat: &str) -> Option<&'a str> {
    parameter(line, seat).filter(|_| line.contains("handviewer") && !line.contains("lin="))
}

fn parameter<'a>(line: &'a str, wanted: &str) -> Option<&'a str> {
    let (_, query) = line.split_once('?')?;
    let mut pairs = query.split('&').filter_map(|pair| pair.trim_start_matches("amp;").split_once('='));
    pairs.find(|(name, _)| name.eq_ignore_ascii_case(wanted)).map(|(_, value)| value.trim_end())
}
