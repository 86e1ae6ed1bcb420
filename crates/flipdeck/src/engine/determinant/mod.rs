//! The test that decides a deal in polynomial time. docs/mathematics.md has the proofs.
//!
//! Give each card `v` a number `x(v)` in a field of characteristic 2. Add a *root* with the number 0, next to every
//! face-up card, and weigh each pair of neighbours with `1 / (x(u) + x(v))`. The *Laplacian* has those weights off
//! its diagonal, and on it the sum of each card's weights. Take the `x` as variables. Then:
//!
//! - If the deal is winnable, no principal minor of the Laplacian is identically zero.
//! - If the determinant is not identically zero, the deal is winnable.
//!
//! So a determinant other than zero, at any point, proves a win. A minor that vanishes at one point suggests a
//! loss, which is enough to choose between moves. It shows the loss once it has vanished at several points that
//! were drawn by chance; see [`Region::is_surely_singular`].

mod front;
mod laplacian;
mod masks;
mod numbering;
mod pattern;
mod region;

pub(crate) use front::Front;
pub(crate) use laplacian::Pivot;
pub(crate) use masks::{is_surely_lost, seems_lost};
pub(crate) use pattern::{Pattern, PatternTest};
pub(crate) use region::{FieldPoint, Region};

/// The chance that a loss by determinant is wrong is below 2 to the minus this.
pub(crate) const ERROR_BITS: u32 = 128;
/// That bound, as answers state it.
pub(crate) const ERROR_LOG2: i32 = -(ERROR_BITS as i32);
