"""The support code, taken apart so that an output gets only the definitions that it uses."""

import ast
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

from codeferry.languages.python_syntax import module_tree

_FOLDER = Path(__file__).with_name("support")


@dataclass(frozen=True, slots=True)
class Helper:
    """`needs` are other helpers; `imports` are whole lines."""

    source: str
    needs: frozenset[str]
    imports: frozenset[str]


@cache
def helpers() -> dict[str, Helper]:
    """Every definition by name, in an order in which they can be run."""
    texts = {file.stem: file.read_text("utf-8") for file in sorted(_FOLDER.glob("*.py"))}
    trees = {name: module_tree(text) for name, text in texts.items()}
    order = TopologicalSorter({name: sorted(_siblings(tree)) for name, tree in trees.items()}).static_order()
    return {name: helper for module in order for name, helper in _helpers_in(trees[module], texts[module])}


def with_needs(names: Iterable[str]) -> list[str]:
    """The helpers named and all that they use, in an order in which they can be run."""
    reached, pending = set(), list(names)
    while pending:
        if (name := pending.pop()) not in reached:
            reached.add(name)
            pending.extend(helpers()[name].needs)
    return [name for name in helpers() if name in reached]


def support_source(names: Iterable[str]) -> str:
    """A module that defines these helpers."""
    chosen = [helpers()[name] for name in with_needs(names)]
    imports = sorted({line for helper in chosen for line in helper.imports})
    header = "\n".join(["from __future__ import annotations", "", *imports])
    return "\n\n\n".join([header, *(helper.source for helper in chosen)]) + "\n"


def _siblings(module: ast.Module) -> set[str]:
    return {
        node.module for node in module.body if isinstance(node, ast.ImportFrom) and node.level and node.module
    }


def _helpers_in(module: ast.Module, text: str) -> Iterator[tuple[str, Helper]]:
    lines = text.splitlines()
    imported = dict(_imports(module))
    definitions = {name: node for node in module.body if (name := _defined(node))}
    ours = definitions.keys() | {name for name, line in imported.items() if not line}
    for name, node in definitions.items():
        used = {each.id for each in ast.walk(node) if isinstance(each, ast.Name)} - {name}
        first = min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))
        source = "\n".join(lines[first - 1 : node.end_lineno])
        yield name, Helper(source, frozenset(used & ours), frozenset(filter(None, map(imported.get, used))))


def _imports(module: ast.Module) -> Iterator[tuple[str, str]]:
    """Each imported name with its line, which is empty for another helper."""
    for node in module.body:
        if isinstance(node, ast.Import):
            yield from ((alias.name.partition(".")[0], f"import {alias.name}") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                line = f"from {node.module} import {ast.unparse(alias)}"
                yield alias.asname or alias.name, "" if node.level else line


def _defined(node: ast.stmt) -> str | None:
    match node:
        case (
            ast.FunctionDef(name)
            | ast.ClassDef(name)
            | ast.Assign([ast.Name(name)])
            | ast.AnnAssign(ast.Name(name))
        ):
            return name
    return None
