"""The functions that are really syntax, since they need their arguments as they were written."""

import ast
from functools import partial

from codeferry.languages.python.reader.bodies import containers, names, operators, type_tests
from codeferry.languages.python.reader.bodies.attributes import attribute
from codeferry.languages.python.reader.bodies.comprehensions import Comprehensions
from codeferry.languages.python.reader.bodies.conversions import coerced, constant
from codeferry.languages.python.reader.bodies.frames import Arguments, Frame, UntranslatableError, Value
from codeferry.languages.python.reader.bodies.invocations import function_value
from codeferry.languages.python.reader.bodies.iteration import LAZY
from codeferry.languages.python.reader.inference.cells import Cell, Kind
from codeferry.languages.python.reader.inference.seeds import seed
from codeferry.languages.python.reader.source import Field

_GATHERING = {"list": Kind.LIST, "set": Kind.SET, "frozenset": Kind.SET}


def special(loops: Comprehensions, node: ast.Call) -> Value | None:
    frame = loops.frame
    name = names.external(frame, node.func)
    match name, node.args:
        case _ if name in LAZY:
            return loops.collected(node)
        case _, [items] if name in _GATHERING and _is_lazy(frame, items):
            return loops.collected(items, _GATHERING[name])
        case "any" | "all", [items]:
            return loops.quantified(items, every=name == "all")
        case "sum", [items] if _is_lazy(frame, items):
            return loops.summed(items, partial(operators.applied, frame, ast.Add()))
        case "next", [items, *default] if _is_lazy(frame, items):
            return loops.first(items, frame.value(default[0]) if default else None)
        case "warnings.warn", [message, *_]:
            return frame.library(name, frame.value(message))
        case "sorted", [items] if (order := _comparison(frame, node)) is not None:
            return frame.library("builtins.sorted_by", frame.value(items), frame.value(order))
        case _, [] if (
            isinstance(node.func, ast.Attribute)
            and node.func.attr == "sort"
            and (order := _comparison(frame, node))
        ):
            return frame.library("list.sort_by", frame.value(node.func.value), frame.value(order))
        case "isinstance", [value, kind]:
            return type_tests.is_instance(frame, frame.value(value), kind)
        case "operator.itemgetter" | "operator.attrgetter", _:
            return function_value(frame, loops.callee(node), ["item"])
        case "functools.partial", [function, *given]:
            return _partial(loops, function, given, node.keywords)
        case "typing.cast", [kind, value]:
            return _cast(frame, frame.value(value), seed(frame.session.linker, kind, frame.module))
        case "hasattr" | "getattr", [receiver, ast.Constant(str(member)), *default]:
            return _reflected(frame, frame.value(receiver), member, default, asks=name == "hasattr")
        case "collections.defaultdict", [factory]:
            cell = containers.site(frame, Kind.MAP)
            maker = (
                factory.body
                if isinstance(factory, ast.Lambda)
                else ast.copy_location(ast.Call(factory, [], []), factory)
            )
            cell.structure.default = cell.structure.default or (maker, frame.module)
            return containers.empty(cell)
    return None


def _comparison(frame: Frame, node: ast.Call) -> ast.expr | None:
    """The function in `key=cmp_to_key(function)`."""
    match node.keywords:
        case [ast.keyword("key", ast.Call(maker, [order]))] if (
            names.external(frame, maker) == "functools.cmp_to_key"
        ):
            return order
    return None


def _is_lazy(frame: Frame, node: ast.expr) -> bool:
    is_call = isinstance(node, ast.Call) and names.external(frame, node.func) in LAZY
    return is_call or isinstance(node, ast.GeneratorExp | ast.ListComp)


def _partial(loops: Comprehensions, node: ast.expr, given: list[ast.expr], named: list[ast.keyword]) -> Value:
    frame = loops.frame

    def made() -> Value:
        function = loops.callee(node)
        first = [frame.stable("bound", frame.value(each)) for each in given]
        keywords = [(str(each.arg), frame.stable("bound", frame.value(each.value))) for each in named]
        return function_value(frame, lambda rest: function(Arguments([*first, *rest.positional], keywords)))

    return frame.sequence(made)


def _cast(frame: Frame, value: Value, claimed: Cell) -> Value:
    if value.kind is Kind.ANY and claimed.kind is Kind.OBJECT:
        return Value(coerced(frame, value, claimed), claimed)
    return value


def _reflected(frame: Frame, receiver: Value, name: str, default: list[ast.expr], *, asks: bool) -> Value:
    """Only where the receiver's type settles the answer."""
    if receiver.is_pending:
        return frame.pending()
    owner = receiver.cell.known.owner
    family = [owner, *frame.session.linker.subclasses(owner, frame.module)] if owner else []
    answers = {each.find(name) is not None for each in family}
    member = owner.find(name) if owner else None
    is_late = isinstance(member, Field) and (asks or default) and not member.is_set_at_once
    if len(answers) != 1 or is_late:
        raise UntranslatableError(f"asking whether an object has the attribute {name}")
    found = constant(member is not None) if asks else attribute(frame, receiver, name) if member else None
    if not (found or default):
        raise UntranslatableError(f"getting the attribute {name} by its name")
    return found or frame.value(default[0])
