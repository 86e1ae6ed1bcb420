//! How much memory there is.

use std::sync::OnceLock;

use sysinfo::System;

/// Half of the machine's memory, or of the container's.
pub(super) fn default_limit() -> u64 {
    static LIMIT: OnceLock<u64> = OnceLock::new();
    *LIMIT.get_or_init(|| {
        let total = System::new().ok().map(|mut system| {
            system.refresh_memory();
            system.cgroup_limits().map_or(system.total_memory(), |limits| limits.total_memory)
        });
        total.filter(|&total| total > 0).unwrap_or(4 << 30) / 2
    })
}
