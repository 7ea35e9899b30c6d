"""Finds the units in a project that was assembled here, and that people may have edited since."""

import re
from collections.abc import Iterable, Iterator, Sequence

from codeferry.languages.braces.members import Member, MemberKind, closest
from codeferry.languages.csharp.writer.parsing import bare_type, members_in
from codeferry.languages.csharp.writer.symbols import INITIALISERS
from codeferry.languages.grammars import parse
from codeferry.languages.protocol import Definition
from codeferry.pivot.program import Program
from codeferry.records.code import Project, Symbol, Symbols


def locate(project: Project, program: Program, symbols: Symbols) -> dict[str, Definition]:
    classes: dict[str, list[tuple[str, Sequence[Member]]]] = {}
    for path, code in project.sources.items():
        for name, members in _classes(members_in(parse("csharp", code)), ""):
            classes.setdefault(name, []).append((path, members))
    found = {}
    for unit in program.units.keys() & symbols.functions.keys():
        symbol = symbols.functions[unit]
        for path, members in classes.get(re.sub(r"`\d+", "", symbol.container).replace("+", "."), ()):
            if own := _declaration(symbol, members):
                code = "\n".join(project.sources[path].split("\n")[own.line - 1 : own.end_line])
                found[unit] = Definition(path, own.line, own.end_line, code)
    return found


def _classes(members: Iterable[Member], prefix: str) -> Iterator[tuple[str, Sequence[Member]]]:
    for each in (each for each in members if each.kind is MemberKind.TYPE):
        yield prefix + each.name, each.members
        yield from _classes(each.members, f"{prefix}{each.name}.")


def _declaration(symbol: Symbol, members: Sequence[Member]) -> Member | None:
    if symbol.name in INITIALISERS.values():
        return next(
            (each for each in members if each.kind is MemberKind.FIELD and (each.name,) == symbol.signature),
            None,
        )
    if symbol.name == ".ctor":
        named = [
            each
            for each in members
            if each.kind is MemberKind.CONSTRUCTOR and not each.code.startswith("static")
        ]
    else:
        named = [
            each
            for each in members
            if each.kind is MemberKind.METHOD and each.name == symbol.name.removeprefix("get_")
        ]
    return closest(named, list(map(bare_type, symbol.signature)))
