//! Why a request got no answer, and the rules between its options.

use flipdeck::Resource;

/// Why a request got no answer. Options go by their names as fields, such as `shard_format`; [`Error::message`] spells
/// them as a front end does.
#[derive(Debug)]
pub enum Error {
    /// From the engine of the game.
    Game(flipdeck::Error),
    /// From the engine of bridge.
    Bridge(flipdeck_bridge::Error),
    /// The first option cannot go with the second.
    Conflict(&'static str, &'static str),
    /// The first option needs the second.
    Needs(&'static str, &'static str),
    /// What is wrong with the value of an option.
    Value(&'static str, String),
    /// A board, by its name, has no size of its own, and `cards` was not given.
    NoSize(String),
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// The words for it. `spell` turns the name of an option into what the user wrote.
    pub fn message(&self, spell: impl Fn(&str) -> String) -> String {
        match self {
            Self::Game(error) => error.to_string(),
            Self::Bridge(error) => error.to_string(),
            Self::Conflict(option, other) => format!("{} cannot go with {}", spell(option), spell(other)),
            Self::Needs(option, other) => format!("{} needs {}", spell(option), spell(other)),
            Self::Value(option, cause) => format!("{}: {cause}", spell(option)),
            Self::NoSize(board) => format!("a {board} needs a number of cards; add {}", spell("cards")),
        }
    }
}

impl std::fmt::Display for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.message(str::to_owned))
    }
}

impl std::error::Error for Error {}

impl From<flipdeck::Error> for Error {
    fn from(error: flipdeck::Error) -> Self {
        Self::Game(error)
    }
}

impl From<flipdeck_bridge::Error> for Error {
    fn from(error: flipdeck_bridge::Error) -> Self {
        Self::Bridge(error)
    }
}

/// An option, and whether it was given.
#[derive(Clone, Copy)]
pub(crate) struct Given(pub(crate) &'static str, pub(crate) bool);

impl Given {
    /// If this option was given, refuses each of the others.
    pub(crate) fn excludes(self, others: &[Self]) -> Result<()> {
        let other = others.iter().find(|other| self.1 && other.1);
        other.map_or(Ok(()), |other| Err(Error::Conflict(other.0, self.0)))
    }

    /// If this option was not given, refuses each of the others.
    pub(crate) fn is_needed_by(self, others: &[Self]) -> Result<()> {
        let other = others.iter().find(|other| !self.1 && other.1);
        other.map_or(Ok(()), |other| Err(Error::Needs(other.0, self.0)))
    }
}

/// A figure, or else the budget that ran out. That is part of an answer, where any other error is the lack of one.
#[inline]
pub(crate) fn known<T>(result: Result<T, flipdeck::Error>) -> Result<Result<T, Resource>> {
    match result {
        Ok(figure) => Ok(Ok(figure)),
        Err(flipdeck::Error::Unknown(resource)) => Ok(Err(resource)),
        Err(error) => Err(error.into()),
    }
}
