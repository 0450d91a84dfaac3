"""judge beside a floor, and beside toster, stressed and oj where they are on PATH.

Every figure is a ratio of medians from interleaved runs, with two jobs and builds cached.
Arguments choose parts: cases stress programs numbers edit scale repository library mutants output values statements.
"""

import os
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from common import ROOT, binary, judge, project, report, timed, write

CASES = 2000
ROUNDS = 5
SUM_C = '#include <stdio.h>\nint main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", a + b); }\n'
FUNCTIONS = {
    "add.rs": ("pub fn solution(a: i32, b: i32) -> i32 { a + b }", 1.0),
    "add.c": ("int solution(int a, int b) { return a + b; }", 1.0),
    "add.cpp": ("class Solution { public: int add(int a, int b) { return a + b; } };", 1.0),
    "Add.java": ("class Solution { public int add(int a, int b) { return a + b; } }", 3.0),
    "add.js": ("function solution(a, b) { return a + b; }", 3.0),
    "add.py": ("def solution(a, b):\n    return a + b\n", 2.0),
    "add.go": ("func add(a int, b int) int { return a + b }", 3.0),
    "add.kt": ("fun solution(a: Int, b: Int): Int = a + b", 3.0),
    "add.ts": ("function solution(a: number, b: number): number { return a + b; }", 3.0),
}
# Each with its trials, and its target in trials a bare start.
PROGRAMS = {
    "py": ("print(sum(map(int, input().split())))\n", 20_000, 2),
    "java": (
        "public class Main { public static void main(String[] words) { var in = new java.util.Scanner(System.in);\n"
        "System.out.println(in.nextInt() + in.nextInt()); } }\n",
        20_000,
        1,
    ),
    "cpp": ("#include <iostream>\nint main() { int a, b; std::cin >> a >> b; std::cout << a + b; }\n", 10_000, 2),
}
SAMPLER_C = '#include <stdio.h>\nint main(int n, char **v) { printf("%d %d\\n", v[n - 1][0], v[n - 1][1]); }\n'


def cases(count: int, problem: str = "p") -> dict[str, str]:
    inputs = {f"cases/{problem}/{number}.in": f"{number} 7\n" for number in range(count)}
    return inputs | {f"cases/{problem}/{number}.out": f"{number + 7}\n" for number in range(count)}


def judging(folder: Path, *words: str, code: int = 0) -> Callable[[], float]:
    return partial(timed, folder, [binary(), "-j2", *words], code)


def race(entrants: Mapping[str, Callable[[], float]], rounds: int = ROUNDS) -> dict[str, float]:
    """Median seconds. A first round warms the caches and is dropped."""
    times = [{name: run() for name, run in entrants.items()} for _ in range(rounds + 1)][1:]
    return {name: statistics.median(round_times[name] for round_times in times) for name in entrants}


def floor(folder: Path) -> Callable[[], float]:
    write(folder, {"sum.c": SUM_C, "sampler.c": SAMPLER_C})
    for name, source in [("sum", "sum.c"), ("sampler", "sampler.c"), ("floor", str(ROOT / "benchmarks/floor.c"))]:
        subprocess.run(["gcc", "-O2", "-w", source, "-o", name], cwd=folder, check=True)
    return partial(timed, folder, ["./floor", "./sum", *(f"cases/p/{number}.in" for number in range(CASES))])


def tiny_cases() -> list[bool]:
    sources = {f"solutions/p/{name}": source for name, (source, _) in FUNCTIONS.items()}
    with project(cases(CASES) | sources | {"solutions/p/sum.c": SUM_C}) as folder:
        entrants = {name: judging(folder, f"solutions/p/{name}") for name in ["sum.c", *FUNCTIONS]}
        entrants["floor"] = floor(folder)
        if shutil.which("toster"):
            entrants["toster"] = partial(timed, folder, ["toster", "--io", "cases/p", "./sum"])
        seconds = race(entrants)
        if shutil.which("oj"):
            seconds["oj"] = timed(folder, ["oj", "test", "-c", "./sum", "-d", "cases/p", "-j", "2"])
    ratio = {name: taken / seconds["floor"] for name, taken in seconds.items()}
    peers = "".join(f", {name} {ratio[name]:.2f}" for name in ["toster", "oj"] if name in ratio)
    print(f"     the floor makes {CASES / seconds['floor']:,.0f} starts a second")
    bound = min(1.0, ratio.get("toster", 1.0))
    return [
        report("stdio, C", f"{ratio['sum.c']:.2f} x floor{peers}", "1.0, and ahead of toster", ratio["sum.c"] <= bound)
    ] + [
        report(f"function, {name}", f"{ratio[name]:.2f} x floor", str(most), ratio[name] <= most)
        for name, (_, most) in FUNCTIONS.items()
    ]


def stress() -> list[bool]:
    shipped = ROOT / "solutions/stone-game-vii"
    names = ["interval_dp.rs", "full_table.rs", "SecondPlayer.java"]
    settings = """
        [problems.stones]
        reference = "interval_dp.rs"
        signature = "stoneGameVII(stones: int[]) -> int"
        constraints = ["2 <= stones.length <= 20", "1 <= stones[i] <= 1000"]
        [problems.p]
        reference = "a.c"
        input = ["a b"]
        constraints = ["0 <= a, b <= 1000"]
    """
    files = {f"solutions/stones/{name}": (shipped / name).read_text() for name in names}
    files |= {"judge.toml": settings, "solutions/p/a.c": SUM_C, "solutions/p/b.c": SUM_C + "\n"}
    trials = {"stones/full_table.rs": 100_000, "stones/SecondPlayer.java": 100_000, "p/b.c": 2000}
    # stress tries a project's cases too, so the floor's stand apart.
    with project(cases(1) | files) as folder, project(cases(CASES)) as bare:
        entrants = {
            name: judging(folder, "stress", f"solutions/{name}", f"--trials={count}") for name, count in trials.items()
        }
        entrants["floor"] = floor(bare)
        if shutil.which("stressed"):
            entrants["stressed"] = partial(
                timed, bare, "stressed -s ./sampler -c ./sum -n 1000 --no-progress ./sum".split()
            )
        seconds = race(entrants, 3)
    counts = trials | {"stressed": 1000, "floor": CASES}
    rust, java, stdio, *_ = per_start = [
        counts[name] / taken * seconds["floor"] / CASES for name, taken in seconds.items()
    ]
    peer, name = (per_start[-1], "stressed") if "stressed" in seconds else (0.22, "stressed's recorded rate")
    return [
        report(
            "stress, Rust against Rust",
            f"{rust:.1f} a start, {rust / peer:.0f} x {name}",
            "65, and 100 x",
            rust >= max(65, 100 * peer),
        ),
        report("stress, Java against Rust", f"{java:.1f} a start", "22", java >= 22),
        report(
            "stress, stdio C against C",
            f"{stdio:.2f} a start, {stdio / peer:.1f} x {name}",
            "1.5 x",
            stdio >= 1.5 * peer,
        ),
    ]


def programs() -> list[bool]:
    """Stress of a stdio program against its twin."""
    results = []
    for extension, (source, count, least) in PROGRAMS.items():
        files = {f"solutions/p/{name}/Main.{extension}": source + end for name, end in [("a", ""), ("b", "\n")]}
        files["judge.toml"] = f'[problems.p]\nreference = "a/Main.{extension}"\ninput = ["a b"]\n'
        files["judge.toml"] += 'constraints = ["0 <= a, b <= 1000"]'
        with project(cases(1) | files) as folder, project(cases(CASES)) as bare:
            seconds = race({"judge": judging(folder, "stress", f"--trials={count}"), "floor": floor(bare)}, 3)
        rate = count / seconds["judge"] * seconds["floor"] / CASES
        results.append(report(f"stress, stdio .{extension}", f"{rate:.2f} a start", str(least), rate >= least))
    return results


def numbers() -> list[bool]:
    """The second case of `gen` is the largest random one, so the time of two less that of one is its cost."""
    settings = '[problems.p]\ninput = ["n", "a[n]"]\nconstraints = ["1 <= n <= 10^6", "1 <= a[i] <= 10^9"]'
    reader = (
        '#include <stdio.h>\nint main(int n, char **v) { for (FILE *f = fopen(v[1], "r"); fscanf(f, "%d", &n) > 0;); }'
    )
    with project({"judge.toml": settings, "read.c": reader, "cases/p/1.in": "1\n1\n"}) as folder:
        subprocess.run(["gcc", "-O2", "read.c", "-o", "read"], cwd=folder, check=True)
        entrants = {count: judging(folder, "gen", f"--count={count}") for count in ["1", "2"]}
        seconds = race(entrants | {"read": partial(timed, folder, ["./read", "cases/p/generated/max-random.in"])})
    ratio = (seconds["2"] - seconds["1"]) / seconds["read"]
    return [report("making and checking 10^6 numbers", f"{ratio:.1f} x reading them in C", "5", ratio <= 5)]


def edit() -> list[bool]:
    source = "#include <bits/stdc++.h>\nint main() { std::vector<int> v(2); std::cin >> v[0] >> v[1]; std::cout << v[0] + v[1]; }\n"
    with project(cases(3)) as folder:

        def edited() -> float:
            write(folder, {"solutions/p/a.cpp": f"{source}// {time.time_ns()}\n"})
            return judging(folder)()

        seconds = race({"judge": edited, "g++": partial(timed, folder, ["g++", "-O2", "solutions/p/a.cpp"])})
    ratio = seconds["judge"] / seconds["g++"]
    return [report("an edited C++ file, to its verdict", f"{ratio:.2f} x g++ -O2", "0.5", ratio <= 0.5)]


def peak_megabytes(folder: Path, *words: str, code: int = 0) -> float:
    """judge's own peak, without its children. It is read while judge runs, so it is Linux only."""
    process = subprocess.Popen([binary(), "-j2", *words], cwd=folder, stdout=subprocess.DEVNULL)
    peak = 0
    while process.poll() is None:
        status = Path(f"/proc/{process.pid}/status").read_text().partition("VmHWM:")[2].split()
        peak = int(status[0]) if status else peak
        time.sleep(0.005)
    if process.returncode != code:
        raise RuntimeError(f"judge {' '.join(words)} exits {process.returncode}")
    return peak * 1024 / 1e6


def scale() -> list[bool]:
    solution = {"solutions/p/a.c": SUM_C}
    with project(cases(10_000) | solution) as small, project(cases(100_000) | solution) as large:
        # This first run builds the solution and fills the file cache, as the race's first does for the other.
        peak = peak_megabytes(large)
        seconds = race({"small": judging(small)}, 3)
        growth = judging(large)() / seconds["small"]
    settings = "".join(f'[problems.q{number}]\ntime_limit = "1s"\n' for number in range(2999))
    others = {
        name: text
        for number in range(2999)
        for name, text in (cases(1, f"q{number}") | {f"solutions/q{number}/a.c": SUM_C}).items()
    }
    own = cases(30) | solution
    with project(own) as alone, project(own | others | {"judge.toml": settings}) as crowd:
        reading = {
            "settings": judging(crowd, "baseline", "--list"),
            "no settings": judging(alone, "baseline", "--list"),
        }
        seconds = race({"alone": judging(alone, "p"), "crowd": judging(crowd, "p"), **reading}, 15)
    ratio = (seconds["crowd"] - seconds["settings"] + seconds["no settings"]) / seconds["alone"]
    return [
        report("100,000 cases", f"{growth:.1f} x 10,000, {peak:.0f} MB", "12, and 200 MB", growth <= 12 and peak < 200),
        report("one problem of 3,000, less reading judge.toml", f"{ratio:.2f} x alone", "1.5", ratio <= 1.5),
    ]


def commit(folder: Path) -> None:
    for words in ["init -q", "add -A", "-c user.name=t -c user.email=t@example.com commit -qm all"]:
        subprocess.run(["git", *words.split()], cwd=folder, check=True)


def repository() -> list[bool]:
    """`regress` with one edited file, among 1,000 problems that lie in place and alone."""
    statement = "Add them.\n\nExample 1:\nInput: a = 1, b = 2\nOutput: 3\n\nConstraints:\n0 <= a, b <= 1000\n"
    source = FUNCTIONS["add.py"][0]

    def solved(count: int) -> dict[str, str]:
        files = {f"{number}/README.md": statement for number in range(count)}
        return files | {f"{number}/a.py": source for number in range(count)} | {"judge.toml": 'layout = "in-place"'}

    with project(solved(1)) as alone, project(solved(1000)) as crowd:
        for folder in [alone, crowd]:
            commit(folder)
            write(folder, {"0/a.py": source.replace("a + b", "b + a")})
        seconds = race({"alone": judging(alone, "regress"), "crowd": judging(crowd, "regress")})
    ratio = seconds["crowd"] / seconds["alone"]
    return [report("regress, one edited problem of 1,000", f"{ratio:.2f} x alone", "1.5", ratio <= 1.5)]


def library() -> list[bool]:
    """`regress` after an edit to a header that 3 tests read, among 200 and alone. Each reads ten more."""
    common = {f"lib/common{number}.h": f"#pragma once\n#define COMMON{number}\n" for number in range(10)}
    head = "// competitive-verifier: LOCALCASE ./data\n" + "".join(f'#include "{name}"\n' for name in common)

    def tested(count: int) -> dict[str, str]:
        files = {"judge.toml": 'layout = "in-place"', "test/data/1.in": "1 2\n", "test/data/1.out": "3\n"}
        for number in range(count):
            header = f"lib/own{number // 3}.h"
            files |= {header: "#define ADD a + b\n"}
            files[f"test/{number}.test.c"] = f'{head}#include "{header}"\n' + SUM_C.replace("a + b", "ADD")
        return files | common

    with project(tested(3)) as alone, project(tested(200)) as crowd:
        for folder in [alone, crowd]:
            commit(folder)
            write(folder, {"lib/own0.h": "#define ADD b + a\n"})
        seconds = race({"alone": judging(alone, "regress"), "crowd": judging(crowd, "regress")})
    ratio = seconds["crowd"] / seconds["alone"]
    return [report("regress, a header that 3 of 200 tests read", f"{ratio:.2f} x alone", "1.5", ratio <= 1.5)]


def mutants() -> list[bool]:
    """`mutate` with no search to speak of, beside the build that `run` makes. Nothing of the solution is cached."""
    shipped, results = ROOT / "solutions/disappearing-platforms", []
    cases_folder = ROOT / "cases/disappearing-platforms"
    stored = {f"cases/p/{path.relative_to(cases_folder)}": path.read_text() for path in cases_folder.glob("*/*.*")}
    for name in ["negamax.cpp", "alpha_beta.rs", "Parity.java"]:
        with project(stored) as folder:

            def mutating(name: str = name) -> float:
                write(folder, {f"solutions/p/{name}": f"{(shipped / name).read_text()}// {time.time_ns()}\n"})
                started = time.perf_counter()
                judge(folder, "-j2", "mutate", "--trials=1")
                return time.perf_counter() - started

            def building(name: str = name) -> float:
                write(folder, {f"solutions/p/{name}": f"{(shipped / name).read_text()}// {time.time_ns()}\n"})
                return float(judge(folder, "run", "--case=examples/1")["solutions"][0]["build_ms"]) / 1000

            seconds = race({"mutate": mutating, "build": building}, 2)
        ratio = seconds["mutate"] / seconds["build"]
        results.append(report(f"mutate, {name}", f"{seconds['mutate']:.1f} s, {ratio:.1f} builds", "5", ratio <= 5))
    return results


def output() -> list[bool]:
    source = (
        '#include <stdio.h>\nint main(void) { int n; for (scanf("%d", &n); n--;) puts(n ? "123456789 " : "LAST"); }\n'
    )
    files = {f"solutions/p/{name}.c": source.replace("LAST", name) for name in ["right", "wrong"]}
    for name, lines in [("6", 550_000), ("60", 5_500_000), ("60-again", 5_500_000)]:
        files |= {f"cases/p/{name}.in": str(lines), f"cases/p/{name}.out": "123456789\n" * (lines - 1) + "right\n"}
    results = []
    with project(files) as folder:
        for name, code in [("right", 0), ("wrong", 1)]:
            seconds = race(
                {case: judging(folder, f"solutions/p/{name}.c", "--case", case, code=code) for case in ["6", "60"]}, 2
            )
            growth, peak = seconds["60"] / seconds["6"], peak_megabytes(folder, f"solutions/p/{name}.c", code=code)
            results.append(
                report(
                    f"a 60 MB output, {name}",
                    f"{growth:.1f} x 6 MB, {peak:.0f} MB",
                    "linear, and 200 MB",
                    growth <= 12 and peak < 200,
                )
            )
    return results


def values() -> list[bool]:
    shapes = {"int[]": ("7", "8"), "int[][]": ("[1,2]", "[1,3]"), "string[]": ('"ab"', '"ac"')}
    results = []
    for kind, (item, other) in shapes.items():
        start = "[" + f"{item}," * (50_000_000 // (len(item) + 1))
        files = {
            "judge.toml": f'[problems.p]\nsignature = "solution(a: {kind}) -> {kind}"\n'
            'time_limit = "60s"\nmemory_limit = "4GiB"\n',
            "solutions/p/a.py": "def solution(a):\n    return a\n",
        }
        for name, last in [("right", item), ("wrong", other)]:
            files |= {f"cases/p/{name}.in": f"{start}{item}]", f"cases/p/{name}.out": f"{start}{last}]"}
        with project(files) as folder:
            right = peak_megabytes(folder, "p", "--case", "right")
            wrong = peak_megabytes(folder, "p", "--case", "wrong", code=1)
        results.append(
            report(
                f"a 50 MB {kind} and a result as large",
                f"right {right:.0f} MB, wrong {wrong:.0f} MB",
                "5 x the case's 100 MB",
                max(right, wrong) <= 500,
            )
        )
    return results


def statements() -> list[bool]:
    """`judge new` on each page in the folder that STATEMENTS names, or else on the reader's fixtures."""
    if "STATEMENTS" in os.environ:
        pages = [path.read_text() for path in sorted(Path(os.environ["STATEMENTS"]).iterdir())]
    else:
        fixtures = sorted((ROOT / "harness/crates/statement/tests/fixtures").glob("*.txt"))
        pages = [page.partition("\n")[2] for path in fixtures for page in path.read_text().split("==== ")[1:]]
    seconds = []
    for page in pages:
        with project({"page.txt": page}) as folder:
            started = time.perf_counter()
            subprocess.run([binary(), "new", "p", "page.txt"], cwd=folder, capture_output=True)
            seconds.append(time.perf_counter() - started)
    ratio = max(seconds) / statistics.median(seconds)
    figure = f"{max(seconds):.2f} s, {ratio:.1f} x the median"
    return [report(f"new, the slowest of {len(pages):,} statements", figure, "20", ratio <= 20)]


if __name__ == "__main__":
    parts = {
        "cases": tiny_cases,
        "stress": stress,
        "programs": programs,
        "numbers": numbers,
        "edit": edit,
        "scale": scale,
        "repository": repository,
        "library": library,
        "mutants": mutants,
        "output": output,
        "values": values,
        "statements": statements,
    }
    sys.exit(not all([is_met for name in sys.argv[1:] or parts for is_met in parts[name]()]))
