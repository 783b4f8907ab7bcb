"""A property that is worked out once."""

from collections.abc import Callable
from typing import Generic, TypeVar

Owner = TypeVar("Owner")
T = TypeVar("T")


class lazy_property(Generic[Owner, T]):
    """`functools.cached_property` as it is from Python 3.12 on: without a lock.

    In 3.11 all instances share one, which deadlocks with the store's. Here two threads may both
    work the value out, which does no harm.
    """

    def __init__(self, compute: Callable[[Owner], T]) -> None:
        self.compute, self.__doc__ = compute, compute.__doc__

    def __get__(self, instance: Owner, owner: object = None) -> T:
        if instance is None:
            return self  # type: ignore[return-value]
        value: T = vars(instance).setdefault(self.compute.__name__, self.compute(instance))
        return value
