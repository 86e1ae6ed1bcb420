//! Limits on time and memory hold for the whole program, not for the solver alone.

use crate::support::line;

#[test]
fn the_time_limit_stops_the_steps() {
    let long_row = "1".to_owned() + &"0".repeat(20_000);
    let run = line("solve --steps --time-limit 0.25", format!("{long_row}\n1\n"));
    assert_eq!(run.code, 3);
    assert!(run.out.starts_with("0 1 2 3 ") && run.err.contains("line 1: the time limit ran out"));
    // The next deal has a time limit of its own.
    assert!(run.out.ends_with("\nunknown\n\n0\n\nposition  0\nstart     1\nremove 0  .\n"));
}

#[cfg(target_os = "linux")]
mod memory {
    use std::fs;
    use std::io::{self, Read};

    use crate::support::{start, words};

    /// The most megabytes that a command had held by the time that it had written `output_bytes`. It has to have
    /// more to write than that, so that it is still there to be asked.
    fn peak_megabytes(command: &str, output_bytes: u64) -> u64 {
        let mut child = start(&words(command));
        let (mut stdout, mut stderr) = (child.stdout.take().unwrap(), child.stderr.take().unwrap());
        std::thread::spawn(move || io::copy(&mut stderr, &mut io::sink()));
        assert_eq!(io::copy(&mut (&mut stdout).take(output_bytes), &mut io::sink()).unwrap(), output_bytes);
        // Nobody reads now, so every buffer fills.
        std::thread::sleep(std::time::Duration::from_millis(300));
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        child.kill().unwrap();
        child.wait().unwrap();
        let kilobytes = status.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap();
        kilobytes.parse::<u64>().unwrap() >> 10
    }

    #[test]
    fn the_buffers_of_a_list_are_within_the_limit() {
        let peak =
            peak_megabytes("list 1.1.1.1.1.1.1.1.1.1.1.1.1 --threads 64 --memory-limit 32M", 100 << 20);
        assert!(peak < 32, "{peak} MB");
    }

    #[test]
    fn the_buffers_of_a_batch_are_within_the_limit() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("deals");
        let row = |cards: usize| format!("1{}\n", "0".repeat(cards - 1));
        for (deals, output_bytes) in [
            (row(52).repeat(200_000), 20 << 20),
            (row(10_000).repeat(1000), 20 << 20),
            (row(600_000).repeat(20), 20 << 20),
            ("x\n".repeat(400_000), 20 << 20),
        ] {
            fs::write(&path, &deals).unwrap();
            let command =
                format!("solve --file {} --format json --threads 4 --memory-limit 32M", path.display());
            let peak = peak_megabytes(&command, output_bytes);
            assert!(peak < 32, "{peak} MB for lines of {} bytes", deals.find('\n').unwrap());
        }
    }
}

#[test]
fn every_command_that_can_run_long_obeys_the_time_limit() {
    for command in [
        "deal --cards 52 --count 1000000000000",
        "deal --board grid:4x4 --winnable --count 1000000000000",
        "bridge deal balanced --count 1000000000000",
    ] {
        let run = line(&format!("{command} --time-limit 0.05"), "");
        assert!(run.code == 3 && run.out.ends_with("unknown\n"), "{command}: {}", run.err);
    }
    let stats = line("stats --cards 63 --odd --time-limit 0 --format json", "");
    assert_eq!((stats.code, stats.json()[0]["orders_odd"].is_null()), (3, true));
}

#[test]
fn a_shard_that_could_not_be_merged_is_refused_before_it_runs() {
    let run = line("census --cards 64 --shard 0/2 --format csv", "");
    assert!(run.code == 2 && run.out.is_empty() && run.err.contains("--format json"), "{run:?}");
}
