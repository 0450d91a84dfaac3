"""Every planted bug on ten seeds: is it found within 10 s, and shrunk to its known minimum?"""

import re
import sys
import time
import tomllib

from common import ROOT, judge, project, report, write

SEEDS = range(1, 11)
SECONDS = 10


def size(text: str) -> int:
    """The numbers and letters in an input."""
    return sum(len(token) - 2 if token.startswith('"') else 1 for token in re.findall(r'-?\d+|"[a-z]*"', text))


def main() -> bool:
    results = []
    for title, problem in tomllib.loads((ROOT / "harness/tests/planted/bugs.toml").read_text())["problems"].items():
        reference, extension = problem["reference"], problem["file"]
        settings = f'[problems.p]\n{problem["settings"]}reference = "ref.{extension}"'
        with project({"judge.toml": settings, f"solutions/p/ref.{extension}": reference}) as folder:
            for bug in problem["bugs"]:
                source, path = reference, f"solutions/p/bug.{extension}"
                for old, new in zip(bug["edit"][::2], bug["edit"][1::2]):
                    source = source.replace(old, new)
                write(folder, {path: source})
                judge(folder, "stress", "--trials=1", "--no-save")
                sizes, slowest = [], 0.0
                for seed in SEEDS:
                    started = time.perf_counter()
                    found = judge(folder, "stress", path, f"--seed={seed}", f"--time={SECONDS}s", "--no-save")[
                        "solutions"
                    ][0]
                    slowest = max(slowest, time.perf_counter() - started)
                    sizes.append(size(found["counterexample"]["input"]) if found["counterexample"] else 0)
                figure = f"sizes {sorted(set(sizes))}, at most {slowest:.1f} s"
                results.append(
                    report(
                        f"{title}: {bug['name']}",
                        figure,
                        str(bug["size"]),
                        set(sizes) == {bug["size"]} and slowest <= SECONDS,
                    )
                )
            write(folder, {f"solutions/p/bug.{extension}": reference + "\n"})
            alarm = judge(folder, "stress", "--seed=1", "--time=2s", "--no-save")["solutions"][0]["counterexample"]
            results.append(
                report(f"{title}: a correct solution", "an alarm" if alarm else "no alarm", "no alarm", not alarm)
            )
    return all(results)


if __name__ == "__main__":
    sys.exit(not main())
