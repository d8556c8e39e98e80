"""Finds the methods of a run that can share work."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

from dbrec.methods.method import Method

Key = TypeVar("Key", bound=Hashable)


def grouped(methods: Iterable[Method], key: Callable[[Method], Key]) -> dict[Key, list[Method]]:
    groups: dict[Key, list[Method]] = {}
    for method in methods:
        groups.setdefault(key(method), []).append(method)
    return groups
