//! `judge run` and `judge report`.

use super::arguments::{Run, Watch};
use super::context::{Context, select};
use super::screen;
use crate::project::{Selection, package};
use crate::report::{Format, Report};
use crate::run::{self, Options, RunReport};
use anyhow::{Context as _, Result};
use judge_base::files::{self, MAX_DATA};
use judge_base::hint;
use judge_base::text::units::{show_millis, show_size};
use judge_base::text::{escape, normalise};
use judge_base::verdict::Demand;
use judge_base::verdict::{Status, Verdict};
use std::path::{Path, PathBuf};

pub fn options(context: &Context, choice: &Watch) -> Options {
    Options {
        case_patterns: choice.case.clone(),
        fail_fast: choice.fail_fast,
        ends_lost_groups: !context.global.verbose,
        keeps_logs: context.global.verbose,
        again_flags: context.again_flags(&choice.targets),
        ..Options::default()
    }
}

pub fn run(context: &Context, arguments: &Run) -> Result<Status> {
    let project = context.project()?;
    let targets = context.targets(&project, &arguments.choice.targets);
    let demand = targets.demand(&project);
    let mut options = Options {
        strict: arguments.strict,
        reuses: arguments.changed,
        cold: arguments.cold,
        shard: arguments.shard,
        ..options(context, &arguments.choice)
    };

    let mut selections = match &arguments.package {
        Some(folder) => {
            options.again_flags.extend(hint::flag("--package", &folder.to_string_lossy()));
            let problem = package::load(&context.locate(folder), &project)?;
            let is_whole = arguments.choice.targets.targets.is_empty();
            let paths = if is_whole { Vec::new() } else { targets.paths()? };
            vec![Selection::of(problem, paths.is_empty(), &paths, &project)?]
        }
        None => select(&project, &targets, arguments.input.is_none())?,
    };
    let named = arguments.reference.as_deref();
    super::jobs::set_reference(context, &project, &mut selections, named)?;
    options
        .again_flags
        .extend(named.iter().flat_map(|it| hint::flag("--reference", &it.to_string_lossy())));
    let input = arguments
        .input
        .as_ref()
        .map(|path| files::read_argument(&context.locate(path), MAX_DATA))
        .transpose()?;
    let builder = context.builder(&project)?;
    if arguments.package.is_some() && input.is_none() {
        crate::suite::validate_package(&mut selections[0], &builder);
    }
    options.again_flags.extend(arguments.limit.apply(&mut selections));
    let Some((path, bytes)) = arguments.input.as_ref().zip(input) else {
        return context.report_on(demand, |progress| {
            run::run(&selections, &builder, &options, progress).map(Report::Run)
        });
    };
    let name = if path == Path::new("-") { "standard input".to_owned() } else { files::show(path) };
    let report = run::on_input(&selections, &builder, &options, &name, bytes)?;
    if context.global.format == Format::Text && show_output_alone(context, &report)? {
        Ok(Report::Run(report).status(demand))
    } else {
        context.emit(&Report::Run(report), demand)
    }
}

/// One solution that ran well needs no table: its output is the report.
fn show_output_alone(context: &Context, report: &RunReport) -> Result<bool> {
    let [solution] = &report.solutions[..] else { return Ok(false) };
    let Some((case, detail)) = solution
        .cases
        .first()
        .filter(|case| case.verdict == Verdict::Ran)
        .and_then(|case| Some((case, case.detail.as_ref()?)))
    else {
        return Ok(false);
    };
    if let Some(log) = &detail.evidence.log {
        screen::note(log);
    }
    context.write(&escape(detail.output.as_deref().unwrap_or_default().as_bytes()))?;
    let figures = [case.cpu_ms.map(show_millis), case.memory_kib.map(|kib| show_size(kib * 1024))];
    screen::note(&format!(
        "{} · RAN · {}",
        solution.name,
        figures.into_iter().flatten().collect::<Vec<_>>().join(" · ")
    ));
    Ok(true)
}

pub fn report(context: &Context, paths: &[PathBuf]) -> Result<Status> {
    let (mut parts, mut demand) = (Vec::new(), Demand::Sweep);
    for path in paths {
        let bytes = normalise(files::read_argument(&context.locate(path), MAX_DATA)?);
        let (report, own) = Report::parse(&bytes).with_context(|| {
            format!("{} is not a report that `--format json` wrote", files::show(path))
        })?;
        parts.push((files::show(path), report));
        demand = demand.max(own);
    }
    context.emit(&Report::merge(parts)?, demand)
}
