"""Finds the units in a project that was assembled here, and that people may have edited since."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from codeferry.languages.java.reader.syntax import TYPE_DECLARATIONS, field, package_of, parse, parts, text
from codeferry.languages.protocol import Definition
from codeferry.pivot.program import Program
from codeferry.records.code import Project, Symbol, Symbols


def locate(project: Project, program: Program, symbols: Symbols) -> dict[str, Definition]:
    classes: dict[str, tuple[str, list[Node]]] = {}
    for path, code in project.sources.items():
        root = parse(code.encode(errors="replace"))
        prefix = "".join(f"{part}." for part in package_of(root))
        classes |= {name: (path, members) for name, members in _classes(parts(root), prefix)}
    found = {}
    for unit in program.units:
        symbol = symbols.functions.get(unit)
        if symbol and symbol.container in classes:
            path, members = classes[symbol.container]
            if nodes := _declarations(symbol, members):
                first, last = nodes[0].start_point.row + 1, nodes[-1].end_point.row + 1
                found[unit] = Definition(
                    path, first, last, "\n".join(project.sources[path].split("\n")[first - 1 : last])
                )
    return found


def _classes(nodes: list[Node], prefix: str) -> Iterator[tuple[str, list[Node]]]:
    for node in nodes:
        name, body = node.child_by_field_name("name"), node.child_by_field_name("body")
        if node.type in TYPE_DECLARATIONS and name and body:
            members = [
                each
                for part in parts(body)
                for each in (parts(part) if part.type == "enum_body_declarations" else [part])
            ]
            yield prefix + text(name), members
            yield from _classes(members, f"{prefix}{text(name)}$")


def _declarations(symbol: Symbol, members: list[Node]) -> list[Node]:
    if symbol.name in ("<clinit>", "<fields>"):
        return _initialiser(symbol, members)
    kind = "constructor_declaration" if symbol.name == "<init>" else "method_declaration"
    named = [
        each for each in members if each.type == kind and symbol.name in ("<init>", text(field(each, "name")))
    ]
    wanted = [re.split(r"[.$]", each)[-1] for each in symbol.signature]
    alike = [each for each in named if len(_parameter_types(each)) == len(wanted)]
    return sorted(alike, key=lambda each: sum(map(str.__ne__, _parameter_types(each), wanted)))[:1]


def _initialiser(symbol: Symbol, members: list[Node]) -> list[Node]:
    """A block right after a field without a value, and on the next line, is that field's."""
    (place,) = symbol.signature
    pairs = list(zip([None, *members], members, strict=False))
    attached = {before: each for before, each in pairs if before and _is_attached(before, each)}
    if place.startswith("{"):
        kind = "static_initializer" if symbol.name == "<clinit>" else "block"
        blocks = [each for each in members if each.type == kind and each not in attached.values()]
        return blocks[int(place[1:-1]) - 1 :][:1]
    for node in members:
        name = (node.child_by_field_name("declarator") or node).child_by_field_name("name")
        if (
            node.type in ("field_declaration", "constant_declaration", "enum_constant")
            and name
            and text(name) == place
        ):
            return [node, *filter(None, [attached.get(node)])]
    return []


def _is_attached(before: Node, block: Node) -> bool:
    is_next = before.end_point.row + 1 == block.start_point.row and block.type in (
        "static_initializer",
        "block",
    )
    return is_next and before.type == "field_declaration" and "=" not in text(before)


def _parameter_types(function: Node) -> list[str]:
    declared = (
        re.sub(r"<.*>|\bfinal |@\w+", "", text(each)).replace("...", "[]")
        for each in parts(field(function, "parameters"))
    )
    return [each.split()[0].rpartition(".")[2] for each in declared]
