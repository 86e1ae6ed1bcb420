//! What saving does to the file, and who may use it.
#![cfg(unix)]

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::net::UnixListener;
use std::path::Path;
use std::process::Child;
use std::time::Duration;

use crate::support::{Run, line, start, words};

/// It takes years.
fn endless(checkpoint: &Path) -> String {
    format!("census --cards 64 --shard 0/2 --threads 1 --checkpoint {}", checkpoint.display())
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
