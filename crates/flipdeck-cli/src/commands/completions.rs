use clap::{Args, Command};
use clap_complete::Shell;

use crate::failure::{Outcome, Status};
use crate::output::Output;

/// Print a completion script for a shell
#[derive(Args)]
#[command(after_help = "Example:
  flipdeck completions bash > ~/.local/share/bash-completion/completions/flipdeck")]
pub(crate) struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub(crate) fn run(&self, mut program: Command, out: &mut Output) -> Outcome {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, "flipdeck", &mut script);
        out.text(String::from_utf8_lossy(&script));
        Ok(Status::Answered)
    }
}
