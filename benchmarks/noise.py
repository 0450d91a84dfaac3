"""Verdicts and regression alarms on a busy machine. Arguments choose parts: verdicts rust java."""

import statistics
import sys

from common import ROOT, busy_loops, judge, project, report, write

RUNS = 20
COMPARISONS = 100
SOURCES = {
    "rust": (
        "a.rs",
        "pub fn solution(n: i32) -> i32 { (0..n * WORK).fold(1_i64, |x, i| (x * 31 + i as i64) % 1_000_003).min(0) as i32 }",
    ),
    "java": (
        "A.java",
        "class Solution { int solution(int n) { long x = 1; for (int i = 0; i < n * WORK; i++) x = (x * 31 + i) % 1_000_003; return (int) Math.min(x, 0); } }",
    ),
}


def verdicts() -> list[bool]:
    def run() -> str:
        return str([[case["verdict"] for case in solution["cases"]] for solution in judge(ROOT, "run")["solutions"]])

    quiet = run()
    with busy_loops(2):
        same = sum(run() == quiet for _ in range(RUNS))
    return [
        report("the shipped project beside two busy loops", f"{same} of {RUNS} runs as when quiet", "all", same == RUNS)
    ]


def alarms(language: str) -> list[bool]:
    name, source = SOURCES[language]
    path = f"solutions/p/{name}"
    with project({path: source.replace("WORK", "10"), "cases/p/1.in": "400000", "cases/p/1.out": "0"}) as folder:
        # The input is scaled so that the solution takes 20 ms on this machine.
        millis = min(judge(folder, "run")["solutions"][0]["cases"][0]["cpu_ms"] for _ in range(3))
        write(folder, {"cases/p/1.in": str(round(400_000 * 20 / millis))})
        judge(folder, "baseline")
        results = []
        for edit, work, allowed in [("a comment", "10", range(2)), ("1.5 times the work", "15", range(95, 101))]:
            write(folder, {path: "// edited\n" + source.replace("WORK", work)})
            with busy_loops(1):
                found = [judge(folder, "regress", "--trials=0")["solutions"][0] for _ in range(COMPARISONS)]
            count = sum(bool(solution["regressions"]) for solution in found)
            figure = (
                f"{count} alarms, median ratio {statistics.median(solution['time_ratio'] for solution in found):.2f}"
            )
            results.append(
                report(
                    f"{language}, {COMPARISONS} comparisons of {edit}",
                    figure,
                    f"{allowed[0]} to {allowed[-1]}",
                    count in allowed,
                )
            )
    return results


if __name__ == "__main__":
    parts = sys.argv[1:] or ["verdicts", *SOURCES]
    sys.exit(not all([is_met for part in parts for is_met in (verdicts() if part == "verdicts" else alarms(part))]))
