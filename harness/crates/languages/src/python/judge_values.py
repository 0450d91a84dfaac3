"""Reads a Python solution's arguments, and writes its results."""

from __future__ import annotations

import json
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

MOST_TREE_NODES = 1 << 20


class ListNode:
    def __init__(self, val: Any = 0, next: ListNode | None = None) -> None:
        self.val = val
        self.next = next

    def __repr__(self) -> str:
        return describe(self, flatten_list)


class TreeNode:
    def __init__(self, val: Any = 0, left: TreeNode | None = None, right: TreeNode | None = None) -> None:
        self.val = val
        self.left = left
        self.right = right

    def __repr__(self) -> str:
        return describe(self, flatten_tree)


class UnwritableError(Exception):
    """A result that has no JSON form."""


class Stopwatch:
    def __init__(self) -> None:
        self.cpu = self.wall = 0
        self.is_on = True

    def timed(self, call: Callable[..., Any], *arguments: Any) -> Any:
        if not self.is_on:
            return call(*arguments)
        wall, cpu = time.perf_counter_ns(), time.process_time_ns()
        value = call(*arguments)
        self.cpu += time.process_time_ns() - cpu
        self.wall += time.perf_counter_ns() - wall
        return value


STOPWATCH = Stopwatch()
# The iterators in the result that is being written, and their items, for when it takes a second try.
DRAINED: dict[int, tuple[Any, list[Any]]] = {}


def build(kind: str, value: Any, names: dict[str, Any]) -> Any:
    """Turns the arrays that stand for nodes into nodes. `kind` is empty for all else."""
    if not kind:
        return value
    if kind.endswith("[]"):
        return [build(kind[:-2], item, names) for item in value]
    links = ("next",) if kind == "ListNode" else ("left", "right")
    root = ListNode()
    places: list[tuple[Any, str]] = [(root, "next")]
    for item, (parent, link) in zip(value, places):
        if item is not None:
            node = names[kind](item)
            setattr(parent, link, node)
            places.extend((node, link) for link in links)
    return root.next


def flatten_list(node: Any) -> list[Any]:
    values, seen = [], set()
    while node is not None:
        if id(node) in seen:
            raise UnwritableError("the list has a cycle")
        seen.add(id(node))
        values.append(node.val)
        node = node.next
    return values


def flatten_tree(root: Any) -> list[Any]:
    queue = [root]
    for node in queue:
        if node is not None:
            queue += node.left, node.right
            if len(queue) > 2 * MOST_TREE_NODES:
                raise UnwritableError("the tree has a cycle, or over a million nodes")
    while queue[-1] is None:
        queue.pop()
    return [None if node is None else node.val for node in queue]


def describe(node: Any, flatten: Callable[[Any], list[Any]]) -> str:
    """A node as a case writes it, for `print`."""
    try:
        values = ",".join("null" if value is None else repr(value) for value in flatten(node))
    except UnwritableError as error:
        values = f"{node.val!r},... {error}"
    return f"{type(node).__name__}[{values}]"


def simplify(value: Any) -> Any:
    """The JSON form of what the encoder does not know."""
    if hasattr(value, "val") and hasattr(value, "left"):
        return flatten_tree(value)
    if hasattr(value, "val") and hasattr(value, "next"):
        return flatten_list(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    if hasattr(value, "__next__"):
        # A generator does its work only now. It is kept so that its id stays its own.
        return DRAINED.setdefault(id(value), (value, STOPWATCH.timed(list, value)))[1]
    if hasattr(value, "__iter__"):
        return list(value)
    if hasattr(value, "__float__"):
        return float(value)
    raise UnwritableError(f"the result holds a value of type {type(value).__name__}, which is not supported")


DECODER = json.JSONDecoder()
ENCODER = json.JSONEncoder(separators=(",", ":"), default=simplify)


def with_any_digits(convert: Callable[..., Any], *arguments: Any) -> Any:
    """Python limits the digits of an integer's text. That holds for the solution, but not for its values."""
    limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        return convert(*arguments)
    finally:
        sys.set_int_max_str_digits(limit)


def decode(request: bytes) -> Any:
    try:
        return DECODER.raw_decode(request.decode(), 1)[0]
    except ValueError:
        return with_any_digits(DECODER.raw_decode, request.decode(), 1)[0]


def encode(value: Any) -> str:
    try:
        try:
            # The commonest result is spared the encoder, whose pages a forked child would have to copy.
            return str(value) if type(value) is int else ENCODER.encode(value)
        except ValueError:
            if not hasattr(sys, "set_int_max_str_digits"):
                raise
            return str(with_any_digits(ENCODER.encode, value))
    except (ValueError, TypeError, RecursionError) as error:
        raise UnwritableError(f"the result cannot be written: {error}") from None
    finally:
        if DRAINED:
            DRAINED.clear()
