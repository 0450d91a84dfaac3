//! A problem with all that its settings and folders say.

use super::Questioned;
use super::discover::{self, CaseNaming};
use super::in_place::{CHECKER, InPlace, statement_in};
use super::languages::resolve;
use super::package::Package;
use super::settings::{HelperSettings, ProblemSettings, State};
use super::{
    Case, Languages, Library, Project, Protocol, ReadMode, SettingsFile, Solution, Style, Supply,
    Version,
};
use crate::compare::Comparison;
use anyhow::Result;
use judge_base::site::Rules;
use judge_base::text::{decode_prose, natural_order, nearest};
use judge_base::value::Signature;
use judge_base::verdict::{Expectation, Scoring, Verdict};
use judge_base::{files, hint};
use judge_sandbox::Limits;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use toml::Spanned;

/// A checker, interactor, validator or generator.
#[derive(Clone)]
pub struct Helper {
    pub program: Solution,
    pub protocol: Option<Protocol>,
    pub arguments: Vec<String>,
}

impl Helper {
    /// A program's path from `folder`, or the path of a file that is not there.
    fn at(folder: &Path, program: &Path, project: &Project) -> Result<Self, PathBuf> {
        let path = folder.join(program);
        let program = Solution::loose(&path, &project.languages);
        if path.is_file() {
            Ok(Self { program, protocol: None, arguments: Vec::new() })
        } else {
            Err(path)
        }
    }

    /// A generator's line: its path, and then any arguments. A file's own name may hold spaces.
    pub fn generator(folder: &Path, line: &Path, project: &Project) -> Result<Self, PathBuf> {
        Self::at(folder, line, project).or_else(|path| {
            let words = line.to_str().and_then(shlex::split).unwrap_or_default();
            let (program, arguments) = words.split_first().ok_or(path)?;
            Ok(Self {
                arguments: arguments.to_vec(),
                ..Self::at(folder, Path::new(program), project)?
            })
        })
    }
}

pub struct Problem {
    pub name: String,
    pub cases_folder: PathBuf,
    pub solutions_folder: PathBuf,
    pub is_in_place: bool,
    /// Why it is not judged.
    pub skip: Option<String>,
    pub cases: Vec<Case>,
    pub solutions: Vec<Solution>,
    pub reference: Option<Solution>,
    pub questioned: Vec<Questioned>,
    pub limits: Limits,
    pub scoring: Option<Scoring>,
    pub style: Option<Style>,
    pub signature: Option<Signature>,
    pub comparison: Comparison,
    pub shares_state: bool,
    pub raw: bool,
    pub checker: Option<Helper>,
    /// Where the user is to write the checker that the statement calls for.
    pub wanted_checker: Option<PathBuf>,
    pub interactor: Option<Helper>,
    pub validator: Option<Helper>,
    pub generators: Vec<Helper>,
    /// What makes its cases, where a checkout supplies them.
    pub supply: Option<Supply>,
    /// Whether a solution is a test that passes by exiting 0.
    pub checks_itself: bool,
    pub library: Library,
    /// The files in its folder that only serve others.
    pub modules: Vec<String>,
    pub readable: Vec<PathBuf>,
    /// Folders that no solution may read.
    pub hidden: Vec<PathBuf>,
    pub package: Option<Package>,
    pub file: Arc<SettingsFile>,
}

impl Problem {
    /// With its settings, and as yet no cases or solutions.
    pub(super) fn configured(project: &Project, name: &str, cases_folder: PathBuf) -> Result<Self> {
        Self::configured_by(&project.settings, project, name, cases_folder)
    }

    fn configured_by(
        file: &Arc<SettingsFile>,
        project: &Project,
        name: &str,
        cases_folder: PathBuf,
    ) -> Result<Self> {
        let (own, defaults) = (settings_of(file, name), &file.values.defaults);
        let root = project.root.as_deref().unwrap_or(Path::new("."));
        let signature = file.signature(own)?;
        if let (Some(signature), Some(Style::Stdio)) = (&own.signature, own.style) {
            return Err(file.error(
                signature.span(),
                "a signature makes a problem function style; remove it, or `style = \"stdio\"`",
            ));
        }
        let missing = |span, path: PathBuf| {
            let cure = "does not exist; the path is relative to the problem's cases";
            file.error(span, &format!("{} {cure}", files::show(&path)))
        };
        let helper = |settings: &Option<Spanned<HelperSettings>>| -> Result<Option<Helper>> {
            let Some(settings) = settings else { return Ok(None) };
            let HelperSettings { program, protocol } = settings.get_ref();
            let found = Helper::at(&cases_folder, program, project);
            Ok(Some(Helper {
                protocol: *protocol,
                ..found.map_err(|it| missing(settings.span(), it))?
            }))
        };
        let lines =
            own.generator.iter().flat_map(|all| all.get_ref().0.iter().map(|it| (all.span(), it)));
        let generators = lines.map(|(span, line)| {
            Helper::generator(&cases_folder, &line.program, project).map_err(|it| missing(span, it))
        });
        let tops = [project.cases_folder(""), project.solutions_folder("")];
        let folders = project.root.clone().into_iter().chain(tops.into_iter().flatten());
        Ok(Self {
            name: name.to_owned(),
            solutions_folder: project.solutions_folder(name).unwrap_or_default(),
            is_in_place: false,
            skip: own.skip.as_ref().map(|reason| reason.get_ref().clone()),
            wanted_checker: None,
            cases: Vec::new(),
            solutions: Vec::new(),
            reference: None,
            questioned: Vec::new(),
            limits: own.limits(defaults),
            scoring: None,
            style: match (&signature, &own.interactor) {
                (Some(_), _) => Some(Style::Function),
                (_, Some(_)) => Some(Style::Stdio),
                _ => own.style.or(defaults.style),
            },
            signature,
            comparison: own.comparison(defaults),
            shares_state: own.state.or(defaults.state) == Some(State::Shared),
            raw: own.raw.or(defaults.raw).unwrap_or(false),
            checker: helper(&own.checker)?,
            interactor: helper(&own.interactor)?,
            validator: helper(&own.validator)?,
            generators: generators.collect::<Result<_>>()?,
            supply: None,
            checks_itself: false,
            library: Library::of(project, name),
            modules: Vec::new(),
            readable: resolve(root, &[&own.readable[..], &defaults.readable].concat()),
            hidden: folders.chain([cases_folder.clone()]).chain(std::env::home_dir()).collect(),
            package: None,
            file: file.clone(),
            cases_folder,
        })
    }

    /// `folder` stands in for the problem's own cases, where `--cases` names one.
    pub(super) fn load(
        project: &Project,
        name: &str,
        folder: PathBuf,
        naming: CaseNaming,
    ) -> Result<Self> {
        let is_own = project.has_problem(name);
        let home = if is_own { project.cases_folder(name)? } else { folder.clone() };
        let cases = discover::find_cases(&folder, naming)?;
        let mut problem = if is_own && project.is_in_place() {
            Self::in_place(project, name, cases, folder == home)?
        } else {
            Self { cases, ..Self::configured(project, name, home)? }
        };
        problem.hidden.push(folder.clone());
        if is_own {
            problem.solutions = project.solutions_of(name)?;
            problem.set_modules_apart();
            problem.apply_groups()?;
        }
        let wanted = problem.settings().reference.as_ref();
        problem.reference =
            wanted.map(|wanted| problem.declared_reference(wanted, project)).transpose()?;
        problem.reference = problem.reference.take().or_else(|| problem.brute_force());
        problem.questioned = problem.questioned_in(&folder, project)?;
        Ok(problem)
    }

    fn in_place(
        project: &Project,
        name: &str,
        added: Vec<Case>,
        has_examples: bool,
    ) -> Result<Self> {
        let InPlace {
            file,
            mut cases,
            needs_checker,
            without_cases,
            tolerance,
            skip,
            supply,
            checks_itself,
        } = project.read_in_place(name)?;
        let mut problem =
            Self::configured_by(&Arc::new(file), project, name, project.cases_folder(name)?)?;
        cases.retain(|case| has_examples && added.iter().all(|own| own.name != case.name));
        cases.extend(added);
        cases.sort_by(|a, b| natural_order(&a.name, &b.name));
        if problem.settings().tolerance.is_none() && tolerance.is_some() {
            problem.comparison.tolerance = tolerance;
        }
        if problem.checker.is_none() {
            problem.checker = supply.as_ref().map(|supply| supply.checker.clone());
        }
        if needs_checker && problem.checker.is_none() {
            let found = Helper::at(&problem.cases_folder, Path::new(CHECKER), project);
            (problem.checker, problem.wanted_checker) = (found.clone().ok(), found.err());
        }
        let is_empty = cases.is_empty() && problem.generators.is_empty();
        let skip = skip.or(is_empty.then_some(without_cases));
        let skip = problem.skip.or(skip.map(str::to_owned));
        let supply = if has_examples { supply } else { None };
        Ok(Self { cases, skip, supply, checks_itself, is_in_place: true, ..problem })
    }

    /// One of its solutions, by name or by path. A file from elsewhere is taken for a brute force.
    pub fn find_reference(&self, path: &Path, languages: &Languages) -> Option<Solution> {
        let Some(file) = path.canonicalize().ok().filter(|file| file.is_file()) else {
            return self.solution_called(&path.to_string_lossy()).cloned();
        };
        let own =
            self.solutions.iter().find(|it| it.path.canonicalize().is_ok_and(|it| it == file));
        let expectation = Expectation::only(&[Verdict::Tle]);
        Some(own.cloned().unwrap_or(Solution { expectation, ..Solution::loose(&file, languages) }))
    }

    pub fn solution_called(&self, name: &str) -> Option<&Solution> {
        self.solutions.iter().find(|solution| solution.is_called(name))
    }

    /// The solution that its name makes the reference, where judge.toml names none.
    pub fn brute_force(&self) -> Option<Solution> {
        let is_brute = |solution: &&Solution| {
            let stem = solution.path.file_stem().unwrap_or_default();
            ["brute", "naive"].iter().any(|name| stem.eq_ignore_ascii_case(name))
                && !solution.expectation.permitted.contains(&Verdict::Wa)
        };
        let found =
            self.solutions.iter().find(is_brute).filter(|_| self.settings().reference.is_none())?;
        Some(Solution { expectation: Expectation::only(&[Verdict::Tle]), ..found.clone() })
    }

    fn declared_reference(&self, wanted: &Spanned<String>, project: &Project) -> Result<Solution> {
        let name = wanted.get_ref();
        let in_project =
            || self.find_reference(&project.root.as_ref()?.join(name), &project.languages);
        self.solution_called(name).cloned().or_else(in_project).ok_or_else(|| {
            let advice = match nearest(name, self.solutions.iter().map(|it| it.name.as_str())) {
                Some(guess) => format!("did you mean `{guess}`?"),
                None => "add the file, or remove this line".to_owned(),
            };
            let message =
                format!("{}/ has no `{name}`; {advice}", files::show(&self.solutions_folder));
            self.file.error(wanted.span(), &message)
        })
    }

    pub fn is_reference(&self, solution: &Solution) -> bool {
        !matches!(solution.version, Version::Earlier(_))
            && self.reference.as_ref().is_some_and(|reference| reference.path == solution.path)
    }

    /// Whether it is no more than some files that the user named, with no folder of cases.
    pub fn is_loose(&self) -> bool {
        self.cases_folder.as_os_str().is_empty()
    }

    /// A command on one solution, as the user would type it here.
    pub fn hint(&self, name: &str, solution: &Solution, flags: &[String]) -> String {
        let is_own = self.solutions.iter().any(|own| own.path == solution.path);
        let is_placed = flags
            .iter()
            .any(|it| ["-p", "--cases", "--package"].iter().any(|flag| it.starts_with(flag)));
        let own = (!is_own && !is_placed).then(|| hint::flag("-p", &self.name));
        hint::on_file(name, &solution.path, &[&own.unwrap_or_default(), flags].concat())
    }

    /// The verdict on what judge cannot call. In place nobody chose the problem for judge, so that
    /// is no fault of the project's.
    pub fn unsupported(&self) -> Verdict {
        if self.is_in_place { Verdict::Skip } else { Verdict::Je }
    }

    /// The page that `judge new` kept, or that lies beside the solutions.
    pub fn statement(&self) -> Option<String> {
        let path = [&self.cases_folder, &self.solutions_folder]
            .into_iter()
            .find_map(|it| statement_in(it))?;
        files::read(&path, files::MAX_DOCUMENT).ok().map(decode_prose)
    }

    pub fn rules(&self) -> &'static Rules {
        Rules::of(self.site())
    }

    /// Whether its site would carry globals from case to case, and judge.toml does not say otherwise.
    pub fn site_keeps_state(&self) -> bool {
        self.rules().keeps_state
            && self.settings().state.or(self.file.values.defaults.state).is_none()
    }

    pub fn site(&self) -> Option<super::Site> {
        self.settings().site(&self.file.values.defaults)
    }

    pub fn settings(&self) -> &ProblemSettings {
        settings_of(&self.file, &self.name)
    }

    pub fn read_mode(&self, is_function: bool) -> ReadMode {
        match (is_function, self.raw) {
            (true, _) => ReadMode::Values,
            (_, true) => ReadMode::Raw,
            _ => ReadMode::Text,
        }
    }

    /// A solution's value under the `entry` key.
    pub fn entry_of(&self, solution: &Solution) -> Option<&str> {
        self.settings()
            .entry
            .iter()
            .find(|(name, _)| solution.is_called(name))
            .map(|(_, entry)| entry.get_ref().as_str())
    }
}

fn settings_of<'a>(file: &'a SettingsFile, name: &str) -> &'a ProblemSettings {
    static NONE: LazyLock<ProblemSettings> = LazyLock::new(ProblemSettings::default);
    file.values.problems.get(name).unwrap_or(&NONE)
}
