"""Runs a stdio program on many inputs in one interpreter, with fresh globals and fresh streams.

docs/architecture.md describes the protocol.
"""

from __future__ import annotations

import atexit
import gc
import io
import os
import sys
import time
from types import CodeType, ModuleType

from judge_start_up import Probe, fork_keeping_randomness

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

MOST_OUTPUT = 1 << 20
SLICE_SECONDS = 0.1
REAL_EXIT = os._exit
# The exit code of a child that has written its own reply.
ANSWERED = 86
IS_PYPY = sys.implementation.name == "pypy"


def anonymous_file() -> int:
    if hasattr(os, "memfd_create"):
        return os.memfd_create("stream")
    file = os.open("stream", os.O_RDWR | os.O_CREAT)
    os.unlink("stream")
    return file


def attach(file: int, number: int, content: bytes) -> None:
    os.ftruncate(file, 0)
    os.pwrite(file, content, 0)
    os.lseek(file, 0, os.SEEK_SET)
    os.dup2(file, number)


def finish_threads() -> None:
    threading = sys.modules.get("threading")
    while threading:
        others = [it for it in threading.enumerate() if not it.daemon and it is not threading.main_thread()]
        if not others:
            break
        others[0].join()


def flush(stream: Any) -> None:
    if stream is not None and not is_closed(stream):
        stream.flush()


def is_closed(stream: Any) -> bool:
    try:
        return bool(stream.closed)
    except ValueError:
        return True  # Its buffer was detached.
    except AttributeError:
        return False


def is_success(code: object) -> bool:
    """Whether the process's status is 0 after `sys.exit(code)`."""
    return code is None or (isinstance(code, int) and code % 256 == 0)


def forget_modules(folder: str) -> None:
    """The user's own modules start afresh for each input, as their program does."""
    for name, module in list(sys.modules.items()):
        own = getattr(module, "__dict__", {})
        if folder in f"{own.get('__file__')} {own.get('__path__')}":
            del sys.modules[name]


class Worker:
    def __init__(self, code: CodeType, path: str, copies: str) -> None:
        self.code, self.path = code, path
        self.copies = copies if os.path.isdir(copies) else None
        self.source, self.sink = anonymous_file(), anonymous_file()
        self.pid = os.getpid()
        self.after_run: Callable[[], None] = lambda: None
        # The reply for this input. The first ending fixes it, as that would have ended the process.
        self.result: str | None = None

    def end(self, has_succeeded: bool) -> None:
        if os.getpid() != self.pid:
            REAL_EXIT(0 if has_succeeded else 1)  # A copy that the program forked must not answer too.
        if self.result is None:
            size = os.fstat(self.sink).st_size
            is_kept = has_succeeded and size <= MOST_OUTPUT
            self.result = f'"{os.pread(self.sink, size, 0).hex()}"' if is_kept else "null"

    def exit_at_once(self, status: int) -> None:
        """Stands in for `os._exit`, which loses whatever is still buffered."""
        if os.getpid() != self.pid:
            REAL_EXIT(status)
        self.end(is_success(status))
        raise SystemExit(status)

    def end_child(self) -> None:
        """Tables would take long to free, so only the streams among the globals are closed."""
        for value in list(vars(sys.modules["__main__"]).values()):
            if isinstance(value, io.IOBase) and not is_closed(value) and value.writable():
                value.flush()
        self.end(True)
        send(f"= 0 0 {self.result}\n")
        REAL_EXIT(ANSWERED)

    def run(self, text: bytes) -> str | None:
        attach(self.source, 0, text)
        return self.run_on_stdin()

    def run_on_stdin(self) -> str | None:
        """Ends the program as the interpreter would: threads, exit handlers, streams, and then objects."""
        attach(self.sink, 1, b"")
        self.result = None
        stdin, stdout = open(0, encoding="utf-8", closefd=False), open(1, "w", encoding="utf-8", closefd=False)  # noqa: SIM115
        vars(sys).update(stdin=stdin, __stdin__=stdin, stdout=stdout, __stdout__=stdout)
        module = sys.modules["__main__"] = ModuleType("__main__")
        module.__file__ = self.path
        try:
            try:
                exec(self.code, vars(module))
            except SystemExit as ending:
                if not is_success(ending.code):
                    raise
            if self.result is None:
                finish_threads()
                atexit._run_exitfuncs()
                flush(sys.stdout)
                flush(stdout)
        except BaseException:
            self.end(False)
        self.after_run()
        atexit._clear()
        # Whatever is still buffered or open must go now, and not during the next input.
        vars(module).clear()
        if self.copies:
            forget_modules(self.copies)
        vars(sys).update(stdout=None, __stdout__=None)
        if not IS_PYPY:
            gc.collect()
        try:
            stdout.close()
        except (OSError, ValueError):
            pass  # The program closed the descriptor, or took the buffer for a stream of its own.
        self.end(True)
        return self.result


def answer_requests(answer: Callable[[bytes], str | None]) -> None:
    """`answer` gives the lines for one input, or None in a child that is to go on with the program."""
    send("ready\n")
    # A child must leave the descriptor alone, so nothing here closes it.
    for request in open(3, encoding="ascii", closefd=False):  # noqa: SIM115
        end = time.monotonic() + SLICE_SECONDS
        for text in request.split('"')[1::2]:
            lines = answer(bytes.fromhex(text))
            if lines is None:
                return
            send(lines)
            if time.monotonic() > end:
                break
        send("+ 0\n. 0\n")
    REAL_EXIT(0)


def send(text: str) -> None:
    rest = memoryview(text.encode())
    while rest:
        rest = rest[os.write(4, rest) :]


def serve_by_forking(worker: Worker) -> None:
    """Called within the program, at its first read. It returns only in a child."""
    printed = os.pread(worker.sink, MOST_OUTPUT, 0)
    if not IS_PYPY:
        gc.freeze()

    def answer(text: bytes) -> str | None:
        attach(worker.source, 0, text)
        os.ftruncate(worker.sink, len(printed))
        os.lseek(worker.sink, 0, os.SEEK_END)
        child = fork_keeping_randomness()
        if child == 0:
            worker.pid = os.getpid()
            return None
        _, status = os.waitpid(child, 0)
        return "" if status == ANSWERED << 8 else "= 0 0 null\n"

    answer_requests(answer)


def serve(path: str, code: CodeType, take_trace: Callable[[], str], copies: str) -> None:
    worker, recursion_limit = Worker(code, path, copies), sys.getrecursionlimit()
    vars(os)["_exit"] = vars(sys.modules["posix"])["_exit"] = worker.exit_at_once
    # A collection then looks only at what the program made.
    if not IS_PYPY:
        gc.freeze()
    # A trace and a mutant's choice are made anew for each input, from the program's first line.
    if take_trace is str and "JUDGE_MUTANT" not in os.environ:
        probe, server = Probe(lambda: serve_by_forking(worker)), os.getpid()

        def after_run() -> None:
            probe.stop()
            if os.getpid() != server:
                worker.end_child()

        worker.after_run = after_run
        probe.start()
        worker.run_on_stdin()

    def answer(text: bytes) -> str:
        sys.setrecursionlimit(recursion_limit)
        result = worker.run(text)
        return f"{take_trace()}= 0 0 {result}\n"

    answer_requests(answer)
