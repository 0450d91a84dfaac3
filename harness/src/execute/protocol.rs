//! What judge and a function's driver say to each other. docs/architecture.md lists the lines.

use judge_base::value::{self, Returned, Value};
use judge_languages::Entry;
use std::borrow::{Borrow, Cow};
use std::time::Duration;

/// In bytes. Most of a search's calls fit, and so are never moved as they grow.
const USUAL_REQUEST: usize = 112;

/// One call, collected from arguments that are known to fit.
pub struct Call {
    /// The request that makes this call alone. Keeping only this spares a copy of a large case.
    request: String,
}

impl Call {
    /// Asks for the changed argument beside the returned count.
    pub fn want_argument(&mut self) {
        self.request.replace_range(..1, "1");
    }

    /// Reading the clock takes longer than most small calls do, and a search has no use for it.
    pub fn skip_timing(&mut self) {
        if self.request.starts_with('0') {
            self.request.replace_range(..1, "2");
        }
    }

    pub fn request(&self) -> &str {
        &self.request
    }

    /// The result in a driver's reply to this call alone, or why it has none.
    pub fn result(&self, entry: Option<&Entry>, reply: &str) -> Option<Result<Returned, String>> {
        let reply = Reply::read(reply);
        let own =
            |answer: &Answer| self.returned(entry, answer.json, self.request.starts_with('1'));
        reply.refusal.map(|reason| Err(reason.to_owned())).or(reply.results.first().map(own))
    }

    fn returned(
        &self,
        entry: Option<&Entry>,
        json: &str,
        with_argument: bool,
    ) -> Result<Returned, String> {
        let mut value = value::parse_packed(json).map_err(|fault| {
            format!("the result is no value that judge knows: {}", fault.message)
        })?;
        let mut kept = None;
        if with_argument && value.is_list() {
            let [count, argument] =
                [0, 1].map(|at| value.elements().nth(at).unwrap_or_default().into_owned());
            kept = Returned::prefix(&count, argument);
            value = count;
        }
        if let Some(convention) = entry.and_then(|entry| entry.convention.as_ref()) {
            value = convention.to_result(value)?;
        } else if let Some(entry) = entry {
            if entry.is_design() {
                self.convert_nodes(entry, &mut value);
            } else {
                entry.result_type().convert(&mut value);
            }
        }
        Ok(Returned { value, kept })
    }

    /// A design class's method that returns no node has returned `[]`, which a driver may write as null.
    fn convert_nodes(&self, entry: &Entry, results: &mut Value) {
        if !entry.functions.iter().any(|method| method.returns.leaf().is_node()) {
            return;
        }
        let Ok(operations) = value::parse_packed(self.arguments()) else { return };
        let mut converted: Vec<Value> = results.elements().map(Cow::into_owned).collect();
        for (result, operation) in converted.iter_mut().zip(operations.elements()) {
            let number = operation.elements().next().and_then(|number| number.as_int());
            if let Some(method) = number.and_then(|number| entry.functions.get(number as usize)) {
                method.returns.convert(result);
            }
        }
        *results = Value::List(converted);
    }

    fn arguments(&self) -> &str {
        &self.request["0[".len()..self.request.len() - "]\n".len()]
    }
}

impl<V: Borrow<Value>> FromIterator<V> for Call {
    fn from_iter<I: IntoIterator<Item = V>>(arguments: I) -> Self {
        let mut request = String::with_capacity(USUAL_REQUEST);
        request += "0[[";
        arguments.into_iter().for_each(|it| value::write_element(it.borrow(), &mut request));
        request.reserve_exact("]]\n".len());
        Self { request: request + "]]\n" }
    }
}

pub fn request(calls: &[Call]) -> Cow<'_, str> {
    if let [only] = calls {
        return Cow::Borrowed(&only.request);
    }
    let first = calls.first().map_or("0", |call| &call.request[..1]);
    let mut request = format!("{}[", if wants_argument(calls) { "1" } else { first });
    request.reserve(calls.iter().map(|call| call.request.len()).sum());
    for (place, call) in calls.iter().enumerate() {
        request += if place == 0 { "" } else { "," };
        request += call.arguments();
    }
    Cow::Owned(request + "]\n")
}

fn wants_argument(calls: &[Call]) -> bool {
    calls.iter().any(|call| call.request.starts_with('1'))
}

/// What a traced build did on one input.
#[derive(Debug, Default)]
pub struct Trace {
    /// Grows with the work done, and is the same on every run.
    pub steps: u64,
    /// Each stands for a branch that was taken, or for how near a comparison was to flipping.
    pub features: Vec<u64>,
    /// The two sides of some comparisons of integers.
    pub operands: Vec<[i128; 2]>,
}

impl Trace {
    pub fn read(line: &str) -> Self {
        let mut fields =
            line.split(' ').map(|field| field.split(',').filter_map(|it| it.parse::<i128>().ok()));
        let [steps, features, operands] =
            [(); 3].map(|()| fields.next().map_or(Vec::new(), Vec::from_iter));
        Self {
            steps: steps.first().map_or(0, |&it| it as u64),
            features: features.into_iter().map(|it| it as u64).collect(),
            operands: operands.as_chunks().0.to_vec(),
        }
    }
}

/// To one call.
pub struct Answer<'a> {
    cpu: Duration,
    wall: Duration,
    json: &'a str,
}

/// What a forked child used.
#[derive(Clone, Copy)]
pub struct Usage {
    pub cpu: Duration,
    pub memory: u64,
}

/// The lines of a reply.
#[derive(Default)]
pub struct Reply<'a> {
    pub results: Vec<Answer<'a>>,
    /// One for each result, from a traced build.
    pub traces: Vec<&'a str>,
    pub refusal: Option<&'a str>,
    /// CPU time outside the calls that counts towards the limit. Its presence marks a clean end.
    pub setup: Option<Duration>,
    /// The CPU time of the children that the solution waited for.
    pub waited_for: Duration,
    /// Whether the solution has had threads whose time the results leave out.
    pub has_threads: bool,
    pub status: i32,
    pub child: Option<Usage>,
    pub retires: bool,
}

impl<'a> Reply<'a> {
    pub fn read(text: &'a str) -> Self {
        let nanos = |text: Option<&str>| {
            Duration::from_nanos(text.and_then(|text| text.parse().ok()).unwrap_or(0))
        };
        let mut reply = Self::default();
        for line in text.split('\n') {
            let (mark, rest) = line.split_once(' ').unwrap_or((line, ""));
            let mut fields = rest.splitn(3, ' ');
            match mark {
                "=" => reply.results.push(Answer {
                    cpu: nanos(fields.next()),
                    wall: nanos(fields.next()),
                    json: fields.next().unwrap_or_default(),
                }),
                "~" => reply.traces.push(rest),
                "!" => reply.refusal = Some(rest),
                "+" => {
                    reply.setup = Some(nanos(fields.next()));
                    reply.waited_for = nanos(fields.next());
                }
                "threads" => reply.has_threads = true,
                "retire" => reply.retires = true,
                "." => {
                    reply.status =
                        fields.next().and_then(|status| status.parse().ok()).unwrap_or(0);
                    let cpu = nanos(fields.next());
                    let memory =
                        fields.next().and_then(|kib| kib.parse::<u64>().ok()?.checked_mul(1024));
                    reply.child = memory.map(|memory| Usage { cpu, memory });
                }
                _ => {}
            }
        }
        reply
    }

    /// The CPU time and the wall time of all the calls.
    pub fn times(&self) -> (Duration, Duration) {
        (self.results.iter().map(|it| it.cpu).sum(), self.results.iter().map(|it| it.wall).sum())
    }

    /// Adds CPU time that is known only for the whole request. Calls share it by their wall time.
    pub fn charge(&mut self, cpu: Duration) {
        let weight = |wall: Duration| wall.as_secs_f64().max(1e-9);
        let total: f64 = self.results.iter().map(|it| weight(it.wall)).sum();
        for answer in &mut self.results {
            answer.cpu += cpu.mul_f64(weight(answer.wall) / total);
        }
    }

    /// Each call's result and CPU time, or why one has no value.
    pub fn values(
        &self,
        entry: Option<&Entry>,
        calls: &[Call],
    ) -> Result<Vec<(Returned, Duration)>, String> {
        let with_argument = wants_argument(calls);
        let read = |(answer, call): (&Answer, &Call)| {
            Ok((call.returned(entry, answer.json, with_argument)?, answer.cpu))
        };
        self.results.iter().zip(calls).map(read).collect()
    }
}

pub fn is_complete(reply: &[u8]) -> bool {
    let Some(body) = reply.strip_suffix(b"\n") else { return false };
    body[memchr::memrchr(b'\n', body).map_or(0, |newline| newline + 1)..].starts_with(b". ")
}
