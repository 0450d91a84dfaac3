//! Reads a revision straight from git's objects, so the working tree and the index are not touched.

use super::snapshot::Snapshot;
use crate::files;
use crate::project::{case_file_role, is_clutter};
use crate::text::{decode, normalise};
use anyhow::{Context, Result, ensure};
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};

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

pub fn snapshot(root: &Path, revision: &str, problems: Option<&[&str]>) -> Result<Snapshot> {
    let unknown = || {
        format!(
            "git has no revision `{revision}` here; name a commit, or use `judge baseline` and --baseline"
        )
    };
    let tree = output(
        root,
        &["rev-parse", "--verify", "--end-of-options", &format!("{revision}^{{tree}}")],
    )
    .with_context(unknown)?;
    let listing = output(
        root,
        &["ls-tree", "-r", "-z", String::from_utf8_lossy(&tree).trim(), "--", "cases", "solutions"],
    )?;
    let mut reader =
        git(root, &["cat-file", "--batch"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (mut requests, mut blobs) = (
        reader.stdin.take().expect("it was piped"),
        BufReader::new(reader.stdout.take().expect("it was piped")),
    );
    let mut blob = |id: &str| -> Result<Vec<u8>> {
        writeln!(requests, "{id}")?;
        let mut header = String::new();
        blobs.read_line(&mut header)?;
        let size: usize = header
            .split_whitespace()
            .nth(2)
            .and_then(|size| size.parse().ok())
            .with_context(|| format!("git cannot read the object {id}"))?;
        let mut bytes = vec![0; size + 1];
        blobs.read_exact(&mut bytes)?;
        bytes.pop();
        Ok(bytes)
    };
    let mut snapshot = Snapshot::new();
    for entry in String::from_utf8_lossy(&listing).split('\0') {
        let Some((about, path)) = entry
            .split_once('\t')
            .filter(|(about, path)| about.starts_with("100") && !path.split('/').any(is_clutter))
        else {
            continue;
        };
        let ([top, problem, name], Some(id)) =
            (&path.splitn(3, '/').collect::<Vec<_>>()[..], about.rsplit(' ').next())
        else {
            continue;
        };
        if problems.is_some_and(|problems| !problems.contains(problem)) {
            continue;
        }
        let problem = snapshot.entry((*problem).to_owned()).or_default();
        if *top == "solutions" {
            problem.files.insert((*name).to_owned(), decode(blob(id)?));
        } else if let Some((case, is_input)) = case_file_role(name) {
            let (digests, digest) =
                (problem.cases.entry(case).or_default(), files::digest([normalise(blob(id)?)]));
            if is_input {
                digests.input = digest;
            } else {
                digests.answer.get_or_insert(digest);
            }
        }
    }
    drop(requests);
    reader.wait()?;
    Ok(snapshot)
}
