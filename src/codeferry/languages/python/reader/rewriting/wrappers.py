"""Writes a project's own decorators out in the functions that they decorate.

A decorator that returns a nested function around the decorated one is understood, with or without arguments.
"""

import ast
import copy
from collections.abc import Mapping
from dataclasses import dataclass

from codeferry.languages.python.reader.inference.webs import bound_names, own_nodes
from codeferry.languages.python.reader.rewriting.names import substituted
from codeferry.languages.python.reader.source import Imported, Module

_ACTIONS = (ast.Global, ast.Nonlocal, ast.Raise, ast.Return, ast.Yield, ast.YieldFrom)


@dataclass(frozen=True)
class Decorator:
    """`wrapper` calls the decorated function by the name `called`."""

    node: ast.FunctionDef
    wrapper: ast.FunctionDef
    called: str

    @staticmethod
    def of(node: ast.FunctionDef) -> "Decorator | None":
        match _code(node):
            case [*before, ast.FunctionDef() as inner, ast.Return(ast.Name(name))] if name == inner.name:
                if not all(isinstance(each, ast.If) and "partial(" in ast.unparse(each) for each in before):
                    return None
                if nested := Decorator.of(inner):
                    return Decorator(node, nested.wrapper, nested.called)
                is_plain = all("wraps(" in ast.unparse(each) for each in inner.decorator_list)
                called = {ast.unparse(each.func) for each in ast.walk(inner) if isinstance(each, ast.Call)}
                if is_plain and node.args.args and node.args.args[0].arg in called:
                    return Decorator(node, inner, node.args.args[0].arg)
        return None

    @property
    def serves_any_function(self) -> bool:
        return bool(self.wrapper.args.vararg or self.wrapper.args.kwarg or self.wrapper.decorator_list)

    def is_forwarding(self, node: ast.AST | None) -> bool:
        """Whether this calls the decorated function with just what the wrapper was given."""
        given = self.wrapper.args
        passed = [each.arg for each in given.args]
        passed += [f"{stars}{each.arg}" for stars, each in (("*", given.vararg), ("**", given.kwarg)) if each]
        return node is not None and ast.unparse(node) == f"{self.called}({', '.join(passed)})"

    @property
    def before_the_call(self) -> list[ast.stmt] | None:
        """Its other statements, if it ends by passing the call on."""
        *before, last = _code(self.wrapper) or [ast.Pass()]
        is_once = sum(getattr(each, "id", "") == self.called for each in ast.walk(last)) == 1
        calls = any(self.is_forwarding(each) for each in own_nodes(before))
        is_last = isinstance(last, ast.Return) and self.is_forwarding(last.value) and is_once
        return before if is_last and not calls else None


def only_warns(node: ast.FunctionDef) -> bool:
    """Whether it is a decorator that does nothing but give a warning."""
    before = decorator.before_the_call if (decorator := Decorator.of(node)) else None
    nodes, own = list(own_nodes(before or ())), set(bound_names(before or ()))
    calls = [ast.unparse(each.value).partition("(")[0] for each in nodes if isinstance(each, ast.Expr)]
    warnings = [each for each in calls if each.rpartition(".")[2] in ("warn", "warn_explicit")]
    stores = (each for each in nodes if isinstance(each, ast.Attribute | ast.Subscript))
    return (
        bool(warnings)
        and all(each in warnings or each.partition(".")[0] in own for each in calls)
        and all(isinstance(each.ctx, ast.Load) for each in stores)
        and not any(isinstance(each, _ACTIONS) for each in nodes)
    )


class Wrappers(ast.NodeTransformer):
    """`known` has the project's decorators by name, each with its module."""

    def __init__(self, module: Module, known: Mapping[str, tuple[Decorator, Module]]) -> None:
        self._module, self._known = module, known

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        match node:
            case ast.Assign([ast.Name()], ast.Call(maker, [ast.Name() | ast.Attribute() as wrapped, *_])):
                if (found := self._find(maker)) and only_warns(found[0].node):
                    made = ast.copy_location(ast.Assign(node.targets, wrapped), node)
                    self._module.originals[made] = [node]
                    return made
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        made = node
        for use in reversed(node.decorator_list):
            if not (found := self._find(use.func if isinstance(use, ast.Call) else use)):
                break
            if (body := self._body(made, use, *found)) is None:
                break
            found[1].decorators.add(found[0].node)
            made = copy.copy(made)
            made.body, made.decorator_list = body, made.decorator_list[:-1]
        if made is not node:
            self._module.originals[made] = [node]
        return made

    def _find(self, node: ast.expr) -> tuple[Decorator, Module] | None:
        return self._known.get(ast.unparse(node).rpartition(".")[2])

    def _body(
        self, node: ast.FunctionDef, use: ast.expr, decorator: Decorator, home: Module
    ) -> list[ast.stmt] | None:
        if only_warns(decorator.node):
            self._module.comments[node.lineno] = "Deprecated: the original also gives a warning.", False
            return node.body
        values = _arguments(decorator, use, node)
        if values is None or any(isinstance(each, ast.Nonlocal) for each in ast.walk(decorator.wrapper)):
            return None
        before, inner = decorator.before_the_call, f"inner{len(node.decorator_list)}"
        wrapper = copy.deepcopy(decorator.wrapper)
        wrapper.body = copy.deepcopy(_code(wrapper) if before is None else before)
        wrapper = _Calls(decorator, node, inner, values).visit(wrapper)
        taken = {
            *bound_names(node.body),
            *(each.arg for each in ast.walk(node.args) if isinstance(each, ast.arg)),
        }
        clashes = taken.intersection(bound_names(wrapper.body)) - values.keys()
        values |= {name: ast.Name(f"outer_{name}") for name in clashes}
        body = [substituted(each, values) for each in wrapper.body]
        for each in ast.walk(ast.Module(body, [])):
            ast.copy_location(each, node).__dict__.update(end_lineno=node.lineno)
            if home is not self._module and isinstance(each, ast.Name) and each.id in _globals(home):
                self._module.names.setdefault(each.id, Imported(home.name, each.id))
        documented = node.body[: ast.get_docstring(node) is not None]
        if before is not None:
            return [*documented, *body, *_code(node)]
        parameters = [ast.arg(each.arg, each.annotation) for each in _passed(node)]
        nested = ast.FunctionDef(
            inner, ast.arguments([], parameters, None, [], [], None, []), _code(node), [], node.returns
        )
        return [*documented, ast.fix_missing_locations(ast.copy_location(nested, node)), *body]


class _Calls(ast.NodeTransformer):
    """Makes a wrapper call the decorated code under the name `inner`."""

    def __init__(
        self, decorator: Decorator, node: ast.FunctionDef, inner: str, values: Mapping[str, ast.expr]
    ) -> None:
        self._decorator, self._node, self._inner = decorator, node, inner
        self._own = [name for name, value in values.items() if getattr(value, "id", "") in ("self", "cls")]

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        is_name = ast.unparse(node) == f"{self._decorator.called}.__name__"
        return ast.Constant(self._node.name) if is_name else self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if self._decorator.is_forwarding(node):
            given: list[ast.expr] = [ast.Name(each.arg, ast.Load()) for each in _passed(self._node)]
            return ast.Call(ast.Name(self._inner, ast.Load()), given, [])
        self.generic_visit(node)
        if getattr(node.func, "id", "") == self._decorator.called:
            node.func = ast.Name(self._inner, ast.Load())
            node.args = [each for each in node.args if getattr(each, "id", "") not in self._own]
        return node


def _arguments(decorator: Decorator, use: ast.expr, node: ast.FunctionDef) -> dict[str, ast.expr] | None:
    """What the decorator's and the wrapper's parameters are, in the decorated function's terms."""
    outer, wrapper = decorator.node.args, decorator.wrapper.args
    values = {each.arg: value for each, value in zip(outer.args[::-1], outer.defaults[::-1], strict=False)}
    values |= {
        each.arg: value for each, value in zip(outer.kwonlyargs, outer.kw_defaults, strict=True) if value
    }
    if isinstance(use, ast.Call):
        values |= dict(zip((each.arg for each in outer.args), use.args, strict=False))
        values |= {str(each.arg): each.value for each in use.keywords}
        if outer.vararg:
            values[outer.vararg.arg] = ast.Tuple(use.args[len(outer.args) :], ast.Load())
    values.pop(decorator.called, None)
    own: list[ast.expr] = [ast.Name(each.arg, ast.Load()) for each in node.args.args]
    makes_state = any(isinstance(each, ast.Call | ast.Dict | ast.List) for each in values.values())
    if len(wrapper.args) > len(own) or makes_state:
        return None
    values |= dict(zip((each.arg for each in wrapper.args), own, strict=False))
    if wrapper.vararg and not node.args.vararg:
        values[wrapper.vararg.arg] = ast.Tuple(own[len(wrapper.args) :], ast.Load())
    return values | ({wrapper.kwarg.arg: ast.Dict([], [])} if wrapper.kwarg and not node.args.kwarg else {})


def _passed(node: ast.FunctionDef) -> list[ast.arg]:
    """A nested function takes the instance or the class from the method around it."""
    given = node.args
    every = (*given.posonlyargs, *given.args, *given.kwonlyargs, given.vararg, given.kwarg)
    return [each for each in every if each and each.arg not in ("self", "cls")]


def _code(node: ast.FunctionDef) -> list[ast.stmt]:
    return node.body[ast.get_docstring(node) is not None :]


def _globals(module: Module) -> set[str]:
    imports = [each for each in module.tree.body if isinstance(each, ast.Import | ast.ImportFrom)]
    defined = (each.name for each in module.tree.body if isinstance(each, ast.FunctionDef | ast.ClassDef))
    imported = ((alias.asname or alias.name).partition(".")[0] for each in imports for alias in each.names)
    return {*defined, *imported, *bound_names(module.tree.body)}
