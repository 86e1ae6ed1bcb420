//! Holds the program to what the release answered and stored. docs/compatibility.md says what is promised, how to
//! record more, and how to list an exception.
#![cfg(unix)]

mod answers;
mod shell;
mod stored;
