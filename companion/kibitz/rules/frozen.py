"""Immutable states that are cheap to change: an engine assigns to a mutable copy, and then freezes it."""

from dataclasses import FrozenInstanceError
from typing import TypeVar, cast

T = TypeVar("T")


class Frozen:
    """Mixed into a subclass of a dataclass of immutable values, to forbid assignment."""

    def __setattr__(self, name: str, value: object) -> None:
        raise FrozenInstanceError(f"cannot assign to field {name!r}")

    def __delattr__(self, name: str) -> None:
        raise FrozenInstanceError(f"cannot delete field {name!r}")


def copy_as(kind: type[T], source: object) -> T:
    """A shallow copy in a related class. Twenty times as fast as `dataclasses.replace` on a game's state."""
    copy = object.__new__(kind)
    vars(copy).update(vars(source))
    return copy


def freeze(kind: type[T], state: object) -> T:
    """The same object as an instance of its frozen subclass, which saves a second copy."""
    state.__class__ = kind
    return cast(T, state)
