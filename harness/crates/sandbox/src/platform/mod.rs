//! The one seam between Linux's facilities and plain POSIX.
//!
//! `JUDGE_DISABLE` turns facilities off, as a list of `namespaces`, `landlock` and `seccomp`, or
//! `linux` for all that POSIX lacks. Tests use it to reach the fallbacks.

#[cfg(target_os = "linux")]
mod linux;
mod posix;

use super::Access;
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::io;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub const MAXRSS_UNIT: u64 = if cfg!(target_os = "macos") { 1 } else { 1024 };

/// Which protections are in force.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Protections {
    pub files: bool,
    pub network: bool,
    pub signals: bool,
    pub orphans: bool,
    pub namespace: bool,
}

/// One look at a process tree.
#[derive(Debug, Clone, Copy, Default)]
pub struct Usage {
    pub cpu: Duration,
    /// The longest that any one thread has waited for a processor.
    pub queued: Duration,
    pub memory: u64,
    pub processes: usize,
    /// Those of the processes that have ended, and that nobody has waited for yet.
    pub zombies: usize,
    /// Whether every thread is known to be waiting for something.
    pub asleep: bool,
}

/// Confinement rules, ready for `enter`. They hold only as long as this value lives.
pub struct Rules {
    pub ruleset: OwnedFd,
    /// Never read: the rules on these files match only while the files are open.
    _held_open: Vec<File>,
}

/// Defines each function as Linux's version where that is on, and POSIX's elsewhere.
macro_rules! either {
    ($($(#[$doc:meta])* fn $name:ident($($argument:ident: $kind:ty),*) -> $result:ty;)*) => {$(
        $(#[$doc])*
        pub fn $name($($argument: $kind),*) -> $result {
            #[cfg(target_os = "linux")]
            if linux::enabled() {
                return linux::$name($($argument),*);
            }
            posix::$name($($argument),*)
        }
    )*};
}

either! {
    fn anonymous_file() -> io::Result<File>;
    fn own_executable() -> io::Result<PathBuf>;
    fn own_pid() -> u32;
    /// Sets the supervisor apart. It may return in a new process.
    fn isolate(confined: bool, scratch: &Path) -> Protections;
    /// Whether every confined program may read this real path.
    fn is_always_open(path: &Path) -> bool;
    fn adopts_orphans() -> bool;
    /// The rules that `enter` applies, where the system has such a thing.
    fn rules(access: &Access, scratch: &Path) -> io::Result<Option<Rules>>;
    /// Runs `child`, which must not return, in a new process.
    fn spawn(child: &dyn Fn()) -> io::Result<libc::pid_t>;
    /// Gives the calling child a process group of its own, with no terminal.
    fn lead_group() -> ();
    /// Confines the calling child just before it starts the program.
    fn enter(rules: Option<&OwnedFd>) -> bool;
    /// Kills all that is below this supervisor, whose program leads the group `leader`.
    fn kill_descendants(leader: libc::pid_t) -> ();
    fn look_interval() -> Duration;
    fn usage(supervisor: u32, memory_limit: u64) -> Usage;
    fn descendants(supervisor: u32) -> Vec<u32>;
    fn take_peak_memory(pid: u32) -> Option<(u64, u64)>;
    fn threads(pid: u32) -> Vec<u32>;
    /// The CPU time of a process, with its ended threads and the children that it has waited for,
    /// less that of the `excluded` threads. None where the system does not tell.
    fn cpu_time(pid: u32, excluded: &[u32]) -> Option<Duration>;
}
