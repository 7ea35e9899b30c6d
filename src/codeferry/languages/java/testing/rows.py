"""The sources of a parameterised test's arguments."""

from dataclasses import dataclass, field, replace

from codeferry.languages.java.testing.csv_source import records
from codeferry.languages.java.testing.marks import simple_name, values, word, words
from codeferry.languages.reading.test_calls import NOTHING, operation
from codeferry.pivot.declarations import Annotation, Field, Function, FunctionKind, TypeDeclaration, TypeKind
from codeferry.pivot.expressions import ArrayLiteral, Call, Expression, FieldAccess, Literal, New
from codeferry.pivot.program import Program
from codeferry.pivot.statements import Return
from codeferry.pivot.testing import Rows, helper_function
from codeferry.pivot.types import Array, Builtin, Char, Declared, Float, Int, Nullable, Simple, Text, Type

_ROW = Builtin("row")


class UnreadableTestError(Exception):
    """A test depends on something that cannot be carried over."""


@dataclass
class RowReader:
    """`providers` are the functions that had to be made, each to stand beside its test."""

    program: Program
    providers: list[Function] = field(default_factory=list)

    def rows(self, test: Function) -> Rows:
        table: list[tuple[Expression, ...]] = []
        providers: list[str] = []
        for source in test.annotations:
            if simple_name(source) in ("MethodSource", "FieldSource", "ArgumentsSource"):
                providers += [
                    self._provider(test.owner or "", test.name, each) for each in self._calls(test, source)
                ]
            elif simple_name(source).endswith(("Source", "Sources")):
                table += self._table(test, source)
        constants = tuple(tuple(each for each in row if isinstance(each, Literal)) for row in table)
        if list(constants) == table and (table or providers):
            return Rows(constants, tuple(providers))
        if not table:
            raise UnreadableTestError("its arguments come from a source that is not known")
        made = (operation("test.row", ArrayLiteral(row, type=Array(Simple.ANY)), type_=_ROW) for row in table)
        return Rows(
            (),
            (
                self._provider(test.owner or "", test.name, ArrayLiteral(tuple(made), type=Array(_ROW))),
                *providers,
            ),
        )

    def _table(self, test: Function, source: Annotation) -> list[tuple[Expression, ...]]:
        kinds = [parameter.type for parameter in test.parameters]
        match simple_name(source):
            case "ValueSource":
                return [
                    (self._converted(each, kinds[0]),)
                    for key, _ in source.arguments
                    for each in values(source, key)
                ]
            case "NullSource":
                return [(NOTHING,)]
            case "EmptySource":
                return [(_empty(kinds[0]),)]
            case "NullAndEmptySource":
                return [(NOTHING,), (_empty(kinds[0]),)]
            case "EnumSource":
                return [(member,) for member in self._members(source, kinds[0])]
            case "CsvSource":
                return [tuple(map(self._converted, cells, kinds)) for cells in records(source)]
        raise UnreadableTestError(f"its arguments come from {source.name}")

    def _calls(self, test: Function, source: Annotation) -> list[Expression]:
        if simple_name(source) == "ArgumentsSource":
            return [self._provided_by(words(source)[0])]
        found = []
        for reference in words(source) or [""]:
            owner, _, name = reference.partition("(")[0].rpartition("#")
            found.append(self._static(owner.replace("$", ".") or test.owner or "", name or test.name))
        return found

    def _static(self, owner: str, name: str) -> Expression:
        declaration = self.program.types.get(owner)
        family = [declaration, *self.program.ancestors(owner)] if declaration else []
        for member in (
            member for each in family for member in each.members if member.static and member.name == name
        ):
            if isinstance(member, Function) and member.kind is FunctionKind.METHOD and not member.parameters:
                return Call(member.id, type=member.result)
            if isinstance(member, Field):
                return FieldAccess(member.id, type=member.type)
        raise UnreadableTestError(f"its arguments come from {name}, which is no static member of {owner}")

    def _provided_by(self, provider: str) -> Expression:
        members = self.program.types[provider].members if provider in self.program.types else ()
        functions = {each.name: each for each in members if isinstance(each, Function)}
        constructor = next((f for f in functions.values() if f.kind is FunctionKind.CONSTRUCTOR), None)
        provide = functions.get("provideArguments")
        if constructor is None or constructor.parameters or provide is None:
            raise UnreadableTestError(f"its arguments come from {provider}")
        instance = New(constructor.id, type=Declared(provider))
        return Call(provide.id, (NOTHING,) * len(provide.parameters), instance, type=provide.result)

    def of_class(self, suite: TypeDeclaration, provider: str) -> Rows:
        return Rows(providers=(self._provider(suite.id, suite.name, self._static(suite.id, provider)),))

    def _provider(self, owner: str, subject: str, rows: Expression) -> str:
        """A static function of the owner that gives these rows."""
        if (
            isinstance(rows, Call)
            and not rows.receiver
            and self.program.functions[rows.function].owner == owner
        ):
            return rows.function
        provider = helper_function(self.program.types[owner], f"rowsFor_{subject}", (Return(rows),))
        self.providers.append(
            replace(provider, id=f"{provider.id}#{len(self.providers)}", static=True, result=rows.type)
        )
        return self.providers[-1].id

    def _members(self, source: Annotation, parameter: Type) -> list[Expression]:
        named = word(source, "value", str(parameter))
        mode, chosen = word(source, "mode", "INCLUDE").rpartition(".")[2], words(source, "names")
        enum = self.program.types.get(named)
        if enum is None or mode not in ("INCLUDE", "EXCLUDE"):
            raise UnreadableTestError(f"its arguments are members of {named}, chosen by {mode}")
        members = _enum_members(enum)
        return [
            each for name, each in members.items() if not chosen or (name in chosen) == (mode == "INCLUDE")
        ]

    def _converted(self, value: Expression, wanted: Type) -> Expression:
        """As JUnit converts text, or widens a number, for a parameter."""
        kind = wanted.inner if isinstance(wanted, Nullable) else wanted
        if not isinstance(value, Literal) or value.value is None or kind in (value.type, Simple.ANY):
            return value
        text = str(value.value)
        enum = self.program.types.get(kind.name) if isinstance(kind, Declared) else None
        try:
            match kind:
                case Int():
                    return Literal(int(text.replace("_", ""), 0 if "x" in text.lower() else 10), type=kind)
                case Float():
                    return Literal(float(text.replace("_", "").rstrip("dDfF")), type=kind)
                case Simple.BOOL:
                    return Literal(text.lower() == "true", type=kind)
                case Char() | Text() | Builtin("char_sequence"):
                    return Literal(text, type=kind)
                case Builtin("decimal"):
                    return operation("decimal.parse", value, type_=kind)
                case _ if enum and enum.kind is TypeKind.ENUM:
                    return _enum_members(enum)[text]
        except (ValueError, KeyError):
            pass
        raise UnreadableTestError(f"the argument {text!r} has to be converted to {kind}")


def _enum_members(enum: TypeDeclaration) -> dict[str, Expression]:
    members = (each for each in enum.members if isinstance(each, Field) and each.enum_member)
    return {each.name: FieldAccess(each.id, type=each.type) for each in members}


def _empty(kind: Type) -> Expression:
    match kind:
        case Array():
            return ArrayLiteral((), type=kind)
        case Builtin("list" | "set" | "map" as name):
            return operation(f"{name}.new", type_=kind)
    return Literal("", type=Text())
