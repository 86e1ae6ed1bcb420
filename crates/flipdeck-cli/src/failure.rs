//! What ends a command early, and the exit codes.

use std::fmt::Display;
use std::io;
use std::process::ExitCode;

use flipdeck::{Error, Resource};
use flipdeck_app::record::Answer;

use crate::progress::note;

/// How a run went. Of several, the greatest is the run's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    #[default]
    Answered,
    NotWon,
    Unknown,
    BadInput,
    Interrupted,
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(match status {
            Status::Answered => 0,
            Status::NotWon => 1,
            Status::BadInput => 2,
            Status::Unknown => 3,
            Status::Interrupted => 130,
        })
    }
}

/// What ends a command, or one line of a batch, early.
#[derive(Debug)]
pub(crate) enum Failure {
    BadInput(String),
    /// A budget ran out.
    Unknown(String),
    Interrupted(String),
    /// Standard output cannot be written.
    Output(io::Error),
}

pub(crate) type Outcome<T = Status> = Result<T, Failure>;

impl Failure {
    /// Bad input in a named file, or in another place.
    pub(crate) fn at(place: impl Display, cause: impl Display) -> Self {
        Self::BadInput(format!("{place}: {cause}"))
    }

    /// What it says.
    pub(crate) fn message(self) -> String {
        match self {
            Self::BadInput(message) | Self::Unknown(message) | Self::Interrupted(message) => message,
            Self::Output(error) => format!("cannot write the output: {error}"),
        }
    }

    /// For work that writes to standard output, and so cannot fail to read.
    pub(crate) fn of_writing(error: Error) -> Self {
        if let Error::Io(error) = error { Self::Output(error) } else { error.into() }
    }

    pub(crate) fn report(self) -> Status {
        let status = match &self {
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => return Status::Answered,
            Self::Output(_) | Self::BadInput(_) => Status::BadInput,
            Self::Unknown(_) => Status::Unknown,
            Self::Interrupted(_) => Status::Interrupted,
        };
        note(format_args!("flipdeck: {}", self.message()));
        status
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Unknown(Resource::Time) => Self::Unknown(format!("{error}; raise --time-limit")),
            Error::Unknown(Resource::Memory) => Self::Unknown(format!("{error}; raise --memory-limit")),
            Error::Unknown(_) => Self::Unknown(error.to_string()),
            Error::Cancelled => Self::Interrupted("interrupted".to_owned()),
            error => Self::BadInput(error.to_string()),
        }
    }
}

impl From<flipdeck_app::Error> for Failure {
    fn from(error: flipdeck_app::Error) -> Self {
        match error {
            flipdeck_app::Error::Game(error) => error.into(),
            flipdeck_app::Error::Bridge(error) => error.into(),
            error => Self::BadInput(error.message(spelling)),
        }
    }
}

fn spelling(option: &str) -> String {
    if option == "condition" { "a condition".to_owned() } else { format!("--{}", option.replace('_', "-")) }
}

impl From<flipdeck_bridge::Error> for Failure {
    fn from(error: flipdeck_bridge::Error) -> Self {
        use flipdeck_bridge::{Error as Bridge, Exhausted};
        match error {
            Bridge::Exhausted(Exhausted::Time) => Error::Unknown(Resource::Time).into(),
            Bridge::Exhausted(Exhausted::Memory) => Error::Unknown(Resource::Memory).into(),
            Bridge::TooRare => Self::Unknown(format!("{error}; set --time-limit to search on")),
            error => Self::BadInput(error.to_string()),
        }
    }
}

/// A figure of bridge, or `None` if a budget ran out, and the outcome to end with once that has been written.
pub(crate) fn known<T>(result: Result<T, flipdeck_bridge::Error>) -> Outcome<(Option<T>, Outcome)> {
    match result.map_err(Failure::from) {
        Ok(figure) => Ok((Some(figure), Ok(Status::Answered))),
        Err(failure @ Failure::Unknown(_)) => Ok((None, Err(failure))),
        Err(failure) => Err(failure),
    }
}

/// The outcome to end with once an answer has been written.
#[inline]
pub(crate) fn outcome_of(answer: &impl Answer) -> Outcome {
    answer.spent().map_or(Ok(Status::Answered), |resource| Err(Error::Unknown(resource).into()))
}
