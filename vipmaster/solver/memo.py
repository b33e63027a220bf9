"""A cache for one object's method, freed with the object."""

import functools
import weakref
from collections.abc import Callable
from typing import TypeVar, TypeVarTuple, cast

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")


def remembered(
    method: Callable[[*Arguments], Result], count: int
) -> Callable[[*Arguments], Result]:
    """The bound method, keeping its last `count` results.

    A plain lru_cache would hold the object in a cycle, and its megabytes with it, until the
    garbage collector came by.
    """
    weak_method = weakref.WeakMethod(method)

    def call(*arguments: *Arguments) -> Result:
        method = weak_method()
        assert method is not None, "only the object itself calls this"
        return method(*arguments)

    return cast("Callable[[*Arguments], Result]", functools.lru_cache(count)(call))
