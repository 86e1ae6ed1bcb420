use std::{fmt, io};

/// Bad input: where it is and what is wrong with it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct SyntaxError {
    line: Option<u64>,
    column: usize,
    cause: String,
}

impl SyntaxError {
    /// A fault at a column, which counts characters from 1.
    pub fn new(column: usize, cause: impl Into<String>) -> Self {
        Self { line: None, column, cause: cause.into() }
    }

    /// A fault at a byte offset of a line of text.
    pub fn at(text: &str, offset: usize, cause: impl Into<String>) -> Self {
        Self::new(text[..text.floor_char_boundary(offset)].chars().count() + 1, cause)
    }

    /// The same fault on a line, which counts from 1.
    #[must_use]
    pub fn on_line(self, line: u64) -> Self {
        Self { line: Some(line), ..self }
    }

    /// The same fault, for text that starts at this column of its line.
    #[must_use]
    pub fn after(self, first_column: usize) -> Self {
        Self { column: first_column + self.column.saturating_sub(1), ..self }
    }

    /// The line, if the text came from a file.
    pub fn line(&self) -> Option<u64> {
        self.line
    }

    /// The column, in characters from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// What is wrong, without the place.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

impl fmt::Display for SyntaxError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}, ")?;
        }
        write!(f, "column {}: {}", self.column, self.cause)
    }
}

/// Why text could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The source failed, or does not hold text. Nothing more can be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// One place in the text is bad. Reading can go on after it.
    #[error(transparent)]
    Syntax(#[from] SyntaxError),
}
