//! Merges the shards and resumes the checkpoints in `stored`, which commit 2dd33e5 wrote.

use std::fs;

use serde_json::Value;

use crate::shell::{Shell, recorded};

/// One kind of census. Each field but `command` holds lines of its file, byte for byte.
struct Stored {
    command: String,
    whole: String,
    shards: [String; 3],
    whole_checkpoint: String,
    middle_shard_checkpoint: String,
}

fn kinds() -> Vec<Stored> {
    let read = |line: &str| {
        let (kind, options) = line.split_once(' ').unwrap();
        let text = fs::read_to_string(recorded(&format!("stored/{kind}.jsonl"))).unwrap();
        let mut lines = text.split_inclusive('\n');
        let mut next = || lines.next().unwrap().to_owned();
        Stored {
            command: format!("flipdeck census {options} --format json"),
            whole: next(),
            shards: [next(), next(), next()],
            whole_checkpoint: next(),
            middle_shard_checkpoint: next(),
        }
    };
    let kinds: Vec<_> = fs::read_to_string(recorded("stored/kinds.txt")).unwrap().lines().map(read).collect();
    assert!(kinds.len() >= 13, "recordings are missing");
    kinds
}

fn parse(line: &str) -> Value {
    let mut record = serde_json::from_str(line).unwrap_or(Value::from(line));
    // The last bits of a chance are free. Its 12 digits, in the mean and the hardest deal, are not.
    if let Value::Object(keys) = &mut record
        && keys.shift_remove("chance_sum").is_some()
    {
        keys.shift_remove("checksum");
    }
    record
}

/// Whether `new` has every key of `old` with its value.
fn keeps_json(old: &Value, new: &Value) -> bool {
    old.as_object().is_some_and(|old| old.iter().all(|(key, value)| new.get(key) == Some(value)))
}

#[track_caller]
fn assert_kept(old: &str, new: &str, what: &str) {
    assert!(keeps_json(&parse(old), &parse(new)), "{what}\n--- expected\n{old}--- now\n{new}");
}

#[test]
fn released_shards_merge_with_each_other_and_with_new_ones() {
    let shell = Shell::new();
    let merge = |shards: [&str; 3]| {
        fs::write(shell.file("shards.jsonl"), shards.concat()).unwrap();
        shell.answer("flipdeck merge shards.jsonl --format json")
    };
    for Stored { command, whole, shards: [first, middle, last], .. } in kinds() {
        assert_kept(&whole, &merge([&first, &middle, &last]), &format!("the shards of `{command}`"));
        let new_middle = shell.answer(&format!("{command} --shard 1/3 --shard-format 1"));
        assert_kept(&whole, &merge([&first, &new_middle, &last]), &format!("a new shard of `{command}`"));
    }
}

fn assert_resumes(command: &str, checkpoint: &str, result: &str) {
    let (shell, command) = (Shell::new(), format!("{command} --checkpoint saved"));
    let next = |text: &str| parse(text)["next"].as_str().unwrap().parse::<u64>().unwrap();
    fs::write(shell.file("saved"), checkpoint).unwrap();

    // Starting over would reach the right totals too, so first see that a run of no length keeps the work.
    shell.answer(&format!("{command} --time-limit 0.000001"));
    let saved_again = fs::read_to_string(shell.file("saved")).unwrap();
    assert!(next(&saved_again) >= next(checkpoint), "`{command}` starts over");

    assert_kept(result, &shell.answer(&command), &command);
}

#[test]
fn released_checkpoints_resume() {
    for stored in kinds() {
        assert_resumes(&stored.command, &stored.whole_checkpoint, &stored.whole);
        let middle_shard = format!("{} --shard 1/3", stored.command);
        assert_resumes(&middle_shard, &stored.middle_shard_checkpoint, &stored.shards[1]);
    }
}
