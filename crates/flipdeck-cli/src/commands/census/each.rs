//! `census --each`.

use flipdeck::Solver;
use flipdeck_app::questions::{DealRecord, EachDeal};

use crate::commands::asking::{Header, stream_below};
use crate::failure::{Outcome, Status};
use crate::output::{Known, Output};

pub(super) fn write(plan: &EachDeal, header: Header, solver: &Solver, out: &mut Output) -> Outcome {
    stream_below(header, plan.records(solver), &plan.columns(), out, |record, out| {
        out.answer(&record, write_line);
        if plan.is_sparse() { out.flush() } else { out.spill() }
    })?;
    Ok(Status::Answered)
}

fn write_line(record: &DealRecord, out: &mut Output) {
    let verdict = Known(record.winnable.map(|wins| if wins { "winnable" } else { "lost" }));
    out.text(format_args!("{} {verdict}", record.deal.to_text()));
    if let Some(orders) = &record.orders {
        out.text(format_args!(" {}", Known(orders.as_ref())));
    }
    if let Some(chance) = record.chance {
        out.text(format_args!(" {}", Known(chance)));
    }
    out.line("");
}
