//! The measures of a hand.

use flipdeck_bridge::{BridgeHand, Measure, Seat};

use crate::record::{Answer, Format, Record, Value};

/// A hand, whose measures are its keys.
#[derive(Clone, Copy, Debug)]
pub struct Measured<'a> {
    /// The hand.
    pub hand: BridgeHand,
    /// In a file of deals, the name of its board if that has one, and its seat.
    pub place: Option<(Option<&'a str>, Seat)>,
}

impl Measured<'_> {
    /// The value of each of [`Measure::ALL`], all below 100. Inlined, so that they share their one look-up.
    #[inline(always)]
    pub fn scores(&self) -> [u8; Measure::ALL.len()] {
        std::array::from_fn(|index| Measure::ALL[index].of(self.hand))
    }

    /// The header of a table of hands, which may have boards and seats.
    pub fn header(has_seats: bool) -> Vec<String> {
        let hand = "AKQJT98765432...".parse().expect("these are thirteen spades");
        Measured { hand, place: has_seats.then_some((None, Seat::North)) }.columns()
    }

    /// Appends a comma, and in JSON the key.
    #[inline(always)]
    fn open(key: &str, format: Format, bytes: &mut Vec<u8>) {
        if format == Format::Json {
            bytes.extend_from_slice(b",\"");
            bytes.extend_from_slice(key.as_bytes());
            bytes.extend_from_slice(b"\":");
        } else {
            bytes.push(b',');
        }
    }
}

impl Answer for Measured<'_> {
    fn record(&self) -> Record<'_> {
        let measures = Measure::ALL.iter().zip(self.scores());
        let record = Record::new("").with("hand", Value::text(self.hand));
        measures
            .fold(record, |record, (measure, score)| record.with(measure.name(), score))
            .with_some("board", self.place.map(|(board, _)| board))
            .with_some("seat", self.place.map(|(_, seat)| Value::text(seat.letter())))
    }

    /// The line of [`Answer::record`], laid out byte by byte: making that would take longer than reading the file.
    #[inline]
    fn write(&self, format: Format, bytes: &mut Vec<u8>) {
        let is_json = format == Format::Json;
        let quote = is_json.then_some(b'"');
        if is_json {
            bytes.extend_from_slice(b"{\"hand\":\"");
        }
        self.hand.write_into(bytes);
        bytes.extend(quote);
        for (measure, score) in Measure::ALL.iter().zip(self.scores()) {
            Self::open(measure.name(), format, bytes);
            // Whether there are two digits cannot be predicted, so this does not branch on it.
            let (digits, is_short) = ([b'0' + score / 10, b'0' + score % 10], usize::from(score < 10));
            bytes.extend_from_slice(&[digits[is_short], digits[1]]);
            bytes.truncate(bytes.len() - is_short);
        }
        if let Some((board, seat)) = self.place {
            Self::open("board", format, bytes);
            Value::from(board).write(format, bytes);
            Self::open("seat", format, bytes);
            bytes.extend(quote.into_iter().chain([seat.letter() as u8]).chain(quote));
        }
        bytes.extend(is_json.then_some(b'}'));
        bytes.push(b'\n');
    }
}
