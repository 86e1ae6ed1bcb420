//! How much memory there is.

use std::sync::OnceLock;

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

/// Assumed where the system does not say how much memory it has.
const FALLBACK_BYTES: u64 = 4 << 30;

/// Half of the memory that this process may have.
pub(super) fn default_limit() -> u64 {
    // Finding this takes a dozen files. The resource limits take a moment, and a program may change its own.
    static RESIDENT: OnceLock<u64> = OnceLock::new();
    let resident = *RESIDENT.get_or_init(|| resident_limit().unwrap_or(FALLBACK_BYTES));
    resource_limits().fold(resident, u64::min) / 2
}

/// The least of the machine's memory, the container's limit, and those of the process's own control group and the
/// groups above it, which is where Slurm and systemd set theirs.
fn resident_limit() -> Option<u64> {
    let (mut system, pid) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
    system.refresh_memory();
    let nothing = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, nothing);
    let own_group = system.process(pid).and_then(|process| process.cgroup_limits());
    let groups = [system.cgroup_limits(), own_group].into_iter().flatten().map(|group| group.total_memory);
    groups.chain([system.total_memory()]).filter(|&bytes| bytes > 0).min()
}

/// What `ulimit -v` and `ulimit -d` have set.
#[cfg(target_os = "linux")]
fn resource_limits() -> impl Iterator<Item = u64> {
    use rustix::process::{Resource, getrlimit};
    [Resource::As, Resource::Data].into_iter().filter_map(|resource| getrlimit(resource).current)
}

#[cfg(not(target_os = "linux"))]
fn resource_limits() -> impl Iterator<Item = u64> {
    std::iter::empty()
}
