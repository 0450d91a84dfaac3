//! Checks an instance against the rules, explains what it breaks, and repairs it.

mod axes;
mod bindings;
mod domain;
mod edit;
mod explain;
mod folds;
mod kinds;
mod repair;
mod shortcut;
mod totals;
mod view;

pub use edit::Edit;
pub use view::View;

use super::{Instance, Model};
use judge_base::interrupt::Deadline;
use std::cell::Cell;

/// Asking reads a clock, which costs about as much as one step of a loop.
const STEPS_PER_POLL: u32 = 16;

/// A model at work on one thread, until a deadline or until the user interrupts. A plain `&Model`
/// converts to one that has no deadline.
pub struct Evaluator<'a> {
    pub model: &'a Model,
    deadline: Deadline,
    steps_to_poll: Cell<u32>,
}

impl Model {
    pub fn until(&self, deadline: Deadline) -> Evaluator<'_> {
        Evaluator { model: self, deadline, steps_to_poll: Cell::new(0) }
    }

    pub fn is_valid(&self, instance: &Instance) -> bool {
        self.until(Deadline::NONE).is_valid(instance)
    }

    /// Each line that the instance breaks, with how.
    pub fn complaints(&self, instance: &Instance) -> Vec<(usize, String)> {
        self.until(Deadline::NONE).complaints(instance)
    }
}

impl<'a> From<&'a Model> for Evaluator<'a> {
    fn from(model: &'a Model) -> Self {
        model.until(Deadline::NONE)
    }
}

impl Evaluator<'_> {
    pub(crate) fn is_stopped(&self) -> bool {
        self.deadline.has_passed()
    }

    /// `is_stopped`, asked only every few calls until it is true. A loop that stops for this leaves
    /// a partial result, so whatever vouches for a result asks `is_stopped` itself at its end.
    pub(crate) fn should_stop(&self) -> bool {
        match self.steps_to_poll.get() {
            0 if self.is_stopped() => return true,
            0 => self.steps_to_poll.set(STEPS_PER_POLL),
            steps => self.steps_to_poll.set(steps - 1),
        }
        false
    }
}
