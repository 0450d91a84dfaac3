"""Makes a reference's `solve` print what it returns, and supplies the usual imports."""

from __future__ import annotations

import bisect
import builtins
import collections
import functools
import heapq
import itertools
import math
from collections.abc import Iterable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

MODULES = (bisect, collections, functools, heapq, itertools, math)


def show(value: object) -> str:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, str) or not isinstance(value, Iterable):
        return str(value)
    items = list(value)
    is_flat = all(isinstance(item, (int, float)) and not isinstance(item, bool) for item in items)
    return (" " if is_flat else "\n").join(map(show, items))


def wrap(names: dict[str, Any]) -> Callable[..., None]:
    for module in MODULES:
        for name, value in vars(module).items():
            if not name.startswith("_") and not hasattr(builtins, name):
                names.setdefault(name, value)
        names.setdefault(module.__name__, module)

    def solve_and_print(*arguments: object) -> None:
        result = names["solve"](*arguments)
        if result is not None:
            print(show(result))

    return solve_and_print
