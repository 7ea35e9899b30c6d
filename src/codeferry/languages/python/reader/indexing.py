"""Sorts a module's statements into classes, functions, variables and a main program."""

import ast
import io
import operator
import tokenize
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from codeferry.languages.python.modules import TOP_LEVEL
from codeferry.languages.python.reader.inference.webs import bound_names, own_nodes
from codeferry.languages.python.reader.records import generated_methods, is_enum, named_tuple, record_fields
from codeferry.languages.python.reader.rewriting.wrappers import Decorator, only_warns
from codeferry.languages.python.reader.source import Alias, Class, Field, Function, Imported, Module, Style
from codeferry.pivot.declarations import Role

_STYLES: dict[str, Style] = {
    "classmethod": "class",
    "cached_property": "getter",
    "property": "getter",
    "setter": "setter",
    "staticmethod": "static",
}
# These change nothing that a caller can see. A test's own decorators are read with its suite.
_HARMLESS = frozenset(
    {
        "abstractmethod",
        "final",
        "override",
        "parametrize",
        "skip",
        "skipif",
        "skipIf",
        "skipUnless",
        "xfail",
        "expectedFailure",
        "filterwarnings",
        "fixture",
        "wraps",
        "cache",
        "lru_cache",
    }
)
_DECLARATIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom, ast.Pass)
_VERSION = (3, 11, 0)
_ORDERS: dict[type[ast.cmpop], Callable[[Any, Any], bool]] = {
    ast.Lt: operator.lt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
}
_READERS = frozenset({"input", "open", "raw_input", "stdin"})


def index(module: Module, *, is_imported: bool = False) -> None:
    """The top-level code of a module that others import initialises it. Any other's is a program."""
    module.comments = dict(_comments(module.text))
    _import(module)
    body = [each for statement in module.tree.body for each in _settled(statement)]
    counts = Counter(bound_names(body))
    body = [_named_lambda(statement, counts) for statement in body]
    reassigned = {
        name for node in ast.walk(module.tree) if isinstance(node, ast.Global) for name in node.names
    }
    is_script = (
        not is_imported and module.role is not Role.PRELUDE and any(_acts(statement) for statement in body)
    )
    program: list[ast.stmt] = []
    blocks: list[Function] = []
    for statement in body:
        name, value = assignment(statement)
        if isinstance(statement, ast.FunctionDef):
            if "overload" not in decorators(statement):
                _add(module, _function(statement, module))
                if statement.name.startswith("_") and only_warns(statement):
                    module.members.pop()  # its uses are replaced by what they wrap
        elif made := statement if isinstance(statement, ast.ClassDef) else named_tuple(name, value):
            _add(module, _class(made, module))
        elif counts[name] == 1 and _is_alias(name, value, module):
            assert value
            module.names[name] = Alias(value)
        elif value and counts[name] == 1 and (not is_script or _is_constant(value, module)):
            if name != "__all__":
                _add(module, _static(name, statement, module, None, reassigned=name in reassigned))
        elif is_imported and not (_is_inert(statement) or _is_guard(statement)):
            _add_to_block(module, blocks, statement)
        elif not _is_inert(statement):
            program += (
                statement.body if _is_guard(statement) and isinstance(statement, ast.If) else [statement]
            )
    _share_with_functions(
        module,
        [*program, *(each for block in blocks for each in block.node.body)],
        reassigned,
        everything=is_imported,
    )
    if program:
        _keep_defaults(module)
        main = definition(TOP_LEVEL, program, program[0], program[-1])
        module.members.append(_function(main, module, "main"))


def _add_to_block(module: Module, blocks: list[Function], statement: ast.stmt) -> None:
    if not (blocks and module.members[-1] is blocks[-1]):
        blocks.append(
            Function(definition(f"<clinit>#{len(blocks) + 1}", [], statement, statement), module, "block")
        )
        module.members.append(blocks[-1])
    blocks[-1].node.body.append(statement)
    blocks[-1].node.end_lineno = statement.end_lineno


def decorators(node: ast.FunctionDef | ast.ClassDef) -> list[str]:
    """The last name of each."""
    called = (each.func if isinstance(each, ast.Call) else each for each in node.decorator_list)
    return [ast.unparse(each).rpartition(".")[2] for each in called]


def definition(
    name: str, body: list[ast.stmt], first: ast.AST, last: ast.AST, arguments: ast.arguments | None = None
) -> ast.FunctionDef:
    node = ast.FunctionDef(
        name, arguments or ast.arguments([], [], None, [], [], None, []), body, [], None, None
    )
    ast.copy_location(node, first).end_lineno = getattr(last, "end_lineno", None)
    return node


def _add(module: Module, member: Field | Function | Class) -> None:
    if (earlier := module.names.get(member.name)) in module.members:
        module.members.remove(earlier)
    module.names[member.name] = member
    module.members.append(member)


def _import(module: Module) -> None:
    """An import inside a function serves the whole module."""
    package = module.name.split(".")[: None if module.file.endswith("__init__.py") else -1]
    for node in ast.walk(module.tree):
        if isinstance(node, ast.Import):
            for alias in node.names:
                top = alias.name.partition(".")[0]
                module.names.setdefault(alias.asname or top, Imported(alias.name if alias.asname else top))
        elif isinstance(node, ast.ImportFrom):
            base = package[: len(package) - node.level + 1] if node.level else []
            origin = ".".join([*base, *filter(None, [node.module])])
            for alias in node.names:
                if alias.name == "*":
                    module.starred.append(origin)
                else:
                    module.names.setdefault(alias.asname or alias.name, Imported(origin, alias.name))


def _settled(statement: ast.stmt) -> list[ast.stmt]:
    """Takes the side of a test for the Python version, or for an import, that Python 3 takes."""
    match statement:
        case ast.Try(body, [ast.ExceptHandler(ast.Name("NameError"), _, fallback)]):
            return fallback
        case ast.Try(body, [ast.ExceptHandler(ast.Name("ImportError" | "ModuleNotFoundError"))]):
            return body
        case ast.If(ast.Name("TYPE_CHECKING") | ast.Attribute(attr="TYPE_CHECKING"), body):
            return body
        case ast.If(ast.Compare(left, [sign], [right]), body, otherwise) if "version_info" in ast.unparse(
            left
        ):
            with suppress(ValueError, TypeError, KeyError):
                bound = ast.literal_eval(right)
                ours = _VERSION[: len(bound)] if isinstance(bound, tuple) else _VERSION[0]
                is_minor = ast.unparse(left).endswith(("[1]", "minor"))
                return body if _ORDERS[type(sign)](_VERSION[1] if is_minor else ours, bound) else otherwise
    return [statement]


def _named_lambda(statement: ast.stmt, counts: Counter[str]) -> ast.stmt:
    name, value = assignment(statement)
    if isinstance(value, ast.Lambda) and counts[name] == 1:
        body: list[ast.stmt] = [ast.copy_location(ast.Return(value.body), value.body)]
        return definition(name, body, statement, statement, value.args)
    return statement


def assignment(statement: ast.AST) -> tuple[str, ast.expr | None]:
    match statement:
        case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value):
            return name, value
    return "", None


def _is_guard(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.If) and "__name__" in ast.unparse(statement.test)


def _is_inert(statement: ast.stmt) -> bool:
    match statement:
        case ast.Expr(ast.Constant()) | ast.AnnAssign(value=None):
            return True
    return isinstance(statement, _DECLARATIONS) or ast.unparse(statement).startswith("__all__")


def _acts(statement: ast.stmt) -> bool:
    """Whether a statement makes its module a script, whose variables must be set in their order."""
    if _is_inert(statement) or _is_guard(statement):
        return False
    _, value = assignment(statement)
    words = {getattr(node, "id", None) or getattr(node, "attr", None) for node in ast.walk(statement)}
    return value is None or (
        bool(words & _READERS) and any(isinstance(each, ast.Call) for each in ast.walk(value))
    )


def _is_alias(name: str, value: ast.expr | None, module: Module) -> bool:
    root = value
    while isinstance(root, ast.Attribute):
        root = root.value
    if isinstance(root, ast.Subscript):
        return _is_generic(ast.unparse(root.value).split("."), module)
    if isinstance(root, ast.Call) and ast.unparse(root.func).endswith("TypeVar"):
        return True
    if not isinstance(root, ast.Name):
        return False
    bound = module.names.get(root.id) if root.id != name or root is value else None
    return isinstance(bound, Imported | Function) or (
        root is value and (isinstance(bound, Class) or root.id in ("input", "int", "print", "range", "str"))
    )


def _is_generic(words: list[str], module: Module) -> bool:
    """Whether a dotted name with a subscript after it is a type."""
    origin = module.names.get(words[0])
    if isinstance(origin, Imported):
        return origin.module.partition(".")[0] in ("collections", "re", "typing", "typing_extensions")
    return origin is None and words[0] in ("dict", "frozenset", "list", "set", "tuple")


def _is_constant(value: ast.expr, module: Module) -> bool:
    plain = (ast.BinOp, ast.UnaryOp, ast.Constant, ast.Tuple, ast.operator, ast.unaryop, ast.Load)
    return all(isinstance(node, plain) for node in ast.walk(value))


def _share_with_functions(
    module: Module, program: list[ast.stmt], reassigned: set[str], *, everything: bool
) -> None:
    """A variable of the top level is a field if a function uses it, or with `everything` if anyone could."""
    owners = [each for each in module.members if isinstance(each, Class)]
    functions = [
        each
        for each in (*module.members, *(m for o in owners for m in o.members))
        if isinstance(each, Function) and each.style != "block"
    ]
    used = {
        node.id
        for top in functions
        for function in (top, *top.all_nested)
        for node in function.nodes
        if isinstance(node, ast.Name)
        and not any(node.id in each.locals for each in (function, *function.outers))
    }
    if everything:
        loops = (each.target for each in own_nodes(program) if isinstance(each, ast.For))
        used |= set(bound_names(program)) - set(bound_names(loops))
    assigned = dict.fromkeys([*bound_names(program), *sorted(reassigned)])
    for name in (
        each for each in assigned if each in used and not isinstance(module.names.get(each), Field | Function)
    ):
        node = next(each for each in ast.walk(module.tree) if isinstance(each, ast.Name) and each.id == name)
        module.names[name] = field = Field(
            f"{module.name}.{name}", name, module, None, node, True, reassigned=True
        )
        module.members.insert(0, field)
    for name in assigned.keys() - used:
        if isinstance(module.names.get(name), Imported):
            del module.names[name]


def _keep_defaults(module: Module) -> None:
    """A default list or dictionary is made once, and remembers what each call did to it."""
    for function in [each for each in module.members if isinstance(each, Function)]:
        for parameter, value in function.defaults.items():
            if isinstance(value, ast.List | ast.Dict) and parameter != getattr(
                function.node.args.kwarg, "arg", ""
            ):
                name = f"_{function.name}_{parameter}"
                statement = ast.copy_location(ast.Assign([ast.Name(name, ast.Store())], value), value)
                _add(module, _static(name, statement, module, None, reassigned=False))
                function.defaults[parameter] = ast.copy_location(ast.Name(name, ast.Load()), value)


def _static(
    name: str, statement: ast.stmt, module: Module, owner: Class | None, *, reassigned: bool
) -> Field:
    annotation = statement.annotation if isinstance(statement, ast.AnnAssign) else None
    field = Field(
        f"{owner.id if owner else module.name}.{name}", name, module, owner, statement, True, annotation
    )
    field.reassigned = reassigned
    field.initialiser = Function(
        definition(name, [statement], statement, statement), module, "initialiser", owner, initialises=field
    )
    return field


def _function(
    node: ast.FunctionDef,
    module: Module,
    style: Style = "function",
    owner: Class | None = None,
    outer: Function | None = None,
) -> Function:
    names = decorators(node)
    function = Function(
        node, module, next((_STYLES[each] for each in names if each in _STYLES), style), owner, outer
    )
    if function.style == "method" and not (node.args.posonlyargs or node.args.args):
        function.style = "static"
    if unknown := [each for each in names if each not in {*_STYLES, *_HARMLESS}]:
        function.flaw = f"the decorator {unknown[0]}"
    elif (decorator := Decorator.of(node)) and decorator.serves_any_function:
        function.flaw = "a decorator, whose code is written out in each function that it decorates"
        function.is_opaque = True
        return function
    elif (
        module.role is Role.TEST
        and node.name.startswith("test")
        and function.parameters
        and "fixture" not in names
        and node not in module.rows
    ):
        function.flaw = f"the fixture {function.parameters[0].arg}"
    counts = Counter([*bound_names(node.body), *(each.arg for each in node.args.args)])
    for inner in own_nodes(node.body):
        name, value = assignment(inner)
        if isinstance(inner, ast.FunctionDef) and counts[inner.name]:
            function.flaw = f"the name {inner.name}, which is both a variable and a function"
        elif isinstance(inner, ast.FunctionDef):
            function.names[inner.name] = nested = _function(inner, module, owner=owner, outer=function)
            function.nested.append(nested)
        elif value and counts[name] == 1:
            is_function = (
                style != "main" and isinstance(value, ast.Attribute) and _is_alias(name, value, module)
            )
            if is_function or _only_names_classes(function, name, value):
                function.names[name] = Alias(value)
    return function


def _only_names_classes(function: Function, name: str, value: ast.expr) -> bool:
    """Whether a variable is the instance's own class, or a tuple of classes for `isinstance`."""
    if ast.unparse(value) in (f"type({function.own_name})", f"{function.own_name}.__class__"):
        return True
    calls = (each for each in function.nodes if isinstance(each, ast.Call))
    tested = [each.args[-1] for each in calls if ast.unparse(each.func) == "isinstance" and each.args]
    uses = [each for each in function.nodes if isinstance(each, ast.Name) and each.id == name]
    return isinstance(value, ast.Tuple) and len(uses) > 1 and all(each in tested for each in uses[1:])


def _class(node: ast.ClassDef, module: Module, outer: Class | None = None) -> Class:
    owner = Class(node.name, module, node, is_enum=is_enum(node), outer=outer)
    if unknown := set(decorators(node)) - {"dataclass", "final", "total_ordering", "unique", *_HARMLESS}:
        owner.flaw = f"the decorator {min(unknown)}"
    instance_fields = record_fields(node, decorators(node))
    generated = generated_methods(node, decorators(node), _inherited_fields(node, module))
    read = {
        each.id for each in ast.walk(node) if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Load)
    }
    for statement in [*node.body, *generated]:
        name, value = assignment(statement)
        if isinstance(statement, ast.FunctionDef) and "overload" not in decorators(statement):
            method = _function(statement, module, "method", owner)
            method.synthetic = statement in generated
            (owner.setters if method.style == "setter" else owner.names)[method.name] = method
        elif isinstance(statement, ast.ClassDef):
            owner.inner[statement.name] = _class(statement, module, owner)
            module.members.append(owner.inner[statement.name])
        elif isinstance(statement, ast.AnnAssign) and (value is None or statement in instance_fields):
            owner.names[name] = Field(
                f"{owner.id}.{name}", name, module, owner, statement, False, statement.annotation
            )
        elif isinstance(value, ast.Name) and isinstance(same := owner.names.get(value.id), Function):
            owner.names[name] = same
        elif value and (name in read or not (name.startswith("__") and name.endswith("__"))):
            owner.names[name] = field = _static(name, statement, module, owner, reassigned=False)
            field.is_member = owner.is_enum and not name.startswith("_")
    values = [ast.unparse(each.value) for each in node.body if isinstance(each, ast.Assign)]
    if owner.is_enum and any(values.count(each) > 1 and "auto" not in each for each in values):
        owner.flaw = "an enum with two names for one value"
    owner.members = [*dict.fromkeys(owner.names.values()), *owner.setters.values()]
    return owner


def _inherited_fields(node: ast.ClassDef, module: Module) -> list[ast.AnnAssign]:
    bases = (module.names.get(ast.unparse(each)) for each in node.bases)
    base = next((each.node for each in bases if isinstance(each, Class)), None)
    return [*_inherited_fields(base, module), *record_fields(base, decorators(base))] if base else []


def _comments(text: str) -> Iterator[tuple[int, tuple[str, bool]]]:
    """By line, each with whether it follows code."""
    with suppress(tokenize.TokenError, SyntaxError):
        for token in tokenize.generate_tokens(io.StringIO(text).readline):
            words = token.string.lstrip("#").strip()
            if token.type == tokenize.COMMENT and not words.startswith(
                ("!", "-*-", "noqa", "type:", "pragma")
            ):
                yield token.start[0], (words, bool(token.line[: token.start[1]].strip()))
