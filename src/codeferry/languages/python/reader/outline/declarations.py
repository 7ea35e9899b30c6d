"""One Python module's classes, fields and functions, with empty bodies."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from tree_sitter import Node

from codeferry.languages.python.modules import TOP_LEVEL, WRAPPED, module_name
from codeferry.languages.python.reader.outline.annotations import annotated_type
from codeferry.languages.python.reader.outline.syntax import (
    assignment_in,
    children_of,
    executed,
    field_text,
    last_name,
    text_of,
    undecorated,
)
from codeferry.pivot.declarations import (
    Declaration,
    Field,
    Function,
    FunctionKind,
    Module,
    Parameter,
    Role,
    Span,
    TypeDeclaration,
    TypeKind,
    Visibility,
)
from codeferry.pivot.types import Array, Simple, Type
from codeferry.records.code import Symbol, Symbols

_PROTOCOLS = {
    "__eq__": "equals",
    "__hash__": "hash",
    "__iter__": "iterate",
    "__str__": "text",
    "main": "main",
}
_KINDS_BY_BASE = {
    **dict.fromkeys(("Enum", "Flag", "IntEnum", "IntFlag", "StrEnum"), TypeKind.ENUM),
    "NamedTuple": TypeKind.RECORD,
    "Protocol": TypeKind.INTERFACE,
}


@dataclass(frozen=True)
class _Scope:
    """The class whose body is being read, by its dotted path in the module. Empty for the module."""

    path: str = ""
    kind: TypeKind = TypeKind.CLASS

    def path_of(self, name: str) -> str:
        return f"{self.path}.{name}" if self.path else name


class ModuleReader:
    """Adds each declaration's place to `symbols`.

    A function with default arguments is declared once for each number of arguments that it takes, as
    overloads would be. All but the longest are synthetic.
    """

    def __init__(self, file: str, classes: Mapping[str, str], symbols: Symbols) -> None:
        self._file = file
        self._module = module_name(file)
        self._classes = classes
        self._symbols = symbols

    def read(self, tree: Node, role: Role) -> Module:
        members = self._members(tree.named_children, _Scope())
        # A lone file is run as it stands, so a `main` that nothing calls does nothing.
        if _is_program(tree) or (self._file == WRAPPED and any(each.name == "main" for each in members)):
            members = [
                replace(each, protocol=None) if isinstance(each, Function) else each for each in members
            ]
            program = self._function(tree, TOP_LEVEL, _Scope(), ())
            members.append(replace(program, protocol="main", result=Simple.VOID))
        *package, name = self._module.split(".")
        return Module(self._file, tuple(package), name, tuple(members), role)

    def _members(self, statements: Iterable[Node], scope: _Scope) -> list[Declaration]:
        found = (member for statement in statements for member in self._declared_by(statement, scope))
        return list({member.id: member for member in found}.values())  # a later definition wins

    def _declared_by(self, statement: Node, scope: _Scope) -> Iterator[Declaration]:
        node, decorators = undecorated(statement)
        if node.type == "class_definition":
            yield self._class(node, decorators, scope)
        elif node.type == "function_definition" and not {"overload", "deleter"}.intersection(decorators):
            yield from self._overloads(node, decorators, scope)
        elif (assignment := assignment_in(node)) and (name := field_text(assignment, "left")).isidentifier():
            has_value = assignment.child_by_field_name("right") is not None
            yield self._field(assignment, name, scope, static=has_value and scope.kind is not TypeKind.RECORD)

    def _class(self, node: Node, decorators: Sequence[str], outer: _Scope) -> TypeDeclaration:
        name = field_text(node, "name")
        bases = [
            text_of(base) for base in children_of(node, "superclasses") if base.type != "keyword_argument"
        ]
        kinds = [_KINDS_BY_BASE[base] for base in map(last_name, bases) if base in _KINDS_BY_BASE]
        plain = TypeKind.RECORD if "dataclass" in decorators else TypeKind.CLASS
        scope = _Scope(outer.path_of(name), kinds[0] if kinds else plain)
        body = children_of(node, "body")
        members = {each.id: each for each in (*self._attributes(body, scope), *self._members(body, scope))}
        if scope.kind is not TypeKind.ENUM and not any(each.name == "__init__" for each in members.values()):
            members |= {each.id: each for each in self._implicit_constructors(node, scope)}
        parents = [self._type(base) for base in bases if last_name(base) in self._classes]
        self._symbols.types[self._id(scope.path)] = Symbol(self._module, scope.path)
        return TypeDeclaration(
            id=self._id(scope.path),
            name=name,
            span=self._span(node),
            owner=self._owner(outer),
            visibility=_visibility(name),
            kind=scope.kind,
            members=tuple(members.values()),
            base=parents[0] if parents else None,
            interfaces=tuple(parents[1:]),
        )

    def _attributes(self, body: Iterable[Node], scope: _Scope) -> Iterator[Field]:
        """The fields that `__init__` assigns."""
        for node, _ in map(undecorated, body):
            statements = children_of(node, "body") if field_text(node, "name") == "__init__" else []
            for each in (inner for statement in statements for inner in executed(statement)):
                receiver, _, name = field_text(each, "left").partition(".")
                if each.type == "assignment" and receiver == "self" and name.isidentifier():
                    yield self._field(each, name, scope, static=False)

    def _field(self, assignment: Node, name: str, scope: _Scope, *, static: bool) -> Field:
        path = scope.path_of(name)
        self._symbols.fields[self._id(path)] = Symbol(self._module, path)
        return Field(
            id=self._id(path),
            name=name,
            span=self._span(assignment),
            owner=self._owner(scope),
            visibility=_visibility(name),
            static=static,
            type=self._type(field_text(assignment, "type")),
            enum_member=static and scope.kind is TypeKind.ENUM,
        )

    def _implicit_constructors(self, node: Node, scope: _Scope) -> Iterator[Function]:
        statements = children_of(node, "body") if scope.kind is TypeKind.RECORD else []
        fields = [each for each in map(assignment_in, statements) if each and field_text(each, "type")]
        fields = [each for each in fields if last_name(field_text(each, "type")) != "ClassVar"]
        parameters = [
            Parameter(field_text(each, "left"), self._type(field_text(each, "type"))) for each in fields
        ]
        required = sum(each.child_by_field_name("right") is None for each in fields)
        for count in range(required, len(parameters) + 1):
            constructor = self._function(node, "__init__", scope, parameters[:count])
            yield replace(constructor, static=False, synthetic=True, text="")

    def _overloads(self, node: Node, decorators: Sequence[str], scope: _Scope) -> Iterator[Function]:
        given = children_of(node, "parameters")
        first = _parameter_name(given[0]) if given and scope.path and "staticmethod" not in decorators else ""
        static = first != "self" or "classmethod" in decorators
        if first == "self" or "classmethod" in decorators:
            given = given[1:]
        parameters, required = self._parameters(given)
        for count in range(required, len(parameters) + 1):
            function = self._function(node, field_text(node, "name"), scope, parameters[:count])
            body = None if "abstractmethod" in decorators else function.body
            yield replace(function, static=static, synthetic=count < len(parameters), body=body)

    def _parameters(self, nodes: Iterable[Node]) -> tuple[list[Parameter], int]:
        """Those that can be passed by position, and how many of them must be."""
        parameters: list[Parameter] = []
        required = 0
        for node in nodes:
            name, kind = _parameter_name(node), self._type(field_text(node, "type"))
            if name.startswith("*"):
                if name[1:].isidentifier():
                    parameters.append(Parameter(name[1:], Array(kind), variadic=True))
                break
            if name != "/":
                parameters.append(Parameter(name, kind))
                required += node.child_by_field_name("value") is None
        return parameters, required

    def _function(self, node: Node, name: str, scope: _Scope, parameters: Sequence[Parameter]) -> Function:
        path = scope.path_of(name)
        identity = f"{self._id(path)}({','.join(parameter.name for parameter in parameters)})"
        signature = tuple("*" if parameter.variadic else parameter.name for parameter in parameters)
        self._symbols.functions[identity] = Symbol(self._module, path, signature)
        return Function(
            id=identity,
            name=name,
            span=self._span(node),
            owner=self._owner(scope),
            visibility=_visibility(name),
            static=True,
            kind=FunctionKind.CONSTRUCTOR if name == "__init__" else FunctionKind.METHOD,
            parameters=tuple(parameters),
            result=self._type(field_text(node, "return_type")),
            body=(),
            text=text_of(node),
            protocol=_PROTOCOLS.get(name),
        )

    def _type(self, annotation: str) -> Type:
        return annotated_type(annotation, self._classes)

    def _id(self, path: str) -> str:
        return f"{self._module}.{path}"

    def _owner(self, scope: _Scope) -> str | None:
        return self._id(scope.path) if scope.path else None

    def _span(self, node: Node) -> Span:
        return Span(self._file, node.start_point.row + 1, node.end_point.row + 1)


def _parameter_name(node: Node) -> str:
    return text_of(node).partition("=")[0].partition(":")[0].strip()


def _visibility(name: str) -> Visibility:
    return Visibility.PRIVATE if name.startswith("_") and not name.endswith("__") else Visibility.PUBLIC


def _is_program(module: Node) -> bool:
    """Whether its top level calls something for the call's effect, or has a guard for being run."""
    return any(
        (node.type == "call" and node.parent is not None and node.parent.type == "expression_statement")
        or (node.type == "if_statement" and "__name__" in field_text(node, "condition"))
        for node in executed(module)
    )
