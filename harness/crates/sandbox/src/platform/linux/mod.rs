//! Linux: a PID namespace or a subreaper, `vfork`, memory files, and confinement.

mod file_rules;
mod syscall_filter;
mod tree;

pub use file_rules::{is_always_open, rules};
pub use tree::{cpu_time, descendants, take_peak_memory, threads, usage};

use super::Protections;
use crate::{TICK, checked};
use std::ffi::{CString, c_int, c_void};
use std::fs::{self, File};
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

fn disabled(facility: &str) -> bool {
    std::env::var("JUDGE_DISABLE").is_ok_and(|list| list.split(',').any(|name| name == facility))
}

pub fn enabled() -> bool {
    static ENABLED: LazyLock<bool> =
        LazyLock::new(|| !disabled("linux") && fs::exists("/proc/self/stat").unwrap_or(false));
    *ENABLED
}

pub fn anonymous_file() -> io::Result<File> {
    // SAFETY: the name ends in NUL, and the new descriptor is ours.
    unsafe {
        checked(libc::memfd_create(c"judge".as_ptr(), libc::MFD_CLOEXEC))
            .map(|file| File::from_raw_fd(file))
    }
}

/// This path holds even when the binary is replaced during a run.
pub fn own_executable() -> io::Result<PathBuf> {
    Ok("/proc/self/exe".into())
}

pub fn own_pid() -> u32 {
    let outside = fs::read_link("/proc/self").ok().and_then(|link| link.to_str()?.parse().ok());
    outside.unwrap_or_else(std::process::id)
}

pub fn isolate(confined: bool, scratch: &Path) -> Protections {
    let namespace = !disabled("namespaces") && unshare_pids(confined);
    split_own_code();
    // The fork makes the first process of the namespace. It also sheds the mapped pages of the
    // binary, which would otherwise count towards every program's peak memory.
    // SAFETY: this process has one thread, and the calls take no pointers but null.
    unsafe {
        let child = libc::fork();
        if child > 0 {
            libc::close(0);
            libc::waitpid(child, std::ptr::null_mut(), 0);
            libc::_exit(0);
        }
        libc::setsid();
        libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0);
    }
    let mut protections =
        Protections { orphans: true, namespace, signals: namespace, ..Protections::default() };
    if confined {
        if namespace {
            let _ = mount_as_shared_memory(scratch);
        }
        drop_privileges();
        protections.network = !disabled("seccomp") && syscall_filter::install().is_ok();
        protections.files = file_rules::version() >= 1;
        protections.signals |= file_rules::version() >= file_rules::FIRST_WITH_SIGNAL_SCOPE;
    }
    protections
}

/// On a page fault the kernel maps whole megabytes of a file, but never past the end of a mapping.
/// Giving every other piece of the code a harmless flag makes many small mappings of it, which
/// keeps the supervisor, and so the least memory figure of any program, small.
fn split_own_code() {
    const PIECE: usize = 16 << 10;
    let here = split_own_code as *const () as usize;
    let address = |text: &str| usize::from_str_radix(text, 16).ok();
    let maps = fs::read_to_string("/proc/self/maps").unwrap_or_default();
    let mut mappings = maps
        .lines()
        .filter_map(|line| line.split(' ').next()?.split_once('-'))
        .filter_map(|(start, end)| Some(address(start)?..address(end)?));
    let code = mappings.find(|mapping| mapping.contains(&here)).unwrap_or_default();
    for start in (code.start..code.end.saturating_sub(PIECE)).step_by(2 * PIECE) {
        // SAFETY: this advice changes no contents, and the range lies within one mapping.
        unsafe { libc::madvise(start as *mut c_void, PIECE, libc::MADV_RANDOM) };
    }
}

/// An ordinary user needs a user namespace first, which some systems forbid.
fn unshare_pids(may_map_user: bool) -> bool {
    // SAFETY: none of these calls touches memory.
    let (user, group, direct) =
        unsafe { (libc::geteuid(), libc::getegid(), libc::unshare(libc::CLONE_NEWPID) == 0) };
    if direct || user == 0 || !may_map_user {
        return direct;
    }
    let attempt = || {
        // SAFETY: as above.
        checked(unsafe { libc::unshare(libc::CLONE_NEWUSER | libc::CLONE_NEWPID) })?;
        fs::write("/proc/self/setgroups", "deny")?;
        fs::write("/proc/self/uid_map", format!("{user} {user} 1"))?;
        fs::write("/proc/self/gid_map", format!("{group} {group} 1"))
    };
    // AppArmor allows the first step and refuses the rest, with no way back: rehearse in a child.
    let mut status = 1;
    // SAFETY: this process has one thread, and `status` outlives the call.
    unsafe {
        match libc::fork() {
            0 => libc::_exit(attempt().is_err().into()),
            -1 => {}
            child => drop(libc::waitpid(child, &mut status, 0)),
        }
    }
    status == 0 && attempt().is_ok()
}

/// Python's pools keep their locks in /dev/shm. With the scratch folder mounted there, those are
/// the program's own, and are capped and emptied with it.
fn mount_as_shared_memory(scratch: &Path) -> io::Result<()> {
    const PLACE: &str = "/dev/shm";
    // The mount would hide a project or a cache that the user keeps there.
    let is_in_use = std::env::current_dir()?.starts_with(PLACE)
        || std::env::vars_os().any(|(_, value)| Path::new(&value).starts_with(PLACE));
    if is_in_use {
        return Ok(());
    }
    let (source, place) =
        (CString::new(scratch.as_os_str().as_encoded_bytes())?, CString::new(PLACE)?);
    let none = std::ptr::null();
    // SAFETY: the strings end in NUL and outlive the calls. Each step needs the one before it, so
    // the mount is never seen outside this namespace.
    unsafe {
        checked(libc::unshare(libc::CLONE_NEWNS))?;
        checked(libc::mount(
            none,
            c"/".as_ptr(),
            none,
            libc::MS_REC | libc::MS_SLAVE,
            none.cast(),
        ))?;
        checked(libc::mount(source.as_ptr(), place.as_ptr(), none, libc::MS_BIND, none.cast()))?;
    }
    Ok(())
}

/// Root keeps only its way past file modes, without which it could not enter others' projects.
fn drop_privileges() {
    const VERSION_3: u32 = 0x2008_0522;
    const DAC_OVERRIDE: u32 = 1 << 1;
    let header = [VERSION_3, 0];
    let mut sets = [0_u32; 6];
    // SAFETY: the arrays have the layout of the capability header and its two data records.
    unsafe {
        libc::syscall(libc::SYS_capget, header.as_ptr(), sets.as_mut_ptr());
        let kept = [sets[0] & DAC_OVERRIDE, sets[1] & DAC_OVERRIDE, 0, 0, 0, 0];
        libc::syscall(libc::SYS_capset, header.as_ptr(), kept.as_ptr());
        libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    }
}

pub fn adopts_orphans() -> bool {
    true
}

pub fn spawn(child: &dyn Fn()) -> io::Result<libc::pid_t> {
    #[repr(align(16))]
    struct Stack([MaybeUninit<u8>; 64 << 10]);
    extern "C" fn run(child: *mut c_void) -> c_int {
        // SAFETY: `spawn` passes a pointer to its argument and is suspended meanwhile.
        unsafe { (*child.cast::<&dyn Fn()>())() };
        127
    }
    let mut stack = Stack([MaybeUninit::uninit(); _]);
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
    // SAFETY: CLONE_VFORK suspends this process until the child has left the stack and `child`.
    checked(unsafe {
        libc::clone(
            run,
            stack.0.as_mut_ptr_range().end.cast(),
            flags,
            (&raw const child).cast_mut().cast(),
        )
    })
}

/// The supervisor has left the terminal's session. A further one for each program would be dear,
/// since the kernel gives every session a scheduling group.
pub fn lead_group() {
    // SAFETY: this call touches no memory.
    unsafe { libc::setpgid(0, 0) };
}

pub fn enter(rules: Option<&OwnedFd>) -> bool {
    // SAFETY: neither call touches memory.
    unsafe {
        libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL, 0, 0, 0);
        rules.is_none_or(|rules| {
            libc::syscall(libc::SYS_landlock_restrict_self, rules.as_raw_fd(), 0) == 0
        })
    }
}

pub fn kill_descendants(leader: libc::pid_t) {
    // As the first process of its own namespace, the supervisor reaches exactly its descendants
    // with -1, and all at once.
    let targets = match std::process::id() {
        1 => vec![-1],
        own => {
            descendants(own).into_iter().map(|pid| pid as libc::pid_t).chain([-leader]).collect()
        }
    };
    for target in targets {
        // SAFETY: sending a signal touches no memory.
        unsafe { libc::kill(target, libc::SIGKILL) };
    }
}

pub fn look_interval() -> Duration {
    TICK / 2
}
