"""Finds the live classes and attributes behind the catalogue's names."""

import builtins
import importlib
import sys
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from .catalogue import Catalogue, Place
from .sources import compile_once, is_project_module


class Abandoned(BaseException):
    """The script cannot go on. No `except Exception` in the project catches it."""

    def __init__(self, ending: str, detail: str) -> None:
        self.ending = ending
        self.detail = detail


class Bindings:
    def __init__(self, catalogue: Catalogue, sources: Mapping[str, str], failures: Mapping[str, Any]) -> None:
        self.catalogue = catalogue
        self.sources = sources
        self._failures = failures
        self._library: dict[str, Any] = {}
        self.type_ids: dict[type, str] = {}
        for type_id in catalogue.types:
            with suppress(Abandoned):
                self.type_ids.setdefault(self.type(type_id), type_id)

    def locate(self, place: Place) -> tuple[Any, str]:
        """The class or module that holds something, and its name there."""
        if place.module in self._failures:
            if failure := self._failures[place.module]:
                raise Abandoned("crashed", f"{failure['file']}:{failure['line']}: {failure['message']}")
            raise Abandoned("void", f"{place.module} is a program that cannot be imported without its input.")
        *outer, name = place.path.split(".")
        try:
            holder = sys.modules[place.module]
            for part in outer:
                holder = getattr(holder, _mangled(holder, part))
        except (AttributeError, KeyError):
            raise Abandoned("crashed", f"{place.module}.{place.path} is not defined.") from None
        return holder, _mangled(holder, name)

    def type(self, type_id: str) -> Any:
        if type_id not in self.catalogue.types:
            raise Abandoned("void", f"Nothing stands for the type {type_id}.")
        holder, name = self.locate(self.catalogue.types[type_id])
        if not isinstance(found := getattr(holder, name, None), type):
            raise Abandoned("crashed", f"The class {name} is not defined.")
        return found

    def library(self, name: str) -> Any:
        """A builtin, an import or a helper, by the name that the library's tables use."""
        if name not in self._library:
            first, *rest = name.split(".")
            found = self._first_part(first)
            for part in rest:
                found = getattr(found, part)
            self._library[name] = found
        return self._library[name]

    def defines(self, helper: str) -> bool:
        return helper in self._helpers

    def kinds(self, error: BaseException, *, own_classes: bool) -> list[str]:
        """With `own_classes`, the port is held to the classes that our writer would raise."""
        kinds = []
        for kind in type(error).__mro__:
            if kind in self.type_ids:
                kinds.append(self.type_ids[kind])
            else:
                kinds += self.catalogue.errors.get(kind.__name__, ())
        if not own_classes:
            kinds += self.catalogue.stand_ins.get(type(error).__name__, ())
        return list(dict.fromkeys(kinds)) or ["error"]

    def _first_part(self, name: str) -> Any:
        if (module := self.catalogue.imports.get(name)) is not None:
            return getattr(importlib.import_module(module), name) if module else importlib.import_module(name)
        if hasattr(builtins, name):
            return getattr(builtins, name)
        if name in self._helpers:
            return self._helpers[name]
        # The driver puts all of the library's support code beside this file.
        compile_once(str(Path(__file__).with_name("support.py")))
        return getattr(importlib.import_module(".support", __package__), name)

    @cached_property
    def _helpers(self) -> dict[str, Any]:
        """What the project defines besides the source's own declarations, which includes its support code."""
        own = {each.path for each in (*self.catalogue.types.values(), *self.catalogue.functions.values())}
        modules = [module for module in list(sys.modules.values()) if is_project_module(module)]
        return {
            name: value
            for module in sorted(modules, key=lambda module: module.__name__.endswith("_support"))
            for name, value in vars(module).items()
            if callable(value) and (name not in own or module.__name__.endswith("_support"))
        }


def _mangled(holder: object, name: str) -> str:
    if isinstance(holder, type) and name.startswith("__") and not name.endswith("__"):
        return f"_{holder.__name__.lstrip('_')}{name}"
    return name
