"""The members that a class has without declaring them."""

import ast
import copy

from codeferry.languages.python.reader.source import Class, Field, Function
from codeferry.languages.python.reader.syntax import definition
from codeferry.languages.python_syntax import module_tree

INHERITED = "_inherited_"  # starts the name of the copy that `super()` stands for
_PLAIN = (ast.Constant, ast.UnaryOp, ast.unaryop)


def complete(owner: Class) -> None:
    """Adds the fields that its methods assign, and a constructor if it has none."""
    if owner.base:
        owner.error_kind, owner.flaw = owner.base.error_kind, owner.flaw or owner.base.flaw
    methods = [each for each in owner.members if isinstance(each, Function) and each.has_receiver]
    for method in sorted(methods, key=lambda each: not each.is_constructor):
        notes = {each.target: each.annotation for each in method.nodes if isinstance(each, ast.AnnAssign)}
        for node in ast.walk(method.node):
            match node:
                case ast.Attribute(ast.Name(method.own_name), name, ast.Store()) if (
                    name not in owner.wrappers
                ):
                    _add_field(owner, name, node, notes.get(node))
    if "__init__" not in owner.names:
        owner.names["__init__"] = constructor = _inherited_constructor(owner)
        owner.members.append(constructor)


def inherit_class_methods(owner: Class) -> None:
    """A class method that uses its class means something else in each subclass, which so gets a copy."""
    for name in dict.fromkeys(name for each in owner.lineage[1:] for name in each.names):
        method = owner.base.method(name) if owner.base else None
        if (
            not method
            or method.style != "class"
            or method.nested
            or owner.module.role is not method.module.role
        ):
            continue
        own = owner.names.get(name)
        is_needed = own is None or (isinstance(own, Function) and "super()" in ast.unparse(own.node))
        if is_needed and any(getattr(each, "id", "") == method.own_name for each in method.nodes):
            node = copy.deepcopy(method.node)
            node.name, node.returns = INHERITED + name if own else name, None
            owner.names[node.name] = Function(
                node, method.module, "class", owner, synthetic=True, names=method.names
            )
            owner.members.append(owner.names[node.name])


def _add_field(owner: Class, name: str, node: ast.AST, annotation: ast.expr | None) -> None:
    found = owner.find(name)
    if (
        isinstance(found, Field)
        and found.static
        and found.owner
        and isinstance(found.node, ast.Assign | ast.AnnAssign)
    ):
        if (
            found.initialiser
            and found.node.value
            and all(isinstance(each, _PLAIN) for each in ast.walk(found.node.value))
        ):
            found.static, found.reassigned = False, True  # a class's constant is each instance's first value
            found.initialiser.style = "method"
    elif found is None:
        owner.names[name] = field = Field(
            f"{owner.id}.{name}", name, owner.module, owner, node, False, annotation
        )
        owner.members.insert(sum(isinstance(each, Field) for each in owner.members), field)


def _inherited_constructor(owner: Class) -> Function:
    inherited = owner.base.method("__init__") if owner.base else None
    if inherited:
        given = inherited.node.args
        signature = ast.unparse(given)
        passed = ", ".join(
            [
                *(each.arg for each in (*given.posonlyargs, *given.args)[1:]),
                *(f"*{each.arg}" for each in [given.vararg] if each),
                *(f"{each.arg}={each.arg}" for each in given.kwonlyargs),
                *(f"**{each.arg}" for each in [given.kwarg] if each),
            ]
        )
    else:
        signature, passed = ("self, message: str = ''", "message") if owner.error_kind else ("self", "")
    parsed = module_tree(f"def __init__({signature}): super().__init__({passed})").body[0]
    assert isinstance(parsed, ast.FunctionDef)
    node = definition("__init__", parsed.body, owner.node, owner.node, parsed.args)
    return Function(node, inherited.module if inherited else owner.module, "method", owner, synthetic=True)
