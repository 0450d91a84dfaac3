//! The report of a run, and how a solution's verdict follows from its cases.

use super::Shard;
use crate::judging::{Assessment, Evidence};
use judge_base::text::units::to_millis;
use judge_base::verdict::{
    Expectation, Grade, Graded, GroupScore, HasOutcome, Outcome, Scoring, Verdict, lies_in,
    with_outcomes,
};
use judge_languages::CrashKind;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::collections::HashMap;

/// How many failing cases of a solution keep their evidence: those with the smallest inputs.
pub(super) const EVIDENCE_KEPT: usize = 50;
/// From this share of the time limit on, an accepted solution is marked.
const CLOSE_TO_LIMIT: f64 = 0.5;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct RunReport {
    #[serde(default)]
    pub interrupted: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    /// What the shards of one run have in common: the files, the limits and the options.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fingerprint: Option<String>,
    #[serde(default)]
    pub problems: Vec<ProblemRecord>,
    #[serde(serialize_with = "with_outcomes")]
    pub solutions: Vec<SolutionRecord>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ProblemRecord {
    pub name: String,
    pub cases: usize,
    /// False where `--case` left some out.
    pub all_cases: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_package: bool,
    pub time_limit_ms: f64,
    pub memory_limit_kib: u64,
    /// Why it was not judged.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub skip: Option<String>,
    pub notes: Vec<String>,
}

/// How a solution is scored, and when the rest of its cases are skipped.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Rules {
    #[serde(flatten)]
    pub expectation: Expectation,
    pub fail_fast: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub ends_lost_groups: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scoring: Option<Scoring>,
    /// The cases on which a time-out ends the run.
    #[serde(skip)]
    pub final_time_outs: BTreeSet<String>,
}

/// The later cases that a case's verdict puts an end to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Stop {
    All,
    /// Those of one group, by its place, or those of none.
    Group(Option<usize>),
}

impl Rules {
    /// The stops that would skip a case.
    pub fn stops_for(&self, case: &str) -> [Stop; 2] {
        let mut folders = self.scoring.iter().flat_map(Scoring::folders);
        [Stop::All, Stop::Group(folders.position(|folder| lies_in(case, folder)))]
    }

    pub fn stop_at(&self, case: &CaseRecord) -> Option<Stop> {
        let (name, verdict) = (&case.name, case.verdict);
        // A bad case file says nothing about the solution, so the other cases still run.
        if self.fail_fast && verdict.is_fault() && !self.expectation.allows_on(name, verdict) {
            return Some(Stop::All);
        }
        if verdict == Verdict::Tle && self.final_time_outs.contains(name) {
            return Some(Stop::All);
        }
        let is_spent = verdict == Verdict::Tle
            && self.expectation.is_too_slow()
            && self.expectation.counts(name);
        (is_spent || self.loses_group(case)).then(|| self.stops_for(name)[1])
    }

    /// Whether the group's later cases can change neither the score nor the outcome.
    fn loses_group(&self, CaseRecord { name, verdict, .. }: &CaseRecord) -> bool {
        if !self.ends_lost_groups || !verdict.is_fault() {
            return false;
        }
        let expectation = &self.expectation;
        let may_fail_anyhow = !expectation.clauses.is_empty()
            && expectation.clauses.iter().all(|clause| clause.is_group)
            && Verdict::FAULTS.iter().all(|&fault| expectation.allows_on(name, fault));
        self.scoring.as_ref().is_some_and(|scoring| scoring.is_all_or_nothing(name))
            && (may_fail_anyhow || !expectation.allows_on(name, *verdict))
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct SolutionRecord {
    pub problem: String,
    pub name: String,
    pub language: String,
    pub expected: String,
    pub verdict: Verdict,
    /// Whether it has passed: its verdicts are decided, and as expected.
    pub ok: bool,
    /// Whether its SKIP is no finding, as it is under `--strict`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub excused: bool,
    pub message: Option<String>,
    /// Where there are groups, and every case was judged.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max_score: Option<f64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<GroupScore>,
    #[serde(default)]
    pub close_to_limit: bool,
    #[serde(default)]
    pub time_limit_ms: f64,
    /// Null if the build was cached.
    pub build_ms: Option<f64>,
    /// The command that judges it again.
    #[serde(default)]
    pub again: String,
    /// Whether its cases ran in one process, so that none can be repeated alone.
    #[serde(default)]
    pub shared_state: bool,
    #[serde(default)]
    pub rules: Rules,
    pub cases: Vec<CaseRecord>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct CaseRecord {
    pub name: String,
    pub verdict: Verdict,
    pub cpu_ms: Option<f64>,
    pub wall_ms: Option<f64>,
    pub memory_kib: Option<u64>,
    pub message: Option<String>,
    /// What a package's validator awarded.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score_multiplier: Option<f64>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub reused: bool,
    /// Whether its output is another than the answer, and nothing can tell if it is right too.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub differs: bool,
    /// Whether that is since the answer itself is in doubt.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub disputed: bool,
    #[serde(skip)]
    pub crash: Option<CrashKind>,
    /// In a shard: its place among all the cases.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub position: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub detail: Option<Box<Detail>>,
    /// Under `-v`: the end of what a case that passed printed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub log: Option<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Detail {
    pub file: String,
    #[serde(flatten)]
    pub evidence: Evidence,
    /// Under `--input`: all that the solution produced.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub output: Option<String>,
}

impl CaseRecord {
    pub fn new(name: &str, assessment: &Assessment) -> Self {
        let execution =
            if assessment.verdict == Verdict::Skip { None } else { assessment.execution.as_ref() };
        Self {
            name: name.to_owned(),
            verdict: assessment.verdict,
            cpu_ms: execution.map(|it| to_millis(it.cpu)),
            wall_ms: execution.map(|it| to_millis(it.wall)),
            memory_kib: execution.and_then(|it| it.memory).map(|bytes| bytes / 1024),
            message: assessment.message.clone(),
            score: assessment.award.score,
            score_multiplier: assessment.award.multiplier,
            reused: false,
            differs: assessment.differs(),
            disputed: false,
            crash: assessment.crash(),
            position: None,
            detail: None,
            log: None,
        }
    }

    pub fn skipped(name: &str, reason: &str) -> Self {
        Self::new(name, &Assessment::new(Verdict::Skip, Some(reason.to_owned())))
    }

    /// Cases without evidence come last.
    pub fn input_bytes(&self) -> usize {
        self.detail.as_ref().map_or(usize::MAX, |detail| detail.evidence.input_bytes)
    }
}

impl SolutionRecord {
    /// Settles the verdict from the cases. `is_whole` says that they are the whole suite.
    pub fn conclude(&mut self, is_whole: bool) {
        let stopped = self.skip_after_stop();
        self.drop_spare_evidence();
        let expectation = &self.rules.expectation;
        let counted = || self.cases.iter().filter(|case| expectation.counts(&case.name));
        let find = |test: fn(Verdict) -> bool| counted().find(|case| test(case.verdict));
        let failure = find(Verdict::is_failure);
        let unexpected = self.cases.iter().find(|it| !expectation.allows_on(&it.name, it.verdict));
        let decisive = failure
            .or(self.cases.iter().find(|case| case.differs))
            .or(find(|verdict| verdict == Verdict::Ac))
            .or(find(Verdict::is_pass))
            .or(self.cases.iter().find(|case| case.verdict != Verdict::Skip));
        let verdict = decisive.map_or(Verdict::Skip, |case| case.verdict);
        let skipped = self.cases.iter().filter(|case| case.verdict == Verdict::Skip).count();
        let has_run_all = is_whole && decisive.is_some() && skipped == stopped;
        let shortfall = (has_run_all && verdict != Verdict::Ran && unexpected.is_none())
            .then(|| self.shortfall(&counted().collect::<Vec<_>>()))
            .flatten();
        let is_ok = unexpected.is_none() && shortfall.is_none();
        self.message = shortfall.or(match unexpected.or(failure) {
            Some(case) => Some(self.describe(case)),
            None if decisive.is_some() => self.undecided_case().map(|case| self.describe(case)),
            None => {
                self.cases.first().and_then(|it| it.message.clone()).or(Some("no cases".into()))
            }
        });
        (self.verdict, self.ok, self.excused) = (verdict, is_ok, verdict == Verdict::Skip);
        self.ok = self.outcome() == Outcome::Passed;
        let slowest = self.slowest().and_then(|case| case.cpu_ms).unwrap_or(0.0);
        self.close_to_limit = verdict.is_pass() && slowest > self.time_limit_ms * CLOSE_TO_LIMIT;
        if has_run_all {
            self.add_up_score();
        }
    }

    /// A case that keeps it from passing, though none failed. One that only lacks an answer does not.
    pub fn undecided_case(&self) -> Option<&CaseRecord> {
        let differing = self.cases.iter().find(|case| case.differs);
        differing.or(self.cases.iter().find(|case| case.verdict == Verdict::Skip))
    }

    /// There is no score where a case was not compared, or `--fail-fast` left some out.
    fn add_up_score(&mut self) {
        let Some(scoring) = &self.rules.scoring else { return };
        let is_open = |case: &CaseRecord| match case.verdict {
            Verdict::Ran => self.rules.stops_for(&case.name)[1] != Stop::Group(None),
            verdict => verdict == Verdict::Je || self.rules.stop_at(case) == Some(Stop::All),
        };
        if !self.cases.iter().any(is_open) {
            let graded = self.cases.iter().map(|case| Graded {
                name: &case.name,
                grade: Grade { is_accepted: case.verdict.is_pass(), score: case.score },
                multiplier: case.score_multiplier,
            });
            let (score, groups) = scoring.score(&graded.collect::<Vec<_>>());
            (self.score, self.groups) = (Some(score), groups);
        }
    }

    /// Why a case's verdict is not permitted, where a rule for some of the cases says so.
    pub fn breach(&self, CaseRecord { name, verdict, .. }: &CaseRecord) -> Option<String> {
        let clause = self.rules.expectation.forbidding(name, *verdict)?;
        Some(format!("{} does not permit {verdict}", clause.place()))
    }

    fn describe(&self, case: &CaseRecord) -> String {
        let reasons: Vec<String> = case.message.iter().cloned().chain(self.breach(case)).collect();
        format!("{}: {}", case.name, reasons.join("; "))
    }

    /// What the whole suite should have shown, and did not.
    fn shortfall(&self, cases: &[&CaseRecord]) -> Option<String> {
        let (expectation, expected) = (&self.rules.expectation, &self.expected);
        let required = &expectation.required;
        if !required.is_empty() && !cases.iter().any(|case| required.contains(&case.verdict)) {
            return Some(if cases.iter().any(|case| case.verdict.is_failure()) {
                format!("it should get {expected} on some case, and never does")
            } else {
                format!("it should get {expected} but passes every case: the cases are too weak")
            });
        }
        for clause in expectation.clauses.iter().filter(|clause| !clause.required.is_empty()) {
            let mut covered = self.cases.iter().filter(|case| clause.covers(&case.name));
            if !covered.any(|case| clause.required.contains(&case.verdict)) {
                let verdicts: Vec<_> = clause.required.iter().map(Verdict::to_string).collect();
                return Some(format!(
                    "{} requires {} on some case, and it never gets that",
                    clause.place(),
                    verdicts.join(" or ")
                ));
            }
        }
        let grades = self.cases.iter().map(|case| {
            (case.name.as_str(), Grade { is_accepted: case.verdict.is_pass(), score: case.score })
        });
        expectation.partial_under.as_ref()?.objection(&grades.collect::<Vec<_>>())
    }

    /// Other threads may have run ahead of the case at which the solution was stopped.
    /// Returns how many cases are skipped.
    fn skip_after_stop(&mut self) -> usize {
        let (mut reasons, mut skipped) = (HashMap::<Stop, String>::new(), 0);
        for case in &mut self.cases {
            let stops = (!reasons.is_empty()).then(|| self.rules.stops_for(&case.name));
            if let Some(reason) = stops.iter().flatten().find_map(|stop| reasons.get(stop)) {
                *case = CaseRecord {
                    position: case.position,
                    ..CaseRecord::skipped(&case.name, reason)
                };
                skipped += 1;
            } else if let Some(stop) = self.rules.stop_at(case) {
                reasons.insert(stop, format!("stopped at {}", case.name));
            }
        }
        skipped
    }

    fn drop_spare_evidence(&mut self) {
        let mut shown: Vec<_> = self.cases.iter_mut().filter(|it| it.detail.is_some()).collect();
        shown.sort_by_key(|case| case.input_bytes());
        shown.into_iter().skip(EVIDENCE_KEPT).for_each(|case| case.detail = None);
    }

    pub fn slowest(&self) -> Option<&CaseRecord> {
        self.cases
            .iter()
            .filter(|case| case.cpu_ms.is_some())
            .max_by(|a, b| a.cpu_ms.unwrap_or(0.0).total_cmp(&b.cpu_ms.unwrap_or(0.0)))
    }

    pub fn has_trouble(&self) -> bool {
        self.verdict == Verdict::Je || self.cases.iter().any(|case| case.verdict == Verdict::Je)
    }
}

impl HasOutcome for CaseRecord {
    fn outcome(&self) -> Outcome {
        if self.disputed { Outcome::SUSPECTED } else { self.verdict.into() }
    }
}

impl HasOutcome for SolutionRecord {
    fn outcome(&self) -> Outcome {
        let has = |test: fn(&CaseRecord) -> bool| self.cases.iter().any(test);
        match self.verdict {
            _ if self.has_trouble() => Outcome::TROUBLE,
            Verdict::Skip if self.ok || self.excused => Outcome::SKIPPED,
            Verdict::Ran if has(|case| case.disputed) => Outcome::SUSPECTED,
            // Under `--input` the output was all that was asked for.
            Verdict::Ran
                if has(|case| case.detail.as_ref().is_some_and(|it| it.output.is_some())) =>
            {
                Outcome::Passed
            }
            Verdict::Ran => Outcome::NOT_COMPARED,
            Verdict::Ac if self.undecided_case().is_some() => Outcome::NOT_COMPARED,
            _ => Outcome::of(self.ok),
        }
    }
}

impl RunReport {
    pub fn judged_nothing(&self) -> bool {
        // A shard may be left with no cases of its own.
        let is_idle = |solution: &SolutionRecord| solution.verdict == Verdict::Skip;
        self.solutions.iter().all(is_idle) && (self.shard.is_none() || self.solutions.is_empty())
    }
}
