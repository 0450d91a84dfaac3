//! What any POSIX system offers: process groups, resource limits and `ps`. No confinement.

use super::{Access, Protections, Rules, Usage};
use crate::checked;
use std::fs::File;
use std::io;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub fn anonymous_file() -> io::Result<File> {
    tempfile::tempfile()
}

pub fn own_executable() -> io::Result<PathBuf> {
    std::env::current_exe()
}

pub fn own_pid() -> u32 {
    std::process::id()
}

pub fn is_always_open(_path: &Path) -> bool {
    true
}

pub fn isolate(_confined: bool, _scratch: &Path) -> Protections {
    Protections::default()
}

pub fn adopts_orphans() -> bool {
    false
}

pub fn rules(_access: &Access, _scratch: &Path) -> io::Result<Option<Rules>> {
    Ok(None)
}

pub fn spawn(child: &dyn Fn()) -> io::Result<libc::pid_t> {
    // SAFETY: the supervisor has one thread.
    let pid = checked(unsafe { libc::fork() })?;
    if pid == 0 {
        child();
    }
    Ok(pid)
}

pub fn lead_group() {
    // SAFETY: this call touches no memory.
    unsafe { libc::setsid() };
}

pub fn enter(_rules: Option<&OwnedFd>) -> bool {
    true
}

pub fn kill_descendants(leader: libc::pid_t) {
    // SAFETY: neither call touches memory. The child may not have made its group yet, and is
    // named by its own id only while it is still this process's child.
    unsafe {
        if libc::kill(-leader, libc::SIGKILL) == -1 && libc::getpgid(leader) == libc::getpgrp() {
            libc::kill(leader, libc::SIGKILL);
        }
    }
}

/// Each look starts `ps`, so looks are rare.
pub fn look_interval() -> Duration {
    Duration::from_millis(100)
}

struct Row {
    pid: u32,
    parent: u32,
    memory: u64,
    cpu: Duration,
}

pub fn usage(supervisor: u32, _memory_limit: u64) -> Usage {
    let columns = ["-A", "-o", "pid=", "-o", "ppid=", "-o", "rss=", "-o", "time="];
    let listing =
        std::process::Command::new("/bin/ps").args(columns).output().map(|output| output.stdout);
    let rows: Vec<Row> = String::from_utf8_lossy(&listing.unwrap_or_default())
        .lines()
        .filter_map(read_row)
        .collect();
    let mut usage = Usage::default();
    let mut parents = vec![supervisor];
    while let Some(parent) = parents.pop() {
        for row in rows.iter().filter(|row| row.parent == parent && row.pid != parent) {
            usage.cpu += row.cpu;
            usage.memory += row.memory;
            usage.processes += 1;
            parents.push(row.pid);
        }
    }
    usage
}

fn read_row(line: &str) -> Option<Row> {
    let [pid, parent, kib, time] = line.split_whitespace().collect::<Vec<_>>()[..] else {
        return None;
    };
    let seconds =
        time.split(':').try_fold(0.0, |sum, part| Some(sum * 60.0 + part.parse::<f64>().ok()?))?;
    Some(Row {
        pid: pid.parse().ok()?,
        parent: parent.parse().ok()?,
        memory: kib.parse::<u64>().ok()? * 1024,
        cpu: Duration::try_from_secs_f64(seconds).ok()?,
    })
}

pub fn descendants(_supervisor: u32) -> Vec<u32> {
    Vec::new()
}

pub fn threads(_pid: u32) -> Vec<u32> {
    Vec::new()
}

pub fn cpu_time(_pid: u32, _excluded: &[u32]) -> Option<Duration> {
    None
}

pub fn take_peak_memory(_pid: u32) -> Option<(u64, u64)> {
    None
}
