//! Runs a solution against an interactor, passing every byte along.
//!
//! Standing in between lets judge record the dialogue, and makes the outcome the same on every
//! run. When a solution fails, the interactor still gets all that it wrote but not the end of its
//! input. If the interactor then rejects, it rejects what was said; if it only waits for more,
//! the solution's own failure stands. Which of the two exited first never matters.

use super::ending::enforced;
use super::{Execution, Finished, Output, Runner, program};
use crate::build::Artifact;
use crate::process::{
    Breach, Cell, Interest, Limits, Monitor, Outcome, Stream, TICK, pipe_with, unread_bytes,
    wait_for,
};
use crate::text::units::MIB;
use anyhow::Result;
use std::collections::VecDeque;
use std::io::{PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::time::{Duration, Instant};

const LINES_KEPT: usize = 30;
const LINE_WIDTH_KEPT: usize = 400;
/// What passing one message along may cost, which the solution's wall-clock cap does not count.
const RELAY_TIME: Duration = Duration::from_micros(100);
/// How long an interactor gets to speak after the solution has failed, if it is never seen asleep.
const LAST_WORD: Duration = Duration::from_secs(3);
const LOOKS_ASLEEP: u32 = 5;

pub struct Partner<'a> {
    pub runner: &'a Runner,
    pub arguments: &'a [String],
    pub files: &'a [(&'a str, &'a [u8])],
    /// The exit code by which it accepts.
    pub accepts: i32,
}

pub struct Dialogue {
    /// None if it was only waiting for a solution that had failed.
    pub interactor: Option<Finished>,
    /// The last lines: `>` from the solution, `<` to it.
    pub transcript: Vec<u8>,
}

#[derive(Default)]
struct Transcript {
    lines: VecDeque<Vec<u8>>,
    dropped: usize,
}

impl Transcript {
    fn record(&mut self, mark: &[u8], bytes: &[u8]) {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            if !self
                .lines
                .back()
                .is_some_and(|line| line.starts_with(mark) && !line.ends_with(b"\n"))
            {
                self.lines.push_back(mark.to_vec());
            }
            let line = self.lines.back_mut().expect("a line was just added");
            line.truncate(LINE_WIDTH_KEPT);
            line.extend_from_slice(piece);
            if self.lines.len() > LINES_KEPT {
                self.lines.pop_front();
                self.dropped += 1;
            }
        }
    }

    fn text(&self) -> Vec<u8> {
        let head =
            (self.dropped > 0).then(|| format!("… {} earlier lines", self.dropped).into_bytes());
        head.iter()
            .chain(&self.lines)
            .map(|line| line.trim_ascii_end())
            .collect::<Vec<_>>()
            .join(&b'\n')
    }
}

/// One direction of the dialogue.
struct Relay {
    from: Option<PipeReader>,
    to: Option<PipeWriter>,
    /// The listener's end, kept to see what it has left unread, and so that writes never fail.
    listener: PipeReader,
    waiting: VecDeque<u8>,
    passed: u64,
    mark: &'static [u8],
}

impl Relay {
    /// Also returns the speaker's end.
    fn new(mark: &'static [u8]) -> Result<(Self, PipeWriter)> {
        let ((from, speaker), (listener, to)) =
            (pipe_with(Interest::Read)?, pipe_with(Interest::Write)?);
        Ok((
            Self {
                from: Some(from),
                to: Some(to),
                listener,
                waiting: VecDeque::new(),
                passed: 0,
                mark,
            },
            speaker,
        ))
    }

    fn interests(&self) -> [Option<(BorrowedFd<'_>, Interest)>; 2] {
        let writable = self.to.as_ref().filter(|_| !self.waiting.is_empty());
        [
            self.from.as_ref().map(|from| (from.as_fd(), Interest::Read)),
            writable.map(|to| (to.as_fd(), Interest::Write)),
        ]
    }

    fn pump(&mut self, is_readable: bool, transcript: &mut Transcript) {
        let mut chunk = [0; 1 << 14];
        match self.from.as_mut().filter(|_| is_readable).map(|from| from.read(&mut chunk)) {
            Some(Ok(0)) => self.from = None,
            Some(Ok(length)) => {
                transcript.record(self.mark, &chunk[..length]);
                self.waiting.extend(&chunk[..length]);
                self.passed += length as u64;
            }
            _ => {}
        }
        if let Some(Ok(sent)) = self
            .to
            .as_mut()
            .filter(|_| !self.waiting.is_empty())
            .map(|to| to.write(self.waiting.as_slices().0))
        {
            self.waiting.drain(..sent);
        }
    }

    fn is_delivered(&self) -> bool {
        self.from.is_none() && self.waiting.is_empty()
    }

    fn is_heard(&self) -> bool {
        self.waiting.is_empty() && unread_bytes(self.listener.as_fd()) == 0
    }
}

struct Side {
    cell: Cell,
    monitor: Monitor,
    log: Stream,
    outcome: Option<Outcome>,
}

impl Side {
    fn attend(&mut self, has_ended: bool, written: u64) -> Result<()> {
        if self.outcome.is_none() && has_ended {
            self.outcome =
                Some(Outcome { exit: self.monitor.complete(self.cell.wait()?), breach: None });
        } else if self.outcome.is_none() {
            let breach = self.monitor.check(&self.cell, || written.max(self.log.size()));
            breach.map_or(Ok(()), |_| self.stop(breach))?;
        }
        Ok(())
    }

    fn stop(&mut self, breach: Option<Breach>) -> Result<()> {
        if self.outcome.is_none() {
            self.outcome = Some(Outcome { exit: self.monitor.complete(self.cell.kill()?), breach });
        }
        Ok(())
    }

    fn ended_with(&self, code: i32) -> Option<bool> {
        self.outcome
            .as_ref()
            .map(|outcome| outcome.breach.is_none() && outcome.exit.status == code << 8)
    }
}

pub fn hold(
    artifact: &Artifact,
    partner: &Partner,
    limits: &Limits,
    patience: &Limits,
) -> Result<(Execution, Dialogue)> {
    let ((mut questions, solution_out), (mut answers, interactor_out)) =
        (Relay::new(b"> ")?, Relay::new(b"< ")?);
    let open = |mut cell: Cell, command, limits: Limits, input: &PipeReader, output: PipeWriter| {
        let log = Stream::sink()?;
        cell.start(command, &limits, &[input.as_fd(), output.as_fd(), log.as_fd()], false)?;
        anyhow::Ok(Side { cell, monitor: Monitor::new(limits), log, outcome: None })
    };
    let (cell, command) = partner.runner.set_up(partner.arguments, partner.files)?;
    let own_limits = Limits {
        output: limits.output.max(64 * MIB),
        ..enforced(&partner.runner.artifact, &partner.runner.limits)
    };
    let mut interactor = open(cell, &command, own_limits, &questions.listener, interactor_out)?;
    let mut solution = open(
        program::lease(artifact)?,
        &artifact.command,
        enforced(artifact, patience),
        &answers.listener,
        solution_out,
    )?;
    let mut transcript = Transcript::default();
    let (mut relayed, mut looks_asleep, mut failed_at) = (Duration::ZERO, 0, None);
    let mut is_only_waiting = false;
    while solution.outcome.is_none() || interactor.outcome.is_none() {
        let ([ask, deliver_question], [tell, deliver_answer]) =
            (questions.interests(), answers.interests());
        let ready = wait_for(
            [
                ask,
                tell,
                solution.cell.ending(),
                interactor.cell.ending(),
                deliver_question,
                deliver_answer,
            ],
            TICK,
        );
        questions.pump(ready[0], &mut transcript);
        answers.pump(ready[1], &mut transcript);
        relayed += RELAY_TIME * u32::from(ready[0] || ready[1]);
        solution.monitor.excused = relayed + interactor.monitor.cpu;
        if solution.outcome.is_none() {
            interactor.monitor.excused = solution.monitor.elapsed();
        }
        solution.attend(ready[2], questions.passed)?;
        interactor.attend(ready[3], answers.passed)?;
        match interactor.ended_with(partner.accepts) {
            Some(false) => solution.stop(None)?,
            Some(true) if answers.is_delivered() => answers.to = None,
            _ => {}
        }
        match solution.ended_with(0) {
            Some(true) if questions.is_delivered() => questions.to = None,
            Some(false) if interactor.outcome.is_none() && !ready.contains(&true) => {
                let is_asleep = interactor.cell.usage(u64::MAX).asleep;
                looks_asleep = if is_asleep && questions.is_heard() { looks_asleep + 1 } else { 0 };
                let is_overdue = failed_at.get_or_insert_with(Instant::now).elapsed() > LAST_WORD;
                if looks_asleep >= LOOKS_ASLEEP || is_overdue {
                    // One that is busy or deaf by now has hung, and that is not the solution's fault.
                    let timed_out = solution
                        .outcome
                        .as_ref()
                        .is_some_and(|outcome| outcome.breach == Some(Breach::Wall));
                    is_only_waiting =
                        !timed_out || (questions.is_heard() && interactor.monitor.cpu < LAST_WORD);
                    interactor.stop(Some(Breach::Wall))?;
                }
            }
            _ => {}
        }
    }
    questions.pump(true, &mut transcript);
    answers.pump(true, &mut transcript);
    let [Some(own), Some(theirs)] = [solution.outcome, interactor.outcome] else {
        unreachable!("the loop ends when both have")
    };
    let execution = Execution {
        output: Output::Nothing,
        ..program::conclude(artifact, &own, &solution.log, questions.passed, limits)?
    };
    let judged = program::conclude(
        &partner.runner.artifact,
        &theirs,
        &interactor.log,
        answers.passed,
        &own_limits,
    )?;
    let finished = (!is_only_waiting).then(|| Finished::new(judged, &theirs, interactor.cell));
    Ok((execution, Dialogue { interactor: finished, transcript: transcript.text() }))
}
