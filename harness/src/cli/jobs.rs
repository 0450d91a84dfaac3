//! The commands that do one job and report on it.

use super::arguments::{self, Bench, Gen, Problems, Regress, Stress};
use super::context::Context;
use crate::build::Builder;
use crate::progress::Progress;
use crate::project::{Selection, Solution};
use crate::regress::{self, Earlier};
use crate::report::Report;
use crate::stress::{self, Budget};
use crate::suite;
use crate::verdict::Status;
use crate::{bench, run};
use anyhow::{Context as _, Result, ensure};
use std::time::SystemTime;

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

pub fn stress(context: &Context, arguments: &Stress) -> Result<Status> {
    let (project, selections) = context.select(&arguments.targets)?;
    ensure!(
        arguments.reference.is_none() || selections.len() == 1,
        "--reference is for one problem; name it, or one of its solutions"
    );
    let reference = arguments.reference.as_ref().map(|path| {
        let problem = &selections[0].problem;
        let file = context.locate(path).canonicalize().ok().filter(|file| file.is_file());
        let own = problem.solutions.iter().find(|it| {
            file.as_ref().map_or(it.is_called(&path.to_string_lossy()), |file| {
                it.path.canonicalize().is_ok_and(|own| own == *file)
            })
        });
        own.cloned()
            .or(file.map(|file| Solution::loose(&file, &project.languages)))
            .with_context(|| format!("the reference {} does not exist", path.display()))
    });
    let is_open_ended = arguments.trials.is_none() && arguments.time.is_none();
    let options = stress::Options {
        reference: reference.transpose()?,
        seed: arguments.seed.unwrap_or_else(|| {
            u64::from(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().subsec_micros())
        }),
        budget: if is_open_ended {
            Budget::USUAL
        } else {
            Budget { trials: arguments.trials, time: arguments.time }
        },
        saves: (arguments.save || arguments.no_save).then_some(arguments.save),
        slowest: arguments.slowest,
        again_flags: context.again_flags(&arguments.targets),
    };
    let builder = context.builder(&project)?;
    context.report_on(|progress| {
        stress::stress(&selections, &builder, &options, progress).map(Report::Stress)
    })
}

pub fn regress(context: &Context, arguments: &Regress) -> Result<Status> {
    let (project, selections) = context.select(&arguments.targets)?;
    let earlier = arguments
        .since
        .clone()
        .map(Earlier::Revision)
        .or(arguments.baseline.clone().map(Earlier::Baseline))
        .unwrap_or(Earlier::Latest);
    let options = regress::Options {
        threshold: arguments.threshold,
        trials: arguments.trials,
        seed: arguments.seed,
        run: run::Options {
            again_flags: context.again_flags(&arguments.targets),
            ..run::Options::default()
        },
        is_whole_project: arguments.targets.targets.is_empty()
            && arguments.targets.problem.is_none(),
    };
    let builder = context.builder(&project)?;
    context.report_on(|progress| {
        regress::regress(&project, &selections, &earlier, &builder, &options, progress)
            .map(Report::Regress)
    })
}

pub fn bench(context: &Context, arguments: &Bench) -> Result<Status> {
    on_targets(context, &arguments.targets, |selections, builder, progress| {
        let options = bench::Options { max_size: arguments.max_size, seed: arguments.seed };
        bench::bench(selections, builder, options, progress).map(Report::Bench)
    })
}
