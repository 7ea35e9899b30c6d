"""How values are held, where C# has a plain way and a more general one. Evidence in the program decides."""

from collections.abc import Iterator
from functools import cached_property

from codeferry.languages.planning.flows import Flow, flows_in
from codeferry.languages.planning.generics import parts_of, plain
from codeferry.languages.planning.hierarchy import Hierarchy, constructors, fields, initialisers, methods
from codeferry.pivot.declarations import Function, TypeDeclaration, TypeKind
from codeferry.pivot.expressions import (
    ArrayLiteral,
    Compare,
    Conditional,
    Expression,
    Invoke,
    Lambda,
    Literal,
    Local,
    NewArray,
    Operation,
)
from codeferry.pivot.passes.nullability import Nullability
from codeferry.pivot.program import Program
from codeferry.pivot.statements import Declare, ForEach, Return
from codeferry.pivot.traversal import Node, walk
from codeferry.pivot.types import (
    Array,
    Builtin,
    Declared,
    Float,
    Int,
    Nullable,
    Signature,
    Simple,
    Type,
    Variable,
)

_STORES = (
    *("collection.add", "list.set", "list.insert", "list.repeated", "list.single", "array.as_list"),
    *("list.copy", "set.copy", "deque.add_first", "stack.push", "map.put", "entry.of", "entry.new"),
)
_TAKES = ("list.get", "list.remove_at", "iterator.next", "entry.key", "entry.value", "stack.pop", "stack.top")
_HOLDERS = ("list", "map", "ordered_map", "set", "entry")
_REMOVALS = ("map.remove", "collection.remove", "collection.retain_all", "iterator.remove")
_NAMING = ("value.text", "enum.name", "enum.value_of", "array.text", "text.format")


def key(kind: Type) -> str:
    """What evidence is gathered by."""
    kind = plain(kind)
    return (
        "T"
        if isinstance(kind, Variable)
        else kind.name
        if isinstance(kind, Builtin | Declared)
        else str(kind)
    )


class Representation:
    def __init__(self, program: Program, hierarchy: Hierarchy) -> None:
        self._program, self._hierarchy = program, hierarchy
        self.nullability = Nullability(program)
        self.plain_enums = {each.id for each in program.types.values() if self._is_plain_enum(each)}
        self._nodes = {name: list(walk(each.body or ())) for name, each in program.functions.items()}

    @cached_property
    def nullable(self) -> set[str]:
        """The types of which some value is expected to be null."""
        functions, nullability = self._program.functions.values(), self.nullability
        kinds = [each.type for each in self._program.fields.values() if nullability.field(each.id)]
        for function in functions:
            kinds += [function.result] * nullability.result(function.id)
            taken = enumerate(function.parameters)
            kinds += [each.type for place, each in taken if nullability.parameter(function.id, place)]
            kinds += self._null_types(function)
        return set(map(key, kinds)) | self.nullable_items

    @cached_property
    def nullable_items(self) -> set[str]:
        """The types of which a collection is expected to hold null."""
        found = [kind for nodes in self._nodes.values() for kind in _null_items(nodes)]
        holders = {node.type for _, node in self._operations() if key(node.type) in _HOLDERS}
        items = {each for kind in holders if isinstance(kind, Builtin) for each in kind.arguments}
        # A source whose collections can hold plain numbers marks those that may be null on purpose.
        if any(isinstance(each, Int | Float) for each in items):
            found += [each for each in items if isinstance(each, Nullable)]
        return set(map(key, found))

    @cached_property
    def linked(self) -> set[str]:
        """The types of keys for which a hash table must take null, or keep its order through removals."""
        found: set[str] = set()
        for name, node in self._operations():
            table = node.arguments[0].type if node.arguments else None
            if not (isinstance(table, Builtin) and table.arguments):
                continue
            stores_null = node.name in ("map.put", "map.put_if_absent", "map.merge", "map.compute_if_absent")
            if stores_null and self.nullability.may_be_null(self._program.functions[name], node.arguments[1]):
                found.add(f"null {key(table.arguments[0])}")
            if node.name.startswith(_REMOVALS) and table.name not in ("list", "deque", "queue"):
                found.add(f"order {key(table.arguments[0])}")
        return found

    @cached_property
    def named_enums(self) -> set[str]:
        """Those whose members' names may show, and so must keep their spelling."""
        shown = [
            each for _, node in self._operations() if node.name in _NAMING for each in (node, *node.arguments)
        ]
        shown += [
            value for value, wanted in self._flows if wanted is Simple.ANY or isinstance(wanted, Variable)
        ]
        return self.plain_enums & {key(part) for each in shown for part in parts_of(each.type)}

    @cached_property
    def operations(self) -> set[str]:
        return {node.name for _, node in self._operations()}

    def handles_null(self, function: Function) -> bool:
        """Whether null is a value of a type variable there, so that a value type must be nullable for it."""
        return "T" in map(key, self._null_types(function))

    @cached_property
    def _flows(self) -> list[Flow]:
        return [flow for each in self._program.functions.values() for flow in flows_in(self._program, each)]

    def _operations(self) -> Iterator[tuple[str, Operation]]:
        return (
            (name, node)
            for name, nodes in self._nodes.items()
            for node in nodes
            if isinstance(node, Operation)
        )

    def _null_types(self, function: Function) -> Iterator[Type]:
        yield from (wanted for value, wanted in flows_in(self._program, function) if _is_null(value))
        for node in self._nodes.get(function.id, ()):
            match node:
                case Compare(_, tested, Literal(None)) | Compare(_, Literal(None), tested):
                    yield tested.type
                case NewArray(type=Array(element)):
                    yield from parts_of(element)
                case Operation(name, type=kind) if name.startswith(("optional.", "map.get", "deque.p")):
                    yield from (each for each in parts_of(kind) if isinstance(each, Variable))

    def _is_plain_enum(self, declaration: TypeDeclaration) -> bool:
        if declaration.kind is not TypeKind.ENUM or self._hierarchy.descendants[declaration.id]:
            return False
        has_more = methods(declaration) or declaration.interfaces or initialisers(declaration, static=False)
        has_nested = any(isinstance(each, TypeDeclaration) for each in declaration.members)
        return (
            not (has_more or has_nested)
            and all(each.enum_member for each in fields(declaration))
            and all(each.initialises for each in initialisers(declaration, static=True))
            and all(each.synthetic for each in constructors(declaration))
        )


def _is_null(value: Expression) -> bool:
    match value:
        case Conditional(_, then, otherwise):
            return _is_null(then) or _is_null(otherwise)
        case ArrayLiteral(items):
            return any(map(_is_null, items))
    return isinstance(value, Literal) and value.value is None


def _null_items(nodes: list[Node]) -> Iterator[Type]:
    taken = {
        node.variable.name
        for node in nodes
        if isinstance(node, ForEach) or (isinstance(node, Declare) and _takes(node.value))
    }
    taken |= {each.name for node in nodes if isinstance(node, Lambda) for each in node.parameters}
    for node in nodes:
        match node:
            case Lambda(_, body, type=Signature(_, result)):
                returned = (each.value for each in walk(body) if isinstance(each, Return) and each.value)
                yield from [result] * any(map(_is_null, returned))
            case Invoke(Expression(type=Signature(parameters)), arguments):
                yield from (kind for kind, each in zip(parameters, arguments, strict=False) if _is_null(each))
            case Operation(name, (first, *_) as arguments) if name in _STORES and any(
                map(_is_null, arguments)
            ):
                for holder in (each for each in (first.type, node.type) if isinstance(each, Builtin)):
                    stored = arguments[-len(holder.arguments) :] if len(holder.arguments) == 2 else ()
                    pairs = zip(holder.arguments, stored, strict=False)
                    yield from (
                        (kind for kind, each in pairs if _is_null(each)) if stored else holder.arguments
                    )
            case Compare(_, tested, Literal(None)) | Compare(_, Literal(None), tested):
                if _takes(tested) or (isinstance(tested, Local) and tested.name in taken):
                    yield tested.type


def _takes(value: Expression | None) -> bool:
    return isinstance(value, Invoke) or (isinstance(value, Operation) and value.name in _TAKES)
