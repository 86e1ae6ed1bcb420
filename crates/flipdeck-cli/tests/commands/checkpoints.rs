//! What saving does to the file, and who may use it.
#![cfg(unix)]

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::net::UnixListener;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::support::{Run, line, start, words};

/// It takes years.
fn endless(checkpoint: &Path) -> String {
    format!(
        "census --cards 64 --shard 0/2 --shard-format 1 --threads 1 --checkpoint {}",
        checkpoint.display()
    )
}

fn briefly(checkpoint: &Path) -> Run {
    line(&format!("{} --time-limit 0.01", endless(checkpoint)), "")
}

/// A process that does not outlive its test.
struct Running(Child);

impl Running {
    fn on(checkpoint: &Path) -> Self {
        Self(start(&words(&endless(checkpoint))))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

fn wait_until(mut is_done: impl FnMut() -> bool) {
    for _ in 0..6000 {
        if is_done() {
            return;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    panic!("it did not happen within a minute");
}

#[test]
fn a_checkpoint_serves_one_census_at_a_time_and_a_kill_frees_it() {
    let folder = tempfile::tempdir().unwrap();
    let [saved, link] = ["saved", "link"].map(|name| folder.path().join(name));
    symlink("saved", &link).unwrap();

    // They race to make the file, and all but one give way.
    let mut racers = Vec::from_iter((0..4).map(|_| Running::on(&saved)));
    wait_until(|| {
        racers.retain_mut(|racer| {
            racer.0.try_wait().unwrap().inspect(|status| assert_eq!(status.code(), Some(2))).is_none()
        });
        racers.len() == 1
    });

    // The lock outlasts a save, which puts another file under the name.
    let first = fs::read(&saved).unwrap();
    wait_until(|| fs::read(&saved).unwrap() != first);
    for path in [&saved, &link] {
        let second = briefly(path);
        assert!(second.code == 2 && second.err.contains("a running census is using"), "{second:?}");
    }

    drop(racers);
    assert_eq!(briefly(&saved).code, 3);
}

#[test]
fn saving_keeps_a_link_and_the_mode() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("elsewhere")).unwrap();
    for (option, name) in [("--checkpoint", "saved"), ("--plot", "plot.svg")] {
        let (link, target) = (folder.path().join(name), folder.path().join("elsewhere").join(name));
        let command = format!("census --cards 9 {option} {}", link.display());
        symlink(format!("elsewhere/{name}"), &link).unwrap();
        assert_eq!(line(&command, "").code, 0);

        for mode in [0o660, 0o400] {
            fs::set_permissions(&target, Permissions::from_mode(mode)).unwrap();
            let before = fs::metadata(&target).unwrap();
            assert_eq!(line(&command, "").code, 0);
            let after = fs::metadata(&target).unwrap();
            assert!(link.is_symlink() && after.ino() != before.ino());
            assert_eq!(after.mode() & 0o777, mode);
        }
    }
    assert_eq!(fs::read_dir(folder.path().join("elsewhere")).unwrap().count(), 2);
}

#[test]
fn a_loop_of_links_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let link = folder.path().join("link");
    symlink("link", &link).unwrap();
    let run = briefly(&link);
    assert!(run.code == 2 && run.err.contains("symbolic links") && link.is_symlink(), "{run:?}");
}

#[test]
fn only_a_regular_file_is_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let (link, socket) = (folder.path().join("plot.svg"), folder.path().join("socket"));
    let _listener = UnixListener::bind(&socket).unwrap();
    symlink(&socket, &link).unwrap();
    let run = line(&format!("stats --cards 3 --plot {}", link.display()), "");
    assert!(run.code == 2 && !socket.is_file(), "{run:?}");
}

#[test]
fn a_signal_that_was_ignored_stays_ignored_and_the_others_save() {
    let folder = tempfile::tempdir().unwrap();
    let saved = folder.path().join("saved");
    let mut shell = Command::new("sh");
    shell.args(["-c", "trap '' HUP; exec \"$@\"", "sh", env!("CARGO_BIN_EXE_flipdeck")]);
    let mut census = Running(shell.args(words(&endless(&saved))).stderr(Stdio::null()).spawn().unwrap());
    let send = |signal| kill(Pid::from_raw(census.0.id() as i32), signal).unwrap();
    wait_until(|| saved.exists());

    // A census that heeded it would save once more and end, so two further saves show that it goes on.
    send(Signal::SIGHUP);
    for _ in 0..2 {
        let last = fs::read(&saved).unwrap();
        wait_until(|| fs::read(&saved).unwrap() != last);
    }
    send(Signal::SIGTERM);
    assert_eq!(census.0.wait().unwrap().code(), Some(130));
}
