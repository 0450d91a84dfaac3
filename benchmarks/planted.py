"""Every planted bug on ten seeds, at the default budget. Arguments choose problems.

One whose least size is known must be found and shrunk to it within 10 s on every seed. The others must be
found on 9 seeds, and are not shrunk.
"""

import json
import re
import signal
import subprocess
import sys
import time
import tomllib
from pathlib import Path
from typing import Any

from common import ROOT, binary, judge, project, report, write

SEEDS = range(1, 11)
SECONDS = 10


def size(text: str) -> int:
    """The numbers and letters in an input."""
    return sum(len(token) - 2 if token.startswith('"') else 1 for token in re.findall(r'-?\d+|"[a-z]*"', text))


def edited(source: str, edits: list[str]) -> str:
    for old, new in zip(edits[::2], edits[1::2]):
        if old not in source:
            raise ValueError(f"there is no {old!r} to edit")
        source = source.replace(old, new)
    return source


def find(folder: Path, seed: int, shrinks: bool) -> Any:
    """The counterexample, or None. Without `shrinks`, the search is interrupted once it says that it has one."""
    command = [binary(), "stress", f"--seed={seed}", "--no-save", "--format=json"]
    with (
        open(folder / "report.json", "w") as output,
        subprocess.Popen(command, cwd=folder, stdout=output, stderr=subprocess.PIPE, text=True) as process,
    ):
        if not shrinks and any(line.startswith("found:") for line in process.stderr or []):
            process.send_signal(signal.SIGINT)
        process.communicate()
    return json.loads((folder / "report.json").read_text())["solutions"][0]["counterexample"]


def is_found(folder: Path, title: str, least: int | None) -> bool:
    judge(folder, "stress", "--trials=1", "--no-save")
    sizes, slowest = [], 0.0
    for seed in SEEDS:
        started = time.perf_counter()
        found = find(folder, seed, shrinks=least is not None)
        slowest = max(slowest, time.perf_counter() - started)
        sizes += [size(found["input"])] if found else []
    figure = f"{len(sizes)} seeds, at most {slowest:.1f} s"
    if least is None:
        return report(title, figure, "9 seeds", len(sizes) >= 9)
    is_met = sizes == [least] * len(SEEDS) and slowest <= SECONDS
    return report(title, f"{figure}, sizes {sorted(set(sizes))}", f"size {least}", is_met)


def try_problem(title: str, problem: dict[str, Any]) -> list[bool]:
    reference, extension = problem["reference"], problem["file"]
    files = {
        "judge.toml": f'[problems.p]\n{problem["settings"]}reference = "ref.{extension}"',
        f"solutions/p/ref.{extension}": edited(reference, problem.get("brute", [])),
    }
    results, path = [], f"solutions/p/bug.{extension}"
    with project(files | dict(zip(["cases/p/1.in", "cases/p/1.out"], problem.get("case", [])))) as folder:
        for bug in problem["bugs"]:
            write(folder, {path: edited(reference, bug["edit"])})
            results.append(is_found(folder, f"{title}: {bug['name']}", bug.get("size")))
        write(folder, {path: reference + "\n"})
        alarm = judge(folder, "stress", "--seed=1", "--time=2s", "--no-save")["solutions"][0]["counterexample"]
    return [*results, report(f"{title}: a correct solution", "an alarm" if alarm else "no alarm", "none", not alarm)]


if __name__ == "__main__":
    problems = tomllib.loads((ROOT / "harness/tests/planted/bugs.toml").read_text())["problems"]
    sys.exit(not all([is_met for title in sys.argv[1:] or problems for is_met in try_problem(title, problems[title])]))
