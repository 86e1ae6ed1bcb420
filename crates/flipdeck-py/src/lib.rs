//! `flipdeck._native`, the private half of the Python package.
//!
//! It turns Python values into the libraries' types and back, and keeps long work interruptible. The public
//! names, their defaults and their documentation are in `python/flipdeck`, and `_native.pyi` there lists what
//! this module offers.

mod board;
mod board_file;
mod bridge;
mod census;
mod deal;
mod error;
mod file;
mod game;
mod marks;
mod pictures;
mod solver;
mod stream;
mod values;
mod work;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::board::Board;
    #[pymodule_export]
    use crate::board_file::BoardReader;
    #[pymodule_export]
    use crate::bridge::{Hand, HandReader, Request};
    #[pymodule_export]
    use crate::census::{Census, Sampling, census_boards, merge, read_shards, stats};
    #[pymodule_export]
    use crate::game::Game;
    #[pymodule_export]
    use crate::marks::{MarkReader, check};
    #[pymodule_export]
    use crate::pictures::{
        draw_deals, draw_findings, draw_game, draw_rows, draw_sample, draw_summary, replace_file, write_steps,
    };
    #[pymodule_export]
    use crate::solver::Solver;
    #[pymodule_export]
    use crate::stream::Stream;

    #[pymodule_export]
    const END_COLUMNS: [[&str; 2]; 4] = flipdeck::internal::END_COLUMNS;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
