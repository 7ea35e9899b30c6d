"""Classes by the names that the original gave them."""

import importlib
import inspect
import pkgutil
import sys
from collections.abc import Mapping
from typing import Any, cast

from .error_types import ClassNotFoundError, ReflectionError
from .language import not_null


def type_named(name: str, library_types: Mapping[str, type]) -> type:
    if not_null(name) in library_types:
        return library_types[name]
    package = sys.modules.get(__name__.rpartition(".")[0])
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}.") if package else ():
        if not module.name.endswith(".__main__"):
            importlib.import_module(module.name)
    pending: list[type] = [object]
    while pending:
        kind = pending.pop()
        if vars(kind).get("SOURCE_NAME") == name:
            return kind
        pending += type.__subclasses__(kind)
    raise ClassNotFoundError(name)


def constructor_of(kind: type, parameters: int) -> type:
    """The class, if it can be called with so many arguments."""
    if parameters == 0 and inspect.ismethod(factory := getattr(kind, "default", None)):
        return cast(type, factory)
    try:
        if kind.__module__ != "builtins":
            inspect.signature(kind).bind(*range(parameters))
    except TypeError:
        raise ReflectionError(f"{kind.__name__} has no such constructor") from None
    return kind


def construct(kind: type, arguments: list[Any]) -> Any:
    try:
        return kind(*arguments)
    except Exception as error:
        raise ReflectionError from error
