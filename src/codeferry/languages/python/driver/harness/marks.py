"""Finds and undoes the marks that a script leaves on the process. Only those that stay cost a fork."""

import _thread
import array
import builtins
import decimal
import functools
import gc
import io
import operator
import os
import random
import sys
from collections import deque
from collections.abc import Collection, Iterable
from itertools import chain
from types import (
    CodeType,
    FrameType,
    FunctionType,
    GenericAlias,
    GetSetDescriptorType,
    MemberDescriptorType,
    ModuleType,
    TracebackType,
)
from typing import Any

from .sources import is_project_module

_ATOMS = frozenset({bool, bytes, complex, float, int, range, str, type(None)})
_FIXED = frozenset(
    {CodeType, FrameType, GenericAlias, GetSetDescriptorType, MemberDescriptorType, TracebackType}
)
# These change without any change in what they refer to.
_OPAQUE = (array.array, bytearray, io.BytesIO, io.StringIO, random.Random, _thread.LockType)
# Their objects hold caches that no result depends on.
_BOOKKEEPING = frozenset({"_abc", "_frozen_importlib", "_frozen_importlib_external", "logging", "typing"})
# Past this many references, a fork is quicker than a look.
_MOST_REFERENCES = 40_000
_BOUNDARY = (object(),)
_CACHED = type(functools.cache(len))


class Marks:
    """Notes everything that the project's modules refer to, directly or not, and compares by identity."""

    def __init__(self) -> None:
        self._holders: list[object] = [vars(sys), vars(builtins), vars(os.environ)["_data"]]
        self._classes: dict[int, type] = {}
        self._keyed: list[dict[Any, Any]] = []
        self._caches: list[Any] = []
        self._modules = set(sys.modules)
        self._settings = _settings()
        self._readable = self._gather(filter(is_project_module, sys.modules.values()))
        self._references = self._look() if self._readable else []
        restorable = (each for each in self._holders if type(each) in (deque, dict, list, set))
        self._copies = [_Copy(each, self._classes.get(id(each))) for each in restorable if self._readable]
        self._changed_before: list[_Copy] = []

    def found(self) -> bool:
        if not self._readable or _settings() != self._settings or self._imported_more():
            return True
        for cache in self._caches:
            cache.cache_clear()
        return not _identical(self._look(), self._references)

    def undo(self) -> bool:
        """Whether no mark is left. Scripts tend to change the same few things, so those are tried first."""
        for copy in self._changed_before:
            copy.restore()
        if not self.found():
            return True
        self._changed_before += [copy for copy in self._copies if copy.restore()]
        return not self.found()

    def _look(self) -> list[object]:
        # The collector does not report a dictionary's keys when they are all text.
        return [*gc.get_referents(*self._holders), *chain.from_iterable(self._keyed)]

    def _imported_more(self) -> bool:
        if len(sys.modules) != len(self._modules):
            if any(is_project_module(sys.modules[name]) for name in sys.modules.keys() - self._modules):
                return True
            self._modules = set(sys.modules)
        return False

    def _gather(self, modules: Iterable[ModuleType]) -> bool:
        """Whether a look can tell every change."""
        pending: list[Any] = list(modules)
        seen = {id(each) for each in (sys, builtins, *self._holders, sys.stdin, sys.stdout, sys.stderr)}
        references = 0
        while pending:
            value = pending.pop()
            kind = type(value)
            if kind in _ATOMS or kind in _FIXED or id(value) in seen:
                continue
            seen.add(id(value))
            if issubclass(kind, _OPAQUE) or hasattr(kind, "__next__"):
                return False
            reached = self._watch(value)
            references += len(reached)
            if references > _MOST_REFERENCES:
                return False
            pending += reached
        return True

    def _watch(self, value: Any) -> list[Any]:
        """Adds a value to those looked at, if it can change. Returns what it leads to."""
        kind = type(value)
        if kind is FunctionType:
            parts = [value.__defaults__, value.__kwdefaults__, value.__closure__, *vars(value).values()]
            self._holders.append(vars(value))
            return parts if is_project_module(sys.modules.get(value.__module__)) else []
        if kind is _CACHED:
            self._caches.append(value)
            return [value.__wrapped__]
        if issubclass(kind, ModuleType):
            self._holders.append(vars(value))
            return list(vars(value).values()) if is_project_module(value) else []
        if issubclass(kind, type):
            if not is_project_module(sys.modules.get(value.__module__)):
                return []
            (namespace,) = gc.get_referents(vars(value))  # the dictionary behind the read-only view
            self._holders.append(namespace)
            self._classes[id(namespace)] = value
            return [*vars(value).values(), *value.__bases__]
        if kind.__module__ in _BOOKKEEPING:
            return []
        if kind.__dictoffset__:
            object.__getattribute__(value, "__dict__")  # made on first use, which would look like a change
        if kind not in (tuple, frozenset, classmethod, staticmethod):
            self._holders += (value, _BOUNDARY)
        if issubclass(kind, dict):
            self._keyed += [value] if kind is dict else []
        return gc.get_referents(value)


class _Copy:
    """What a collection held. A class's namespace is changed through the class, which caches it."""

    def __init__(self, collection: Any, owner: type | None) -> None:
        self._collection, self._owner, self._held = collection, owner, collection.copy()

    def restore(self) -> bool:
        """Whether it had changed."""
        now, held = self._collection, self._held
        if _identical(now, held) and (type(now) is not dict or _identical(now.values(), held.values())):
            return False
        if self._owner is None:
            refill(now, held)
            return True
        for name in now.keys() - held.keys():
            type.__delattr__(self._owner, name)
        for name, value in held.items():
            if now.get(name, _BOUNDARY) is not value:
                type.__setattr__(self._owner, name, value)
        return True


def refill(collection: Any, content: Any) -> None:
    # Found first, since the collection may be the builtins themselves.
    fill = collection.extend if hasattr(collection, "extend") else collection.update
    collection.clear()
    fill(content)


def _identical(left: Collection[object], right: Collection[object]) -> bool:
    return len(left) == len(right) and all(map(operator.is_, left, right))


def _settings() -> tuple[object, ...]:
    context = decimal.getcontext()
    return (
        _thread._count(),
        sys.getrecursionlimit(),
        sys.get_int_max_str_digits(),
        context.prec,
        context.rounding,
        os.getcwd(),  # noqa: PTH109
        os.listdir(),  # noqa: PTH208
    )
