"""Finds the units in a project that was assembled here, and that people may have edited since."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from codeferry.languages.braces.members import Member, MemberKind, closest
from codeferry.languages.java.reader.syntax import package_of, parse
from codeferry.languages.java.writer.parsing import members_in
from codeferry.languages.protocol import Definition
from codeferry.pivot.program import Program
from codeferry.records.code import Project, Symbol, Symbols


def locate(project: Project, program: Program, symbols: Symbols) -> dict[str, Definition]:
    classes: dict[str, tuple[str, Sequence[Member]]] = {}
    for path, code in project.sources.items():
        root = parse(code.encode(errors="replace"))
        prefix = "".join(f"{part}." for part in package_of(root))
        classes |= {name: (path, members) for name, members in _classes(members_in(root), prefix)}
    found = {}
    for unit in program.units:
        symbol = symbols.functions.get(unit)
        if symbol and symbol.container in classes:
            path, members = classes[symbol.container]
            if own := _declarations(symbol, members):
                first, last = own[0].line, own[-1].end_line
                code = "\n".join(project.sources[path].split("\n")[first - 1 : last])
                found[unit] = Definition(path, first, last, code)
    return found


def _classes(members: Iterable[Member], prefix: str) -> Iterator[tuple[str, Sequence[Member]]]:
    for each in members:
        if each.kind is MemberKind.TYPE:
            yield prefix + each.name, each.members
            yield from _classes(each.members, f"{prefix}{each.name}$")


def _declarations(symbol: Symbol, members: Sequence[Member]) -> list[Member]:
    if symbol.name in ("<clinit>", "<fields>"):
        return _initialiser(symbol, members)
    kind = MemberKind.CONSTRUCTOR if symbol.name == "<init>" else MemberKind.METHOD
    named = (each for each in members if each.kind is kind and symbol.name in ("<init>", each.name))
    found = closest(named, [re.split(r"[.$]", each)[-1] for each in symbol.signature])
    return [found] if found else []


def _initialiser(symbol: Symbol, members: Sequence[Member]) -> list[Member]:
    """A block right after a field without a value, and on the next line, is that field's."""
    (place,) = symbol.signature
    attached = {field: block for field, block in pairwise(members) if _is_attached(field, block)}
    if place.startswith("{"):
        blocks = (each for each in members if each.kind is MemberKind.BLOCK and each not in attached.values())
        alike = [each for each in blocks if each.code.startswith("static") == (symbol.name == "<clinit>")]
        return alike[int(place[1:-1]) - 1 :][:1]
    field = next((each for each in members if each.kind is MemberKind.FIELD and each.name == place), None)
    return [field, *filter(None, [attached.get(field)])] if field else []


def _is_attached(field: Member, block: Member) -> bool:
    is_next = block.kind is MemberKind.BLOCK and field.end_line + 1 == block.line
    return is_next and field.kind is MemberKind.FIELD and field.body is None
