"""A project's own tests as xUnit wants them: set up by their constructor, and torn down by `Dispose`."""

from dataclasses import replace

from codeferry.languages.planning.plain_suites import with_plain_suites
from codeferry.pivot.declarations import Declaration, Function, FunctionKind, TypeDeclaration
from codeferry.pivot.expressions import Call, This
from codeferry.pivot.program import Program
from codeferry.pivot.statements import Block, Evaluate
from codeferry.pivot.testing import Suite, helper_function
from codeferry.pivot.types import Declared


def with_suite_steps(program: Program) -> Program:
    program = with_plain_suites(program)
    suites = {each.type: each for each in program.suites}

    def extended(member: Declaration) -> Declaration:
        if not isinstance(member, TypeDeclaration):
            return member
        member = replace(member, members=tuple(map(extended, member.members)))
        if member.id not in suites:
            return member
        base = next((suites[each.id] for each in program.ancestors(member.id) if each.id in suites), None)
        return _with_steps(program, member, suites[member.id], base)

    modules = (replace(each, members=tuple(map(extended, each.members))) for each in program.modules)
    return replace(program, modules=tuple(modules)) if suites else program


def _with_steps(
    program: Program, owner: TypeDeclaration, suite: Suite, base: Suite | None
) -> TypeDeclaration:
    """What the constructor of a `base` suite does is not done again."""

    def calls(names: tuple[str, ...], done: tuple[str, ...] = ()) -> Block:
        functions = (program.functions[name] for name in names if name not in done)
        return tuple(
            Evaluate(
                Call(each.id, (), None if each.static else This(type=Declared(owner.id)), type=each.result)
            )
            for each in functions
            if set(each.overrides).isdisjoint(done)
        )

    set_up = calls(suite.before_each, base.before_each if base else ())
    members = [
        replace(each, body=(*(each.body or ()), *set_up))
        if isinstance(each, Function) and each.id == suite.constructor
        else each
        for each in owner.members
    ]
    if set_up and suite.constructor is None:
        members.append(replace(helper_function(owner, "set_up", set_up), kind=FunctionKind.CONSTRUCTOR))
    if once := calls(suite.before_all):
        members.append(
            replace(helper_function(owner, "once", once), kind=FunctionKind.INITIALISER, static=True)
        )
    if suite.after_each:
        inherited = (f"{base.type}.<tear_down>",) if base and base.after_each else ()
        closing = helper_function(owner, "tear_down", calls(suite.after_each))
        members.append(replace(closing, protocol="close", overrides=inherited))
    return replace(owner, members=tuple(members))
