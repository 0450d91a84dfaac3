//! Standard output, standard error, and the progress line.

use anstyle::AnsiColor;
use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use judge_base::files;
use judge_base::progress::Progress;
use judge_base::text::{escape, escape_line, wrap};
use judge_base::verdict::Verdict;
use std::io::{ErrorKind, IsTerminal, Write};
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

static IS_CLOSED: AtomicBool = AtomicBool::new(false);

/// Prints text that may hold colour codes. They are dropped in a pipe and under NO_COLOR.
pub fn print(text: &str) -> Result<()> {
    let mut out = anstream::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        // A reader such as `head` has all that it wants.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => IS_CLOSED.store(true, Relaxed),
        other => other.context("cannot write to standard output")?,
    }
    Ok(())
}

/// Whether nobody reads standard output any more.
pub fn is_closed() -> bool {
    IS_CLOSED.load(Relaxed)
}

/// Prints lines that may hold a user's names or a program's output.
pub fn say(text: &str) -> Result<()> {
    print(&(fit(text, std::io::stdout()) + "\n"))
}

/// Escapes it, and on a terminal breaks it between words. Code keeps its lines.
fn fit(text: &str, stream: impl std::os::fd::AsFd) -> String {
    let text = escape(text.as_bytes());
    let Some((width, _)) = terminal_size::terminal_size_of(stream) else { return text };
    let fit_line = |line: &str| {
        let words = line.trim_start_matches(' ');
        if words.starts_with(['#', '"']) || words.contains("| ") {
            return line.to_owned();
        }
        let indent = &line[..line.len() - words.len()];
        let lines = wrap(words, usize::from(width.0).saturating_sub(indent.len()));
        indent.to_owned() + &lines.join(&format!("\n{indent}"))
    };
    text.split('\n').map(fit_line).collect::<Vec<_>>().join("\n")
}

pub fn note(text: &str) {
    let _ = writeln!(anstream::stderr(), "{}", fit(text, std::io::stderr()));
}

pub fn warn(text: &str) {
    note(&format!("warning: {text}"));
}

pub fn error(error: &anyhow::Error) {
    let style = AnsiColor::Red.on_default().bold();
    let text = fit(&format!("error: {error:#}"), std::io::stderr());
    let _ = writeln!(
        anstream::stderr(),
        "{}",
        text.replacen("error:", &format!("{style}error:{style:#}"), 1)
    );
}

/// Starts a new page on a terminal. The old one stays in the scrollback.
pub fn clear() {
    if std::io::stdout().is_terminal() {
        let _ = write!(std::io::stdout(), "\x1b[2J\x1b[H");
    }
}

pub fn width() -> Option<usize> {
    terminal_size::terminal_size_of(std::io::stdout()).map(|(width, _)| width.0.into())
}

/// A live line on standard error, if that is a terminal.
pub struct Meter {
    bar: Option<ProgressBar>,
    /// The solutions whose first failure has been shown above the line.
    failed: Option<Mutex<Vec<String>>>,
}

impl Meter {
    pub fn new(shows_failures: bool) -> Self {
        let bar = std::io::stderr()
            .is_terminal()
            .then(|| ProgressBar::with_draw_target(None, ProgressDrawTarget::stderr()));
        Self { bar, failed: shows_failures.then(Mutex::default) }
    }

    fn tell(&self, line: &str) {
        self.bar.as_ref().map_or_else(|| note(line), |bar| bar.suspend(|| note(line)));
    }
}

impl Progress for Meter {
    fn stage(&self, label: &str, steps: Option<u64>) {
        let Some(bar) = &self.bar else { return };
        let template = match steps {
            Some(_) => "{spinner} {prefix} {bar:24} {human_pos}/{human_len} {wide_msg}",
            None => "{spinner} {prefix} {human_pos} · {elapsed} {wide_msg}",
        };
        bar.set_style(
            ProgressStyle::with_template(template).expect("a valid template").progress_chars("━╸─"),
        );
        bar.reset();
        bar.set_length(steps.unwrap_or(0));
        bar.set_prefix(escape_line(label));
        bar.set_message("");
        bar.enable_steady_tick(Duration::from_millis(100));
    }

    fn advance(&self, steps: u64) {
        if let Some(bar) = &self.bar {
            bar.inc(steps);
        }
    }

    fn doing(&self, what: &str) {
        if let Some(bar) = self.bar.as_ref().filter(|bar| bar.message() != what) {
            bar.set_message(escape_line(what));
        }
    }

    fn found(&self, solution: &str, what: &str) {
        self.tell(&format!("found: {solution} gets {what}"));
    }

    fn failed(&self, solution: &str, case: &str, verdict: Verdict) {
        let Some(Ok(mut shown)) = self.failed.as_ref().map(Mutex::lock) else { return };
        if !shown.iter().any(|earlier| earlier == solution) {
            shown.push(solution.to_owned());
            self.tell(&format!("✗ {solution}: {verdict} on {case}"));
        }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
    }
}

/// Reads a file that the user named. At a terminal, `-` says what to paste.
pub fn read_input(path: &Path, limit: u64, what: &str) -> Result<Vec<u8>> {
    if path == Path::new("-") && std::io::stdin().is_terminal() {
        note(&format!("paste {what}, then press Ctrl-D on a line of its own"));
    }
    files::read_argument(path, limit)
}
