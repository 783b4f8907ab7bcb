"""The `@kernel` mark, and what a call to such a function does."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from functools import update_wrapper
from typing import Generic, NamedTuple, ParamSpec, TypeVar, get_type_hints

from lifefield.jit.emitter import EMITTER
from lifefield.jit.words import Word, emit
from lifefield.lazy import lazy_property

P = ParamSpec("P")
R = TypeVar("R", covariant=True)


class Variant(NamedTuple):
    """A kernel specialised for the values of its compile-time parameters."""

    kernel: Kernel[..., object]
    settings: tuple[Hashable, ...]


class Kernel(Generic[P, R]):
    """A module-level function that becomes one WebAssembly function for each of its variants.

    Parameters annotated as words are passed at run time. The others are compile-time settings.
    """

    def __init__(self, function: Callable[P, R]) -> None:
        self.function = function
        update_wrapper(self, function)

    def __repr__(self) -> str:
        return f"{self.function.__module__}.{self.function.__qualname__}"

    @lazy_property
    def signature(self) -> tuple[dict[str, type[Word] | None], type[Word] | None]:
        """The type of each parameter and of the result, with None for what is no word."""
        hints, code = get_type_hints(self.function), self.function.__code__
        parameters = code.co_varnames[: code.co_argcount]
        if missing := {*parameters, "return"} - set(hints):
            raise TypeError(f"{code.co_name} needs an annotation for {min(missing)}")
        words = {
            name: hint if isinstance(hint, type) and issubclass(hint, Word) else None
            for name, hint in hints.items()
        }
        return {name: words[name] for name in parameters}, words["return"]

    def split(self, arguments: Sequence[object]) -> tuple[tuple[Hashable, ...], list[Word]]:
        """The settings among these arguments, which select a variant, and the words for it."""
        settings, words = [], []
        for word, argument in zip(self.signature[0].values(), arguments, strict=True):
            if word:
                words.append(word.of(argument))
            else:
                settings.append(argument)
        return tuple(settings), words

    def __call__(self, *arguments: P.args, **named: P.kwargs) -> R:
        emitter = EMITTER.get()
        if emitter is None:
            return self.function(*arguments, **named)
        settings, words = self.split(arguments)
        emit(emitter, Variant(self, settings), words)
        result = self.signature[1]
        return result and result(emitter.pop(emitter.temporary(result.kind)))  # type: ignore[return-value]


def kernel(function: Callable[P, R]) -> Kernel[P, R]:
    """Mark a function for the compiler."""
    return Kernel(function)
