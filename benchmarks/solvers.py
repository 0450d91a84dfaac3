"""The fast shipped solvers against their references, and the exponents that `judge bench` fits."""

import json
import statistics
import sys
from itertools import product

from common import ROOT, judge, project, report

EXPONENTS = {"linear.rs": 1, "interval_dp.rs": 2, "SecondPlayer.java": 2, "by_length.py": 2}


def stones() -> list[bool]:
    paths = [f"solutions/stone-game-vii/{name}" for name in EXPONENTS]
    found = {solution["name"]: solution for solution in judge(ROOT, "bench", *paths)["solutions"]}
    ratio = found["interval_dp.rs"]["predicted_ms"] / found["linear.rs"]["predicted_ms"]
    far = judge(ROOT, "bench", paths[0], "--max-size=1000000")["solutions"][0]
    fits = [(name, found[name]["exponent"], exponent) for name, exponent in EXPONENTS.items()]
    fits.append((f"linear.rs, to n = {far['points'][-1]['size']:,}", far["exponent"], 1))
    return [report("linear.rs at n = 1000", f"{ratio:.0f} x the reference's speed", "25", ratio >= 25)] + [
        report(f"the exponent of {name}", str(fitted), f"{exponent} ± 0.25", abs(fitted - exponent) <= 0.25)
        for name, fitted, exponent in fits
    ]


def platforms() -> list[bool]:
    names = ["alpha_beta.rs", "minimax.rs"]
    files = {f"solutions/p/{name}": (ROOT / "solutions/disappearing-platforms" / name).read_text() for name in names}
    for number, (a, b, c, d) in enumerate(product(range(5), repeat=4)):
        files[f"cases/p/{number}.in"] = f"{json.dumps([[1] * 5] * 5)} [{a},{b}] [{c},{d}]"
    with project(files | {"judge.toml": '[problems.p]\nreference = "minimax.rs"'}) as folder:
        runs = [judge(folder, "run", "-j1")["solutions"] for _ in range(3)]
    totals = [[sum(case["cpu_ms"] for case in solution["cases"]) for solution in run] for run in runs]
    ratio = statistics.median(slow / fast for fast, slow in totals)
    agrees = all(run[0]["verdict"] == "AC" for run in runs)
    return [
        report(
            "alpha_beta.rs over the 625 starts", f"{ratio:.0f} x the reference's speed", "20", ratio >= 20 and agrees
        )
    ]


if __name__ == "__main__":
    sys.exit(not all(stones() + platforms()))
