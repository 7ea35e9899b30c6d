"""Factories that import their class when first called, which keeps short commands quick."""

import pkgutil
from collections.abc import Callable
from typing import Any


def deferred(name: str) -> Callable[..., Any]:
    return lambda *arguments: pkgutil.resolve_name(name)(*arguments)
