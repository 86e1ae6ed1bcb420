//! Reads the files that people and their tools write.

mod graph;

pub use graph::{BoardReader, END_COLUMNS, GraphFormat, board_entries, board_of_line};
