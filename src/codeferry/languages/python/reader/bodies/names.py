"""What a name means inside a function."""

import ast

from codeferry.languages.python.reader.bodies.conversions import coerced, viewed
from codeferry.languages.python.reader.bodies.frames import (
    Frame,
    UndefinedNameError,
    UntranslatableError,
    Value,
)
from codeferry.languages.python.reader.inference.cells import Cell, Kind
from codeferry.languages.python.reader.source import (
    Alias,
    Class,
    External,
    Field,
    Function,
    Module,
    Reference,
)
from codeferry.pivot.expressions import Cast, Expression, FieldAccess, Index, Literal, Local, This
from codeferry.pivot.types import I32, Array


def reference(frame: Frame, node: ast.expr) -> Reference | None:
    """The declaration that a dotted name refers to, if it does not start at a variable."""
    linker = frame.session.linker
    if is_own_class(frame, node):
        return frame.function.owner
    match node:
        case ast.Attribute(value, name):
            around = reference(frame, value)
            return linker.attribute(around, name) if isinstance(around, Class | Module | External) else None
        case ast.Name(name) if name not in frame.scoped:
            for holder in (frame.function, *frame.function.outers):
                if name in holder.names:
                    return linker.follow(holder.names[name], frame.module)
                if name in holder.locals or name == holder.own_name:
                    return None
            owner = frame.function.owner
            if (
                owner
                and (frame.function.style == "initialiser" or frame.function.initialises)
                and name in owner.names
            ):
                return owner.names[name]
            return linker.global_name(name, frame.module)
    return None


def is_own_class(frame: Frame, node: ast.expr) -> bool:
    """`cls` or `type(self)`, for which the class that the code stands in is the first answer."""
    method = [frame.function, *frame.function.outers][-1]
    match node:
        case ast.Name(name) if isinstance(alias := method.names.get(name), Alias):
            return is_own_class(frame, alias.of)
        case ast.Name(name):
            return method.style == "class" and name == method.own_name
        case ast.Call(ast.Name("type"), [ast.Name(name)]) | ast.Attribute(ast.Name(name), "__class__"):
            return method.has_receiver and name == method.own_name
    return False


def this(frame: Frame) -> Value:
    method = [frame.function, *frame.function.outers][-1]
    if method is not frame.function:
        return shared(frame, method, method.own_name or "")
    cell = Cell(Kind.OBJECT, owner=method.owner)
    return Value(This(type=cell.type), cell)


def external(frame: Frame, node: ast.expr) -> str:
    """The dotted name of something in the library, less `builtins`, or else nothing."""
    found = reference(frame, node)
    return found.name.removeprefix("builtins.") if isinstance(found, External) else ""


def variable(frame: Frame, node: ast.Name | ast.arg) -> Value:
    """A local variable, as a place."""
    function, name = frame.function, node.id if isinstance(node, ast.Name) else node.arg
    if name in frame.scoped:
        return frame.scoped[name]
    if name in frame.instance.constants:
        return frame.instance.constants[name]
    if web := function.webs.of.get(node):
        cell = frame.instance.cell(web)
        return Value(frame.variable(name, cell.type), cell)
    for holder in (function, *function.outers):
        if name in holder.shared or name == holder.own_name:
            carrier = shared(frame, holder, name)
            is_boxed = name in holder.boxed
            return (
                Value(Index(carrier.code, Literal(0, type=I32), type=carrier.cell.type), carrier.cell)
                if is_boxed
                else carrier
            )
    if frame.module.starred or frame.in_prelude or name.startswith("__") or _is_bound(frame.module, name):
        raise UntranslatableError(f"the name {name}, which nothing defines here")
    raise UndefinedNameError(f"name '{name}' is not defined")


def _is_bound(module: Module, name: str) -> bool:
    stored = (each for each in ast.walk(module.tree) if not isinstance(getattr(each, "ctx", None), ast.Load))
    return any(
        name in (getattr(each, word, "") for word in ("id", "name", "arg", "asname")) for each in stored
    )


def shared(frame: Frame, holder: Function, name: str) -> Value:
    """What is passed to a nested function for a variable. One that it assigns lives in an array of one."""
    if name == holder.own_name:
        cell = Cell(Kind.OBJECT, owner=holder.owner)
        return Value(This(type=cell.type) if holder is frame.function else Local(name, type=cell.type), cell)
    cell = frame.session.instance(holder).cell(name, lambda: Cell(wide=name in holder.boxed))
    return Value(frame.variable(name, Array(cell.type) if name in holder.boxed else cell.type), cell)


def read(frame: Frame, node: ast.Name) -> Value:
    value = variable(frame, node)
    if value.is_pending:
        return frame.pending(cell=value.cell)
    shown = frame.narrowed.get(node.id)
    if shown and value.kind is Kind.ANY:
        if shown.kind is Kind.I64 and any(each.kind is Kind.BIG for each in value.cell.options):
            shown = Cell(Kind.BIG)
        return (
            viewed(frame, value, shown.kind)
            if shown.kind.is_collection
            else Value(coerced(frame, value, shown), shown)
        )
    if shown and shown.known.owner and value.cell.known.owner in shown.known.owner.lineage[1:]:
        return Value(Cast(value.code, type=shown.type), shown)
    return value


def field(frame: Frame, found: Field, target: Expression | None = None) -> Value:
    if not (found.static or target):
        raise UntranslatableError(f"reading {found.name} from its class, where instances have their own")
    cell = frame.session.cell_of(found)
    return Value(FieldAccess(found.id, None if found.static else target, type=cell.type), cell)


def read_field(frame: Frame, found: Field, target: Expression | None = None) -> Value:
    value = field(frame, found, target)
    return frame.pending(cell=value.cell) if value.cell.is_pending else value
