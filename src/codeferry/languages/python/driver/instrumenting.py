"""Copies of a project's modules with probes in them. The harness gives the probes their meaning."""

import ast
import re
from typing import Any

from codeferry.languages.python.reader.analysis import Analysis
from codeferry.languages.python.reader.observed import Place, place_of
from codeferry.languages.python.reader.rewriting.wrappers import only_warns
from codeferry.languages.python.reader.source import External, Function, Module
from codeferry.languages.python_syntax import expression_tree
from codeferry.pivot.declarations import Role

_COSTLY = {ast.Mult: "times", ast.Pow: "power", ast.LShift: "shift"}
_ENVIRONMENT = {
    "clock": re.compile(r"time\.(time|monotonic|perf_counter).*|datetime\..*\.(now|utcnow|today)"),
    "randomness": re.compile(r"(random|secrets)\..*|uuid\.uuid[14]|os\.urandom"),
}


class Instrumented:
    """`probes` has the function and the branch of each probe, and `branches` each function's lines.

    `places` are the expressions whose width is checked.
    """

    def __init__(self, analysis: Analysis) -> None:
        functions = [
            each for each in analysis.functions if each.module.role is Role.SOURCE and not each.synthetic
        ]
        # No translation calls a decorator, so a case must not seem to need it.
        functions = [
            each
            for each in functions
            if not any(one.is_written_out or only_warns(one.node) for one in (each, *each.outers))
        ]
        self.places: list[Place] = []
        self._linker = analysis.linker
        self.probes: list[tuple[str, int]] = []
        self.branches: dict[str, list[int]] = {}
        self._defaults = {
            each.node.value: each.node
            for each in analysis.fields()
            if each.is_default and isinstance(each.node, ast.Assign)
        }
        self._widths = analysis.widths
        self._owners = {node: function for function in functions for node in function.nodes}
        self._entries: dict[ast.AST, list[int]] = {}
        for function in functions:
            start = function.node.body[0] if function.is_statements else function.node.args
            if function.outer and function.node.lineno == function.outer.node.lineno:  # a decorated body
                start = function.outer.node.args
            self._entries.setdefault(start, []).append(self._probe(function, function.node))
        self.sources = {
            module.file: self._module(
                module, [each.name for each in analysis.implied.get(module, {}).values()]
            )
            for module in analysis.linker.modules.values()
            if module.role is Role.SOURCE
        }

    def _module(self, module: Module, implied: list[str]) -> str:
        self._current = module
        tree = self._copy(module.tree)
        futures = [
            index + 1 for index, each in enumerate(tree.body) if getattr(each, "module", "") == "__future__"
        ]
        start = max(futures, default=0)
        for origin, _, name in (each.rpartition(".") for each in implied):
            alias = [ast.alias(name)]
            tree.body.insert(start, ast.ImportFrom(origin, alias, 0) if origin else ast.Import(alias))
        return ast.unparse(ast.fix_missing_locations(tree))

    def _probe(self, function: Function, node: Any) -> int:
        lines = self.branches.setdefault(function.id, [])
        self.probes.append((function.id, len(lines)))
        lines.append(node.lineno)
        return len(self.probes) - 1

    def _copy(self, node: Any) -> Any:
        if isinstance(node, list):
            return [each for item in node for each in self._with_neighbours(item)]
        if not isinstance(node, ast.AST):
            return node
        is_test = isinstance(node, ast.If | ast.While | ast.IfExp) and node in self._owners
        fields = {
            name: self._test(value) if is_test and name == "test" else self._copy(value)
            for name, value in ast.iter_fields(node)
        }
        copy = self._probed(node, type(node)(**fields))
        is_value = isinstance(node, ast.expr) and isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
        return self._fitting(node, copy) if is_value and node in self._widths else copy

    def _fitting(self, node: ast.AST, value: ast.expr) -> ast.Call:
        self.places.append(place_of(self._current.file, node))
        return _call("fits", value, self._widths[node], len(self.places) - 1)

    def _with_neighbours(self, node: Any) -> list[Any]:
        if not isinstance(node, ast.stmt):
            return [self._copy(node)]
        copies = [ast.Expr(_call("take", each)) for each in self._entries.get(node, ())]
        copies += map(self._copy, self._current.originals.get(node, [node]))
        if isinstance(node, ast.AugAssign) and node in self._widths:
            copies.append(ast.Expr(self._fitting(node, expression_tree(ast.unparse(node.target)))))
        return copies

    def _probed(self, node: ast.AST, copy: Any) -> Any:
        owner = self._owners.get(node)
        match node:
            case ast.FunctionDef(args=arguments) if arguments in self._entries:
                start = ast.get_docstring(node) is not None
                copy.body[start:start] = [ast.Expr(_call("enter", each)) for each in self._entries[arguments]]
            case ast.Lambda(arguments) if arguments in self._entries:
                copy.body = ast.BoolOp(ast.Or(), [_call("enter", *self._entries[arguments]), copy.body])
            case ast.For() | ast.ExceptHandler() if owner:
                copy.body.insert(0, ast.Expr(_call("take", self._probe(owner, node))))
            case ast.match_case(pattern, _, [first, *_]) if first in self._owners:
                copy.body.insert(0, ast.Expr(_call("take", self._probe(self._owners[first], pattern))))
            case ast.List() | ast.Dict() if kept := self._defaults.get(node):  # a field, to the translation
                named = ast.NamedExpr(ast.Name(ast.unparse(kept.targets[0]), ast.Store()), copy)
                return ast.BoolOp(ast.Or(), [_call("take", *self._entries[kept]), named])
            case ast.While():
                copy.body.insert(0, ast.Expr(_call("turn")))
            case ast.comprehension(ifs=tests) if owner:
                copy.ifs = [_call("turn"), *map(self._test, tests)]
            case ast.BinOp(op=sign) if type(sign) in _COSTLY:
                return _call(_COSTLY[type(sign)], copy.left, copy.right)
            case ast.Call(ast.Name("pow"), [_, _]) if node in self._widths:
                return _call("power", *copy.args)
            case ast.Call(ast.Name("list" | "set" | "sum" | "tuple"), [ast.Call(ast.Name("range"))]):
                copy.args = [_call("sized", *copy.args)]
            case ast.Call(called) if isinstance(
                found := self._linker.resolve(called, self._current), External
            ):
                for part in (name for name, members in _ENVIRONMENT.items() if members.fullmatch(found.name)):
                    return _call("touch", ast.Constant(part), copy)
        return copy

    def _test(self, node: ast.expr) -> ast.expr:
        """Each operand of `and` and `or` has two branches of its own."""
        match node:
            case ast.BoolOp(sign, operands):
                return ast.BoolOp(sign, list(map(self._test, operands)))
            case ast.UnaryOp(ast.Not(), operand):
                return ast.UnaryOp(ast.Not(), self._test(operand))
            case ast.Constant():
                return node
        taken, _ = (self._probe(self._owners[node], node) for _ in range(2))
        return _call("test", taken, self._copy(node))


def _call(name: str, *arguments: ast.expr | int) -> ast.Call:
    given = [ast.Constant(each) if isinstance(each, int) else each for each in arguments]
    return ast.Call(ast.Attribute(ast.Name("__probes__", ast.Load()), name, ast.Load()), given, [])
