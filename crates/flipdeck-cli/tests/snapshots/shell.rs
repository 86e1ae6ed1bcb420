use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

/// A file or folder among the recordings.
pub(crate) fn recorded(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/snapshots").join(name)
}

/// Runs command lines in a copy of `inputs`, with the program on the path.
pub(crate) struct Shell(TempDir);

impl Shell {
    pub(crate) fn new() -> Self {
        let shell = Self(tempfile::tempdir().unwrap());
        for input in fs::read_dir(recorded("inputs")).unwrap().map(Result::unwrap) {
            fs::copy(input.path(), shell.0.path().join(input.file_name())).unwrap();
        }
        std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_flipdeck"), shell.file("flipdeck")).unwrap();
        shell
    }

    pub(crate) fn file(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// The standard output, and then `[exit N]` unless the exit code is 0.
    pub(crate) fn answer(&self, command: &str) -> String {
        let output = Command::new("sh")
            .args(["-c", command])
            .env("PATH", format!("{}:{}", self.0.path().display(), std::env::var("PATH").unwrap()))
            .current_dir(&self.0)
            .stdin(Stdio::null())
            .output()
            .unwrap();
        let text = String::from_utf8(output.stdout).unwrap();
        match output.status.code().unwrap() {
            0 => text,
            code => format!("{text}[exit {code}]\n"),
        }
    }
}
