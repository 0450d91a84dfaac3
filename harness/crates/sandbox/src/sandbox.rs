//! judge's handle on one supervisor and its scratch folder.

use super::message::{self, Exit, Greeting, Order, Start, Word};
use super::monitor::{Breach, Monitor, TICK};
use super::stream::{Interest, Stream, wait_for};
use super::{Access, Command, Limits, Protections, Usage, platform, scratch, supervisor};
use anyhow::{Context, Result, anyhow};
use judge_base::text::units::MIB;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Stdio};
use std::sync::{Arc, Mutex};

/// Supervisors between jobs. Starting one costs more than a small case does.
static IDLE: Mutex<Vec<Link>> = Mutex::new(Vec::new());

const LOST: &str = "lost the process that supervises solutions; was it killed?";

struct Link {
    process: Child,
    socket: UnixStream,
    greeting: Greeting,
    confined: bool,
    /// The rules made for the last program, which the next one usually shares.
    rules: Option<(Arc<Access>, Option<platform::Rules>)>,
}

impl Link {
    fn open(confined: bool) -> Result<Self> {
        let (socket, far_end) = UnixStream::pair()?;
        let mut command = std::process::Command::new(platform::own_executable()?);
        command.arg0("judge").arg(if confined {
            supervisor::CONFINED
        } else {
            supervisor::UNCONFINED
        });
        command.stdin(OwnedFd::from(far_end)).stdout(Stdio::null()).stderr(Stdio::null());
        // In a group of its own, the terminal's Ctrl-C reaches judge alone.
        let process =
            command.process_group(0).spawn().context("cannot start a supervisor process")?;
        drop(command);
        let (greeting, _) = message::receive::<Result<Greeting, String>>(&socket).context(LOST)?;
        let greeting = greeting.map_err(|reason| {
            anyhow!("cannot make a scratch folder: {reason}; free space, or set TMPDIR")
        })?;
        Ok(Self { process, socket, greeting, confined, rules: None })
    }

    /// The supervisor then clears up and exits.
    fn hang_up(&self) {
        let _ = self.socket.shutdown(std::net::Shutdown::Both);
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.hang_up();
        let _ = self.process.wait();
    }
}

/// Ends the idle supervisors, and waits until their folders are gone.
pub fn shut_down() {
    let mut idle = IDLE.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
    // Each waits some milliseconds for the kernel to free its namespaces, so all do that at once.
    idle.iter().for_each(Link::hang_up);
    idle.clear();
}

pub struct Sandbox {
    link: Option<Link>,
    running: bool,
}

/// How a program that ran to its end, or to a limit, fared.
pub struct Ended {
    pub exit: Exit,
    pub breach: Option<Breach>,
}

impl Sandbox {
    pub fn lease(confined: bool) -> Result<Self> {
        let idle = {
            let mut idle = IDLE.lock().expect("no panic holds the lock");
            idle.iter().rposition(|link| link.confined == confined).map(|found| idle.remove(found))
        };
        Ok(Self { link: Some(idle.map_or_else(|| Link::open(confined), Ok)?), running: false })
    }

    fn link(&self) -> &Link {
        self.link.as_ref().expect("the link is kept until the sandbox is dropped")
    }

    /// The working folder of the program, and the only place where it may write.
    pub fn scratch(&self) -> &Path {
        &self.link().greeting.scratch
    }

    pub fn empty_scratch(&self) -> Result<()> {
        scratch::empty(self.scratch())
            .with_context(|| format!("cannot empty {}", self.scratch().display()))
    }

    pub fn protections(&self) -> Protections {
        self.link().greeting.protections
    }

    /// Starts a program with `files` as its descriptors 0, 1, 2 and so on. One that `serves`
    /// many cases gets no backstop on its total CPU time.
    pub fn start(
        &mut self,
        command: &Command,
        limits: &Limits,
        files: &[BorrowedFd],
        serves: bool,
    ) -> Result<()> {
        let link = self.link.as_mut().expect("the link is kept until the sandbox is dropped");
        let scratch = &link.greeting.scratch;
        let mut files = files.to_vec();
        let mut confined = false;
        if let Some(access) = &command.access {
            if !link.rules.as_ref().is_some_and(|(last, _)| Arc::ptr_eq(last, access)) {
                let rules = platform::rules(access, scratch)
                    .context("cannot confine a program; try --no-sandbox")?;
                link.rules = Some((access.clone(), rules));
            }
            if let Some((_, Some(rules))) = &link.rules {
                files.push(rules.ruleset.as_fd());
                confined = true;
            }
        }
        let word = |word: &std::ffi::OsString| match word.to_str() {
            Some(text) => Word::Text(text.to_owned()),
            None => Word::Bytes(word.as_encoded_bytes().to_vec()),
        };
        let mut environment = command.environment.clone();
        if !environment.iter().any(|variable| variable.starts_with("HOME=")) {
            environment.push(format!("HOME={}", scratch.display()));
        }
        environment.push(format!("TMPDIR={}", scratch.display()));
        let start = Start {
            words: command.words.iter().map(word).collect(),
            environment,
            stack: command.stack,
            file_size: limits.output + MIB,
            cpu_seconds: (!serves).then(|| limits.cpu.as_secs() + 2),
            confined,
        };
        message::send(&link.socket, &Order::Start(start), &files).context(LOST)?;
        self.running = true;
        Ok(())
    }

    /// Becomes readable when the program has ended.
    pub fn ending(&self) -> Option<(BorrowedFd<'_>, Interest)> {
        self.running.then(|| (self.link().socket.as_fd(), Interest::Read))
    }

    /// Waits for the program's end. No descendant survives it.
    pub fn wait(&mut self) -> Result<Exit> {
        let (report, _) =
            message::receive::<Result<Exit, String>>(&self.link().socket).context(LOST)?;
        self.running = false;
        report.map_err(|reason| {
            anyhow!(
                "cannot start the program: {reason}; if it needs files elsewhere, \
                 list them under `readable`"
            )
        })
    }

    /// Sends SIGTERM to the program's process group, and does not wait.
    pub fn terminate(&self) -> Result<()> {
        message::send(&self.link().socket, &Order::Terminate, &[]).context(LOST)
    }

    pub fn kill(&mut self) -> Result<Exit> {
        message::send(&self.link().socket, &Order::Kill, &[]).context(LOST)?;
        self.wait()
    }

    /// What the running program and its descendants use now.
    pub fn usage(&self, memory_limit: u64) -> Usage {
        platform::usage(self.link().greeting.pid, memory_limit)
    }

    /// The running processes, parents first. Empty where looking would cost too much.
    pub fn processes(&self) -> Vec<u32> {
        platform::descendants(self.link().greeting.pid)
    }

    /// The peak memory of a process since the last call, and its present size.
    pub fn take_peak_memory(&self, pid: u32) -> Option<(u64, u64)> {
        platform::take_peak_memory(pid)
    }

    /// Runs a program on three streams, until it ends or breaks a limit.
    pub fn run(
        &mut self,
        command: &Command,
        limits: &Limits,
        streams: [&Stream; 3],
    ) -> Result<Ended> {
        self.start(command, limits, &streams.map(Stream::as_fd), false)?;
        let mut monitor = Monitor::new(*limits);
        let (exit, breach) = loop {
            if wait_for([self.ending()], TICK)[0] {
                break (self.wait()?, None);
            }
            if let Some(breach) = monitor.check(self, || streams[1].size().max(streams[2].size())) {
                break (self.kill()?, Some(breach));
            }
        };
        Ok(Ended { exit: monitor.complete(exit), breach })
    }
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        let reusable = (!self.running || self.kill().is_ok()) && self.empty_scratch().is_ok();
        if let (true, Some(link), Ok(mut idle)) = (reusable, self.link.take(), IDLE.lock()) {
            idle.push(link);
        }
    }
}
