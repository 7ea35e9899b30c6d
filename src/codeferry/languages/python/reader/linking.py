"""Follows names across modules, to the project's own declarations or into the prelude."""

import ast
import builtins
import sys
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

from codeferry.languages.python.error_classes import ERROR_KINDS
from codeferry.languages.python.reader.indexing import definition, index
from codeferry.languages.python.reader.source import (
    Alias,
    Binding,
    Class,
    External,
    Field,
    Function,
    Imported,
    Module,
    Reference,
)
from codeferry.pivot.declarations import Role

_PRELUDE = Path(__file__).with_name("prelude")
# Snippets are often pasted without their imports. Their free names are looked for here.
_USUAL_MODULES = ("math", "collections", "heapq", "bisect", "itertools", "functools", "sys")
_NEUTRAL_BASES = frozenset(
    {"abc.ABC", "builtins.object", "typing.Generic", "typing.NamedTuple", "unittest.TestCase"}
)


@cache
def prelude_module(name: str) -> Module | None:
    """The prelude has a file for each library module, and for each built-in type's methods."""
    file = _PRELUDE / f"{name}_.py"
    if not name.isidentifier() or not file.is_file():
        return None
    text = file.read_text("utf-8")
    module = Module(name, file.name, text, ast.parse(text), Role.PRELUDE)
    index(module)
    module.comments.clear()
    return module


def implied_import(name: str) -> External | None:
    if name in sys.stdlib_module_names:
        return External(name)
    found = (each for each in _USUAL_MODULES if (module := prelude_module(each)) and _exports(module, name))
    return next((External(f"{each}.{name}") for each in found), None)


def _exports(module: Module, name: str) -> bool:
    return not name.startswith("_") and isinstance(module.names.get(name), Function | Field)


class Linker:
    def __init__(self, modules: Mapping[str, Module]) -> None:
        self.modules = modules
        self.implied: dict[Module, dict[str, External]] = {}
        self.classes = [
            each for module in modules.values() for each in module.members if isinstance(each, Class)
        ]
        for owner in self.classes:
            self._derive(owner)
        for owner in sorted(self.classes, key=lambda each: len(each.lineage)):
            self._complete(owner)

    def functions(self) -> Iterator[Function]:
        for module in self.modules.values():
            for member in module.members:
                for each in member.members if isinstance(member, Class) else [member]:
                    top = each.initialiser if isinstance(each, Field) else each
                    yield from (top, *top.all_nested) if top else ()

    def resolve(self, node: ast.expr, module: Module) -> Reference | None:
        """What a dotted name at the top level of a module refers to."""
        match node:
            case ast.Name(name):
                return self.global_name(name, module)
            case ast.Attribute(value, name) if around := self.resolve(value, module):
                return self.attribute(around, name)
            case ast.Subscript(value) if isinstance(generic := self.resolve(value, module), External):
                return generic
        return None

    def global_name(self, name: str, module: Module) -> Reference | None:
        if name in module.names:
            return self.follow(module.names[name], module)
        for origin in module.starred:
            other = self.modules.get(origin) or prelude_module(origin)
            if other and name in other.names and not name.startswith("_"):
                return self.attribute(self._module(origin), name)
        if hasattr(builtins, name) or name in ("exit", "quit"):
            return External(f"builtins.{name}")
        if implied := implied_import(name):
            self.implied.setdefault(module, {})[name] = implied
        return implied

    def follow(self, binding: Binding, module: Module) -> Reference | None:
        match binding:
            case Imported(origin, name):
                return self.attribute(self._module(origin), name) if name else self._module(origin)
            case Alias(node):
                is_itself = isinstance(node, ast.Name) and module.names.get(node.id) is binding
                return External(f"builtins.{ast.unparse(node)}") if is_itself else self.resolve(node, module)
        return binding

    def attribute(self, around: Reference, name: str) -> Reference | None:
        match around:
            case Module():
                inner = self.modules.get(f"{around.name}.{name}")
                binding = around.names.get(name)
                if binding is None or binding == Imported(around.name, name):
                    return inner or (self.global_name(name, around) if around.starred else None)
                return self.follow(binding, around)
            case Class():
                return around.find(name)
            case External(dotted):
                return self.modules.get(f"{dotted}.{name}") or External(f"{dotted}.{name}")
        return None

    def _module(self, name: str) -> Reference:
        return self.modules.get(name) or External(name)

    def _derive(self, owner: Class) -> None:
        for node in owner.node.bases:
            match self.resolve(node, owner.module):
                case Class() as base if owner.base is None and owner not in base.lineage:
                    owner.base = base
                case External(name) if kind := error_kind(name):
                    owner.error_kind = kind
                case External("enum.Enum"):
                    owner.is_enum = True
                case External(name) if name in _NEUTRAL_BASES:
                    pass
                case _:
                    owner.flaw = f"a class derived from {ast.unparse(node)}"

    def _complete(self, owner: Class) -> None:
        """Adds the fields that its methods assign, and a constructor if it has none."""
        if owner.base:
            owner.error_kind, owner.flaw = owner.base.error_kind, owner.flaw or owner.base.flaw
        methods = [each for each in owner.members if isinstance(each, Function) and each.has_receiver]
        for method in sorted(methods, key=lambda each: not each.is_constructor):
            annotations = {
                each.target: each.annotation for each in method.nodes if isinstance(each, ast.AnnAssign)
            }
            for node in ast.walk(method.node):
                match node:
                    case ast.Assign(
                        [ast.Attribute(attr=name)], ast.Call(maker, [ast.Attribute(attr=to), *_])
                    ):
                        made_by = self.resolve(maker, owner.module)
                        if isinstance(made_by, Function) and made_by.only_warns and owner.method(to):
                            owner.wrappers[name] = to
                    case ast.Attribute(_, name) if name in owner.wrappers:
                        pass
                    case ast.Attribute(ast.Name(method.own_name), name, ast.Store()) if not owner.find(name):
                        field = Field(
                            f"{owner.id}.{name}",
                            name,
                            owner.module,
                            owner,
                            node,
                            False,
                            annotations.get(node),
                        )
                        owner.names[name] = field
                        owner.members.insert(sum(isinstance(each, Field) for each in owner.members), field)
        if "__init__" not in owner.names and not owner.is_enum:
            owner.names["__init__"] = constructor = _inherited_constructor(owner)
            owner.members.append(constructor)


def error_kind(dotted: str) -> str | None:
    module, _, name = dotted.partition(".")
    return ERROR_KINDS.get(name) if module == "builtins" else None


def _inherited_constructor(owner: Class) -> Function:
    inherited = owner.base.method("__init__") if owner.base else None
    if inherited:
        signature = ast.unparse(inherited.node.args)
        passed = ", ".join(
            f"*{each.arg}" if each is inherited.node.args.vararg else f"{each.arg}={each.arg}"
            for each in inherited.parameters
        )
    else:
        signature, passed = ("self, message: str = ''", "message") if owner.error_kind else ("self", "")
    parsed = ast.parse(f"def __init__({signature}): super().__init__({passed})").body[0]
    assert isinstance(parsed, ast.FunctionDef)
    node = definition("__init__", parsed.body, owner.node, owner.node, parsed.args)
    return Function(node, owner.module, "method", owner, synthetic=True)
