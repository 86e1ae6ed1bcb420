//! Replays the transcripts in `answers`.

use std::path::Path;
use std::{env, fs, thread};

use crate::shell::{Shell, recorded};

/// Returns the number of commands.
fn replay(path: &Path) -> usize {
    let (shell, transcript) = (Shell::new(), fs::read_to_string(path).unwrap());
    let commands = Vec::from_iter(transcript.lines().filter_map(|line| line.strip_prefix("$ ")));
    let now: String =
        commands.iter().map(|command| format!("$ {command}\n{}", shell.answer(command))).collect();
    // Git and editors may change line ends, so the transcripts spell out a carriage return.
    let now = now.replace('\r', "␍");
    if env::var_os("SNAPSHOTS").is_some_and(|action| action == "overwrite") {
        fs::write(path, now).unwrap();
    } else {
        snapbox::assert_data_eq!(now, snapbox::Data::text(&transcript).raw());
    }
    commands.len()
}

#[test]
fn the_program_answers_as_recorded() {
    let paths = fs::read_dir(recorded("answers")).unwrap().map(|file| file.unwrap().path());
    let commands: usize = thread::scope(|scope| {
        let replays = Vec::from_iter(paths.map(|path| scope.spawn(move || replay(&path))));
        replays.into_iter().map(|replay| replay.join().unwrap()).sum()
    });
    assert!(commands > 500, "recordings are missing");
}
