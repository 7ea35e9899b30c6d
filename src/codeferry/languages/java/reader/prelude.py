"""Adds to a program the prelude classes that it reaches. They are read once, and kept on disk."""

import pickle
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from codeferry import pivot
from codeferry.config.settings import Settings
from codeferry.languages import tables
from codeferry.languages.java import library
from codeferry.languages.java.library.prelude_index import PACKAGE, prelude_sources
from codeferry.pivot.declarations import Declaration, Field, Function, Module, Role, TypeDeclaration
from codeferry.pivot.expressions import Call, Expression, FieldAccess, IsInstance, New, TypeLiteral
from codeferry.pivot.program import Program, nested
from codeferry.pivot.statements import Handler
from codeferry.pivot.traversal import walk
from codeferry.pivot.types import Array, Builtin, Declared, Foreign, Signature, Type, Variable
from codeferry.records.code import Project
from codeferry.records.digests import digest


@dataclass(frozen=True)
class _Entry:
    """Modules stay pickled until a program reaches them."""

    pickled: bytes
    needs: frozenset[str]

    @cached_property
    def module(self) -> Module:
        module: Module = pickle.loads(self.pickled)
        return module


class Prelude:
    def __init__(self, read: Callable[[Project], Program], settings: Settings) -> None:
        self._read = read
        self._settings = settings

    def added_to(self, program: Program) -> Program:
        waiting = _classes_used(program.modules) - program.types.keys()
        reached: set[str] = set()
        while waiting:
            reached.add(name := waiting.pop())
            waiting |= self._entries[name].needs - reached - program.types.keys()
        added = tuple(self._entries[name].module for name in sorted(reached))
        return replace(program, modules=program.modules + added)

    @cached_property
    def _entries(self) -> dict[str, _Entry]:
        cached = user_cache_path("codeferry") / "java" / f"prelude-{_version(self._settings)}.pickle"
        cached.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(cached.with_suffix(".lock")):
            if not cached.exists():
                partial = cached.with_suffix(".partial")
                partial.write_bytes(pickle.dumps(self._read_all()))
                partial.replace(cached)
        entries: dict[str, _Entry] = pickle.loads(cached.read_bytes())
        return entries

    def _read_all(self) -> dict[str, _Entry]:
        sources = prelude_sources()
        files = {f"{name.replace('.', '/')}.java": code for name, code in sources.items()}
        modules = (replace(each, role=Role.PRELUDE) for each in self._read(Project(PACKAGE, files)).modules)
        return {
            name: _Entry(pickle.dumps(module), frozenset(_classes_used([module])))
            for name, module in zip(sources, modules, strict=True)
        }


def _version(settings: Settings) -> str:
    """Changes with everything that decides how the prelude is read."""
    folders = (Path(__file__).parent, *(Path(each.__path__[0]) for each in (pivot, tables, library)))
    files = sorted(
        file for folder in folders for file in folder.rglob("*") if file.suffix in (".py", ".java", ".toml")
    )
    return digest([file.read_bytes() for file in files], settings.library)


def _classes_used(modules: Iterable[Module]) -> set[str]:
    names: set[str] = set()
    types: dict[int, Type] = {}  # by identity, since types are shared and slow to hash
    for declaration in (each for module in modules for each in nested(module.members)):
        for mention in _mentions(declaration):
            if isinstance(mention, str):
                names.add(mention)
            else:
                types[id(mention)] = mention
    names.update(name for kind in types.values() for name in _declared_in(kind))
    inside = (name.removeprefix(f"{PACKAGE}.") for name in names if name.startswith(f"{PACKAGE}."))
    return {f"{PACKAGE}.{name.partition('.')[0]}" for name in inside}


def _mentions(declaration: Declaration) -> Iterator[Type | str]:
    """The types and the ids that a declaration refers to."""
    match declaration:
        case TypeDeclaration(base=base, interfaces=interfaces):
            yield from filter(None, (base, *interfaces))
        case Field():
            yield declaration.type
        case Function():
            yield from (
                declaration.result,
                *declaration.overrides,
                *(each.type for each in declaration.parameters),
            )
            for node in walk(declaration.body or ()):
                if isinstance(node, Expression):
                    yield node.type
                match node:
                    case Call(str(name)) | New(name) | FieldAccess(name):
                        yield name
                    case IsInstance(tested=kind) | TypeLiteral(named=kind):
                        yield kind
                    case Handler(caught):
                        yield from caught


def _declared_in(kind: Type) -> Iterator[str]:
    if isinstance(kind, Declared):
        yield kind.name
    match kind:
        case Declared(arguments=inner) | Builtin(arguments=inner) | Foreign(arguments=inner):
            pass
        case Array(element) | Variable(bound=element):
            inner = (element,)
        case Signature(parameters, result):
            inner = (*parameters, result)
        case _:
            inner = ()
    for each in inner:
        yield from _declared_in(each)
