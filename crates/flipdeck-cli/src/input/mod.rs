//! Where deals come from: the command line, a file or standard input.

mod board;
mod deals;
mod source;

pub(crate) use board::BoardArg;
pub(crate) use deals::{Batch, DealInput, Deals, FaceUp, Naming};
pub(crate) use source::{Reader, Source, Sources};
