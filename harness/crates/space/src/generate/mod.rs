//! Builds valid inputs from a model: cell by cell, each within what the earlier ones allow.
//! Properties are then imposed, what is still broken is repaired, and only what cannot be is rejected.

mod adversarial;
mod clues;
mod corners;
mod draft;
mod enumerator;
mod impose;
mod maze;
mod mutate;
mod numbers;
mod patterns;
mod plan;
mod profile;
mod random;
mod tiny;

pub use clues::{Clues, Literals};
pub use corners::{Corner, Means, corners};
pub use mutate::{mutate, mutate_with};
pub use patterns::Pattern;
pub use plan::{Plan, USUAL_CELLS};
pub use profile::Profile;
pub use random::Random;
pub use tiny::tiny;

pub(crate) use draft::{Draft, Position};
pub(crate) use profile::EdgeOrder;

use crate::constraint::{Evaluator, Instance};
use std::collections::BTreeSet;

const ATTEMPTS: usize = 40;
/// The most cells of an input that only shows that there is one.
const PROBE_CELLS: usize = 3000;

/// On failure, the lines that the drafts broke. It also fails once the work is stopped.
pub fn generate<'a>(
    model: impl Into<Evaluator<'a>>,
    plan: Plan,
    random: &mut Random,
) -> Result<Instance, BTreeSet<usize>> {
    first_valid_draft(&model.into(), plan, random)
}

pub(crate) fn first_valid_draft(
    evaluator: &Evaluator,
    plan: Plan,
    random: &mut Random,
) -> Result<Instance, BTreeSet<usize>> {
    let (mut broken, mut work) = (BTreeSet::new(), 0);
    for attempt in 0..ATTEMPTS {
        // A plan that cannot be met is loosened step by step.
        let plan = match attempt {
            0..3 => plan,
            3..10 => Plan { pattern: None, profile: None, ..plan },
            _ => Plan {
                pattern: None,
                profile: None,
                is_exact: false,
                size: plan.size.max(attempt as u64 - 6),
                ..plan
            },
        };
        let mut instance = Draft::new(evaluator, plan, random).complete();
        if evaluator.is_stopped() {
            break;
        }
        evaluator.model.settle_kinds(&mut instance);
        if evaluator.is_valid(&instance) || evaluator.repair(&mut instance) {
            return Ok(instance);
        }
        broken.extend(evaluator.first_broken(&instance).map(|rule| rule.line));
        work += instance.cells();
        // Large drafts are slow to fail, so they get fewer attempts.
        if work > 3 * plan.cells {
            break;
        }
    }
    Err(broken)
}

/// Fails, with the lines that stand in the way, if no input at all can be made. Work that is
/// stopped blames no line.
pub fn probe<'a>(model: impl Into<Evaluator<'a>>) -> Result<(), BTreeSet<usize>> {
    let (evaluator, mut broken) = (model.into(), BTreeSet::new());
    for (stream, size) in (0..).zip([1, 3, 8, 8, 30, 30, 200, 2000]) {
        let plan = Plan { cells: PROBE_CELLS, ..Plan::up_to(size) };
        match first_valid_draft(&evaluator, plan, &mut Random::new(0, stream)) {
            Ok(_) => return Ok(()),
            Err(_) if evaluator.is_stopped() => return Ok(()),
            Err(lines) => broken.extend(lines),
        }
    }
    Err(evaluator.model.related_lines(&broken))
}
