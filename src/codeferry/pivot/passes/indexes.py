"""Removes the index of a loop that only uses it to visit each element."""

from codeferry.pivot.expressions import Assign, Expression, FieldAccess, Index, Literal, Local, Operation
from codeferry.pivot.passes.building import Names, code, mentions, substitute
from codeferry.pivot.passes.footprints import Footprints, overlap
from codeferry.pivot.statements import Block, Declare, ForEach, ForRange
from codeferry.pivot.traversal import Node, rewrite, walk
from codeferry.pivot.types import Char

_READERS = {"text.length": "text.char_at", "list.size": "list.get"}


def remove_indexes(body: Block, footprints: Footprints, names: Names) -> Block:
    def visit(node: Node) -> Node:
        match node:
            case ForRange(index, Literal(0), Operation(measure, (items,)), Literal(1)):
                reads = [each for each in walk(node.body) if _is_element(each, measure, items, index)]
                if (
                    reads
                    and isinstance(reads[0], Expression)
                    and len(reads) == mentions(node.body, index.name)
                ):
                    return _for_each(node, items, reads[0], footprints, names) or node
        return node

    return rewrite(body, visit)


def _is_element(node: Node, measure: str, items: Expression, index: Local) -> bool:
    match node:
        case Index(array, position):
            return measure == "array.length" and (array, position) == (items, index)
        case Operation(name, arguments):
            return name == _READERS.get(measure) and arguments == (items, index)
    return False


def _for_each(
    loop: ForRange, items: Expression, element: Expression, footprints: Footprints, names: Names
) -> ForEach | None:
    body = loop.body
    if overlap(footprints.of(body).writes, footprints.of(items).reads) or footprints.of(items).writes:
        return None
    match code(body)[0]:
        case Declare(variable, value) as first if (
            value == element and mentions(body, loop.variable.name) == 1
        ):
            return ForEach(variable, items, tuple(each for each in body if each is not first), loop.label)
    stored = any(isinstance(node, Assign) and node.target == element for node in walk(body))
    if stored or overlap(footprints.of(body).writes, footprints.of(element).reads):
        return None
    variable = names.fresh(_singular(items, element), element.type)
    return ForEach(variable, items, substitute(body, element, variable), loop.label)


def _singular(items: Expression, element: Expression) -> str:
    if isinstance(element.type, Char):
        return "char"
    match items:
        case Local(name) | FieldAccess(name):
            plural = name.rpartition(".")[2]
            if plural.islower() and len(plural) > 3 and plural.endswith("s") and plural[-2] not in "esui":
                return plural[:-1]
    return "item"
