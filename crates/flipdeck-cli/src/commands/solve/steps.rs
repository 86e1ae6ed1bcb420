//! The table after each move of an order.

use std::io::{self, Write};
use std::time::Instant;

use flipdeck::internal::{StepStyle, Steps};
use flipdeck::{Deal, Error, Resource};

use crate::failure::{Failure, Outcome};
use crate::output::Output;

/// At the deadline, the table in hand is finished and `unknown` stands for the rest.
pub(super) fn write(
    deal: &Deal,
    order: impl Iterator<Item = usize>,
    style: StepStyle,
    deadline: Option<Instant>,
    out: &mut Output,
) -> Outcome<()> {
    let fail = |error| match error {
        Error::Io(error) => Failure::Output(error),
        error => error.into(),
    };
    let mut steps = Steps::start(deal, style, &mut Spilling(out)).map_err(fail)?;
    for position in order {
        if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            out.line("unknown");
            return Err(Error::Unknown(Resource::Time).into());
        }
        steps.remove(position, &mut Spilling(out)).map_err(fail)?;
    }
    Ok(())
}

/// Lets a table stream.
struct Spilling<'a>(&'a mut Output);

impl Write for Spilling<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.bytes().extend_from_slice(bytes);
        match self.0.spill() {
            Err(Failure::Output(error)) => Err(error),
            _ => Ok(bytes.len()),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
