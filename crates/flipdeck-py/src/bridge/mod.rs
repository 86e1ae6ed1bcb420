//! Bridge hands, their files and their odds.

mod hands;
mod request;

pub(crate) use self::hands::{Hand, HandReader};
pub(crate) use self::request::Request;
