//! One problem while it is being judged.

use super::answers::Answers;
use super::record::Rules;
use super::solution::SolutionRun;
use super::{Options, ProblemRecord, SolutionRecord};
use crate::build::Unbuilt;
use crate::execute::State;
use crate::judging::{Judge, Prepared};
use crate::project::{Case, Problem, Solution};
use anyhow::Result;
use judge_base::files;
use judge_base::interrupt::cancelled;
use judge_base::progress::Progress;
use judge_base::text::units::to_millis;
use judge_base::verdict::{Scoring, Verdict};
use rayon::prelude::*;

pub type Built<'a> = Result<Prepared<'a>, Unbuilt>;

pub struct ProblemRun<'a> {
    pub judge: &'a Judge<'a>,
    pub solutions: &'a [Solution],
    /// Those that `--case` leaves, in all shards.
    pub cases: Vec<&'a Case>,
    pub notes: Vec<String>,
    pub options: &'a Options,
}

impl<'a> ProblemRun<'a> {
    pub fn new(judge: &'a Judge<'a>, solutions: &'a [Solution], options: &'a Options) -> Self {
        let problem = judge.problem;
        let notes = problem.package.iter().flat_map(|package| package.notes.clone());
        let mut notes: Vec<String> = notes.chain(problem.empty_groups()).collect();
        if !problem.modules.is_empty() {
            notes.push(format!(
                "not judged, since other files import them: {}",
                problem.modules.join(", ")
            ));
        }
        if let Some(brute) = problem.brute_force().filter(|it| problem.is_reference(it)) {
            notes.push(format!("{} is the reference, by its name", brute.name));
        }
        for case in &problem.cases {
            let outdated = judge.review_of(case).filter(|review| review.renewed.is_some());
            notes.extend(outdated.map(|review| review.explain(case)));
        }
        Self { judge, solutions, cases: problem.cases.iter().collect(), notes, options }
    }

    pub fn prepare(&self, solution: &Solution) -> Built<'a> {
        let state = match (self.judge.problem.shares_state, self.options.cold) {
            (true, _) => State::Shared,
            (_, true) => State::Cold,
            _ => State::Fresh,
        };
        if cancelled() {
            return Err(Unbuilt::new(Verdict::Skip, "interrupted"));
        }
        self.judge.prepare(solution, state)
    }

    /// The places of this shard's cases. Under shared state all belong together, with the first.
    fn positions(&self) -> impl Iterator<Item = usize> {
        let problem = self.judge.problem;
        (0..self.cases.len()).filter(|&position| {
            let position = if problem.shares_state { 0 } else { position };
            self.options.shard.is_none_or(|shard| shard.takes(&problem.name, position))
        })
    }

    fn own_cases(&self) -> Vec<&'a Case> {
        self.positions().map(|position| self.cases[position]).collect()
    }

    /// The reference's answers to the cases that lack one, unless it alone is judged.
    pub fn answers(&self, progress: &dyn Progress) -> Answers<'a> {
        if self.solutions.iter().all(|solution| self.judge.problem.is_reference(solution)) {
            return Answers::default();
        }
        Answers::find(self.judge, &self.own_cases(), progress)
    }

    pub fn start<'r>(
        &'r self,
        prepared: &'r Prepared<'a>,
        answers: &'r Answers<'a>,
    ) -> SolutionRun<'r, 'a> {
        let rules = self.rules(&prepared.solution);
        SolutionRun::new(prepared, self.own_cases(), answers, rules, self.options)
    }

    fn rules(&self, solution: &Solution) -> Rules {
        Rules {
            expectation: solution.expectation.clone(),
            fail_fast: self.options.fail_fast,
            ends_lost_groups: self.options.ends_lost_groups && self.judge.problem.scoring.is_some(),
            scoring: self.judge.problem.scoring.clone(),
            final_time_outs: self.options.final_time_outs.clone(),
        }
    }

    /// A record with no cases yet. For a solution that cannot run, that is all there will be.
    pub fn record(&self, solution: &Solution, built: &Built) -> SolutionRecord {
        let unbuilt = built.as_ref().err();
        let runner = built.as_ref().ok().map(|prepared| &prepared.runner);
        let verdict = unbuilt.map_or(Verdict::Skip, |unbuilt| unbuilt.verdict);
        let scoring = self.judge.problem.scoring.as_ref();
        SolutionRecord {
            score: (scoring.is_some() && verdict == Verdict::Ce).then_some(0.0),
            max_score: scoring.and_then(Scoring::max_score),
            groups: Vec::new(),
            problem: self.judge.problem.name.clone(),
            name: solution.name.clone(),
            language: solution.language_name(),
            expected: solution.expectation.label(),
            verdict,
            ok: false,
            excused: verdict == Verdict::Skip
                && (!self.options.strict || self.judge.problem.skip.is_some()),
            message: unbuilt.map(|unbuilt| unbuilt.message.clone()),
            close_to_limit: false,
            time_limit_ms: to_millis(runner.map_or(self.judge.limits, |runner| runner.limits).cpu),
            build_ms: runner.and_then(|runner| runner.artifact.build_time).map(to_millis),
            again: self.judge.problem.hint("run", solution, &self.options.again_flags),
            shared_state: runner.is_some_and(|runner| runner.is_sequential()),
            rules: self.rules(solution),
            cases: Vec::new(),
        }
    }

    pub fn complete(&self, record: &mut SolutionRecord, run: SolutionRun) {
        let shard = self.options.shard;
        record.shared_state |= run.has_failed_by_state;
        record.cases = run.finish();
        record.conclude(shard.is_none() && self.has_all_cases());
        for (case, position) in record.cases.iter_mut().zip(self.positions()) {
            case.position = shard.map(|_| position as u32);
        }
    }

    fn has_all_cases(&self) -> bool {
        self.cases.len() == self.judge.problem.cases.len()
    }

    pub fn describe(&self) -> ProblemRecord {
        ProblemRecord {
            name: self.judge.problem.name.clone(),
            cases: self.cases.len(),
            all_cases: self.has_all_cases(),
            is_package: self.judge.problem.package.is_some(),
            time_limit_ms: to_millis(self.judge.limits.cpu),
            memory_limit_kib: self.judge.limits.memory / 1024,
            skip: self.judge.problem.skip.clone(),
            notes: self.notes.clone(),
        }
    }

    /// All that must be alike in the shards of one run.
    pub fn terms(&self) -> Vec<String> {
        let Problem { name, limits, comparison, signature, shares_state, .. } = self.judge.problem;
        let (problem, sanitize) = (self.judge.problem, self.judge.builder.sanitize);
        let scoring = problem.scoring.as_ref().map_or(String::new(), |it| format!("{it:?}"));
        let mut terms = vec![format!(
            "{name} {limits:?} {comparison:?} {signature:?} {shares_state} {sanitize}{scoring}"
        )];
        let helpers = problem.checker.iter().chain(&problem.interactor).map(|it| &it.program);
        for program in self.solutions.iter().chain(helpers).chain(&problem.reference) {
            terms.extend([
                program.name.clone(),
                files::read_text(&program.path).unwrap_or_default(),
            ]);
            terms.extend(problem.library.sources(program).files.into_iter().map(|file| file.text));
        }
        terms.par_extend(self.cases.par_iter().map(|it| format!("{} {:?}", it.name, it.digests())));
        terms
    }
}
