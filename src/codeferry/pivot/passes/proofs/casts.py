"""Which checked casts cannot fail."""

from dataclasses import replace

from codeferry.pivot.expressions import Cast, Literal
from codeferry.pivot.passes.proofs.knowledge import Value
from codeferry.pivot.program import Program
from codeferry.pivot.types import Builtin, Declared, Foreign, Simple, Type, Variable


def erased(type_: Type) -> Type:
    """A type as far as a check at run time can tell it."""
    if isinstance(type_, Variable):
        return erased(type_.bound)
    return replace(type_, arguments=()) if isinstance(type_, Declared | Builtin | Foreign) else type_


def cannot_fail(cast: Cast, value: Value, program: Program) -> bool:
    wanted = erased(cast.type)
    if wanted is Simple.ANY or (isinstance(cast.value, Literal) and cast.value.value is None):
        return True
    seen = {erased(cast.value.type), *value.marks}
    declared = [each.name for each in seen if isinstance(each, Declared) and each.name in program.types]
    return wanted in seen or any(
        wanted == Declared(base.id) for name in declared for base in program.ancestors(name)
    )
