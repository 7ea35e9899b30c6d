"""Finds the functions in a project that was assembled here, and that people may have edited since."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from codeferry.languages.braces.members import Member, MemberKind, closest
from codeferry.languages.cpp.writer.parsing import members_in, type_key
from codeferry.languages.grammars import parse
from codeferry.languages.protocol import Definition
from codeferry.pivot.program import Program
from codeferry.records.code import Project, Symbol, Symbols

CONSTRUCTOR = "<init>"


def locate(project: Project, program: Program, symbols: Symbols) -> dict[str, Definition]:
    files = project.sources | project.tests
    named: dict[tuple[str, str], dict[Member, str]] = defaultdict(dict)
    for path, code in files.items():
        for owner, declared in _members(code):
            named[owner, declared.name][declared] = path
    found = {}
    for name, function in program.functions.items():
        if (symbol := symbols.functions.get(name)) and function.body is not None:
            candidates = next(filter(None, (named.get(key) for key in _keys(symbol))), {})
            defined = [each for each in candidates if each.body is not None] or list(candidates)
            wanted = list(map(type_key, symbol.signature))
            if member := defined[0] if len(defined) == 1 else closest(defined, wanted):
                lines = files[candidates[member]].split("\n")[member.line - 1 : member.end_line]
                found[name] = Definition(candidates[member], member.line, member.end_line, "\n".join(lines))
    return found


def _members(code: str) -> Iterator[tuple[str, Member]]:
    for owner, member in members_in(parse("cpp", code)):
        if member.kind is MemberKind.TYPE:
            yield from ((member.name, each) for each in member.members if each.kind is MemberKind.FIELD)
        elif test := re.match(r"TEST_F\((\w+), (?:DISABLED_)?(\w+)\)", member.code):
            yield test[1], replace(member, name=test[2], parameter_types=())
        else:
            yield owner, member


def _keys(symbol: Symbol) -> list[tuple[str, str]]:
    """A container in lower case is a namespace."""
    owner = symbol.container.partition("<")[0].rpartition("::")[2]
    owner = owner if owner[:1].isupper() else ""
    return (
        [(owner, "construct"), (owner, owner)]
        if symbol.name == CONSTRUCTOR
        else [(owner, symbol.name.partition("<")[0])]
    )
