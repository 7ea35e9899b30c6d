"""Folds a suite's hooks into the methods that pytest calls, where nothing else needs them."""

from collections import Counter
from dataclasses import replace

from codeferry.pivot.declarations import Declaration, Function, TypeDeclaration
from codeferry.pivot.expressions import Call, This
from codeferry.pivot.passes.declarations import map_test_code
from codeferry.pivot.program import Program
from codeferry.pivot.statements import Block, Evaluate, Return
from codeferry.pivot.traversal import Node, rewrite, walk


def inlined(program: Program, candidates: set[str]) -> Program:
    """Without those of the candidates that do nothing, or that only one method of their own class calls."""
    functions = program.functions
    calls = [
        (node, each)
        for each in functions.values()
        for node in walk(each.body or ())
        if isinstance(node, Call)
    ]
    counts = Counter(call.function for call, _ in calls)
    local = {
        call.function
        for call, caller in calls
        if call.function in candidates
        and caller.owner == functions[call.function].owner
        and isinstance(call.receiver, This | None)
    }
    overridden = {base for each in functions.values() for base in each.overrides}
    chosen = {
        function.id: function.body or ()
        for function in map(functions.__getitem__, candidates - overridden)
        if not (
            function.overrides
            or function.parameters
            or any(isinstance(n, Return) for n in walk(function.body or ()))
        )
        and (not function.body or (counts[function.id] == 1 and function.id in local))
    }

    def expand(node: Node) -> Node | Block:
        match node:
            case Evaluate(Call(callee)) if callee in chosen:
                return rewrite(chosen[callee], expand)
        return node

    def convert(declaration: Declaration) -> Declaration:
        match declaration:
            case TypeDeclaration(members=members):
                return replace(declaration, members=tuple(each for each in members if each.id not in chosen))
            case Function(body=tuple(body)):
                return replace(declaration, body=rewrite(body, expand))
        return declaration

    return inlined(map_test_code(program, convert), candidates - chosen.keys()) if chosen else program
