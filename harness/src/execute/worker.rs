//! judge's side of a function driver. docs/architecture.md describes the protocol.

use super::ending::{Facts, enforced, read_log};
use super::{Ending, Execution, Output, program};
use crate::build::Artifact;
use crate::process::{
    Breach, Cell, Exit, Interest, Limits, Monitor, Stream, TICK, pipe_with, wait_for,
};
use crate::text::units::MIB;
use crate::text::{abridge, escape_line};
use crate::value::{self, Returned, Value};
use anyhow::{Result, bail};
use std::borrow::Cow;
use std::io::{PipeReader, PipeWriter, Read, Write};
use std::os::fd::AsFd;
use std::time::Duration;

/// A runtime that has grown by this much is replaced, so that figures stay each case's own.
const MOST_GROWTH: u64 = 32 * MIB;
const START_UP_TIME: Duration = Duration::from_secs(20);
/// For reading arguments and writing results, which the solution's limit does not cover.
const DRIVER_ALLOWANCE: Duration = Duration::from_millis(200);

/// One call, with arguments that are known to fit.
pub struct Call<'a> {
    pub arguments: Cow<'a, [Value]>,
    /// Whether the changed argument is wanted beside the returned count.
    pub wants_argument: bool,
}

pub struct Worker {
    cell: Cell,
    requests: PipeWriter,
    replies: PipeReader,
    log: Stream,
    is_shared: bool,
    is_sound: bool,
    /// Whether it runs cases in its own process, and not in forked children.
    is_resident: bool,
    size_at_start: Option<u64>,
    /// How it ended, if it never became ready.
    stillborn: Option<Exchange>,
}

/// What one request brought.
#[derive(Default)]
struct Exchange {
    reply: Vec<u8>,
    /// Set if the worker is gone.
    exit: Option<Exit>,
    breach: Option<Breach>,
    cpu: Duration,
    wall: Duration,
    memory: u64,
}

/// The lines of a reply.
#[derive(Default)]
struct Reply<'a> {
    /// CPU time, wall time and JSON.
    results: Vec<(Duration, Duration, &'a str)>,
    refusal: Option<&'a str>,
    /// CPU time outside the calls that counts towards the limit. Its presence marks a clean end.
    setup: Option<Duration>,
    status: i32,
    /// The CPU time and peak memory of the forked child.
    child: Option<(Duration, u64)>,
    retires: bool,
}

impl<'a> Reply<'a> {
    fn read(text: &'a str) -> Self {
        let nanos = |text: Option<&str>| {
            Duration::from_nanos(text.and_then(|text| text.parse().ok()).unwrap_or(0))
        };
        let mut reply = Self::default();
        for line in text.split('\n') {
            let (mark, rest) = line.split_once(' ').unwrap_or((line, ""));
            let mut fields = rest.splitn(3, ' ');
            match mark {
                "=" => reply.results.push((
                    nanos(fields.next()),
                    nanos(fields.next()),
                    fields.next().unwrap_or_default(),
                )),
                "!" => reply.refusal = Some(rest),
                "+" => reply.setup = Some(nanos(fields.next())),
                "retire" => reply.retires = true,
                "." => {
                    reply.status =
                        fields.next().and_then(|status| status.parse().ok()).unwrap_or(0);
                    reply.child = Some(nanos(fields.next())).zip(
                        fields.next().and_then(|kib| kib.parse::<u64>().ok()?.checked_mul(1024)),
                    );
                }
                _ => {}
            }
        }
        reply
    }
}

fn is_complete(reply: &[u8]) -> bool {
    let Some(body) = reply.strip_suffix(b"\n") else { return false };
    body[memchr::memrchr(b'\n', body).map_or(0, |newline| newline + 1)..].starts_with(b". ")
}

impl Worker {
    pub fn start(artifact: &Artifact, limits: &Limits, is_shared: bool) -> Result<Self> {
        let mut cell = program::lease(artifact)?;
        let ((their_requests, requests), (replies, their_replies)) =
            (pipe_with(Interest::Write)?, pipe_with(Interest::Read)?);
        let (nothing, log) = (Stream::holding(b"")?, Stream::sink()?);
        let mut command = artifact.command.clone();
        command.environment.extend(is_shared.then(|| "JUDGE_SHARED_STATE=1".to_owned()));
        cell.start(
            &command,
            limits,
            &[
                nothing.as_fd(),
                log.as_fd(),
                log.as_fd(),
                their_requests.as_fd(),
                their_replies.as_fd(),
            ],
            true,
        )?;
        let mut worker = Self {
            cell,
            requests,
            replies,
            log,
            is_shared,
            is_sound: true,
            is_resident: true,
            size_at_start: None,
            stillborn: None,
        };
        let monitor = Monitor::new(enforced(artifact, &limits.with_time(START_UP_TIME)));
        let greeting = worker.exchange(b"", monitor, |reply| reply.ends_with(b"ready\n"))?;
        if greeting.exit.is_some() && greeting.breach.is_none() {
            let said = abridge(&read_log(&worker.log, worker.log.size())?, 10, 200);
            bail!(
                "the {} driver does not start; if the runtime needs files elsewhere, list them under `readable`\n{said}",
                artifact.setup.language.name()
            );
        }
        worker.size_at_start = worker
            .cell
            .processes()
            .first()
            .and_then(|&pid| worker.cell.take_peak_memory(pid))
            .map(|(_, size)| size);
        worker.stillborn = Some(greeting).filter(|greeting| greeting.breach.is_some());
        Ok(worker)
    }

    pub fn is_sound(&self) -> bool {
        self.is_sound
    }

    pub fn is_resident(&self) -> bool {
        self.is_resident
    }

    fn exchange(
        &mut self,
        mut request: &[u8],
        mut monitor: Monitor,
        is_done: fn(&[u8]) -> bool,
    ) -> Result<Exchange> {
        let mut exchange = Exchange::default();
        let mut is_open = true;
        loop {
            match self.requests.write(request) {
                Ok(sent) => request = &request[sent..],
                Err(error) if error.kind() == std::io::ErrorKind::BrokenPipe => request = &[],
                Err(_) => {}
            }
            let writable = (!request.is_empty()).then(|| (self.requests.as_fd(), Interest::Write));
            let [readable, ended, _] = wait_for(
                [
                    is_open.then(|| (self.replies.as_fd(), Interest::Read)),
                    self.cell.ending(),
                    writable,
                ],
                TICK,
            );
            if readable {
                // Reading stops at a full pipe's worth, so that a flood is still watched.
                let before = exchange.reply.len();
                let drained = (&self.replies).take(MIB).read_to_end(&mut exchange.reply);
                is_open = drained.is_err() || exchange.reply.len() > before;
                if is_done(&exchange.reply) {
                    break;
                }
            } else if ended {
                exchange.exit = Some(self.cell.wait()?);
                break;
            }
            exchange.breach =
                monitor.check(&self.cell, || self.log.size().max(exchange.reply.len() as u64));
            if exchange.breach.is_some() {
                exchange.exit = Some(self.cell.kill()?);
                break;
            }
        }
        self.is_sound &= exchange.exit.is_none();
        Ok(Exchange {
            cpu: monitor.cpu,
            wall: monitor.elapsed(),
            memory: monitor.memory,
            ..exchange
        })
    }

    /// Makes the calls. The execution is that of all of them together, and has no output.
    pub fn serve(
        &mut self,
        artifact: &Artifact,
        calls: &[Call],
        limits: &Limits,
        patience: &Limits,
    ) -> Result<(Execution, Vec<(Returned, Duration)>)> {
        let wants_argument = calls.iter().any(|call| call.wants_argument);
        let mut request = format!("{}[", u8::from(wants_argument));
        for (index, call) in calls.iter().enumerate() {
            request.extend((index > 0).then_some(','));
            value::write_list(&call.arguments, &mut request);
        }
        request.push_str("]\n");
        let allowance = DRIVER_ALLOWANCE + Duration::from_nanos(100) * request.len() as u32;
        let watched = Limits {
            cpu: patience.cpu + allowance,
            wall: patience.wall + allowance,
            ..enforced(artifact, patience)
        };
        let exchange = match self.stillborn.take() {
            Some(greeting) => greeting,
            None => self.exchange(request.as_bytes(), Monitor::resuming(watched), is_complete)?,
        };
        let text = String::from_utf8_lossy(&exchange.reply);
        let reply = Reply::read(&text);
        let is_whole = reply.setup.is_some()
            && reply.results.len() == calls.len()
            && exchange.breach.is_none();
        let (cpu, wall) = match is_whole {
            true => (
                reply.results.iter().map(|result| result.0).sum(),
                reply.results.iter().map(|result| result.1).sum(),
            ),
            false => (reply.child.map_or(exchange.cpu, |(cpu, _)| cpu), exchange.wall),
        };
        let (memory, stray_cpu) = self.settle(&exchange, &reply)?;
        let counted = cpu + reply.setup.unwrap_or_default() + stray_cpu;
        let log_size = self.log.size();
        let log = read_log(&self.log, log_size)?;
        if log_size > 0 {
            self.log.clear()?;
        }
        let status = exchange.exit.map_or(reply.status, |exit| exit.status);
        let exit = Exit { status, cpu: counted, wall, memory: memory.unwrap_or(0) };
        let facts = Facts {
            exit,
            breach: exchange.breach,
            written: log_size.max(exchange.reply.len() as u64),
            log: &log,
        };
        let mut results = Vec::new();
        let ending = match (facts.ending(artifact, limits), reply.refusal) {
            (Ending::Finished, Some(reason)) => Ending::Unwritable(escape_line(reason)),
            (Ending::Finished, None) if !is_whole => {
                Ending::Crashed("the program exited before the function returned".to_owned())
            }
            (Ending::Finished, None) => match reply
                .results
                .iter()
                .map(|&(cpu, _, json)| Ok((returned(artifact, json, wants_argument)?, cpu)))
                .collect()
            {
                Ok(read) => {
                    results = read;
                    Ending::Finished
                }
                Err(reason) => Ending::Unwritable(reason),
            },
            (other, _) => other,
        };
        self.is_sound &= !(self.is_resident && matches!(ending, Ending::OutOfMemory(_)));
        let cpu = if matches!(ending, Ending::OutOfTime(_)) { counted } else { cpu };
        Ok((
            Execution { ending, cpu, wall, memory, output: Output::Nothing, log, log_size },
            results,
        ))
    }

    /// Clears up after a request. Returns its peak memory, and the time of processes it left.
    fn settle(&mut self, exchange: &Exchange, reply: &Reply) -> Result<(Option<u64>, Duration)> {
        self.is_resident &= reply.child.is_none();
        let mut peak =
            reply.child.map(|(_, memory)| memory).or(exchange.exit.map(|exit| exit.memory));
        let mut stray_cpu = Duration::ZERO;
        if self.is_sound {
            let processes = self.cell.processes();
            if let Some((highest, size)) = processes
                .first()
                .filter(|_| self.is_resident)
                .and_then(|&pid| self.cell.take_peak_memory(pid))
            {
                peak = Some(highest);
                self.is_sound &=
                    self.is_shared || size < self.size_at_start.unwrap_or(size) + MOST_GROWTH;
            }
            if processes.len() > 1 {
                stray_cpu = exchange.cpu.saturating_sub(
                    reply.results.iter().map(|result| result.0).sum::<Duration>()
                        + DRIVER_ALLOWANCE,
                );
            }
            self.is_sound &= processes.len() <= 1 && !reply.retires;
            if self.is_sound {
                self.cell.empty_scratch()?;
            } else {
                self.cell.kill()?;
            }
        }
        Ok((
            peak.map(|peak| peak.max(exchange.memory))
                .or((exchange.memory > 0).then_some(exchange.memory)),
            stray_cpu,
        ))
    }
}

fn returned(artifact: &Artifact, json: &str, with_argument: bool) -> Result<Returned, String> {
    let mut value = value::parse(json)
        .map_err(|fault| format!("the result is no value that judge knows: {}", fault.message))?;
    let mut kept = None;
    if let (true, Value::List(pair)) = (with_argument, &mut value) {
        let (argument, count) = (pair.pop().unwrap_or_default(), pair.pop().unwrap_or_default());
        kept = Returned::prefix(&count, argument);
        value = count;
    }
    if let Some(entry) = artifact.entry.as_ref().filter(|entry| !entry.is_design()) {
        let function = entry.function();
        let changed = function.parameters.get(entry.changed).filter(|_| function.is_void());
        changed.map_or(&function.returns, |parameter| &parameter.kind).convert(&mut value);
    }
    Ok(Returned { value, kept })
}
