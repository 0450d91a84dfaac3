//! The driver for Rust solutions: a fork server, and the JSON of requests and replies.
//! docs/architecture.md describes the protocol. It is built with each solution, not with judge.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::fmt::{Display, Write as _};
use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::io::FromRawFd;
use std::rc::Rc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Instant;

/// What LeetCode supplies. These come in by a glob, so a solution's own declarations win.
pub mod supplied {
    pub use std::cell::RefCell;
    pub use std::collections::*;
    pub use std::rc::Rc;

    #[derive(Default)]
    pub struct Solution;

    #[derive(PartialEq, Eq, Clone, Debug)]
    pub struct ListNode {
        pub val: i32,
        pub next: Option<Box<ListNode>>,
    }

    impl ListNode {
        pub fn new(val: i32) -> Self {
            Self { val, next: None }
        }
    }

    #[derive(PartialEq, Eq, Debug)]
    pub struct TreeNode {
        pub val: i32,
        pub left: Option<Rc<RefCell<TreeNode>>>,
        pub right: Option<Rc<RefCell<TreeNode>>>,
    }

    impl TreeNode {
        pub fn new(val: i32) -> Self {
            Self { val, left: None, right: None }
        }
    }
}

/// One request being read and its reply being written.
pub struct Wire<'a> {
    rest: &'a [u8],
    result: String,
    refusal: Option<&'static str>,
    cpu: i64,
    wall: u128,
    is_timed: bool,
    pub wants_argument: bool,
}

impl<'a> Wire<'a> {
    fn peek(&mut self) -> u8 {
        self.rest = self.rest.strip_prefix(b",").unwrap_or(self.rest);
        self.rest[0]
    }

    fn next_byte(&mut self) -> u8 {
        let byte = self.rest[0];
        self.rest = &self.rest[1..];
        byte
    }

    pub fn open(&mut self) {
        self.peek();
        self.next_byte();
    }

    /// Whether the open array has another element. At its end, leaves it.
    pub fn more(&mut self) -> bool {
        self.peek() != b']' || self.next_byte() != b']'
    }

    fn token(&mut self) -> &'a str {
        self.peek();
        let (token, rest) =
            self.rest.split_at(self.rest.iter().take_while(|&&b| b != b',' && b != b']').count());
        self.rest = rest;
        // SAFETY: a request is UTF-8, and this part of it is cut at ASCII characters.
        unsafe { std::str::from_utf8_unchecked(token) }
    }

    pub fn put(&mut self, text: impl Display) {
        if !self.result.is_empty() && !self.result.ends_with('[') {
            self.result.push(',');
        }
        write!(self.result, "{text}").unwrap();
    }

    pub fn end(&mut self) {
        self.result.push(']');
    }

    pub fn timed<T>(&mut self, call: impl FnOnce() -> T) -> T {
        let start = self.is_timed.then(|| (Instant::now(), system::cpu_time()));
        set_tracing(true);
        let value = std::hint::black_box(std::hint::black_box(call)());
        set_tracing(false);
        if let Some((wall, cpu)) = start {
            self.cpu += system::cpu_time() - cpu;
            self.wall += wall.elapsed().as_nanos();
        }
        value
    }
}

pub trait Take {
    fn take(wire: &mut Wire) -> Self;
}

pub trait Give {
    fn give(&self, wire: &mut Wire);
}

macro_rules! plain {
    ($($kind:ty)*) => {$(
        impl Take for $kind {
            fn take(wire: &mut Wire) -> Self {
                wire.token().parse().unwrap()
            }
        }
        impl Give for $kind {
            fn give(&self, wire: &mut Wire) {
                wire.put(format_args!("{self:?}"));
            }
        }
    )*};
}
plain!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize f32 f64 bool);

impl Take for String {
    fn take(wire: &mut Wire) -> Self {
        let mut bytes = Vec::new();
        wire.open();
        loop {
            bytes.push(match wire.next_byte() {
                b'"' => return String::from_utf8(bytes).unwrap(),
                b'\\' => match wire.next_byte() {
                    b'n' => b'\n',
                    b't' => b'\t',
                    b'u' => (0..4).fold(0, |code, _| {
                        code * 16 + (wire.next_byte() as char).to_digit(16).unwrap()
                    }) as u8,
                    same => same,
                },
                byte => byte,
            });
        }
    }
}

impl Give for str {
    fn give(&self, wire: &mut Wire) {
        wire.put('"');
        for character in self.chars() {
            match character {
                '\0'..='\x1f' | '"' | '\\' => {
                    write!(wire.result, "\\u{:04x}", character as u32).unwrap()
                }
                _ => wire.result.push(character),
            }
        }
        wire.result.push('"');
    }
}

impl Give for String {
    fn give(&self, wire: &mut Wire) {
        self.as_str().give(wire);
    }
}

impl Take for &str {
    fn take(wire: &mut Wire) -> Self {
        Box::leak(String::take(wire).into_boxed_str())
    }
}

impl Take for char {
    fn take(wire: &mut Wire) -> Self {
        String::take(wire).chars().next().unwrap()
    }
}

impl Give for char {
    fn give(&self, wire: &mut Wire) {
        self.to_string().give(wire);
    }
}

impl Give for () {
    fn give(&self, wire: &mut Wire) {
        wire.put("null");
    }
}

impl<T: Give + ?Sized> Give for &T {
    fn give(&self, wire: &mut Wire) {
        T::give(self, wire);
    }
}

impl<T: Take> Take for Vec<T> {
    fn take(wire: &mut Wire) -> Self {
        wire.open();
        std::iter::from_fn(|| wire.more().then(|| T::take(wire))).collect()
    }
}

impl<T: Give> Give for [T] {
    fn give(&self, wire: &mut Wire) {
        wire.put('[');
        self.iter().for_each(|item| item.give(wire));
        wire.end();
    }
}

impl<T: Give> Give for Vec<T> {
    fn give(&self, wire: &mut Wire) {
        self[..].give(wire);
    }
}

/// The fields of a list's node, whoever declared the type.
pub trait Link: Sized {
    fn make(value: i32, next: Option<Box<Self>>) -> Self;
    fn parts(&self) -> (i32, Option<&Self>);
}

impl<T: Link> Take for Option<Box<T>> {
    fn take(wire: &mut Wire) -> Self {
        Vec::<i32>::take(wire)
            .into_iter()
            .rev()
            .fold(None, |next, value| Some(Box::new(T::make(value, next))))
    }
}

impl<T: Link> Give for Option<Box<T>> {
    fn give(&self, wire: &mut Wire) {
        let nodes = std::iter::successors(self.as_deref(), |node| node.parts().1);
        nodes.map(|node| node.parts().0).collect::<Vec<_>>().give(wire);
    }
}

pub type Tree<T> = Option<Rc<RefCell<T>>>;

/// The fields of a tree's node, whoever declared the type.
pub trait Branch: Sized {
    fn make(value: i32) -> Self;
    fn parts(&mut self) -> (i32, [&mut Tree<Self>; 2]);
}

impl<T: Branch> Take for Tree<T> {
    fn take(wire: &mut Wire) -> Self {
        let mut root = None;
        let mut places: VecDeque<(Rc<RefCell<T>>, usize)> = VecDeque::new();
        wire.open();
        while wire.more() {
            let place = places.pop_front();
            let Ok(value) = wire.token().parse() else { continue };
            let node = Rc::new(RefCell::new(T::make(value)));
            places.extend([(node.clone(), 0), (node.clone(), 1)]);
            match place {
                Some((parent, side)) => *parent.borrow_mut().parts().1[side] = Some(node),
                None => root = Some(node),
            }
        }
        root
    }
}

impl<T: Branch> Give for Tree<T> {
    fn give(&self, wire: &mut Wire) {
        const MOST_NODES: usize = 1 << 20;
        let mut queue = VecDeque::from([self.clone()]);
        let (mut gaps, mut nodes) = (0, 0);
        wire.put('[');
        while let Some(place) = queue.pop_front() {
            let Some(node) = place else {
                gaps += 1;
                continue;
            };
            nodes += 1;
            if nodes > MOST_NODES {
                wire.refusal = Some("the tree has a cycle, or over a million nodes");
                return;
            }
            (0..std::mem::take(&mut gaps)).for_each(|_| wire.put("null"));
            let mut node = node.borrow_mut();
            let (value, children) = node.parts();
            wire.put(value);
            queue.extend(children.map(|child| child.clone()));
        }
        wire.end();
    }
}

mod system {
    #[repr(C)]
    #[derive(Default)]
    pub struct Usage {
        times: [i64; 4],
        pub max_rss: i64,
        rest: [i64; 13],
    }

    impl Usage {
        pub fn cpu(&self) -> i64 {
            // macOS keeps the microseconds in 32 bits.
            let micros = |field: i64| i64::from(field as i32);
            (self.times[0] + self.times[2]) * 1_000_000_000
                + (micros(self.times[1]) + micros(self.times[3])) * 1000
        }
    }

    extern "C" {
        pub fn fork() -> i32;
        pub fn wait4(pid: i32, status: &mut i32, options: i32, usage: &mut Usage) -> i32;
        pub fn _exit(status: i32) -> !;
        pub fn signal(number: i32, handler: extern "C" fn(i32)) -> usize;
        fn getrusage(who: i32, usage: &mut Usage) -> i32;
        fn clock_gettime(clock: i32, time: &mut [i64; 2]) -> i32;
    }

    pub fn cpu_time() -> i64 {
        const PROCESS_CLOCK: i32 = if cfg!(target_os = "macos") { 12 } else { 2 };
        let mut time = [0; 2];
        // SAFETY: the array has the layout of a timespec.
        unsafe { clock_gettime(PROCESS_CLOCK, &mut time) };
        time[0] * 1_000_000_000 + time[1]
    }

    pub fn children_time() -> i64 {
        const CHILDREN: i32 = -1;
        let mut usage = Usage::default();
        // SAFETY: Usage has the layout of an rusage.
        unsafe { getrusage(CHILDREN, &mut usage) };
        usage.cpu()
    }
}

fn answer(request: &[u8], one_case: fn(&mut Wire)) -> String {
    let wants_argument = request[0] == b'1';
    let mut wire = Wire {
        rest: &request[1..],
        result: String::new(),
        refusal: None,
        cpu: 0,
        wall: 0,
        is_timed: request[0] != b'2',
        wants_argument,
    };
    let mut reply = String::new();
    let (children, pid) = (system::children_time(), std::process::id());
    wire.open();
    while wire.more() {
        one_case(&mut wire);
        if let Some(reason) = wire.refusal {
            return format!("! {reason}\n");
        }
        #[cfg(judge_traced)]
        reply.push_str(take_trace());
        writeln!(reply, "= {} {} {}", wire.cpu, wire.wall, wire.result).unwrap();
        (wire.cpu, wire.wall) = (0, 0);
        wire.result.clear();
    }
    let _ = std::io::stdout().flush();
    // A copy that the solution forked must not answer too.
    if std::process::id() != pid {
        std::process::exit(0);
    }
    reply + &format!("+ 0 {}\n", system::children_time() - children)
}

/// The id of the process that only forks, or 0 if there is none.
static FORK_SERVER: AtomicU32 = AtomicU32::new(0);

/// judge sends SIGTERM before it kills, so that a line that is not yet complete reaches the log.
extern "C" fn flush_and_exit(number: i32) {
    if std::process::id() != FORK_SERVER.load(Ordering::Relaxed) {
        // The flush panics if the signal came in the middle of a print. That is not for the log.
        // SAFETY: exiting touches no memory.
        let exit = move || unsafe { system::_exit(128 + number) };
        std::panic::set_hook(Box::new(move |_| exit()));
        let _ = std::io::stdout().flush();
        exit();
    }
}

#[cfg(not(judge_traced))]
fn set_tracing(_is_on: bool) {}

#[cfg(judge_traced)]
fn set_tracing(is_on: bool) {
    extern "C" {
        fn judge_set_tracing(on: i32);
    }
    // SAFETY: it only sets a flag in trace.c.
    unsafe { judge_set_tracing(is_on.into()) }
}

#[cfg(judge_traced)]
fn take_trace() -> &'static str {
    extern "C" {
        fn judge_take_trace() -> *const std::ffi::c_char;
    }
    // SAFETY: trace.c returns a C string, which lasts until the next call.
    unsafe { std::ffi::CStr::from_ptr(judge_take_trace()) }.to_str().unwrap_or_default()
}

pub fn serve(one_case: fn(&mut Wire)) {
    // SAFETY: judge opened these two descriptors for this process.
    let (requests, mut replies) = unsafe { (File::from_raw_fd(3), File::from_raw_fd(4)) };
    let mut send = |text: &str| replies.write_all(text.as_bytes()).unwrap();
    let shared = std::env::var_os("JUDGE_SHARED_STATE").is_some();
    const SIGTERM: i32 = 15;
    FORK_SERVER.store(if shared { 0 } else { std::process::id() }, Ordering::Relaxed);
    // SAFETY: the handler has the type that `signal` expects.
    unsafe { system::signal(SIGTERM, flush_and_exit) };
    set_tracing(false);
    send("ready\n");
    for request in BufReader::with_capacity(1 << 16, requests).split(b'\n').map_while(Result::ok) {
        if shared {
            send(&(answer(&request, one_case) + ". 0\n"));
            continue;
        }
        let (mut status, mut usage) = (0, system::Usage::default());
        // SAFETY: this process has one thread, and the references outlive the calls.
        unsafe {
            let child = system::fork();
            assert!(child >= 0, "cannot fork");
            if child == 0 {
                send(&answer(&request, one_case));
                system::_exit(0);
            }
            system::wait4(child, &mut status, 0, &mut usage);
        }
        let kib = usage.max_rss / if cfg!(target_os = "macos") { 1024 } else { 1 };
        send(&format!("\n. {status} {} {kib}\n", usage.cpu()));
    }
}
