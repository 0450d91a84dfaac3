"""The driver for Python solutions: a fork server. docs/architecture.md describes the protocol."""

from __future__ import annotations

import gc
import importlib
import io
import json
import os
import resource
import signal
import sys
import time
from types import CodeType, ModuleType

from judge_values import STOPWATCH, ListNode, TreeNode, UnwritableError, build, decode, encode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

# LeetCode star-imports these in this order, and then imports each by name.
SUPPLIED_MODULES = (
    "string re datetime collections heapq bisect copy math random statistics itertools functools operator io sys json"
    " typing"
).split()


def global_names(code: CodeType) -> set[str]:
    nested = (global_names(constant) for constant in code.co_consts if isinstance(constant, CodeType))
    return set(code.co_names).union(*nested)


def needed_modules(code: CodeType) -> list[str]:
    """The supplied modules of which the solution names anything.

    Every loaded module makes each fork dearer, so a child loads them all to find out.
    """
    reader, writer = os.pipe()
    if os.fork() == 0:
        used = global_names(code)
        for module in SUPPLIED_MODULES:
            if not used.isdisjoint([module, "eval", "exec", "globals", *dir(importlib.import_module(module))]):
                os.write(writer, f"{module} ".encode())
        os._exit(0)
    os.close(writer)
    with open(reader, encoding="ascii") as report:
        modules = report.read().split()
    os.wait()
    return modules


def array_in_both_forms() -> type:
    """The site says that `array` is imported, and not whether that is the module or its class."""
    module = importlib.import_module("array")
    return type("array", (module.array,), {"array": module.array, "typecodes": module.typecodes, "__slots__": ()})


def supplied_names(entry: dict[str, Any], code: CodeType) -> dict[str, Any]:
    names: dict[str, Any] = {}
    modules = needed_modules(code) if entry["imports"] else []
    for module in modules:
        exec(f"from {module} import *", names)
    exec("from builtins import *", names)
    names.update((module, sys.modules[module]) for module in modules)
    if entry["imports"] and "array" in global_names(code):
        names["array"] = array_in_both_forms()
    for package in entry["packages"]:
        try:
            importlib.import_module(package)
        except ImportError:
            continue  # The solution's own NameError or ImportError names what is missing.
        if package == "sortedcontainers" and entry["imports"]:
            exec("import sortedcontainers\nfrom sortedcontainers import *", names)
    # An adapter declares these after the solution, whose annotations name them first.
    return {**names, "ListNode": ListNode, "TreeNode": TreeNode, "Node": object, "NestedInteger": object}


class Solution:
    """The solution's module. It is set up before any fork: every object that a child touches costs a page."""

    def __init__(self, code: CodeType, entry: dict[str, Any], path: str) -> None:
        module = sys.modules["solution"] = ModuleType("solution")
        module.__file__ = sys.argv[0] = path
        self.names = vars(module)
        self.names.update(supplied_names(entry, code))
        self.entry = entry
        self.unrun: CodeType | None = code

    def run_top_level(self) -> None:
        if self.unrun is not None:
            exec(self.unrun, self.names)
            self.unrun = None

    def arguments(self, function: dict[str, Any], values: list[Any]) -> list[Any]:
        return [build(kind, value, self.names) for kind, value in zip(function["nodes"], values)]

    def owner(self) -> Any:
        found: Any = sys.modules["solution"]
        for name in self.entry["owner"]:
            found = getattr(found, name)
        return found

    def call(self, values: list[Any], wants_argument: bool) -> str:
        function = self.entry["functions"][0]
        target = STOPWATCH.timed(self.owner()) if function["instance"] else self.owner()
        arguments = self.arguments(function, values)
        value = STOPWATCH.timed(getattr(target, function["name"]), *arguments)
        if function["void"]:
            return encode(arguments[self.entry["changed"]] if arguments else None)
        return encode([value, arguments[self.entry["changed"]]] if wants_argument else value)

    def operate(self, operations: list[list[Any]]) -> str:
        target, results = None, []
        for index, *values in operations:
            function = self.entry["functions"][index]
            call = getattr(target, function["name"]) if index else self.owner()
            value = STOPWATCH.timed(call, *self.arguments(function, values))
            target = target if index else value
            results.append(encode(value if index and not function["void"] else None))
        return f"[{','.join(results)}]"

    def answer(self, request: bytes, take_trace: Callable[[], str]) -> str:
        lines, STOPWATCH.is_on = [], request[:1] != b"2"
        for values in decode(request):
            STOPWATCH.cpu = STOPWATCH.wall = 0
            result = self.operate(values) if self.entry["design"] else self.call(values, request[:1] == b"1")
            lines.append(f"{take_trace()}= {STOPWATCH.cpu} {STOPWATCH.wall} {result}\n")
        return "".join(lines)


def cpu_of(usage: resource.struct_rusage) -> int:
    return int((usage.ru_utime + usage.ru_stime) * 1e9)


def children_time() -> int:
    return cpu_of(resource.getrusage(resource.RUSAGE_CHILDREN))


def send(text: str) -> None:
    rest = text.encode("utf-8", "replace")
    # Only a signal cuts a write short.
    while rest:
        rest = rest[os.write(4, rest) :]


def flush(stream: Any) -> None:
    try:
        stream.flush()
    except Exception:
        return  # The solution may have closed the stream, or put anything in its place.


def keep_log_when_stopped(spared_pid: int | None) -> None:
    """judge sends SIGTERM before it kills. No handler runs within a long built-in call, so lines go out at once."""

    def stop(*_: object) -> None:
        if os.getpid() != spared_pid:
            flush(sys.stdout)
            flush(sys.stderr)
            signal.signal(signal.SIGTERM, signal.SIG_DFL)
            os.kill(os.getpid(), signal.SIGTERM)

    signal.signal(signal.SIGTERM, stop)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(line_buffering=True)


def lift_limit_on_c_calls() -> None:
    """Python 3.12 and 3.13 stop a recursion that passes through C, as `@cache` does, at a fixed depth.

    The sites' versions have only the limit that a program can set. No function changes the other, so
    this writes to the thread's state, where the count follows the ordinary limit (cpython/pystate.h).
    """
    if sys.implementation.name != "cpython" or sys.version_info[:2] not in ((3, 12), (3, 13)):
        return
    try:
        import ctypes
    except ImportError:
        return
    api = ctypes.pythonapi
    api.PyThreadState_Get.restype = ctypes.POINTER(ctypes.c_int)
    fields, limit = api.PyThreadState_Get(), api.Py_GetRecursionLimit()
    for at in range(1, 24):
        if fields[at] == limit and 0 < limit - fields[at - 1] < 100:
            fields[at + 1] = 1 << 28
            return


def serve(folder: str, code: CodeType, report: Callable[[BaseException], None], take_trace: Callable[[], str]) -> None:
    with open(f"{folder}/entry.json", encoding="utf-8") as file:
        entry = json.load(file)
    solution = Solution(code, entry, f"{folder}/{code.co_filename}")
    is_shared = "JUDGE_SHARED_STATE" in os.environ
    lift_limit_on_c_calls()
    keep_log_when_stopped(None if is_shared else os.getpid())
    # `random` takes a new seed after a fork by itself, and numpy does not.
    if "numpy.random" in sys.modules:
        os.register_at_fork(after_in_child=sys.modules["numpy.random"].seed)

    def handle(request: bytes) -> int:
        try:
            pid = os.getpid()
            setup, children = -time.process_time_ns(), children_time()
            solution.run_top_level()
            setup += time.process_time_ns()
            reply = solution.answer(request, take_trace)
            if os.getpid() != pid:
                os._exit(0)  # A copy that the solution forked must not answer too.
            reply += f"+ {setup} {children_time() - children}\n"
        except UnwritableError as error:
            reply = f"! {error}\n"
        except Exception as error:
            flush(sys.stdout)
            report(error)
            return 1
        flush(sys.stdout)
        send(reply)
        return 0

    # Frozen objects are left alone by the collector, so children do not copy their pages.
    if hasattr(gc, "freeze"):
        gc.freeze()
    send("ready\n")
    with open(3, "rb") as requests:
        for request in requests:
            if is_shared:
                send(f". {handle(request) << 8}\n")
                continue
            child = os.fork()
            if child == 0:
                os._exit(handle(request))
            _, status, usage = os.wait4(child, 0)
            kib = usage.ru_maxrss // (1024 if sys.platform == "darwin" else 1)
            send(f"\n. {status} {cpu_of(usage)} {kib}\n")
