//! `judge listen`: a small HTTP server for the Competitive Companion extension.

use super::arguments::Listen;
use super::context::Context;
use super::starter::{self, Input};
use super::{create, screen};
use crate::judging::Judge;
use crate::project::import::{Companion, Imported};
use crate::project::{LanguageSetup, Project, Targets};
use anyhow::{Context as _, Result};
use judge_base::text::units::MIB;
use judge_base::verdict::Status;
use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::PathBuf;
use std::sync::mpsc::{Sender, channel};
use std::time::{Duration, Instant};

const MAX_HEAD: usize = 16 << 10;
const MAX_BODY: usize = 16 * MIB as usize;
/// A silent client must not keep the next one waiting.
const REQUEST_TIME: Duration = Duration::from_secs(3);

/// The status line to answer with, and the reason to show the user.
type Refusal = (&'static str, String);

pub fn listen(context: &Context, arguments: &Listen) -> Result<Status> {
    let project = context.project_or_new()?;
    let language =
        arguments.lang.as_deref().map(|it| starter::language(&project, it)).transpose()?;
    let (to_warm, starters) = channel();
    std::thread::scope(|scope| {
        // The extension sends a contest's problems at once, so none waits for a compiler.
        scope.spawn(|| starters.into_iter().try_for_each(|path| warm(context, path)));
        serve(arguments, &Inbox { project: &project, language: language.map(|it| &**it), to_warm })
    })
}

/// Where received problems go.
struct Inbox<'a> {
    project: &'a Project,
    language: Option<&'a LanguageSetup>,
    to_warm: Sender<PathBuf>,
}

impl Inbox<'_> {
    fn add(&self, problem: &Imported) -> Result<()> {
        let added = self.project.add_imported(problem)?;
        let write = |setup| starter::write(self.project, &added.name, setup, &Input::Text(None));
        let path = self.language.map(write).transpose()?;
        create::announce(problem, &added, path.as_deref())?;
        if let Some(path) = path {
            // If warming has stopped, the first verdict will say why.
            let _ = self.to_warm.send(path);
        }
        Ok(())
    }
}

/// Builds a starter, so that the compiler is in memory and its headers are precompiled.
fn warm(context: &Context, starter: PathBuf) -> Result<()> {
    let project = context.project()?;
    let builder = context.builder(&project)?;
    for selection in
        (Targets { words: vec![starter], ..Targets::default() }).select(&project, true)?
    {
        let judge = Judge::new(&selection, &builder);
        // A template need not compile as it stands.
        let _ = judge.prepare(&selection.solutions[0], crate::execute::State::Fresh);
    }
    Ok(())
}

fn serve(arguments: &Listen, inbox: &Inbox) -> Result<Status> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, arguments.port)).with_context(|| {
        format!("cannot listen on port {}; choose another with --port", arguments.port)
    })?;
    judge_base::interrupt::catch_interrupts()?;
    screen::note(&format!(
        "listening on {}; click Competitive Companion's button on a problem's page",
        listener.local_addr()?
    ));
    let mut received = 0;
    while !judge_base::interrupt::interrupted() {
        if !judge_sandbox::wait_for(
            [Some((std::os::fd::AsFd::as_fd(&listener), judge_sandbox::Interest::Read))],
            Duration::from_millis(100),
        )[0]
        {
            continue;
        }
        let Ok((mut stream, _)) = listener.accept() else { continue };
        let outcome = read_body(&mut stream).and_then(|body| {
            let problem = Companion::parse(&body)
                .map_err(|error| ("400 Bad Request", format!("it is not a problem: {error}")))?;
            let batch = problem.batch.as_ref().map_or(1, |batch| batch.size);
            inbox
                .add(&problem.into_problem())
                .map_err(|error| ("500 Internal Server Error", format!("{error:#}")))?;
            Ok(batch)
        });
        let status = outcome.as_ref().map_or_else(|(status, _)| *status, |_| "200 OK");
        let _ =
            write!(stream, "HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n");
        received += usize::from(outcome.is_ok());
        match outcome {
            Ok(batch) if arguments.once && received >= batch => break,
            Ok(_) => {}
            Err((_, reason)) => screen::note(&format!("refused a request: {reason}")),
        }
    }
    Ok(Status::Clean)
}

fn read_body(stream: &mut TcpStream) -> Result<Vec<u8>, Refusal> {
    let deadline = Instant::now() + REQUEST_TIME;
    let (mut bytes, mut body) = (Vec::new(), None::<std::ops::Range<usize>>);
    loop {
        match &body {
            Some(body) if bytes.len() >= body.end => return Ok(bytes[body.clone()].to_vec()),
            None if bytes.len() > MAX_HEAD => {
                return Err((
                    "431 Request Header Fields Too Large",
                    "its headers are too long".to_owned(),
                ));
            }
            _ => {}
        }
        let mut chunk = [0; 1 << 16];
        let read = stream
            .set_read_timeout(Some(deadline.saturating_duration_since(Instant::now())))
            .and_then(|()| stream.read(&mut chunk));
        let length = read
            .ok()
            .filter(|&length| length > 0)
            .ok_or(("408 Request Timeout", "it was never completed".to_owned()))?;
        bytes.extend_from_slice(&chunk[..length]);
        body = body.map_or_else(|| check_head(&bytes), |body| Ok(Some(body)))?;
    }
}

/// Where the body lies, once the head is complete.
fn check_head(bytes: &[u8]) -> Result<Option<std::ops::Range<usize>>, Refusal> {
    let mut headers = [httparse::EMPTY_HEADER; 64];
    let mut request = httparse::Request::new(&mut headers);
    let httparse::Status::Complete(start) =
        request.parse(bytes).map_err(|error| ("400 Bad Request", error.to_string()))?
    else {
        return Ok(None);
    };
    let header = |name: &str| {
        request
            .headers
            .iter()
            .find(|header| header.name.eq_ignore_ascii_case(name))
            .map(|header| String::from_utf8_lossy(header.value).to_lowercase())
    };
    // A page always sends its origin with a POST, and a rebound name shows in the host.
    let is_from_page = header("origin").is_some_and(|origin| {
        !origin.split("://").next().is_some_and(|scheme| scheme.ends_with("-extension"))
    });
    let is_local = header("host").is_none_or(|host| {
        matches!(
            host.rsplit_once(':').map_or(&*host, |(name, _)| name),
            "localhost" | "127.0.0.1" | "[::1]"
        )
    });
    let length = header("content-length").and_then(|length| length.trim().parse::<usize>().ok());
    match length {
        _ if is_from_page || !is_local => {
            Err(("403 Forbidden", "it came from a web page".to_owned()))
        }
        _ if request.method != Some("POST") => {
            Err(("405 Method Not Allowed", "it is not a POST".to_owned()))
        }
        None => Err(("411 Length Required", "it has no length".to_owned())),
        Some(length) if length > MAX_BODY => {
            Err(("413 Content Too Large", "it is larger than the limit of 16 MiB".to_owned()))
        }
        Some(length) => Ok(Some(start..start + length)),
    }
}
