//! What needs an operating system. `no_os.rs` has the same names.

#[cfg(target_os = "linux")]
mod control_groups;
mod files;
mod memory;
mod pages;
mod pool;

pub use files::{LockedFile, replace_file};
pub(crate) use memory::default_memory_limit;
pub use pages::Pages;
pub use pool::on_own_threads;
pub(crate) use pool::{Pool, for_each, usable_threads};
