"""Which classes must remember what they were called in the source, because the program may ask."""

from collections.abc import Iterable, Iterator

from codeferry.languages.planning.error_kinds import is_error
from codeferry.languages.planning.hierarchy import Hierarchy
from codeferry.pivot.declarations import Role
from codeferry.pivot.expressions import Expression, Operation, TypeLiteral
from codeferry.pivot.program import Program
from codeferry.pivot.traversal import walk
from codeferry.pivot.types import Builtin, Declared, Type


class SourceNames:
    def __init__(self, program: Program, hierarchy: Hierarchy) -> None:
        self._program, self._hierarchy = program, hierarchy
        suites = {suite.type for suite in program.suites}
        own = {name for name in program.types if program.module_of[name].role is not Role.PRELUDE}
        self._types = own - suites
        self._errors = {
            name for name in self._types if any(is_error(each.base) for each in hierarchy.lineage(name))
        }
        nodes = [node for function in program.functions.values() for node in walk(function.body or ())]
        named = (node.named for node in nodes if isinstance(node, TypeLiteral))
        self._literals = {kind.name for kind in named if isinstance(kind, Declared)}
        operations = [node for node in nodes if isinstance(node, Operation)]
        asking = (each.arguments[0].type for each in operations if each.name == "object.type")
        self._literals |= {kind.name for kind in asking if isinstance(kind, Declared)} & suites
        self.needed = own & {name for each in operations for name in self._shown_by(each)}

    def _shown_by(self, operation: Operation) -> Iterable[str]:
        match operation.name, operation.arguments:
            case "type.name", (kind, *_):
                return self._stood_for(kind)
            case "type.named", _:
                return self._types
            case "error.wrapping" | "error.initialise_wrapping", (_, cause, *_):
                return self._errors & set(self._instances(cause.type))
            case "value.text" | "type.error_text" | "type.own_error_text", (value, *_):
                return self._errors & set(self._instances(value.type))
        return ()

    def _stood_for(self, kind: Expression) -> Iterable[str]:
        match kind:
            case TypeLiteral(Declared(name)):
                return [name]
            case Operation("object.type", (value,)):
                return (
                    self._instances(value.type) if isinstance(value.type, Declared | Builtin) else self._types
                )
        return self._literals

    def _instances(self, kind: Type) -> Iterator[str]:
        if declaration := self._hierarchy.declaration(kind):
            yield from (each.id for each in (declaration, *self._hierarchy.descendants[declaration.id]))
        yield from self._errors if is_error(kind) else ()
