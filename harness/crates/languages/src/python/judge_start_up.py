"""Finds the moment at which a program first waits for its input, and forks it there for each input.

Whatever it does before that cannot depend on the input, so tables that it fills are paid for once.
"""

from __future__ import annotations

import os
import resource
import signal
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Callable

TICK_SECONDS = 0.002
# A fork costs about as much as this, and a module is loaded only once in any case.
LEAST_SECONDS = 0.02
SECONDS_PER_MODULE = 0.003


class Abandoned(BaseException):
    """Ends a run that was only started to see what comes before its first read."""


class Probe:
    """Runs a program on a pipe that stays empty. A timer shows when it sleeps in its first read."""

    def __init__(self, serve_by_forking: Callable[[], None]) -> None:
        self.serve_by_forking = serve_by_forking
        self.reader, self.writer = os.pipe()
        self.started, self.modules = time.process_time(), len(sys.modules)
        self.last = self.progress()
        self.is_over = False

    @staticmethod
    def progress() -> tuple[float, int]:
        return time.process_time(), resource.getrusage(resource.RUSAGE_SELF).ru_nvcsw

    def start(self) -> None:
        os.dup2(self.reader, 0)
        signal.signal(signal.SIGALRM, self.tick)
        # It repeats, since a tick that comes just before the read does not interrupt that read.
        signal.setitimer(signal.ITIMER_REAL, TICK_SECONDS, TICK_SECONDS)

    def stop(self) -> None:
        if not self.is_over:
            self.is_over = True
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, signal.SIG_DFL)
            os.close(self.reader)
            os.close(self.writer)

    def is_worth_forking(self, cpu: float) -> bool:
        threading = sys.modules.get("threading")
        least = LEAST_SECONDS + SECONDS_PER_MODULE * (len(sys.modules) - self.modules)
        return cpu - self.started > least and (threading is None or threading.active_count() == 1)

    def tick(self, *_: object) -> None:
        (cpu, sleeps), (last_cpu, last_sleeps) = self.progress(), self.last
        self.last = cpu, sleeps
        if self.is_over or sleeps == last_sleeps or cpu - last_cpu > TICK_SECONDS / 4:
            return
        self.stop()
        if not self.is_worth_forking(cpu):
            raise Abandoned
        # This returns only in a child, whose read then starts again on a real input.
        self.serve_by_forking()


def fork_keeping_randomness() -> int:
    """`random` takes a new seed after a fork, which would undo a seed that the program has set."""
    random = sys.modules.get("random")
    state = random and random.getstate()
    child = os.fork()
    if random and child == 0:
        random.setstate(state)
    return child
