"""Where each declaration lives, spelled for the global scope. A template is instantiated for any value."""

from collections.abc import Callable

from codeferry.languages.cpp.writer import shapes
from codeferry.languages.cpp.writer.drafts import is_declared_inline
from codeferry.languages.cpp.writer.initialisation import Storage
from codeferry.languages.cpp.writer.locating import CONSTRUCTOR
from codeferry.languages.cpp.writer.plan import Plan
from codeferry.languages.cpp.writer.types import Types
from codeferry.languages.planning.generics import variables_in
from codeferry.pivot.declarations import Declaration, Field, Function, FunctionKind
from codeferry.pivot.types import Type
from codeferry.records.code import Symbol, Symbols


def symbols_of(plan: Plan, namespace: str, file: Callable[[Declaration], str]) -> Symbols:
    types = Types(plan, (), f"{namespace}::" if namespace else "")

    def spelled(kind: Type) -> str:
        return types.spelled(
            shapes.instantiated(kind, {each.name: shapes.ANY for each in variables_in(kind)})
        )

    def container(owner: str | None) -> str:
        return namespace if owner in plan.free else spelled(plan.signatures.own(owner or ""))

    def of_field(field: Field) -> Symbol:
        is_called = plan.initialisation.storage(field) is not Storage.PLAIN
        return Symbol(container(field.owner), plan.names[field.id] + "()" * is_called, file=file(field))

    def of_function(function: Function) -> Symbol:
        name = (
            CONSTRUCTOR
            if function.kind is FunctionKind.CONSTRUCTOR
            else plan.signatures.result_and_name(function)[1]
        )
        if is_declared_inline(plan, function):
            name = plan.names[function.initialises or ""]
        if variables := plan.template_parameters(function):
            name += f"<{', '.join(map(spelled, variables))}>"
        taken = (
            "const " * each.spelled.startswith("const ")
            + spelled(each.type)
            + "&" * each.spelled.endswith("&")
            for each in plan.signatures.parameters(function)
        )
        return Symbol(container(function.owner), name, tuple(taken), file(function))

    program = plan.program
    is_absent = plan.free | plan.plain_enums
    made = (
        each
        for each in program.functions.values()
        if each.kind is not FunctionKind.CONSTRUCTOR or each.owner not in is_absent
    )
    return Symbols(
        types={
            name: Symbol(container(name), file=file(each))
            for name, each in program.types.items()
            if name not in plan.free
        },
        fields={name: of_field(each) for name, each in program.fields.items()},
        functions={each.id: of_function(each) for each in made},
    )
