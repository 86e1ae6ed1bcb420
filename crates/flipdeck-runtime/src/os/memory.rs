//! How much memory there is.

use std::sync::OnceLock;

/// Assumed where the system does not say how much memory it has.
const FALLBACK_BYTES: u64 = 4 << 30;

/// Half of the memory that this process may have.
pub(crate) fn default_memory_limit() -> u64 {
    // Finding this takes a dozen files. The resource limits take a moment, and a program may change its own.
    static RESIDENT: OnceLock<u64> = OnceLock::new();
    let resident = *RESIDENT.get_or_init(|| platform::resident_limit().unwrap_or(FALLBACK_BYTES));
    platform::resource_limit().map_or(resident, |limit| limit.min(resident)) / 2
}

#[cfg(target_os = "linux")]
mod platform {
    use rustix::process::{Resource, getrlimit};

    use crate::system::control_groups;

    pub(super) fn resident_limit() -> Option<u64> {
        machine_memory().into_iter().chain(control_groups::limit()).filter(|&bytes| bytes > 0).min()
    }

    fn machine_memory() -> Option<u64> {
        let figures = std::fs::read_to_string("/proc/meminfo").ok()?;
        let total = figures.lines().find_map(|line| line.strip_prefix("MemTotal:"))?;
        total.trim_end_matches("kB").trim().parse::<u64>().ok()?.checked_mul(1024)
    }

    /// What `ulimit -v` and `ulimit -d` have set.
    pub(super) fn resource_limit() -> Option<u64> {
        [Resource::As, Resource::Data].into_iter().filter_map(|resource| getrlimit(resource).current).min()
    }
}

#[cfg(not(target_os = "linux"))]
mod platform {
    pub(super) fn resident_limit() -> Option<u64> {
        let mut system = sysinfo::System::new().ok()?;
        system.refresh_memory();
        Some(system.total_memory()).filter(|&bytes| bytes > 0)
    }

    pub(super) fn resource_limit() -> Option<u64> {
        None
    }
}
