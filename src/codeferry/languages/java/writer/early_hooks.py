"""Java lets nothing run before a base's constructor, so the furthest base calls a hook before all else."""

from dataclasses import replace

from codeferry.languages.planning.chaining import at_chaining, may_follow
from codeferry.languages.planning.hierarchy import Hierarchy, constructors, initialisers
from codeferry.languages.planning.references import References
from codeferry.pivot.declarations import (
    Declaration,
    Function,
    FunctionKind,
    TypeDeclaration,
    TypeKind,
    Visibility,
)
from codeferry.pivot.expressions import Call, Local, This
from codeferry.pivot.passes.declarations import map_declarations
from codeferry.pivot.program import Program
from codeferry.pivot.statements import Block, Evaluate
from codeferry.pivot.testing import helper_function
from codeferry.pivot.traversal import walk
from codeferry.pivot.types import Declared, Simple

_HOOK = "initialiseEarly"


def with_early_hooks(program: Program) -> Program:
    hierarchy = Hierarchy(program)
    references = References(program, hierarchy)
    early = {
        name: block
        for name, each in program.types.items()
        if (block := _early(program, hierarchy, references, each))
    }
    bases = {
        name: [each for each in hierarchy.ancestors[name] if each.kind is not TypeKind.INTERFACE]
        for name in early
    }
    roots = {each[-1].id for each in bases.values()}

    def hooked(member: Declaration) -> Declaration:
        match member:
            case TypeDeclaration() if member.id in roots:
                start = helper_function(member, "early", (_call(member, member),))
                start = replace(start, kind=FunctionKind.INITIALISER, synthetic=True)
                return replace(member, members=(start, *member.members, _hook(member, (), [])))
            case TypeDeclaration() if member.id in early:
                above = [each for each in bases[member.id] if each.id in early.keys() | roots]
                body = (*early[member.id], _call(member, above[0]))
                return replace(member, members=(*member.members, _hook(member, body, above)))
            case Function(kind=FunctionKind.CONSTRUCTOR, body=tuple(body)) if member.owner in early:
                return (
                    member
                    if hierarchy.delegates(member)
                    else replace(member, body=at_chaining(program, body)[1])
                )
        return member

    return map_declarations(program, hooked) if early else program


def _early(program: Program, hierarchy: Hierarchy, references: References, owner: TypeDeclaration) -> Block:
    """What all of its constructors do first, if that needs none of their parameters and cannot wait."""
    roots = [
        at_chaining(program, each.body or ()) for each in constructors(owner) if not hierarchy.delegates(each)
    ]
    if not roots or not hierarchy.declaration(owner.base) or initialisers(owner, static=False):
        return ()
    before = roots[0][0]
    is_shared = all(each == before for each, _ in roots) and not any(
        isinstance(each, Local) for each in walk(before)
    )
    can_wait = not before or all(
        may_follow(program, hierarchy, references, each, rest[0]) for each, rest in roots if each
    )
    return before if is_shared and not can_wait else ()


def _hook(owner: TypeDeclaration, body: Block, above: list[TypeDeclaration]) -> Function:
    overrides = tuple(helper_function(each, _HOOK, ()).id for each in above)
    return replace(
        helper_function(owner, _HOOK, body),
        visibility=Visibility.PROTECTED,
        synthetic=True,
        overrides=overrides,
    )


def _call(caller: TypeDeclaration, owner: TypeDeclaration) -> Evaluate:
    this = This(type=Declared(caller.id))
    return Evaluate(
        Call(helper_function(owner, _HOOK, ()).id, (), this, caller is not owner, type=Simple.VOID)
    )
