//! A condition on the command line, in one word or several.

use std::ffi::OsStr;

use clap::builder::{StringValueParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, Error, FromArgMatches};

/// The names of the leading words, each of which may start with `-`, as in `spades -hearts`.
///
/// A list whose values may start with `-` would take the options after it too. A single value does not.
const LEADING: [&str; 16] = [
    Words::FIRST,
    "w2",
    "w3",
    "w4",
    "w5",
    "w6",
    "w7",
    "w8",
    "w9",
    "w10",
    "w11",
    "w12",
    "w13",
    "w14",
    "w15",
    "w16",
];
const REST: &str = "more words";

/// The words of a condition or a measure, joined by spaces. `None` if there are none.
pub(super) struct Words(pub(super) Option<String>);

impl Words {
    /// The argument that the help shows. Each command gives it a name and a description.
    pub(super) const FIRST: &str = "words";
}

impl Args for Words {
    fn augment_args(command: Command) -> Command {
        let leading = LEADING.into_iter().zip(1..).map(|(id, place)| {
            Arg::new(id).index(place).hide(id != Self::FIRST).allow_hyphen_values(true).value_parser(Word)
        });
        let rest = Arg::new(REST).index(LEADING.len() + 1).hide(true).num_args(1..).action(ArgAction::Append);
        command.args(leading).arg(rest)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Words {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, Error> {
        let given = LEADING.iter().chain([&REST]).filter_map(|id| matches.get_many::<String>(id));
        let words: Vec<&str> = given.flatten().map(String::as_str).collect();
        Ok(Self((!words.is_empty()).then(|| words.join(" "))))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

/// Takes any word but a misspelt option: `--balanced` is not meant as a double negation.
#[derive(Clone)]
pub(super) struct Word;

impl TypedValueParser for Word {
    type Value = String;

    fn parse_ref(&self, command: &Command, arg: Option<&Arg>, value: &OsStr) -> Result<String, Error> {
        let word = StringValueParser::new().parse_ref(command, arg, value)?;
        if word.starts_with("--") && !word.contains(' ') {
            // This gives clap's own message, with the nearest option.
            let strict = command.clone().mut_args(|arg| arg.allow_hyphen_values(false));
            strict.no_binary_name(true).try_get_matches_from([&word])?;
        }
        Ok(word)
    }
}
