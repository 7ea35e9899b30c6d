"""Names for fields, properties and methods, which in C# share one space with nested types."""

from collections import defaultdict
from typing import TYPE_CHECKING

from codeferry.languages.csharp.writer.names import RESERVED, claim, pascal
from codeferry.languages.planning.error_kinds import is_error
from codeferry.languages.planning.signatures import Overloading
from codeferry.languages.planning.words import Scope, camel_case, words
from codeferry.pivot.declarations import Field, Function, FunctionKind, Role, TypeKind, Visibility
from codeferry.pivot.expressions import FieldAccess, Literal, This
from codeferry.pivot.passes.building import code
from codeferry.pivot.statements import Return
from codeferry.pivot.types import Simple

if TYPE_CHECKING:
    from codeferry.languages.csharp.writer.plan import Plan

_OF_OBJECTS = (
    *("Equals", "GetHashCode", "GetType", "ToString", "Finalize", "MemberwiseClone", "ReferenceEquals"),
    *("Dispose", "GetEnumerator", "ShallowCopy", *RESERVED),
)
_OF_ERRORS = ("Message", "InnerException", "Data", "Source", "StackTrace")
_OF_ENUMS = ("Name", "Ordinal", "CompareTo")


class MemberNames:
    """A getter that only gives a field or a constant is among the `properties`."""

    def __init__(self, plan: "Plan") -> None:
        self._plan, self._program, self._hierarchy = plan, plan.program, plan.hierarchy
        self._taken: dict[str, set[str]] = defaultdict(set)
        self.properties: set[str] = set()
        self.overloading = Overloading(plan, self._wished, self._erased)
        getters = []
        for function in self._program.functions.values():
            plan.names[function.id] = self.overloading.names[function.id]
            if not self._is_getter(function):
                self._taken[function.owner or ""].add(plan.names[function.id])
            elif function is self._hierarchy.family(function)[0]:
                getters.append(function)
        self._name_fields(public=True)
        for function in getters:
            self._name_property(function)
        self._name_fields(public=False)

    def _erased(self, function: Function) -> object:
        shape = self._plan.shapes.of(function)
        places = {each.name: f"<{place}>" for place, each in enumerate(shape.variables)}
        return len(places), tuple(places.get(str(each), str(each)) for each in shape.parameters)

    def _wished(self, function: Function) -> str:
        plan, family = self._plan, self._hierarchy.family(function)
        if function.kind is FunctionKind.CONSTRUCTOR:
            return plan.names[function.owner or ""]
        if row := plan.shapes.protocol(function):
            self.properties.update(each.id for each in family if row.is_property)
            return row.name
        if function.protocol == "main":
            return "Main" if plan.role(function) is Role.SOURCE else "Run"
        if function.kind is FunctionKind.INITIALISER:
            return self._initialiser(function)
        chosen = next(filter(None, (plan.settings.names.get(each.id) for each in family)), None)
        name = chosen.rpartition(".")[2] if chosen else pascal(function.name)
        barred = {each for member in family for each in self._barred(member.owner or "")}
        name = "Run" if name == "Main" else name
        verb = "" if words(name)[0] == "Get" else "Create" if function.static else "Get"
        return claim(Scope(barred), name, verb + name, f"{name}Value")

    def _initialiser(self, function: Function) -> str:
        field, owner = self._program.fields.get(function.initialises or ""), function.owner or ""
        subject = pascal(field.name) if field else "Statics" if function.static else "Fields"
        written = {pascal(each.name) for each in self._program.types[owner].members}
        name = claim(Scope(self._taken[owner] | written), f"Initialize{subject}")
        self._taken[owner].add(name)
        return name

    def _barred(self, owner: str) -> set[str]:
        """A member may not have the name of its class, or of one within that, or of what it inherits."""
        names, lineage = self._plan.names, self._hierarchy.lineage(owner)
        barred = {*_OF_OBJECTS, names[owner], *(names[each.id] for each in names.within(owner))}
        barred.update(_OF_ERRORS * any(is_error(each.base) for each in lineage))
        barred.update(_OF_ENUMS * any(each.kind is TypeKind.ENUM for each in lineage))
        return barred

    def _scope(self, owners: set[str]) -> Scope:
        related = (
            each.id
            for owner in owners
            for each in (*self._hierarchy.lineage(owner), *self._hierarchy.descendants[owner])
        )
        return Scope(
            {name for each in related for name in self._taken[each]}.union(*map(self._barred, owners))
        )

    def _is_getter(self, function: Function) -> bool:
        family = self._hierarchy.family(function)
        if function.kind is not FunctionKind.METHOD or function.parameters or function.type_parameters:
            return False
        is_called_for = any(each.protocol or each.id in self._plan.settings.names for each in family)
        first, *rest = words(function.name) or [""]
        has_prefix = first.lower() in ("get", "is", "has") and bool(rest)
        is_plain = function.result is not Simple.VOID and all(map(_gives_a_field, family))
        is_alone = (
            function.id not in self.overloading.overloaded and self._plan.role(function) is not Role.TEST
        )
        return has_prefix and is_plain and is_alone and not is_called_for and not self._program.bare

    def _name_property(self, function: Function) -> None:
        family, method = self._hierarchy.family(function), self._plan.names[function.id]
        owners = {each.owner or "" for each in family}
        wish = method.removeprefix("Get") if method[3:4].isupper() else method
        wish = (
            pascal(function.name).removeprefix("Get") if wish.endswith("Value") and wish != "Value" else wish
        )
        name = claim(self._scope(owners), wish if wish[:1].isupper() else method, method)
        for each in family:
            self._plan.names[each.id] = name
            self._taken[each.owner or ""].add(name)
            if not name.startswith("Get"):
                self.properties.add(each.id)

    def _name_fields(self, *, public: bool) -> None:
        """The fields that others may name come before properties, and the rest after."""
        for field in self._program.fields.values():
            if _is_shown(field) == public:
                owner = field.owner or ""
                self._plan.names[field.id] = name = claim(self._scope({owner}), *self._field_wishes(field))
                self._taken[owner].add(name)

    def _field_wishes(self, field: Field) -> tuple[str, ...]:
        if field.enum_member and field.owner in self._plan.representation.named_enums:
            return (field.name,)
        name = pascal(field.name)
        return (name, f"{name}Value") if _is_shown(field) else (f"_{camel_case(name)}",)


def _is_shown(field: Field) -> bool:
    is_hidden = field.synthetic or field.visibility in (Visibility.PRIVATE, Visibility.INTERNAL)
    return field.enum_member or (field.static and field.final) or not is_hidden


def _gives_a_field(function: Function) -> bool:
    match code(function.body or ()):
        case (Return(FieldAccess(_, This() | None) | Literal()),):
            return True
    return function.body is None
