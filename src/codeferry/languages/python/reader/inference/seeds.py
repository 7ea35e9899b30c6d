"""What an annotation says. Inference starts from it, and may widen it."""

import ast

from codeferry.languages.python.reader.inference.cells import Cell, Kind, Structure
from codeferry.languages.python.reader.inference.flows import flow
from codeferry.languages.python.reader.linking import Linker, error_kind
from codeferry.languages.python.reader.source import Alias, Class, External, Module
from codeferry.pivot.types import Builtin

_KINDS = {
    **dict.fromkeys(("any", "object"), Kind.ANY),
    **dict.fromkeys(
        ("collection", "generator", "iterable", "iterator", "list", "sequence", "tuple"), Kind.LIST
    ),
    **dict.fromkeys(("defaultdict", "dict", "mapping", "mutablemapping", "ordereddict"), Kind.MAP),
    **dict.fromkeys(("frozenset", "set"), Kind.SET),
    **dict.fromkeys(("int", "supportsint"), Kind.I64),
    **dict.fromkeys(("anystr", "str"), Kind.TEXT),
    "bool": Kind.BOOL,
    "deque": Kind.DEQUE,
    "float": Kind.FLOAT,
}


def seed(linker: Linker, node: ast.expr | None, module: Module) -> Cell:
    match node:
        case ast.Constant(None):
            return Cell(Kind.NONE)
        case ast.Constant(str(quoted)):
            try:
                return seed(linker, ast.parse(quoted, mode="eval").body, module)
            except SyntaxError:
                return Cell()
        case ast.BinOp(left, ast.BitOr(), right):
            return _union([seed(linker, each, module) for each in (left, right)])
        case ast.Name(name) if isinstance(alias := module.names.get(name), Alias) and isinstance(
            alias.of, ast.Subscript
        ):
            return seed(linker, alias.of, module)
        case ast.Subscript(generic, given):
            arguments = given.elts if isinstance(given, ast.Tuple) else [given]
            return _named(linker, generic, arguments, module)
        case ast.Name() | ast.Attribute():
            return _named(linker, node, [], module)
    return Cell()


def _named(linker: Linker, node: ast.expr, arguments: list[ast.expr], module: Module) -> Cell:
    found = linker.resolve(node, module)
    if isinstance(found, Class):
        return Cell(Kind.OBJECT, owner=found)
    if not isinstance(found, External):
        return Cell()
    if kind := error_kind(found.name):
        return Cell(Kind.LIBRARY, library=Builtin(kind))
    name = found.name.rpartition(".")[2].lower()
    given = [seed(linker, each, module) for each in arguments]
    if name in ("optional", "union", "classvar", "final"):
        return _union([*given, *[Cell(Kind.NONE)] * (name == "optional")])
    cell = Cell(_KINDS.get(name, Kind.UNKNOWN))
    if cell.kind.is_collection:
        is_open = any(isinstance(each, ast.Constant) and each.value is ... for each in arguments)
        _fill(cell.structure, name, given[:1] if is_open else given, is_open)
    return cell


def _fill(structure: Structure, name: str, given: list[Cell], is_open: bool) -> None:
    structure.is_tuple = name == "tuple"
    if structure.is_tuple and given and not is_open:
        structure.parts = [Cell(wide=True) for _ in given]
    is_map = _KINDS[name] is Kind.MAP
    for argument, place in zip(
        given, structure.parts or [structure.key, structure.item][not is_map :], strict=False
    ):
        flow(argument, place)


def _union(options: list[Cell]) -> Cell:
    cell = Cell()
    for option in options:
        flow(option, cell)
    return cell
