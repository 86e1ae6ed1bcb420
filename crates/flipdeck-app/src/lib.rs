//! What the front ends of flipdeck share, so that each of them only translates.
//!
//! | module | job |
//! |---|---|
//! | [`questions`] | each question about the game: a request that is checked here, and a typed answer |
//! | [`bridge`] | the same for bridge |
//! | [`record`] | an answer as keys and values, from which JSON, CSV and Python's attributes all follow |
//! | [`play`] | a game in play, and its coach |
//! | [`charts`], [`steps`] | statistics as SVG, and the tables of a game as text |
//!
//! ```
//! use flipdeck_app::questions::{Question, Solve};
//! use flipdeck_app::record::{Answer, Format};
//! use flipdeck_app::{Puzzle, Settings};
//!
//! let (deal, mut json) = ("ring 1100".parse()?, Vec::new());
//! let answer = Solve::default().ask(&Settings::default().solver(), Puzzle::new(&deal, false))?;
//! answer.write(Format::Json, &mut json);
//! assert_eq!(json, b"{\"deal\":\"1100\",\"winnable\":true,\"moves\":[0,3,2,1],\"board\":\"ring\"}\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! It serves flipdeck's own front ends, and can change in any release. Other programs use the crates `flipdeck` and
//! `flipdeck-bridge`.

pub mod bridge;
pub mod charts;
mod error;
pub mod play;
mod puzzle;
pub mod questions;
pub mod record;
mod settings;
pub mod steps;

pub use error::Error;
pub use puzzle::{Puzzle, answers_by_name};
pub use settings::{BoardOptions, Settings, fresh_seed, svg_path, threads};
