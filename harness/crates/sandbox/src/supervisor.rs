//! The supervisor process: starts one program at a time, and leaves nothing of it behind.

use super::message::{self, Exit, Greeting, Order, Start, Word};
use super::stream::{Interest, set_nonblocking, wait_for};
use super::{checked, platform, scratch};
use std::ffi::{CString, c_char};
use std::io::{self, Read};
use std::os::fd::{AsFd, AsRawFd, OwnedFd, RawFd};
use std::os::unix::net::UnixStream;
use std::sync::atomic::AtomicI32;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

pub const CONFINED: &str = "--supervise-confined";
pub const UNCONFINED: &str = "--supervise";

/// Descriptors below this are a program's own. The supervisor keeps its files above.
const FIRST_FREE_DESCRIPTOR: RawFd = 5;

/// If this process was started as a supervisor, does that job and exits.
pub fn serve_if_asked() {
    let confined = match std::env::args_os().nth(1) {
        Some(flag) if flag == CONFINED => true,
        Some(flag) if flag == UNCONFINED => false,
        _ => return,
    };
    std::process::exit(serve(confined).is_err().into());
}

fn serve(confined: bool) -> io::Result<()> {
    // Filling the low descriptors first means that no received file lands where another must go.
    for descriptor in 3..FIRST_FREE_DESCRIPTOR {
        // SAFETY: nothing in this process owns these descriptors.
        unsafe { checked(libc::dup2(2, descriptor)).map(|_| close_on_exec(descriptor)) }?;
    }
    close_inherited_files();
    let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let made = tempfile::Builder::new().prefix("judge-").tempdir();
    let (_removed_on_drop, path) = match made
        .and_then(|made| Ok((made.path().canonicalize()?, made)))
    {
        Ok((path, folder)) => (folder, path),
        Err(error) => return message::send(&socket, &Err::<Greeting, _>(error.to_string()), &[]),
    };
    let protections = platform::isolate(confined, &path);
    std::env::set_current_dir(&path)?;
    let greeting = Greeting { pid: platform::own_pid(), scratch: path.clone(), protections };
    message::send(&socket, &Ok::<_, String>(greeting), &[])?;
    let (child_signals, notifier) = UnixStream::pair()?;
    set_nonblocking(child_signals.as_fd())?;
    signal_hook::low_level::pipe::register(libc::SIGCHLD, notifier)?;
    let supervisor = Supervisor { socket, child_signals };
    while supervisor.obey().is_ok() {}
    scratch::empty(&path)
}

fn close_on_exec(descriptor: RawFd) {
    // SAFETY: setting a flag on a descriptor touches no memory.
    unsafe { libc::fcntl(descriptor, libc::F_SETFD, libc::FD_CLOEXEC) };
}

/// What the user's shell left open must not reach a solution.
fn close_inherited_files() {
    let entries = std::fs::read_dir("/dev/fd").into_iter().flatten().flatten();
    let descriptors = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    descriptors.filter(|&descriptor| descriptor >= FIRST_FREE_DESCRIPTOR).for_each(close_on_exec);
}

struct Supervisor {
    socket: UnixStream,
    child_signals: UnixStream,
}

impl Supervisor {
    fn obey(&self) -> io::Result<()> {
        // An order to kill may cross the news that the program has ended.
        let (Order::Start(start), files) = message::receive(&self.socket)? else { return Ok(()) };
        let started = Instant::now();
        let report = spawn(start, files)
            .map(|pid| self.attend(pid, started))
            .map_err(|error| error.to_string());
        message::send(&self.socket, &report, &[])
    }

    /// Waits until the program ends, judge orders it to, or judge is gone.
    fn attend(&self, pid: libc::pid_t, started: Instant) -> Exit {
        let mut exit = Exit::default();
        let ended = loop {
            let files = [&self.socket, &self.child_signals]
                .map(|file| Some((file.as_fd(), Interest::Read)));
            let [ordered, _] = wait_for(files, Duration::MAX);
            let _ = (&self.child_signals).read(&mut [0; 256]);
            let ended = reap(pid, libc::WNOHANG, pid, &mut exit) > 0;
            if ended || (ordered && !self.pass_on_termination(pid)) {
                break ended;
            }
        };
        exit.wall = started.elapsed();
        if !ended || !platform::adopts_orphans() {
            platform::kill_descendants(pid);
        }
        // Orphans are reaped only now, so that their CPU time stays visible to the monitor.
        loop {
            match reap(-1, libc::WNOHANG, pid, &mut exit) {
                -1 => return exit,
                0 => {
                    platform::kill_descendants(pid);
                    reap(-1, 0, pid, &mut exit);
                }
                _ => {}
            }
        }
    }

    /// Reads an order that came while the program runs. False if it must be killed now.
    fn pass_on_termination(&self, leader: libc::pid_t) -> bool {
        let is_request = matches!(message::receive(&self.socket), Ok((Order::Terminate, _)));
        if is_request {
            // SAFETY: sending a signal touches no memory.
            unsafe { libc::kill(-leader, libc::SIGTERM) };
        }
        is_request
    }
}

/// Waits for a child and adds what it used to `exit`. Only `main` sets the status.
fn reap(which: libc::pid_t, options: i32, main: libc::pid_t, exit: &mut Exit) -> libc::pid_t {
    let mut status = 0;
    // SAFETY: all zeros is a valid rusage, and both pointers outlive the call.
    let (pid, usage) = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        (libc::wait4(which, &mut status, options, &mut usage), usage)
    };
    if pid > 0 {
        for time in [usage.ru_utime, usage.ru_stime] {
            exit.cpu += Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
        }
        exit.memory = exit.memory.max(usage.ru_maxrss as u64 * platform::MAXRSS_UNIT);
        if pid == main {
            exit.status = status;
        }
    }
    pid
}

fn pointers_to(strings: &[CString]) -> Vec<*const c_char> {
    strings.iter().map(|string| string.as_ptr()).chain([std::ptr::null()]).collect()
}

fn spawn(start: Start, mut files: Vec<OwnedFd>) -> io::Result<libc::pid_t> {
    let rules = if start.confined { files.pop() } else { None };
    let words = start.words.into_iter().map(|word| match word {
        Word::Text(text) => CString::new(text),
        Word::Bytes(bytes) => CString::new(bytes),
    });
    let words = words.collect::<Result<Vec<_>, _>>()?;
    let environment =
        start.environment.into_iter().map(CString::new).collect::<Result<Vec<_>, _>>()?;
    let (argv, envp) = (pointers_to(&words), pointers_to(&environment));
    let limits = [
        (libc::RLIMIT_CORE, Some(0)),
        (libc::RLIMIT_STACK, Some(start.stack)),
        (libc::RLIMIT_FSIZE, Some(start.file_size)),
        (libc::RLIMIT_CPU, start.cpu_seconds),
    ];
    let failure = AtomicI32::new(0);
    // SAFETY: the child may share this process's memory, so it makes only system calls.
    let pid = platform::spawn(&|| unsafe {
        platform::lead_group();
        libc::signal(libc::SIGPIPE, libc::SIG_DFL);
        for (target, file) in files.iter().enumerate() {
            libc::dup2(file.as_raw_fd(), target as RawFd);
            libc::close(file.as_raw_fd());
        }
        for (resource, wanted) in limits {
            let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
            if let Some(wanted) = wanted {
                libc::getrlimit(resource, &mut limit);
                let value = (wanted as libc::rlim_t).min(limit.rlim_max);
                // Programs may raise their own stack, which the memory limit covers.
                let rlim_max = if resource == libc::RLIMIT_STACK { limit.rlim_max } else { value };
                libc::setrlimit(resource, &libc::rlimit { rlim_cur: value, rlim_max });
            }
        }
        if platform::enter(rules.as_ref()) {
            libc::execve(argv[0], argv.as_ptr(), envp.as_ptr());
        }
        failure.store(io::Error::last_os_error().raw_os_error().unwrap_or(0), Relaxed);
        libc::_exit(127)
    })?;
    match failure.load(Relaxed) {
        0 => Ok(pid),
        code => {
            reap(pid, 0, pid, &mut Exit::default());
            Err(io::Error::from_raw_os_error(code))
        }
    }
}
