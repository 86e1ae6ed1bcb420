//! The questions about bridge: the measures of a hand, odds, tables and draws.

mod draws;
mod eval;
mod odds;
mod request;
mod table;

pub use draws::{Draws, Form, Piece};
pub use eval::Measured;
pub use odds::{Chances, OddsQuestion, SampledOdds};
pub use request::{BridgeOptions, Request, Unit, budget, seed_or_fresh};
pub use table::{Table, TableRow};
