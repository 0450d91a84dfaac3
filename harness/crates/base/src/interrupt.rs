//! Ctrl-C, the gentler request to drop the work in hand, and deadlines.

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
use signal_hook::flag;

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static CANCELLED: AtomicBool = AtomicBool::new(false);

/// From now on the first Ctrl-C winds the work down, and the second exits at once.
pub fn catch_interrupts() -> std::io::Result<()> {
    static ONCE: AtomicBool = AtomicBool::new(false);
    if ONCE.swap(true, Relaxed) {
        return Ok(());
    }
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        flag::register_conditional_shutdown(signal, 130, INTERRUPTED.clone())?;
        flag::register(signal, INTERRUPTED.clone())?;
    }
    // A file-size limit on judge itself should fail the write, like a full disk, and not kill it.
    flag::register(SIGXFSZ, Arc::default()).map(drop)
}

pub fn interrupted() -> bool {
    INTERRUPTED.load(Relaxed)
}

/// Whether running programs should be ended and no more started.
pub fn cancelled() -> bool {
    interrupted() || CANCELLED.load(Relaxed)
}

pub fn cancel() {
    CANCELLED.store(true, Relaxed);
}

pub fn resume() {
    CANCELLED.store(false, Relaxed);
}

/// When a piece of work is to be dropped, wherever it has got to. Cancelling brings it forward to now.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Deadline(Option<Instant>);

impl Deadline {
    pub const NONE: Self = Self(None);

    pub fn after(time: Duration) -> Self {
        Self(Some(Instant::now() + time))
    }

    pub fn or_sooner(self, other: Self) -> Self {
        Self(self.0.into_iter().chain(other.0).min())
    }

    pub fn has_passed(self) -> bool {
        let Self(end) = self;
        cancelled() || end.is_some_and(|end| Instant::now() >= end)
    }
}
