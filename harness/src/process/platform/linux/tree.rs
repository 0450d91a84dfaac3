//! Reads the state of a process tree from /proc.

use crate::process::Usage;
use std::fs;
use std::io::Read;
use std::sync::LazyLock;
use std::time::Duration;

/// A small file of /proc, or nothing if its process is gone.
fn read(path: &str) -> String {
    let mut bytes = Vec::with_capacity(2048);
    let _ = fs::File::open(path).and_then(|file| file.take(1 << 20).read_to_end(&mut bytes));
    String::from_utf8_lossy(&bytes).into_owned()
}

fn numbered_entries(folder: &str) -> Vec<u32> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect()
}

fn threads(pid: u32) -> Vec<u32> {
    numbered_entries(&format!("/proc/{pid}/task"))
}

/// The fields of a `stat` file from the third, the state, on.
fn stat_fields(stat: &str) -> Vec<&str> {
    stat.rsplit_once(") ").map_or(Vec::new(), |(_, rest)| rest.split(' ').collect())
}

fn children(pid: u32, threads: &[u32]) -> Vec<u32> {
    static LISTED: LazyLock<bool> =
        LazyLock::new(|| fs::exists("/proc/thread-self/children").unwrap_or(false));
    if !*LISTED {
        let is_child = |other: &u32| {
            stat_fields(&read(&format!("/proc/{other}/stat"))).get(1) == Some(&&*pid.to_string())
        };
        return numbered_entries("/proc").into_iter().filter(is_child).collect();
    }
    let lists: String =
        threads.iter().map(|thread| read(&format!("/proc/{pid}/task/{thread}/children"))).collect();
    lists.split_whitespace().filter_map(|child| child.parse().ok()).collect()
}

pub fn descendants(supervisor: u32) -> Vec<u32> {
    // A tree that grows while it is read must not keep the reader busy.
    const ENOUGH: usize = 4096;
    let mut found = children(supervisor, &[supervisor]);
    let mut next = 0;
    while next < found.len().min(ENOUGH) {
        found.extend(children(found[next], &threads(found[next])));
        next += 1;
    }
    found
}

pub fn usage(supervisor: u32, memory_limit: u64) -> Usage {
    // SAFETY: sysconf touches no memory.
    let (ticks, page) = unsafe {
        (libc::sysconf(libc::_SC_CLK_TCK) as u64, libc::sysconf(libc::_SC_PAGESIZE) as u64)
    };
    let pids = descendants(supervisor);
    let mut usage = Usage { processes: pids.len(), asleep: true, ..Usage::default() };
    let (mut largest, mut total) = (0, 0);
    for &pid in &pids {
        let stat = read(&format!("/proc/{pid}/stat"));
        let fields = stat_fields(&stat);
        let number = |field: usize| {
            fields.get(field - 3).and_then(|text| text.parse::<u64>().ok()).unwrap_or(0)
        };
        // User and system time, of the process and of the children that it has waited for.
        usage.cpu += Duration::from_millis((14..=17).map(number).sum::<u64>() * 1000 / ticks);
        largest = largest.max(number(24) * page);
        total += number(24) * page;
        for thread in threads(pid) {
            let schedule = read(&format!("/proc/{pid}/task/{thread}/schedstat"));
            let queued = schedule.split(' ').nth(1).and_then(|nanos| nanos.parse().ok());
            usage.queued = usage.queued.max(Duration::from_nanos(queued.unwrap_or(0)));
            let is_asleep = || {
                matches!(
                    stat_fields(&read(&format!("/proc/{pid}/task/{thread}/stat")))[..],
                    ["S" | "Z", ..]
                )
            };
            usage.asleep = usage.asleep && is_asleep();
        }
    }
    // Forked processes share pages. Counting each once is slow, so it waits until it matters.
    usage.memory = if total > memory_limit && largest <= memory_limit {
        let share = |pid: &u32| size_field(&read(&format!("/proc/{pid}/smaps_rollup")), "Pss:");
        largest.max(pids.iter().filter_map(share).sum())
    } else {
        largest
    };
    usage
}

fn size_field(text: &str, label: &str) -> Option<u64> {
    let kib: u64 = text.split_once(label)?.1.split_whitespace().next()?.parse().ok()?;
    Some(kib * 1024)
}

pub fn take_peak_memory(pid: u32) -> Option<(u64, u64)> {
    const RESET_PEAK: &str = "5";
    let status = read(&format!("/proc/{pid}/status"));
    let _ = fs::write(format!("/proc/{pid}/clear_refs"), RESET_PEAK);
    Some((size_field(&status, "VmHWM:")?, size_field(&status, "VmRSS:")?))
}
