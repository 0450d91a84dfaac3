//! The commands that do one job and report on it.

use super::arguments::{self, Gen, Problems};
use super::context::Context;
use crate::build::Builder;
use crate::progress::Progress;
use crate::project::Selection;
use crate::report::Report;
use crate::suite;
use crate::verdict::Status;
use anyhow::Result;

fn on_targets(
    context: &Context,
    targets: &arguments::Targets,
    job: impl FnOnce(&[Selection], &Builder, &dyn Progress) -> Result<Report>,
) -> Result<Status> {
    let (project, selections) = context.select(targets)?;
    let builder = context.builder(&project)?;
    context.report_on(|progress| job(&selections, &builder, progress))
}

impl Problems {
    fn targets(&self) -> arguments::Targets {
        arguments::Targets { targets: self.problems.clone(), problem: None, cases: None }
    }
}

pub fn check(context: &Context, arguments: &Problems) -> Result<Status> {
    on_targets(context, &arguments.targets(), |selections, builder, progress| {
        suite::audit(selections, builder, progress).map(Report::Check)
    })
}

pub fn generate(context: &Context, arguments: &Gen) -> Result<Status> {
    on_targets(context, &arguments.problems.targets(), |selections, builder, progress| {
        suite::generate_suites(
            selections,
            builder,
            arguments.seed,
            arguments.count as usize,
            progress,
        )
        .map(Report::Gen)
    })
}
