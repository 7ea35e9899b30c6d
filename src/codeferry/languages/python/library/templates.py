"""Templates as Python syntax trees: how each evaluates its holes, and how it is filled."""

import ast
import copy
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from codeferry.languages.python_syntax import module_tree
from codeferry.languages.tables.writing import Choice, Evaluation

_HOLE = re.compile(r"_(\d+)")


def filled(choice: Choice, arguments: Sequence[ast.expr]) -> ast.expr | ast.stmt:
    """A statement comes only from a row for an unused result."""
    (statement,) = module_tree(choice.template).body
    tree = statement.value if isinstance(statement, ast.Expr) else statement
    holes = {f"_{place}": argument for place, argument in enumerate(arguments)}
    if not choice.direct and isinstance(tree, ast.expr):
        parameters = ast.arguments([], [ast.arg(name) for name in holes], None, [], [], None, [])
        return ast.Call(ast.Lambda(parameters, tree), list(arguments), [])
    result: ast.expr | ast.stmt = _Filler(holes).visit(tree)
    return result


@cache
def evaluation(template: str) -> Evaluation:
    uses = list(_uses(module_tree(template), unsure=False))
    return Evaluation(tuple(place for place, _ in uses), frozenset(place for place, unsure in uses if unsure))


def _uses(node: ast.AST, *, unsure: bool) -> Iterator[tuple[int, bool]]:
    if isinstance(node, ast.Name) and (hole := _HOLE.fullmatch(node.id)):
        yield int(hole[1]), unsure
    always, maybe = _parts(node)
    for part in always:
        yield from _uses(part, unsure=unsure)
    for part in maybe:
        yield from _uses(part, unsure=True)


def _parts(node: ast.AST) -> tuple[Sequence[ast.AST], Sequence[ast.AST]]:
    """The children that are evaluated once, in order, and those that may be evaluated later or never."""
    match node:
        case ast.Assign(targets, value):
            return [value, *targets], []
        case ast.IfExp(test, body, otherwise):
            return [test], [body, otherwise]
        case ast.BoolOp(_, [first, *rest]):
            return [first], rest
        case ast.Lambda(_, body):
            return [], [body]
        case ast.GeneratorExp(item, [first, *rest]) | ast.ListComp(item, [first, *rest]):
            return [first.iter], [*first.ifs, *rest, item]
    return list(ast.iter_child_nodes(node)), []


class _Filler(ast.NodeTransformer):
    def __init__(self, values: Mapping[str, ast.expr]) -> None:
        self._values = values
        self._used: set[str] = set()

    def visit_Name(self, node: ast.Name) -> ast.expr:
        """`super()` has attributes, but no length or items, so elsewhere it needs a stand-in."""
        value = self._values.get(node.id, node)
        if _is_super(value):
            return ast.Call(ast.Name("Inherited"), [copy.deepcopy(value)], [])
        if node.id in self._used:
            return copy.deepcopy(value)
        self._used.add(node.id)
        return value

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if isinstance(node.value, ast.Name) and _is_super(base := self._values.get(node.value.id, node)):
            return ast.Attribute(base, node.attr)
        return self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        node.args = [each for argument in node.args for each in _spread(argument)]
        return _inlined(node)

    def visit_GeneratorExp(self, node: ast.GeneratorExp) -> ast.AST:
        """Names the variable `each` as the lambda that it is passed to named its parameter."""
        names = (name for part in (node.elt, *node.generators[0].ifs) for name in ast.walk(part))
        for function in [self._values.get(name.id) for name in names if isinstance(name, ast.Name)]:
            if isinstance(function, ast.Lambda) and len(function.args.args) == 1:
                _Filler({"each": ast.Name(function.args.args[0].arg)}).generic_visit(node)
        return self.generic_visit(node)


def _is_super(value: ast.expr) -> bool:
    return isinstance(value, ast.Call) and isinstance(value.func, ast.Name) and value.func.id == "super"


def _spread(argument: ast.expr) -> Sequence[ast.expr]:
    if isinstance(argument, ast.Starred) and isinstance(argument.value, ast.List):
        return argument.value.elts
    return [argument]


def _inlined(call: ast.Call) -> ast.expr:
    """Calls a lambda on the spot, where that cannot change what a name means or how often a value is made."""
    function = call.func
    if not isinstance(function, ast.Lambda) or function.args.defaults or function.args.kwonlyargs:
        return call
    values = {parameter.arg: value for parameter, value in zip(function.args.args, call.args, strict=False)}
    if all(isinstance(value, ast.Name) and value.id == name for name, value in values.items()):
        return call if any(isinstance(node, ast.NamedExpr) for node in ast.walk(function)) else function.body
    match function.body:
        case (
            ast.Call(args=[ast.Name(name), *_])
            | ast.Call(args=[ast.GeneratorExp(_, [ast.comprehension(_, ast.Name(name))])])
        ):
            mentions = sum(isinstance(node, ast.Name) and node.id == name for node in ast.walk(function.body))
            if list(values) == [name] and mentions == 1:
                _Filler(values).generic_visit(function.body)
                return function.body
    return call
