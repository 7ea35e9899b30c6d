"""pytest collects no class that has a constructor, so those of suites become methods."""

from dataclasses import replace

from codeferry.languages.planning.hierarchy import constructors, initialisers
from codeferry.languages.python.testing.inlining import inlined
from codeferry.pivot.declarations import (
    Declaration,
    Field,
    Function,
    FunctionKind,
    TypeDeclaration,
    TypeKind,
    Visibility,
)
from codeferry.pivot.expressions import Assign, Call, Literal, Local, New, Operation, Sequence, Unsupported
from codeferry.pivot.passes.building import store
from codeferry.pivot.passes.declarations import map_test_code
from codeferry.pivot.program import Program
from codeferry.pivot.statements import Block, Declare, Evaluate
from codeferry.pivot.testing import Suite, helper_function
from codeferry.pivot.traversal import Node, rewrite, walk
from codeferry.pivot.types import Simple, Text


def bare_constructor(owner: str) -> str:
    """The id of the constructor that is left, which does nothing."""
    return f"{owner}.<new>"


def without_constructors(program: Program) -> Program:
    own = {level for suite in program.suites for level in _levels(suite)}
    classes = own | {
        each.id for suite in own for each in program.ancestors(suite) if each.kind is TypeKind.CLASS
    }
    former = {each.id: each for owner in classes for each in constructors(program.types[owner])}

    def convert(declaration: Declaration) -> Declaration:
        match declaration:
            case TypeDeclaration() if declaration.id in classes:
                return _with_methods(declaration, former)
            case Field(static=False) if declaration.owner in classes:
                return replace(declaration, final=False)
            case Function(body=tuple(body)):
                return replace(declaration, body=rewrite(body, lambda node: _as_method_call(node, former)))
        return declaration

    converted = map_test_code(program, convert)
    hooks = {
        hook
        for suite in program.suites
        for hook in (*suite.before_all, *suite.before_each, *suite.after_each, *suite.after_all)
    }
    return inlined(converted, former.keys() | hooks)


def _levels(suite: Suite) -> list[str]:
    return [suite.type, *(_levels(suite.enclosing) if suite.enclosing else ())]


def _with_methods(declaration: TypeDeclaration, former: dict[str, Function]) -> TypeDeclaration:
    field_code = initialisers(declaration, static=False)

    def as_method(constructor: Function) -> Function:
        body = constructor.body or ()
        chained = [
            (place, node.function)
            for place, each in enumerate(body)
            for node in walk(each)
            if isinstance(node, Call) and node.function in former
        ]
        start = chained[0][0] + 1 if chained else _captures_stored(body, declaration)
        delegates = any(former[callee].owner == declaration.id for _, callee in chained)
        fields = () if delegates else tuple(statement for each in field_code for statement in _lenient(each))
        return replace(
            constructor,
            name=f"initialise{declaration.name}",
            kind=FunctionKind.METHOD,
            visibility=Visibility.PRIVATE,
            result=Simple.VOID,
            body=body[:start] + fields + body[start:],
        )

    bare = replace(helper_function(declaration, "new", ()), kind=FunctionKind.CONSTRUCTOR, synthetic=True)
    members = (
        as_method(each) if isinstance(each, Function) and each.id in former else each
        for each in declaration.members
        if not any(each is initialiser for initialiser in field_code)
    )
    return replace(declaration, members=(bare, *members))


def _lenient(initialiser: Function) -> Block:
    """A field whose value cannot be made fails only the tests that use it."""
    body = initialiser.body or ()
    match body, next((node for node in walk(body) if isinstance(node, Unsupported)), None):
        case (*_, Evaluate(Assign(target))), Unsupported(reason) if initialiser.initialises:
            message = Literal(f"not migrated: {initialiser.id}: {reason}", type=Text())
            return (store(target, Operation("error.unavailable", (message,), type=target.type)),)
    return body


def _captures_stored(body: Block, declaration: TypeDeclaration) -> int:
    """How many statements store what the class captures. They come first."""
    return min(len(body), sum(isinstance(each, Field) and each.synthetic for each in declaration.members))


def _as_method_call(node: Node, former: dict[str, Function]) -> Node:
    match node:
        case Call(callee) if callee in former:
            return replace(node, exact=False)
        case New(callee, arguments) if callee in former:
            made = Local("instance_of_suite", type=node.type)
            creation = Declare(made, New(bare_constructor(former[callee].owner or ""), type=node.type))
            return Sequence(
                (creation, Evaluate(Call(callee, arguments, made, type=Simple.VOID))), made, type=node.type
            )
    return node
