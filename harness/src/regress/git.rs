//! Reads a revision straight from git's objects, so the working tree and the index are not touched.

use super::snapshot::Snapshot;
use crate::files;
use crate::project::{case_file_role, is_clutter};
use crate::text::{decode, normalise};
use anyhow::{Context, Result, ensure};
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

fn git(root: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new("git");
    command.arg("--literal-pathspecs").args(arguments).current_dir(root).stdin(Stdio::null());
    command
}

fn output(root: &Path, arguments: &[&str]) -> Result<Vec<u8>> {
    let output = git(root, arguments)
        .output()
        .context("cannot run git; without it, use `judge baseline` and --baseline")?;
    ensure!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr).trim().trim_start_matches("fatal: ")
    );
    Ok(output.stdout)
}

pub fn tracks_solutions(root: &Path) -> bool {
    output(root, &["ls-tree", "HEAD", "--", "solutions"]).is_ok_and(|listing| !listing.is_empty())
}

pub fn is_revision(root: &Path, name: &str) -> bool {
    tree_of(root, name).is_ok()
}

fn tree_of(root: &Path, revision: &str) -> Result<Vec<u8>> {
    output(root, &["rev-parse", "--verify", "--end-of-options", &format!("{revision}^{{tree}}")])
}

/// One `git cat-file`, which reads any number of objects.
struct Objects {
    process: Child,
    replies: BufReader<ChildStdout>,
}

impl Objects {
    fn open(root: &Path) -> Result<Self> {
        let mut command = git(root, &["cat-file", "--batch"]);
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        Ok(Self { replies: BufReader::new(process.stdout.take().expect("it was piped")), process })
    }

    fn read(&mut self, id: &str) -> Result<Vec<u8>> {
        writeln!(self.process.stdin.as_ref().expect("it was piped"), "{id}")?;
        let mut header = String::new();
        self.replies.read_line(&mut header)?;
        let size = header.split_whitespace().nth(2).and_then(|size| size.parse::<usize>().ok());
        let mut bytes =
            vec![0; size.with_context(|| format!("git cannot read the object {id}"))? + 1];
        self.replies.read_exact(&mut bytes)?;
        bytes.pop();
        Ok(bytes)
    }
}

/// The id of each regular file under cases/ and solutions/, and its path.
fn list_files(root: &Path, revision: &str) -> Result<Vec<(String, String)>> {
    let unknown = || {
        format!(
            "git has no revision `{revision}` here; name a commit, \
             or use `judge baseline` and --baseline"
        )
    };
    let tree = tree_of(root, revision).with_context(unknown)?;
    let tree = String::from_utf8_lossy(&tree);
    let listing = output(root, &["ls-tree", "-r", "-z", tree.trim(), "--", "cases", "solutions"])?;
    let file = |entry: &str| {
        let (about, path) = entry.split_once('\t').filter(|(about, _)| about.starts_with("100"))?;
        Some((about.rsplit(' ').next()?.to_owned(), path.to_owned()))
    };
    Ok(String::from_utf8_lossy(&listing).split('\0').filter_map(file).collect())
}

pub fn snapshot(root: &Path, revision: &str, problems: Option<&[&str]>) -> Result<Snapshot> {
    let listed = list_files(root, revision)?;
    let (mut objects, mut snapshot) = (Objects::open(root)?, Snapshot::new());
    for (id, path) in listed.iter().filter(|(_, path)| !path.split('/').any(is_clutter)) {
        let [top, problem, name] = path.splitn(3, '/').collect::<Vec<_>>()[..] else { continue };
        if problems.is_some_and(|problems| !problems.contains(&problem)) {
            continue;
        }
        let problem = snapshot.entry(problem.to_owned()).or_default();
        if top == "solutions" {
            problem.files.insert(name.to_owned(), decode(objects.read(id)?));
        } else if let Some((case, is_input)) = case_file_role(name) {
            let digest = files::digest([normalise(objects.read(id)?)]);
            let digests = problem.cases.entry(case).or_default();
            if is_input {
                digests.input = digest;
            } else {
                digests.answer.get_or_insert(digest);
            }
        }
    }
    // Waiting closes git's input, and that ends it.
    objects.process.wait()?;
    Ok(snapshot)
}
