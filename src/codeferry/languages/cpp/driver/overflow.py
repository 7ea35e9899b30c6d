"""Probes that notice integers wrapping around. Only clang knows where that can happen."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from codeferry.languages.cpp.driver.syntax import Edit, SourceFile
from codeferry.languages.cpp.reader.facts import NONE, Facts, Node, TypeFact
from codeferry.pivot.expressions import Binary, Convert, Overflow, Unary
from codeferry.pivot.program import Program
from codeferry.pivot.traversal import walk

_SIGNS = ("+", "-", "*", "<<")
_READINGS = frozenset({"Name", "Member", "Subscript", "Cast", "Constant", "Binary", "CXXThisExpr"})


def may_wrap(program: Program) -> bool:
    return any(
        isinstance(node, Binary | Convert | Unary) and node.overflow is Overflow.WRAPS
        for function in program.units.values()
        for node in walk(function.body or ())
    )


def overflow_probes(facts: Facts, files: Mapping[str, SourceFile]) -> dict[str, list[Edit]]:
    """Signed arithmetic needs none, as its overflow is undefined. Templates get none either."""
    edits: defaultdict[str, dict[Edit, None]] = defaultdict(dict)
    for symbol in facts.symbols:
        if (file := files.get(symbol.source.file)) and not (symbol.generic or symbol.instantiated):
            watcher = _Watcher(facts, file)
            for node in symbol.body.walk():
                if symbol.source.begin <= node.begin < node.end <= symbol.source.end and not node.macro:
                    edits[symbol.source.file] |= dict.fromkeys(watcher.edits(node))
    return {path: list(found) for path, found in edits.items()}


def _around(node: Node, call: str) -> Edit:
    return Edit(node.begin, node.end, f" ::codeferry::{call}, (", "))")


def _is_constant(node: Node) -> bool:
    return all(each.kind in ("Constant", "Unary", "Binary", "Cast") for each in node.walk())


class _Watcher:
    def __init__(self, facts: Facts, file: SourceFile) -> None:
        self._facts, self._file = facts, file

    def edits(self, node: Node) -> Iterator[Edit]:
        kind = self._integer(node.type)
        operands = [self._integer(each.type) for each in node.children]
        if not kind or not all(operands) or any(each.macro or each.implied for each in node.children):
            return
        if node.kind == "Cast" and node.word == "IntegralCast" and not _is_constant(node):
            if operands[0] and not _holds(kind, operands[0]):
                yield _around(node[0], f"converted({kind.bits}, {int(kind.signed)}")
        elif node.kind == "Binary" and node.word in _SIGNS and not kind.signed and not _is_constant(node):
            yield _around(node, f"computed('{node.word[0]}'")
            yield from (_around(each, f"operand({side}") for side, each in enumerate(node.children))
        elif node.kind == "Assign" and node.word[:-1] in _SIGNS:
            wraps = not kind.signed or self._integer(node.computed) != kind
            if wraps and self._can_be_read_twice(node[0]):
                target = " ".join(self._file.between(node[0].begin, node[0].end).split())
                yield _around(node[1], f"applied('{node.word[0]}', {target}")

    def _integer(self, number: int) -> TypeFact | None:
        kind = self._facts.types[number] if number != NONE else None
        return kind if kind and kind.kind in ("int", "char") and kind.bits <= 64 else None

    def _can_be_read_twice(self, target: Node) -> bool:
        return all(
            each.kind in _READINGS
            or (each.kind, each.word) == ("Unary", "*")
            or (each.kind == "Call" and self._facts.symbols[each.symbol].name == "operator[]")
            for each in target.walk()
        )


def _holds(wide: TypeFact, narrow: TypeFact) -> bool:
    return (
        wide.bits >= narrow.bits if wide.signed == narrow.signed else wide.signed and wide.bits > narrow.bits
    )
