"""A project's own JUnit 4 rules, of the kinds that only run something before and after a test."""

from collections.abc import Iterator
from dataclasses import replace

from codeferry.languages.java.testing.marks import marks
from codeferry.languages.reading.test_calls import NOTHING
from codeferry.pivot.declarations import Annotation, Declaration, Field, Function, TypeDeclaration
from codeferry.pivot.expressions import Assign, Call, FieldAccess, New, This
from codeferry.pivot.program import Program
from codeferry.pivot.statements import Evaluate
from codeferry.pivot.testing import helper_function
from codeferry.pivot.types import Declared, Foreign, Simple

RULE_BASES = tuple(f"org.junit.rules.{name}" for name in ("ExternalResource", "TestWatcher", "Verifier"))
_MOMENTS = {
    "before": "Before",
    "starting": "Before",
    "after": "After",
    "finished": "After",
    "verify": "After",
}


def with_rules_as_hooks(declaration: TypeDeclaration, program: Program) -> TypeDeclaration:
    """Hooks come first among the members, which makes them the outermost."""
    hooks: list[Declaration] = []
    members = list(declaration.members)
    for place, member in enumerate(members):
        if isinstance(member, Field) and (rule := _rule_in(member, declaration, program)):
            hooks += _hooks(member, rule, declaration)
            members[place] = replace(member, annotations=())
    base = None if _is_rule(declaration) else declaration.base
    return replace(declaration, base=base, members=(*hooks, *members))


def _is_rule(declaration: TypeDeclaration) -> bool:
    return isinstance(declaration.base, Foreign) and declaration.base.name in RULE_BASES


def _rule_in(field: Field, owner: TypeDeclaration, program: Program) -> TypeDeclaration | None:
    for member in owner.members if marks(field, "Rule", "ClassRule") else ():
        match member:
            case Function(initialises=field.id, body=(*_, Evaluate(Assign(_, New(constructor))))):
                made = program.functions.get(constructor)
                rule = program.types.get(made.owner or "") if made else None
                return rule if rule and _is_rule(rule) else None
    return None


def _hooks(field: Field, rule: TypeDeclaration, owner: TypeDeclaration) -> Iterator[Function]:
    held = FieldAccess(
        field.id, None if field.static else This(type=Declared(owner.id)), type=Declared(rule.id)
    )
    for method in rule.members:
        if isinstance(method, Function) and method.name in _MOMENTS:
            call = Call(method.id, (NOTHING,) * len(method.parameters), held, type=Simple.VOID)
            hook = helper_function(owner, f"{method.name}_{field.name}", (Evaluate(call),))
            mark = Annotation(_MOMENTS[method.name] + ("Class" if field.static else ""))
            yield replace(hook, static=field.static, annotations=(mark,))
