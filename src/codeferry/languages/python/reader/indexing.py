"""Sorts a module's statements into classes, functions, variables and a main program."""

import ast
from collections import Counter

from codeferry.languages.python.modules import TOP_LEVEL
from codeferry.languages.python.reader.definitions import class_of, function_of, is_alias, static_of
from codeferry.languages.python.reader.inference.webs import bound_names, own_nodes
from codeferry.languages.python.reader.records import named_tuple
from codeferry.languages.python.reader.rewriting.wrappers import only_warns
from codeferry.languages.python.reader.source import Alias, Class, Field, Function, Imported, Module
from codeferry.languages.python.reader.syntax import (
    acts,
    assignment,
    comments_in,
    decorators,
    definition,
    is_constant,
    is_guard,
    is_inert,
    named_lambda,
    settled,
)
from codeferry.pivot.declarations import Role


def index(module: Module, *, is_imported: bool = False) -> None:
    """The top-level code of a module that others import initialises it. Any other's is a program."""
    module.comments = dict(comments_in(module.text))
    _import(module)
    body = [each for statement in module.tree.body for each in settled(statement)]
    counts = Counter(bound_names(body))
    body = [named_lambda(statement, counts) for statement in body]
    reassigned = {
        name for node in ast.walk(module.tree) if isinstance(node, ast.Global) for name in node.names
    }
    is_script = (
        not is_imported and module.role is not Role.PRELUDE and any(acts(statement) for statement in body)
    )
    program: list[ast.stmt] = []
    blocks: list[Function] = []
    for statement in body:
        name, value = assignment(statement)
        if isinstance(statement, ast.FunctionDef):
            if "overload" not in decorators(statement):
                _add(module, function_of(statement, module))
                if statement.name.startswith("_") and only_warns(statement):
                    module.members.pop()  # its uses are replaced by what they wrap
        elif made := statement if isinstance(statement, ast.ClassDef) else named_tuple(name, value):
            _add(module, class_of(made, module))
        elif counts[name] == 1 and is_alias(name, value, module):
            assert value
            module.names[name] = Alias(value)
        elif value and counts[name] == 1 and (not is_script or is_constant(value)):
            if name != "__all__":
                _add(module, static_of(name, statement, module, None, reassigned=name in reassigned))
        elif is_imported and not (is_inert(statement) or is_guard(statement)):
            _add_to_block(module, blocks, statement)
        elif not is_inert(statement):
            program += (
                statement.body if is_guard(statement) and isinstance(statement, ast.If) else [statement]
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
        module.members.append(function_of(main, module, "main"))


def _add_to_block(module: Module, blocks: list[Function], statement: ast.stmt) -> None:
    if not (blocks and module.members[-1] is blocks[-1]):
        blocks.append(
            Function(definition(f"<clinit>#{len(blocks) + 1}", [], statement, statement), module, "block")
        )
        module.members.append(blocks[-1])
    blocks[-1].node.body.append(statement)
    blocks[-1].node.end_lineno = statement.end_lineno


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
                _add(module, field := static_of(name, statement, module, None, reassigned=False))
                field.is_default = True
                function.defaults[parameter] = ast.copy_location(ast.Name(name, ast.Load()), value)
