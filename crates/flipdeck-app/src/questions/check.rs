//! How some moves did, and the lines of a file that cannot be read.

use flipdeck::{Board, Mark, MarkedLine, SyntaxError};

use crate::record::{Answer, Format, Record, Value};

/// The mark of one order.
#[derive(Clone, Debug, Default)]
pub struct Marked {
    /// Whether the moves are all legal, and clear the table.
    pub won: bool,
    /// The index of the first illegal move, from 0, and what is wrong with it in the words of the question.
    pub illegal_move: Option<(usize, String)>,
    /// The cards that are left after the legal moves before that.
    pub left: usize,
    /// Whether cards are left then, and none is face up.
    pub stuck: bool,
    /// If a column was to be copied, what the line has there.
    pub id: Option<Option<String>>,
}

/// A line of a batch that cannot be read. It keeps its place among the answers.
#[derive(Clone, Debug)]
pub struct BadLine {
    /// What is wrong, and where.
    pub fault: SyntaxError,
    /// As [`Marked::id`].
    pub id: Option<Option<String>>,
}

impl Marked {
    /// `graph` is the board, if the moves went by the names that it gives its cards.
    pub fn new(mark: Mark, graph: Option<&Board>) -> Self {
        let worded = |(index, illegal): (usize, flipdeck::IllegalMove)| {
            (index, graph.map_or_else(|| illegal.to_string(), |graph| illegal.in_names(graph)))
        };
        Self {
            won: mark.won,
            illegal_move: mark.illegal_move.map(worded),
            left: mark.left,
            stuck: mark.stuck,
            id: None,
        }
    }

    /// The mark of a line in a table of answers whose deals lie on `board`.
    pub fn of_line(line: MarkedLine, board: Option<&Board>, has_id: bool) -> Result<Self, BadLine> {
        let id = has_id.then_some(line.id);
        match line.mark {
            Ok(mark) => Ok(Self { id, ..Self::new(mark, board.filter(|_| line.by_name)) }),
            Err(fault) => Err(BadLine { fault, id }),
        }
    }

    /// The header of a table of marks.
    pub fn header(has_id: bool) -> Vec<String> {
        Self { id: has_id.then_some(None), ..Self::default() }.columns()
    }
}

impl Answer for Marked {
    fn record(&self) -> Record<'_> {
        let illegal = self.illegal_move.as_ref();
        let illegal_move = Record::new("IllegalMove")
            .with("index", illegal.map(|(index, _)| *index))
            .with("reason", illegal.map(|(_, reason)| reason.as_str()))
            .null_if(illegal.is_none());
        Record::new("Mark")
            .with("won", self.won)
            .with("illegal_move", illegal_move)
            .with("left", self.left)
            .with("stuck", self.stuck)
            .with_some("id", id_value(&self.id))
    }
}

fn id_value(id: &Option<Option<String>>) -> Option<Option<Value<'_>>> {
    id.as_ref().map(|id| id.as_deref().map(Value::Verbatim))
}

impl From<SyntaxError> for BadLine {
    fn from(fault: SyntaxError) -> Self {
        Self { fault, id: None }
    }
}

impl BadLine {
    /// Its keys and values. In Python it is a mark without figures.
    pub fn record(&self) -> Record<'_> {
        Record::new("Mark")
            .with("line", self.fault.line().unwrap_or(0))
            .with("error", format!("column {}: {}", self.fault.column(), self.fault.cause()))
            .with_some("id", id_value(&self.id))
    }

    /// Appends it as a line among records that have these columns.
    pub fn write(&self, format: Format, columns: &[String], bytes: &mut Vec<u8>) {
        let cell = |(index, column): (usize, &String)| match column.as_str() {
            _ if index == 0 => "invalid".into(),
            "id" => id_value(&self.id).flatten().into(),
            _ => Value::Null,
        };
        let record = match format {
            Format::Json => self.record(),
            Format::Csv => {
                columns.iter().enumerate().map(cell).fold(Record::new(""), |row, cell| row.with("", cell))
            }
        };
        record.write(format, bytes);
    }
}
