"""Calls a function by whatever convention its port has chosen."""

import builtins
import gc
import inspect
import marshal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.util import cache_from_source
from itertools import zip_longest
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from .bindings import Abandoned, Bindings
from .catalogue import FunctionEntry
from .sources import PROJECT, compile_once, is_project_module

_PYC_HEADER = 16
_ABSENT = object()


def call(
    bindings: Bindings, function: FunctionEntry, receiver: Any, arguments: list[Any], keywords: Sequence[str]
) -> Any:
    if function.calling == "program":
        return _run_program(bindings.sources[function.module], function.module, arguments)
    holder, name = bindings.locate(function)
    member = _member(holder, name)
    if member is _ABSENT and receiver is None:
        raise Abandoned("crashed", f"{function.module}.{function.path} is not defined.")
    named: dict[str, Any] = {}
    for keyword, value in zip(keywords, arguments, strict=False):
        named |= value if keyword == "**" else {keyword: value} if keyword else {}
    arguments = [each for each, keyword in zip_longest(arguments, keywords[: len(arguments)]) if not keyword]
    if function.variadic and _spreads(member):
        arguments = [*arguments[:-1], *arguments[-1]]
    if function.calling == "main":
        sys.argv[1:] = arguments[0] if arguments and isinstance(arguments[0], list) else arguments
        with _until_threads_end():
            return _invoke(
                function, holder, name, member, None, arguments if _takes_arguments(member) else []
            )
    if named:
        made = holder if function.calling == "constructor" else getattr(holder, name)
        return made(*([] if receiver is None else [receiver]), *arguments, **named)
    result = _invoke(function, holder, name, member, receiver, arguments)
    if type(result).__name__ == "IterableOf" and inspect.isgenerator(items := iter(result)):
        return list(items)  # the original's lazy sequence is run within its call too
    if result is NotImplemented and name not in ("__eq__", "__ne__") and keywords:
        raise TypeError("unsupported operand type")  # as the operator would
    return name == "__ne__" if result is NotImplemented else result


@contextmanager
def _until_threads_end() -> Iterator[None]:
    """Programs often work in a thread, for the sake of its stack. Its exception is then the program's."""
    failures: list[threading.ExceptHookArgs] = []
    threading.excepthook = failures.append
    yield
    while others := [
        each for each in threading.enumerate() if each is not threading.current_thread() and not each.daemon
    ]:
        others[0].join()
    for failure in failures:
        if isinstance(failure.exc_value, Exception):
            raise failure.exc_value


def drop_program() -> None:
    """Files that the program left open are flushed as they are finalised."""
    sys.modules["__main__"] = ModuleType("__main__")
    gc.collect()


def _invoke(
    function: FunctionEntry, holder: Any, name: str, member: Any, receiver: Any, arguments: list[Any]
) -> Any:
    if function.calling == "constructor" and name in ("__init__", "__new__"):
        return holder(*arguments)
    if isinstance(member, staticmethod | classmethod | type):
        return getattr(holder, name)(*arguments)
    if not callable(member):  # a property or an attribute, where the original has accessors
        owner = holder if receiver is None else receiver
        return setattr(owner, name, *arguments) if arguments else getattr(owner, name)
    if receiver is None:
        needs_instance = isinstance(holder, type) and _parameters(member)[:1] == ("self",)
        return member(holder(), *arguments) if needs_instance else member(*arguments)
    if isinstance(holder, ModuleType):
        takes_receiver = len(_parameters(member)) > len(arguments) + len(
            getattr(member, "__defaults__", None) or ()
        )
        return member(receiver, *arguments) if takes_receiver else member(*arguments)
    if function.calling == "dispatched":
        return getattr(receiver, name)(*arguments)
    return member(receiver, *arguments)


def _member(holder: Any, name: str) -> Any:
    """As it was defined, before any descriptor has had its say."""
    for each in holder.__mro__ if isinstance(holder, type) else (holder,):
        if name in vars(each):
            return vars(each)[name]
    return _ABSENT


def _plain(member: Any) -> FunctionType | None:
    plain = inspect.unwrap(member) if hasattr(member, "__wrapped__") else member
    return plain if isinstance(plain, FunctionType) else None


def _parameters(member: Any) -> Sequence[str]:
    plain = _plain(member)
    return plain.__code__.co_varnames[: plain.__code__.co_argcount] if plain else ()


def _spreads(member: Any) -> bool:
    plain = _plain(member)
    return bool(plain and plain.__code__.co_flags & inspect.CO_VARARGS)


def _takes_arguments(member: Any) -> bool:
    return _spreads(member) or any(name not in ("self", "cls") for name in _parameters(member))


def _run_program(file: str, name: str, arguments: list[Any]) -> None:
    """As `python -m` would, with the project's modules imported afresh, now that there is input."""
    for loaded in [each for each, module in sys.modules.items() if is_project_module(module)]:
        del sys.modules[loaded]
    compile_once(PROJECT + file)
    code = marshal.loads(Path(cache_from_source(PROJECT + file)).read_bytes()[_PYC_HEADER:])
    module = sys.modules["__main__"] = ModuleType("__main__")
    vars(module).update(__file__=PROJECT + file, __package__=name.rpartition(".")[0], __builtins__=builtins)
    sys.argv[:] = [file, *(arguments[0] or () if arguments else ())]
    with _until_threads_end():
        exec(code, vars(module))
