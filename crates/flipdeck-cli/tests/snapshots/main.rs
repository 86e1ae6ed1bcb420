//! Holds the program to what it has answered, and to what earlier versions stored. docs/compatibility.md says how to
//! record more.
#![cfg(unix)]

mod answers;
mod shell;
mod stored;
