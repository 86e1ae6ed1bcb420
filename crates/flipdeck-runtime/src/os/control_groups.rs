//! The memory limits of a Linux process's control groups, which is where containers, Slurm and systemd set theirs.

use std::fs;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Version {
    One,
    Two,
}

impl Version {
    fn limit_file(self) -> &'static str {
        match self {
            Self::One => "memory.limit_in_bytes",
            Self::Two => "memory.max",
        }
    }
}

/// A hierarchy that may control memory, from one group down.
struct Mount {
    version: Version,
    top_group: PathBuf,
    folder: PathBuf,
}

/// The least limit of the process's own groups and those above them.
pub(super) fn limit() -> Option<u64> {
    let read = |file| fs::read(file).ok().map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    least_limit(&read("/proc/self/cgroup")?, &read("/proc/self/mountinfo")?)
}

fn least_limit(groups: &str, mounts: &str) -> Option<u64> {
    let least_in = |mount: Mount| {
        let group = groups.lines().find_map(|line| group_of(line, mount.version))?;
        // In a container, the mount may show nothing above the process's own group, and that under another name.
        let own = group.strip_prefix(&mount.top_group).unwrap_or(Path::new(""));
        // A group has no such file unless its parent hands the control of memory down, so any of them may lack it.
        let files = own.ancestors().map(|group| mount.folder.join(group).join(mount.version.limit_file()));
        files.filter_map(|file| fs::read_to_string(file).ok()?.trim().parse().ok()).min()
    };
    mounts.lines().filter_map(mount_of).filter_map(least_in).min()
}

/// Reads `4:cpu,memory:/job` for version 1, and `0::/job` for version 2.
fn group_of(line: &str, version: Version) -> Option<&Path> {
    let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
    let is_wanted = match version {
        Version::One => names_memory(controllers),
        Version::Two => controllers.is_empty(),
    };
    is_wanted.then(|| Path::new(group))
}

/// Reads `36 35 0:3 / /sys/fs/cgroup/memory rw - cgroup cgroup rw,memory`.
fn mount_of(line: &str) -> Option<Mount> {
    let (place, file_system) = line.split_once(" - ")?;
    let version = match file_system.split(' ').collect::<Vec<_>>()[..] {
        ["cgroup", _, options] if names_memory(options) => Version::One,
        ["cgroup2", ..] => Version::Two,
        _ => return None,
    };
    let unescaped = |path: &str| PathBuf::from(path.replace("\\040", " ").replace("\\134", "\\"));
    let mut paths = place.split(' ').skip(3).map(unescaped);
    Some(Mount { version, top_group: paths.next()?, folder: paths.next()? })
}

fn names_memory(list: &str) -> bool {
    list.split(',').any(|name| name == "memory")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_limit_on_the_way_up_counts_whichever_groups_have_none() {
        let versions = [
            ("4:cpu,memory:", "cgroup cgroup rw,memory", Version::One),
            ("0::", "cgroup2 none rw", Version::Two),
        ];
        for (hierarchy, file_system, version) in versions {
            let folder = tempfile::tempdir().unwrap();
            fs::create_dir_all(folder.path().join("job/step/task")).unwrap();
            let set = |group: &str, limit: &str| {
                fs::write(folder.path().join(group).join(version.limit_file()), limit)
            };
            let found = |top_group: &str, group: &str| {
                let mounts = format!("2 1 0:1 {top_group} {} rw - {file_system}\n", folder.path().display());
                least_limit(&format!("7:pids:/other\n{hierarchy}{group}\n"), &mounts)
            };
            assert_eq!(found("/", "/job/step/task"), None);
            set("job", "5000\n").unwrap();
            assert_eq!(found("/", "/job/step/task"), Some(5000));
            set("job/step", "max\n").unwrap();
            set("job/step/task", "7000\n").unwrap();
            set(".", "6000\n").unwrap();
            assert_eq!(found("/", "/job/step/task"), Some(5000));
            assert_eq!(found("/pod", "/pod/job/step"), Some(5000));
            assert_eq!(found("/pod", "/elsewhere"), Some(6000));
        }
    }
}
