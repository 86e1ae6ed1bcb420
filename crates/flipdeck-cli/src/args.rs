//! The command line: the list of commands, and the options that they share.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};
use flipdeck::Engine;
use flipdeck_text::escape;

use crate::commands;
use crate::context::Context;
use crate::failure::Outcome;
use crate::output::{Format, Output};
use crate::values;

/// An exact solver for the card-flipping solitaire: remove a face-up card, flip its neighbours, clear the table.
#[derive(Parser)]
#[command(name = "flipdeck", version, max_term_width = 110, after_help = NOTATION)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Command,
    #[command(flatten)]
    pub(crate) common: Common,
}

impl Cli {
    /// The program's own command line. Help and usage errors end the process.
    pub(crate) fn read() -> Self {
        let mut words: Vec<OsString> = std::env::args_os().collect();
        let is_command = |&place: &usize| words[place].to_str().is_some_and(Command::has_subcommand);
        if let Some(place) = (1..words.len()).find(is_command).filter(|&place| words[place] == "bridge") {
            commands::bridge::shield(&mut words[place..]);
        }
        Self::try_parse_from(&words).unwrap_or_else(|error| {
            // A usage error quotes the word at fault, so it is made again from words that are safe to show.
            let safe = words.iter().map(|word| escape(&word.to_string_lossy()));
            Self::try_parse_from(safe).err().unwrap_or(error).exit()
        })
    }
}

const NOTATION: &str = "\
A deal is written as bits (1 face up, 0 face down, . removed, / ends a grid row) or as cards (upper case \
face up, lower case face down). Positions count from 0.

Examples:
  flipdeck solve 0100110
  flipdeck solve --names ah 3S kc 4h 3D 10H 8d
  flipdeck count 100/000/000

Exit codes: 0 answered, 1 no solution or not won, 2 bad input, 3 unknown (a limit ran out).";

#[derive(Subcommand)]
pub(crate) enum Command {
    Solve(commands::solve::Solve),
    Count(commands::count::Count),
    Estimate(commands::estimate::Estimate),
    List(commands::list::List),
    Check(commands::check::Check),
    Analyze(commands::analyze::Analyze),
    Census(commands::census::CensusArgs),
    Merge(commands::merge::Merge),
    Stats(commands::stats::StatsArgs),
    Deal(commands::deal::DealArgs),
    Play(commands::play::Play),
    Bridge(commands::bridge::Bridge),
    Completions(commands::completions::Completions),
}

impl Command {
    pub(crate) fn run(&self, context: &Context, out: &mut Output) -> Outcome {
        match self {
            Self::Solve(command) => command.run(context, out),
            Self::Count(command) => command.run(context, out),
            Self::Estimate(command) => command.run(context, out),
            Self::List(command) => command.run(context, out),
            Self::Check(command) => command.run(context, out),
            Self::Analyze(command) => command.run(context, out),
            Self::Census(command) => command.run(context, out),
            Self::Merge(command) => command.run(out),
            Self::Stats(command) => command.run(context, out),
            Self::Deal(command) => command.run(context, out),
            Self::Play(command) => command.run(context),
            Self::Bridge(command) => command.run(context, out),
            Self::Completions(command) => command.run(out),
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Common options")]
pub(crate) struct Common {
    /// The output format; JSON is one object a line
    #[arg(long, global = true, value_enum, default_value_t)]
    pub(crate) format: Format,
    /// The number of threads, on which no result depends [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = values::threads)]
    pub(crate) threads: Option<NonZeroUsize>,
    /// search uses the rules alone, formula the closed forms for rows, treewidth counts on narrow boards, auto is the fastest that applies
    #[arg(long, global = true, default_value_t,
        value_parser = PossibleValuesParser::new(flipdeck::internal::engine_names()).try_map(|name| name.parse::<Engine>()))]
    pub(crate) engine: Engine,
    /// Answer "unknown" after this long; in a batch, for each deal
    #[arg(long, global = true, value_name = "SECONDS", value_parser = values::seconds, allow_negative_numbers = true)]
    pub(crate) time_limit: Option<Duration>,
    /// Answer "unknown" rather than use more memory than this, such as 200M or 4G [default: half of the memory]
    #[arg(long, global = true, value_name = "SIZE", value_parser = flipdeck_text::byte_size)]
    pub(crate) memory_limit: Option<u64>,
    /// Report islands visited, memo hits, memory and time on standard error
    #[arg(long, global = true)]
    pub(crate) stats: bool,
}
