//! The built-in languages and those that judge.toml adds, each with its settings.

use super::SettingsFile;
use super::settings::LanguageSettings;
use crate::language::{self, Added, Language, Toolchain};
use crate::text::{nearest, pattern};
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

/// Files that are plainly solutions, and are skipped aloud until judge.toml adds their language.
const OTHER_SOURCES: [&str; 20] = [
    "go", "kt", "cs", "rb", "php", "hs", "ml", "scala", "swift", "ts", "pl", "lisp", "lua", "d",
    "nim", "zig", "pas", "dart", "jl", "fs",
];

pub struct LanguageSetup {
    pub language: Box<dyn Language>,
    pub flags: Vec<String>,
    pub time_factor: f64,
    pub include_dirs: Vec<PathBuf>,
    pub readable: Vec<PathBuf>,
    extensions: Vec<String>,
    program: Option<String>,
    toolchain: OnceLock<Result<Toolchain, String>>,
}

impl LanguageSetup {
    fn new(language: Box<dyn Language>, settings: &LanguageSettings, root: &Path) -> Arc<Self> {
        let added = settings.extensions.iter().map(|extension| extension.trim_start_matches('.'));
        Arc::new(Self {
            extensions: added.chain(language.extensions()).map(str::to_owned).collect(),
            language,
            flags: settings.flags.clone(),
            time_factor: settings.time_factor.as_ref().map_or(1.0, |factor| *factor.get_ref()),
            include_dirs: resolve(root, &settings.include_dirs),
            readable: resolve(root, &settings.readable),
            program: settings.program.clone(),
            toolchain: OnceLock::new(),
        })
    }

    /// The toolchain, or one line on why there is none and how to get it.
    pub fn toolchain(&self) -> Result<&Toolchain, &str> {
        let look = || {
            let names = self
                .program
                .as_deref()
                .map_or_else(|| self.language.programs(), |program| vec![program]);
            let hint = self.language.install_hint();
            let program = names
                .iter()
                .find_map(|name| Toolchain::find(name))
                .ok_or(format!("{} was not found; {hint}", names[0]))?;
            self.language.probe(&program).map_err(|error| format!("{error:#}; {hint}"))
        };
        self.toolchain.get_or_init(look).as_ref().map_err(String::as_str)
    }
}

/// Paths of judge.toml, which are relative to the project or start with `~`.
pub(super) fn resolve(root: &Path, paths: &[PathBuf]) -> Vec<PathBuf> {
    let home = std::env::home_dir().unwrap_or_default();
    paths
        .iter()
        .map(|path| path.strip_prefix("~").map_or_else(|_| root.join(path), |rest| home.join(rest)))
        .collect()
}

/// Added languages come first, so that they can take over an extension.
pub struct Languages(pub Vec<Arc<LanguageSetup>>);

impl Languages {
    pub(super) fn configure(file: &SettingsFile, root: &Path) -> Result<Self> {
        let mut built_in = language::built_in();
        let mut all = Vec::new();
        for (key, settings) in &file.values.languages {
            let name = key.get_ref();
            if let Some(factor) = settings
                .time_factor
                .as_ref()
                .filter(|factor| !(0.01..=100.0).contains(factor.get_ref()))
            {
                return Err(file.error(factor.span(), "a time_factor is a number from 0.01 to 100"));
            }
            let words = settings.compile.iter().chain(&settings.run);
            let mut placeholders = words
                .flat_map(|word| pattern!(r"\{\w+\}").find_iter(word))
                .map(|found| found.as_str());
            if let Some(unknown) = placeholders.find(|found| !Added::PLACEHOLDERS.contains(found)) {
                return Err(file.error(
                    key.span(),
                    &format!(
                        "{unknown} stands for nothing; use {}",
                        Added::PLACEHOLDERS.join(", ")
                    ),
                ));
            }
            let own = built_in
                .iter()
                .position(|language| language.name() == name)
                .map(|index| built_in.remove(index));
            let language: Box<dyn Language> = match own {
                Some(language) if settings.run.is_empty() && settings.compile.is_empty() => {
                    language
                }
                None if settings.extensions.is_empty()
                    || (settings.run.is_empty() && settings.compile.is_empty()) =>
                {
                    let guess = nearest(name, built_in.iter().map(|language| language.name()));
                    let guess = guess
                        .map_or(String::new(), |guess| format!(", or did you mean `{guess}`?"));
                    return Err(file.error(
                        key.span(),
                        &format!(
                            "`{name}` is not built in, so it needs `extensions` and `run`{guess}"
                        ),
                    ));
                }
                replaced => Box::new(Added {
                    name: name.clone(),
                    extensions: replaced
                        .iter()
                        .flat_map(|language| language.extensions())
                        .map(str::to_owned)
                        .collect(),
                    compile: settings.compile.clone(),
                    run: if settings.run.is_empty() {
                        vec!["{binary}".to_owned()]
                    } else {
                        settings.run.clone()
                    },
                }),
            };
            all.push(LanguageSetup::new(language, settings, root));
        }
        all.sort_by_key(|setup| {
            file.values
                .languages
                .get(setup.language.name())
                .is_none_or(|it| it.extensions.is_empty())
        });
        all.extend(
            built_in
                .into_iter()
                .map(|language| LanguageSetup::new(language, &LanguageSettings::default(), root)),
        );
        Ok(Self(all))
    }

    pub fn of(&self, path: &Path) -> Option<Arc<LanguageSetup>> {
        // `.C` is C++, so the exact spelling has the first word.
        let spellings = [path.extension()?.to_str()?.to_owned(), crate::files::extension(path)];
        spellings
            .iter()
            .find_map(|spelling| self.0.iter().find(|setup| setup.extensions.contains(spelling)))
            .cloned()
    }

    /// By its name or by an extension.
    pub fn named(&self, name: &str) -> Option<&Arc<LanguageSetup>> {
        let name = name.to_lowercase();
        self.0
            .iter()
            .find(|setup| setup.language.name() == name || setup.extensions.contains(&name))
    }

    pub fn is_source(&self, path: &Path) -> bool {
        self.of(path).is_some() || OTHER_SOURCES.contains(&crate::files::extension(path).as_str())
    }
}
