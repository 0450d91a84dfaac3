//! The command line.

use crate::report::Format;
use crate::run::Shard;
use clap::{Args, Parser, Subcommand, value_parser};
use judge_base::text::units::{parse_count, parse_duration, parse_ratio};
use judge_space::constraint::MAX_CELLS;
use std::path::PathBuf;
use std::time::Duration;

/// A local online judge: is the file that you would submit right, what is the smallest input on
/// which it is not, and did your refactor make it worse?
#[derive(Parser)]
#[command(
    name = "judge",
    version,
    after_help = "Examples:
  judge                                    judge the whole project
  judge new two-sum --statement page.txt   start from a pasted statement
  judge stress two-sum                     search for a counterexample

Exit status: 0 as expected, 1 a finding, 2 judge could not do its job, 130 interrupted."
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub global: Global,
}

#[derive(Args)]
#[command(next_help_heading = "Common options")]
pub struct Global {
    /// Work as if started in DIR
    #[arg(short = 'C', global = true, value_name = "DIR")]
    pub directory: Option<PathBuf>,
    /// How many programs run at once [default: the number of processors]
    #[arg(short, long, global = true, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    /// The report's format
    #[arg(long, global = true, value_enum, default_value = "text")]
    pub format: Format,
    /// Write the report to FILE, not to standard output
    #[arg(short, long, global = true, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// List every case with its timing, and every failure
    #[arg(short, long, global = true)]
    pub verbose: bool,
    /// Run compilers and solutions without confinement
    #[arg(long, global = true)]
    pub no_sandbox: bool,
    /// Build C and C++ with the address and undefined-behaviour sanitizers, and Rust, Java and
    /// Kotlin with overflow checks
    #[arg(long, global = true)]
    pub sanitize: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Judge solutions on cases (the default command)
    #[command(after_help = "Examples:
  judge run two-sum
  judge run solutions/two-sum/mine.py --case 'examples/*'
  judge run ~/attempt.java -p two-sum
  judge run main.cpp --cases test/
  echo '[2,7] 9' | judge run solutions/two-sum/mine.py --input -")]
    Run(Run),
    /// Add a problem, and a project if there is none, from a pasted statement
    #[command(after_help = "Example:\n  judge new two-sum --statement page.txt --lang python")]
    New(New),
    /// Make this repository of solved problems a project, without moving a file
    #[command(after_help = "Example:\n  judge init")]
    Init,
    /// Add a case from standard input
    #[command(after_help = "Example:\n  echo '[2,7] 9' | judge add two-sum pair --answer '[0,1]'")]
    Add(Add),
    /// Check the settings, that every case is within the constraints, and that every answer is the
    /// reference's
    #[command(after_help = "Example:\n  judge check two-sum")]
    Check(Problems),
    /// Search for a counterexample, shrink it, and save it as a case
    #[command(after_help = "Examples:
  judge stress two-sum
  judge stress solutions/two-sum/mine.py --reference brute.py --time 30s
  judge stress sol.cpp --reference brute.cpp --generator gen.py")]
    Stress(Stress),
    /// Name the faulty line of a failing solution, and edits of one place that mend it
    #[command(after_help = "Examples:
  judge why solutions/two-sum/mine.py
  judge why sol.cpp --reference brute.cpp --generator gen.py --time 60s")]
    Why(Why),
    /// Write boundary, patterned, random and largest cases from the constraints
    #[command(after_help = "Example:\n  judge gen two-sum --count 40 --seed 7")]
    Gen(Gen),
    /// Tell how many slips in a solution the cases would catch, and find cases for the rest
    #[command(after_help = "Examples:
  judge mutate two-sum
  judge mutate solutions/two-sum/mine.py --save")]
    Mutate(Mutate),
    /// Record today's solutions and their results, for `judge regress --baseline`
    #[command(after_help = "Examples:\n  judge baseline before-refactor\n  judge baseline --list")]
    Baseline(Baseline),
    /// Compare changed solutions with their earlier selves: verdicts, behaviour, time and memory
    #[command(after_help = "Examples:
  judge regress
  judge regress two-sum --since HEAD~3
  judge regress --baseline before-refactor")]
    Regress(Regress),
    /// Rank solutions by time and memory, and measure how they grow
    #[command(after_help = "Example:\n  judge bench two-sum --max-size 1000000")]
    Bench(Bench),
    /// Run one case with the terminal attached, in a debug build
    #[command(after_help = "Examples:
  judge debug solutions/two-sum/mine.py
  judge debug solutions/two-sum/mine.cpp --case examples/2 --debugger")]
    Debug(Debug),
    /// Judge again on every save
    #[command(after_help = "Example:\n  judge watch two-sum")]
    Watch(Watch),
    /// Copy in the cases of oj, leetgo, CPH, or in/ and out/ folders
    #[command(after_help = "Example:\n  judge import ~/contest/a/test -p abc-a")]
    Import(Import),
    /// Write a stdio problem as an ICPC package
    #[command(after_help = "Example:\n  judge export a-plus-b ../aplusb")]
    Export {
        problem: String,
        /// A new folder. Its name is the package's, of small letters and digits
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
    /// Receive problems from the Competitive Companion browser extension
    #[command(after_help = "Example:\n  judge listen --lang cpp")]
    Listen(Listen),
    /// Merge saved JSON reports and render them in another format
    #[command(
        after_help = "Example:\n  judge report shard-*.json --format html --output report.html"
    )]
    Report {
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// List the toolchains and the protections in force
    #[command(after_help = "Example:\n  judge doctor")]
    Doctor,
    /// Let this project read the paths outside it that its judge.toml names
    #[command(after_help = "Example:\n  judge allow")]
    Allow,
    /// Drop the build cache. Baselines stay
    #[command(after_help = "Example:\n  judge clean")]
    Clean,
    /// Print a shell's completion script
    #[command(after_help = "Example:
  judge completions bash > ~/.local/share/bash-completion/completions/judge")]
    Completions { shell: clap_complete::Shell },
}

#[derive(Args, Clone)]
pub struct Targets {
    /// Solutions' paths, or problems by name, letter, number or prefix [default: the problem whose
    /// folder this is, or else the whole project]
    #[arg(value_name = "TARGET")]
    pub targets: Vec<PathBuf>,
    /// The problem that the files belong to
    #[arg(short, long)]
    pub problem: Option<String>,
    /// Take the cases from this folder; no project is needed
    #[arg(long, value_name = "DIR")]
    pub cases: Option<PathBuf>,
}

#[derive(Args)]
pub struct Problems {
    /// [default: the one whose folder this is, or else all]
    #[arg(value_name = "PROBLEM")]
    pub problems: Vec<PathBuf>,
}

#[derive(Args)]
pub struct Watch {
    #[command(flatten)]
    pub targets: Targets,
    /// Only the cases whose name or folder matches; may be repeated
    #[arg(long, value_name = "GLOB")]
    pub case: Vec<String>,
    /// Stop each solution at its first unexpected verdict
    #[arg(long)]
    pub fail_fast: bool,
}

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    pub choice: Watch,
    /// Run on this one input and show the output; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["case", "shard", "changed"])]
    pub input: Option<PathBuf>,
    /// Judge an ICPC or Kattis package in place
    #[arg(long, value_name = "DIR", conflicts_with_all = ["cases", "problem"])]
    pub package: Option<PathBuf>,
    /// Trust this solution on cases that have no answer, in place of the problem's reference
    #[arg(long, value_name = "FILE", conflicts_with_all = ["input", "package"])]
    pub reference: Option<PathBuf>,
    /// A missing toolchain is a failure
    #[arg(long)]
    pub strict: bool,
    /// Reuse a result where the solution, case, limits and checker are unchanged
    #[arg(long)]
    pub changed: bool,
    /// Start a new process for every case of a function, in place of a warm worker
    #[arg(long)]
    pub cold: bool,
    /// Do the Kth of N parts of the work; merge the parts with `judge report`
    #[arg(long, value_name = "K/N")]
    pub shard: Option<Shard>,
    #[command(flatten)]
    pub limit: TimeLimit,
}

#[derive(Args)]
pub struct TimeLimit {
    /// Try this limit in place of the problem's
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    pub time_limit: Option<Duration>,
}

#[derive(Args)]
pub struct Mutate {
    #[command(flatten)]
    pub targets: Targets,
    /// Add a few valid cases that catch every mutant that was shown to be wrong
    #[arg(long)]
    pub save: bool,
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// Try so many inputs on each survivor, however long that takes unless --time is given too
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    pub trials: Option<u64>,
    /// Search on a solution's survivors for so long [default: 3s for every 8]
    #[arg(long, value_parser = parse_duration)]
    pub time: Option<Duration>,
}

#[derive(Args)]
pub struct Debug {
    #[command(flatten)]
    pub targets: Targets,
    /// [default: what stress last found, or else the smallest case that it fails, or else the first]
    #[arg(long, value_name = "NAME")]
    pub case: Option<String>,
    /// Start under gdb or pdb; the JVM and Node.js wait for a debugger to attach
    #[arg(long)]
    pub debugger: bool,
    /// Do not run it, but write a folder that runs without judge
    #[arg(long, value_name = "DIR", conflicts_with = "debugger")]
    pub folder: Option<PathBuf>,
}

#[derive(Args)]
pub struct New {
    pub problem: String,
    /// The statement as plain text, Markdown or HTML; - is standard input
    #[arg(long, value_name = "FILE")]
    pub statement: Option<PathBuf>,
    /// The same as --statement
    #[arg(value_name = "FILE", conflicts_with = "statement")]
    pub file: Option<PathBuf>,
    /// Add a starter file: rust, java, python, cpp, c, javascript, typescript, go or kotlin
    #[arg(long, value_name = "LANGUAGE")]
    pub lang: Option<String>,
}

#[derive(Args)]
pub struct Add {
    pub problem: String,
    /// The case's name [default: the next free number under added/]
    pub name: Option<String>,
    /// The answer [default: the reference's]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub answer: Option<String>,
}

#[derive(Args)]
pub struct Sources {
    /// Trust this solution, in place of the problem's reference
    #[arg(long, value_name = "FILE")]
    pub reference: Option<PathBuf>,
    /// Take the inputs from this program, with any arguments: 'gen.py 10 {seed}'. Without {seed} the
    /// seed comes last. May be repeated. No project is needed
    #[arg(long, value_name = "FILE")]
    pub generator: Vec<PathBuf>,
}

#[derive(Args)]
pub struct Why {
    #[command(flatten)]
    pub targets: Targets,
    #[command(flatten)]
    pub sources: Sources,
    /// The seed of the generated inputs
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// Report what is known after so long
    #[arg(long, value_parser = parse_duration, default_value = "30s")]
    pub time: Duration,
    #[command(flatten)]
    pub limit: TimeLimit,
}

#[derive(Args)]
pub struct Stress {
    #[command(flatten)]
    pub targets: Targets,
    #[command(flatten)]
    pub sources: Sources,
    /// [default: a new one each time]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Try so many inputs, however long that takes unless --time is given too
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    pub trials: Option<u64>,
    /// Search each problem for so long [default: 10s for up to 4 solutions, or 100,000 inputs if that comes first]
    #[arg(long, value_parser = parse_duration)]
    pub time: Option<Duration>,
    /// Do not save the counterexample
    #[arg(long)]
    pub no_save: bool,
    /// Save it even if no reference answered it, or it may break the statement's constraints
    #[arg(long, conflicts_with = "no_save")]
    pub save: bool,
    /// Climb towards the input on which each solution takes longest
    #[arg(long)]
    pub slowest: bool,
    /// An inconclusive search is a finding
    #[arg(long)]
    pub strict: bool,
    /// Keep to the constraints of this group, and save into it
    #[arg(long, value_name = "NAME")]
    pub group: Option<String>,
}

#[derive(Args)]
pub struct Gen {
    #[command(flatten)]
    pub problems: Problems,
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// How many cases to write for each problem [default: 30, and the corners]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=100_000))]
    pub count: Option<u32>,
}

#[derive(Args)]
pub struct Baseline {
    #[arg(default_value = "default")]
    pub name: String,
    /// List the baselines
    #[arg(long)]
    pub list: bool,
}

#[derive(Args)]
pub struct Regress {
    #[command(flatten)]
    pub targets: Targets,
    /// Compare with this git revision [default: HEAD; without git, the newest baseline]
    #[arg(long, value_name = "REV")]
    pub since: Option<String>,
    /// Compare with this baseline
    #[arg(long, value_name = "NAME", conflicts_with = "since", num_args = 0..=1, default_missing_value = "default")]
    pub baseline: Option<String>,
    /// Where old and new differ, trust this solution, in place of the problem's reference
    #[arg(long, value_name = "FILE")]
    pub reference: Option<PathBuf>,
    /// Save an input on which they differ as a case, with the reference's answer or else the old
    /// one
    #[arg(long)]
    pub save: bool,
    /// The least ratio of time or memory that is a regression, as 1.2 or 20%
    #[arg(long, value_name = "RATIO", default_value = "1.2", value_parser = parse_ratio)]
    pub threshold: f64,
    /// How many generated inputs to compare old and new on, within 4 s; 0 compares on the cases
    /// alone
    #[arg(long, value_name = "N", default_value_t = 8000)]
    pub trials: u64,
    /// The seed of the generated inputs
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
}

#[derive(Args)]
pub struct Bench {
    #[command(flatten)]
    pub targets: Targets,
    /// Grow the input to this size, past the constraints if need be
    #[arg(long, value_name = "N", value_parser = |text: &str| parse_count(text, MAX_CELLS))]
    pub max_size: Option<usize>,
    #[command(flatten)]
    pub limit: TimeLimit,
    /// The seed of the generated inputs
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
}

#[derive(Args)]
pub struct Import {
    /// A folder of cases, leetgo's testcases.txt, or a CPH .prob file
    pub path: PathBuf,
    /// The problem to add them to [default: named after the source]
    #[arg(short, long)]
    pub problem: Option<String>,
}

#[derive(Args)]
pub struct Listen {
    /// One of the ports that the extension sends to
    #[arg(long, default_value_t = 10043)]
    pub port: u16,
    /// Stop after one problem or contest
    #[arg(long)]
    pub once: bool,
    /// Write a starter for each problem, from template.EXT if there is one, and warm its compiler
    #[arg(long, value_name = "LANGUAGE")]
    pub lang: Option<String>,
}
