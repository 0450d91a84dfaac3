//! The commands that do one job and report on it.

use super::arguments::{
    self, Bench, Gen, Mutate, Problems, Regress, Sources, Stress, TimeLimit, Why,
};
use super::context::{Context, select};
use crate::build::Builder;
use crate::project::{Helper, Problem, Project, Selection, Solution};
use crate::regress::{self, Earlier};
use crate::report::Report;
use crate::search::Budget;
use crate::{bench, export, mutate, run, stress, suite, why};
use anyhow::{Context as _, Result, anyhow, bail};
use judge_base::hint;
use judge_base::progress::Progress;
use judge_base::verdict::Outcome;
use judge_base::verdict::{Demand, Expectation, Status, Verdict};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

fn on_targets(
    context: &Context,
    targets: &arguments::Targets,
    job: impl FnOnce(&mut [Selection], &Builder, &dyn Progress) -> Result<Report>,
) -> Result<Status> {
    let (project, mut selections) = context.select(targets)?;
    let (demand, chosen) = (context.demand(&project, targets), selections.len());
    for Selection { problem, .. } in selections.extract_if(.., |it| it.problem.skip.is_some()) {
        super::screen::note(&format!(
            "{} is skipped: {}",
            problem.name,
            problem.skip.unwrap_or_default()
        ));
    }
    let builder = context.builder(&project)?;
    let status = context.report_on(demand, |progress| job(&mut selections, &builder, progress))?;
    let is_whole = status != Status::Clean || selections.len() == chosen;
    Ok(if is_whole { status } else { Status::of([(Outcome::SKIPPED, demand)]) })
}

impl Problems {
    fn targets(&self) -> arguments::Targets {
        arguments::Targets { targets: self.problems.clone(), problem: None, cases: None }
    }
}

impl TimeLimit {
    /// Returns the flags that say the same again.
    pub fn apply(&self, selections: &mut [Selection]) -> Vec<String> {
        let Some(time) = self.time_limit else { return Vec::new() };
        for Selection { problem, .. } in selections {
            problem.limits = problem.limits.with_time(time);
            problem.package.iter_mut().for_each(|package| package.derivation = None);
        }
        hint::flag("--time-limit", &format!("{}s", time.as_secs_f64()))
    }
}

pub fn mutate(context: &Context, arguments: &Mutate) -> Result<Status> {
    let Mutate { targets, save, seed, trials, time } = arguments;
    let options = mutate::Options {
        seed: *seed,
        budget: (trials.is_some() || time.is_some())
            .then_some(Budget { trials: *trials, time: *time }),
        saves: *save,
        again_flags: context.again_flags(targets),
    };
    on_targets(context, targets, |selections, builder, progress| {
        mutate::mutate(selections, builder, &options, progress).map(Report::Mutate)
    })
}

pub fn export(context: &Context, problem: &str, folder: &Path) -> Result<Status> {
    let (project, selections) =
        context.select(&Problems { problems: vec![problem.into()] }.targets())?;
    let [selection] = &selections[..] else { bail!("export takes one problem; name it") };
    let builder = context.builder(&project)?;
    let lines = export::export(selection, &builder, folder, &super::screen::Meter::new(false))?;
    super::screen::say(&lines.join("\n")).map(|()| Status::Clean)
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
            arguments.count.map(|count| count as usize),
            progress,
        )
        .map(Report::Gen)
    })
}

/// The one problem that a flag is about: of several, that of the current folder.
fn only_problem<'a>(
    project: &Project,
    selections: &'a mut Vec<Selection>,
    flag: &str,
) -> Result<&'a mut Problem> {
    if let (2.., Some((here, _))) =
        (selections.len(), project.problem_at(&std::env::current_dir()?))
    {
        selections.retain(|selection| selection.problem.name == here);
    }
    match &mut selections[..] {
        [only] => Ok(&mut only.problem),
        _ => bail!("{flag} is for one problem; name it, or one of its solutions"),
    }
}

/// Puts what `--reference` names in place of the problem's own. It may be a brute force.
pub fn set_reference(
    context: &Context,
    project: &Project,
    selections: &mut Vec<Selection>,
    path: Option<&Path>,
) -> Result<()> {
    let Some(path) = path else { return Ok(()) };
    let problem = only_problem(project, selections, "--reference")?;
    let found = problem.find_reference(&context.locate(path), &project.languages);
    let expectation = Expectation::only(&[Verdict::Tle]);
    problem.reference =
        Some(Solution { expectation, ..found.ok_or_else(|| project.missing(path))? });
    Ok(())
}

/// The targets, with the reference and the generators that the flags name.
fn select_to_search(
    context: &Context,
    targets: &arguments::Targets,
    sources: &Sources,
) -> Result<(Project, Vec<Selection>)> {
    let Sources { reference, generator } = sources;
    let project = context.project()?;
    // With a generator and a reference, files need no problem to belong to.
    let is_whole =
        project.root.is_none() || (reference.is_some() && project.problem_names()?.len() != 1);
    let mut selections =
        select(&project, &context.targets(&project, targets), generator.is_empty() || !is_whole)?;
    set_reference(context, &project, &mut selections, reference.as_deref())?;
    if !generator.is_empty() {
        let here = std::env::current_dir()?;
        let find = |line: &PathBuf| {
            let found = Helper::generator(&here, line, &project);
            found.or_else(|path| {
                Helper::generator(context.started_in(), line, &project)
                    .map_err(|_| project.missing(&path))
            })
        };
        only_problem(&project, &mut selections, "--generator")?.generators =
            generator.iter().map(find).collect::<Result<_>>()?;
    }
    Ok((project, selections))
}

pub fn why(context: &Context, arguments: &Why) -> Result<Status> {
    let (project, mut selections) =
        select_to_search(context, &arguments.targets, &arguments.sources)?;
    let mut again_flags = context.again_flags(&arguments.targets);
    again_flags.extend(arguments.limit.apply(&mut selections));
    let [selection] = &mut selections[..] else {
        bail!("why explains one solution; name its file")
    };
    let solution =
        selection.only_attempt().context("why explains one solution; name its file")?.clone();
    // It cannot vouch for itself.
    if selection.problem.is_reference(&solution) {
        selection.problem.reference = None;
    }
    let options = why::Options { seed: arguments.seed, time: arguments.time, again_flags };
    let builder = context.builder(&project)?;
    context.report_on(Demand::Named, |progress| {
        why::why(selection, &solution, &builder, &options, progress).map(Report::Why)
    })
}

pub fn stress(context: &Context, arguments: &Stress) -> Result<Status> {
    let Stress { targets, sources, trials, time, .. } = arguments;
    let (project, selections) = select_to_search(context, targets, sources)?;
    let seed = arguments.seed.unwrap_or_else(|| {
        u64::from(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().subsec_micros())
    });
    let mut source_flags = Vec::new();
    let named = sources.reference.iter().map(|path| ("--reference", path));
    for (flag, path) in named.chain(sources.generator.iter().map(|path| ("--generator", path))) {
        source_flags.extend(hint::flag(flag, &path.to_string_lossy()));
    }
    let options = stress::Options {
        seed,
        source_flags: Some(source_flags),
        budget: (trials.is_some() || time.is_some())
            .then_some(Budget { trials: *trials, time: *time }),
        saves: (arguments.save || arguments.no_save).then_some(arguments.save),
        slowest: arguments.slowest,
        strict: arguments.strict,
        group: arguments.group.clone(),
        again_flags: context.again_flags(targets),
    };
    let builder = context.builder(&project)?;
    context.report_on(context.demand(&project, targets), |progress| {
        stress::stress(&selections, &builder, &options, progress).map(Report::Stress)
    })
}

/// git takes a revision where regress takes a target.
fn suggest_since(error: anyhow::Error, targets: &arguments::Targets) -> anyhow::Error {
    let mut names = targets.targets.iter().map(|target| target.to_string_lossy());
    let is_meant = |name: &str| {
        error.to_string().contains(&format!("`{name}`"))
            && std::env::current_dir().is_ok_and(|here| regress::is_revision(&here, name))
    };
    match names.find(|name| is_meant(name)) {
        Some(name) => anyhow!("`{name}` is a revision; did you mean --since {name}?"),
        None => error,
    }
}

pub fn regress(context: &Context, arguments: &Regress) -> Result<Status> {
    let targets = &arguments.targets;
    let earlier = arguments
        .since
        .clone()
        .map(Earlier::Revision)
        .or(arguments.baseline.clone().map(Earlier::Baseline))
        .unwrap_or(Earlier::Latest);
    let is_whole_project =
        targets.targets.is_empty() && targets.problem.is_none() && arguments.reference.is_none();
    let project = context.project()?;
    let changed = if is_whole_project { earlier.changed_problems(&project)? } else { None };
    let (present, gone): (Vec<_>, Vec<_>) =
        changed.iter().flatten().cloned().partition(|it| project.has_problem(it));
    let whole = |name: &String| Selection::of(project.problem(name)?, true, &[], &project);
    let mut selections = match changed {
        Some(_) => present.iter().map(whole).collect::<Result<_>>()?,
        None => select(&project, &context.targets(&project, targets), true)
            .map_err(|error| suggest_since(error, targets))?,
    };
    set_reference(context, &project, &mut selections, arguments.reference.as_deref())?;
    let mut again_flags = context.again_flags(targets);
    again_flags.extend(
        arguments.reference.iter().flat_map(|it| hint::flag("--reference", &it.to_string_lossy())),
    );
    let options = regress::Options {
        saves: arguments.save,
        threshold: arguments.threshold,
        trials: arguments.trials,
        seed: arguments.seed,
        run: run::Options { again_flags, ..run::Options::default() },
        is_whole_project,
        gone,
    };
    let builder = context.builder(&project)?;
    context.report_on(context.demand(&project, targets), |progress| {
        regress::regress(&project, &selections, &earlier, &builder, &options, progress)
            .map(Report::Regress)
    })
}

pub fn bench(context: &Context, arguments: &Bench) -> Result<Status> {
    on_targets(context, &arguments.targets, |selections, builder, progress| {
        arguments.limit.apply(selections);
        let options = bench::Options { max_size: arguments.max_size, seed: arguments.seed };
        bench::bench(selections, builder, options, progress).map(Report::Bench)
    })
}
