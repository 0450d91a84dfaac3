"""What the benchmarks share: the release binary, temporary projects, and a busy neighbour."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent


@cache
def binary() -> str:
    """The binary that JUDGE names, or else a release build of this checkout."""
    if "JUDGE" not in os.environ:
        subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)
    return os.environ.get("JUDGE", str(ROOT / "target/release/judge"))


def write(folder: Path, files: Mapping[str, str]) -> None:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


@contextmanager
def project(files: Mapping[str, str]) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        write(Path(folder), {"judge.toml": "", **files})
        yield Path(folder)


def judge(folder: Path, *words: str) -> Any:
    """A command's JSON report. A finding is a result; judge's own failure is an error."""
    done = subprocess.run([binary(), *words, "--format", "json"], cwd=folder, capture_output=True, text=True)
    if done.returncode > 1:
        raise RuntimeError(f"judge {' '.join(words)}: {done.stderr}{done.stdout[:500]}")
    return json.loads(done.stdout)


def timed(folder: Path, command: list[str], code: int = 0) -> float:
    started = time.perf_counter()
    done = subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    if done.returncode != code:
        raise RuntimeError(f"{' '.join(command)} exits {done.returncode}: {done.stderr[-500:]}")
    return time.perf_counter() - started


@contextmanager
def busy_loops(count: int) -> Iterator[None]:
    """Each loop also ends by itself when this process is gone."""
    loop = f"import os\nwhile os.getppid() == {os.getpid()}:\n    sum(range(100000))"
    loops = [subprocess.Popen([sys.executable, "-c", loop]) for _ in range(count)]
    try:
        yield
    finally:
        for process in loops:
            process.kill()
            process.wait()


def report(work: str, figure: str, target: str, is_met: bool) -> bool:
    print(f"{'ok  ' if is_met else 'MISS'} {work:<50} {figure:<34} target: {target}", flush=True)
    return is_met
