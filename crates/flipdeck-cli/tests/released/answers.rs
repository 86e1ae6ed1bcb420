//! Replays the transcripts in `answers`.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::shell::{Shell, recorded};

struct Example {
    /// From a `# Reason:` line above the command. Only an exception has one.
    reason: String,
    command: String,
    answer: String,
}

fn read_transcript(path: &Path) -> Vec<Example> {
    let (mut examples, mut reason) = (Vec::<Example>::new(), String::new());
    for line in fs::read_to_string(path).unwrap().lines() {
        if let Some(words) = line.strip_prefix("# Reason:") {
            reason += words;
        } else if let Some(command) = line.strip_prefix("$ ") {
            let reason = std::mem::take(&mut reason);
            examples.push(Example { reason, command: command.to_owned(), answer: String::new() });
        } else if !line.starts_with("# ") {
            examples.last_mut().expect("a transcript starts with a command").answer += &format!("{line}\n");
        }
    }
    examples
}

fn transcripts() -> Vec<Vec<Example>> {
    fs::read_dir(recorded("answers")).unwrap().map(|file| read_transcript(&file.unwrap().path())).collect()
}

/// Whether `new` is `old` with perhaps more keys at the end of any object.
pub(crate) fn keeps_json(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            let keys_are_kept = old.keys().eq(new.keys().take(old.len()));
            // The wording of an error is free.
            let is_kept = |key: &str| match key {
                "error" => new[key].is_string(),
                _ => keeps_json(&old[key], &new[key]),
            };
            keys_are_kept && old.keys().all(|key| is_kept(key))
        }
        (Value::Array(old), Value::Array(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| keeps_json(old, new))
        }
        _ => old == new,
    }
}

fn keeps_line(command: &str, old: &str, new: &str) -> bool {
    let last_in_pipe = command.rsplit(" | ").next().unwrap();
    if old == new {
        true
    } else if last_in_pipe.contains("--format json") {
        let (old, new) = (serde_json::from_str(old), serde_json::from_str(new));
        matches!((old, new), (Ok(old), Ok(new)) if keeps_json(&old, &new))
    } else {
        last_in_pipe.contains("--format csv") && new.starts_with(&format!("{old},"))
    }
}

fn keeps_answer(example: &Example, new: &str) -> bool {
    let (old, new) = (Vec::from_iter(example.answer.split('\n')), Vec::from_iter(new.split('\n')));
    old.len() == new.len() && old.iter().zip(new).all(|(old, new)| keeps_line(&example.command, old, new))
}

/// Describes each answer that has changed.
fn replay(transcript: &[Example], exceptions: &[Example]) -> Vec<String> {
    let (shell, mut changes) = (Shell::new(), Vec::new());
    for released in transcript {
        let Example { command, .. } = released;
        let expected = exceptions.iter().find(|exception| exception.command == *command).unwrap_or(released);
        let answer = shell.answer(command);
        if !keeps_answer(expected, &answer) {
            changes.push(format!("$ {command}\n--- expected\n{}--- now\n{answer}", expected.answer));
        }
    }
    changes
}

#[test]
fn the_program_answers_as_the_release_did() {
    let (transcripts, exceptions) = (transcripts(), read_transcript(&recorded("exceptions.txt")));
    assert!(transcripts.iter().flatten().count() > 500, "recordings are missing");
    let changes: Vec<String> = std::thread::scope(|scope| {
        let replays: Vec<_> =
            transcripts.iter().map(|transcript| scope.spawn(|| replay(transcript, &exceptions))).collect();
        replays.into_iter().flat_map(|replay| replay.join().unwrap()).collect()
    });
    assert!(changes.is_empty(), "{}\n{} answers differ from the release", changes.join("\n"), changes.len());
}

#[test]
fn each_exception_has_a_reason_and_replaces_a_recorded_answer() {
    let transcripts = transcripts();
    for Example { reason, command, answer } in read_transcript(&recorded("exceptions.txt")) {
        let released = transcripts.iter().flatten().find(|released| released.command == command);
        let released = released.unwrap_or_else(|| panic!("`{command}` is not recorded"));
        assert!(!reason.trim().is_empty(), "the exception for `{command}` gives no reason");
        assert!(!keeps_answer(released, &answer), "`{command}` needs no exception");
    }
}

#[test]
fn only_keys_and_columns_at_the_end_may_be_added() {
    let json = |new| keeps_line("flipdeck --format json", r#"{"a":1,"b":[{"c":"2"}]}"#, new);
    assert!(json(r#"{"a":1,"b":[{"c":"2","d":3}],"e":4}"#));
    assert!(!json(r#"{"a":1,"e":4,"b":[{"c":"2"}]}"#));
    assert!(!json(r#"{"a":1,"b":[{"c":2}]}"#));
    assert!(!json(r#"{"a":1,"b":[{"c":"2"},{"c":"2"}]}"#));
    assert!(!json(r#"{"a":1}"#));
    assert!(keeps_line("flipdeck --format csv", "a,1", "a,1,2"));
    assert!(!keeps_line("flipdeck --format csv", "a,1", "a,12"));
    assert!(!keeps_line("flipdeck --format csv | flipdeck", "a,1", "a,1,2"));
}
