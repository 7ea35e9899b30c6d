"""Writes probes into an original's functions. They are declared in include/codeferry/probes.hpp."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from tree_sitter import Node

from codeferry.languages.cpp.driver.catalogue import Catalogue
from codeferry.languages.cpp.driver.messages import Site
from codeferry.languages.cpp.driver.syntax import (
    Edit,
    SourceFile,
    around,
    declarator_of,
    descendants,
    insertion,
    text_of,
)
from codeferry.pivot.declarations import Function, FunctionKind

_LOGICAL = frozenset({"&&", "||", "and", "or"})
_LOOPS = frozenset({"for_statement", "for_range_loop", "while_statement", "do_statement"})
_TESTS = frozenset({"if_statement", "conditional_expression"}) | _LOOPS
_RUN = frozenset({"field_initializer_list", "compound_statement", "try_statement"})
_NEVER_RUN = frozenset(
    {
        "template_argument_list",
        "static_assert_declaration",
        "sizeof_expression",
        "decltype",
        "requires_expression",
    }
)
_NOT_TESTED = frozenset({"true", "false", "number_literal", "declaration"})
_SURROUNDINGS = {
    **dict.fromkeys(("time", "clock", "now", "gettimeofday", "clock_gettime"), "clock"),
    **dict.fromkeys(("rand", "random", "random_shuffle", "drand48"), "randomness"),
}
_ALLOCATORS = frozenset({"malloc", "realloc"})
_BRANCHING = re.compile(r"\b(?:if|for|while|case|catch)\b|\?")


@dataclass(frozen=True)
class Probed:
    """A definition's probes. `lines` has each branch's, and `listening` is what shows its arguments."""

    definition: Node
    functions: Sequence[Function]
    lines: Sequence[int]
    edits: Sequence[Edit]
    entry: Edit
    listening: Edit


class Probes:
    def __init__(
        self, catalogue: Catalogue, files: Mapping[str, SourceFile], overflow: Mapping[str, Sequence[Edit]]
    ) -> None:
        self._catalogue, self._overflow = catalogue, overflow
        self.by_file: defaultdict[str, list[Probed]] = defaultdict(list)
        self._all: list[Probed] = []
        located: defaultdict[tuple[str, Node], list[Function]] = defaultdict(list)
        for function in catalogue.functions:
            if (file := files.get(function.span.file)) and (definition := _definition_of(function, file)):
                located[function.span.file, definition].append(function)
        taken, first = {definition for _, definition in located}, 0
        for (path, definition), functions in located.items():
            probed = self._probed(definition, functions, _Body(files[path], definition, first, taken))
            first += len(probed.lines)
            self.by_file[path].append(probed)
            self._all.append(probed)

    def watching_overflow(self, path: str, probed: Probed) -> Iterator[Edit]:
        span = range(probed.definition.start_byte, probed.definition.end_byte)
        return (each for each in self._overflow.get(path, ()) if each.start in span)

    @property
    def sites(self) -> list[Site]:
        return [
            Site(
                [each.id for each in probed.functions],
                self._initialisers(probed.functions),
                len(probed.lines),
            )
            for probed in self._all
        ]

    @property
    def branches(self) -> dict[str, Sequence[int]]:
        """A function that could not be found, as one that a macro makes, never has its branches reached."""
        unseen = {
            name: [each.span.line]
            * (2 if _BRANCHING.search(each.text) and each.kind is not FunctionKind.INITIALISER else 1)
            for name, each in self._catalogue.program.units.items()
        }
        return {**unseen, **{each.id: probed.lines for probed in self._all for each in probed.functions}}

    def _initialisers(self, functions: Sequence[Function]) -> list[str]:
        owners = {each.owner for each in functions if each.kind is FunctionKind.CONSTRUCTOR}
        return [
            each.id
            for each in (self._catalogue.functions if owners else ())
            if each.kind is FunctionKind.INITIALISER and not each.static and each.owner in owners
        ]

    def _probed(self, definition: Node, functions: Sequence[Function], body: "_Body") -> Probed:
        site, start = len(self._all), _opening(definition)
        entry = insertion(start, f" ::codeferry::enter({site});")
        names = _parameter_names(definition)
        if names is None:
            return Probed(definition, functions, body.lines, body.edits, entry, entry)
        this = "CODEFERRY_REF(*this)" if self._catalogue.has_receiver(functions[0]) else "{}"
        if self._catalogue.takes_receiver_first(functions[0]):
            this = "{}"
        given = ", ".join(f"CODEFERRY_REF({name})" for name in names)
        listening = f" if (::codeferry::enter({site})) ::codeferry::received({site}, {this}, {{{given}}});"
        return Probed(definition, functions, body.lines, body.edits, entry, insertion(start, listening))


def _opening(definition: Node) -> int:
    """Just inside its first brace, which may belong to a `try`."""
    body = definition.child_by_field_name("body") or definition
    return next(each for each in descendants(body) if each.type == "compound_statement").start_byte + 1


def _definition_of(function: Function, file: SourceFile) -> Node | None:
    if function.body is None or function.synthetic or function.kind is FunctionKind.INITIALISER:
        return None
    own = "".join(function.text.split())
    fitting = (
        each
        for each in file.definitions
        if file.lines_of(each)[-1] == function.span.end_line
        if all(
            "".join(text_of(part).split()) in own
            for part in (declarator_of(each), each.child_by_field_name("body"))
        )
    )
    return next(fitting, None)


def _parameter_names(definition: Node) -> list[str] | None:
    declarator = declarator_of(definition)
    parameters = declarator.child_by_field_name("parameters") if declarator else None
    names = []
    for parameter in parameters.named_children if parameters else ():
        if parameter.type == "comment" or text_of(parameter) == "void":
            continue
        name = _declared(parameter.child_by_field_name("declarator"))
        if name is None or parameter.type == "variadic_parameter_declaration":
            return None
        names.append(name)
    return names


def _declared(node: Node | None) -> str | None:
    while node and node.type != "identifier":
        inner = None if node.type.startswith("abstract") else next(iter(node.named_children), None)
        node = node.child_by_field_name("declarator") or inner
    return text_of(node) if node else None


def _is_logical(node: Node) -> bool:
    return node.type == "binary_expression" and text_of(node.child_by_field_name("operator")) in _LOGICAL


class _Body:
    """The branches of one definition, with those of its lambdas but not of the definitions in `apart`."""

    def __init__(self, file: SourceFile, definition: Node, first: int, apart: set[Node]) -> None:
        self._file, self._first = file, first
        self.lines = [file.lines_of(definition)[0]]
        self.edits: list[Edit] = []
        stack = [each for each in reversed(definition.named_children) if each.type in _RUN]
        while stack:
            if (node := stack.pop()).type not in _NEVER_RUN and node not in apart:
                self.edits += (*self._branches(node), *_watches(node))
                stack += reversed(node.named_children)

    def _branch(self, node: Node) -> str:
        self.lines.append(self._file.lines_of(node)[0])
        return f"::codeferry::take({self._first + len(self.lines) - 1})"

    def _branches(self, node: Node) -> Iterator[Edit]:
        for condition in _conditions(node):
            yield around(condition, "((", f") ? {self._branch(condition)} : !{self._branch(condition)})")
        if node.type == "case_statement":
            yield from (
                insertion(each.end_byte, f" {self._branch(node)};")
                for each in node.children
                if each.type == ":"
            )
        body = node.child_by_field_name("body")
        if body is None or body.type == "ERROR":
            return
        if node.type in _LOOPS:
            entered = f" {self._branch(node)};" if node.type == "for_range_loop" else ""
            yield around(body, f"{{ ::codeferry::turn();{entered} ", " }")
        elif node.type == "catch_clause":
            yield around(body, f"{{ {self._branch(node)}; ", " }")
        elif node.type in ("lambda_expression", "function_definition") and body.type == "compound_statement":
            yield around(body, "{ ::codeferry::turn(); ", " }")  # a macro's loop looks like a definition


def _watches(node: Node) -> Iterator[Edit]:
    """For jumps, memory that has no value yet, and the surroundings."""
    called = (
        text_of(node.child_by_field_name("function")).rpartition("::")[2]
        if node.type == "call_expression"
        else ""
    )
    if node.type == "goto_statement":
        yield around(node, "{ ::codeferry::turn(); ", " }")
    elif node.type == "declaration" and node.parent and node.parent.type == "compound_statement":
        yield from (insertion(node.end_byte, each) for each in _unset(node))
    elif called in _ALLOCATORS or (
        node.type == "new_expression" and not text_of(node).endswith(("()", "{}"))
    ):
        yield around(node, "(::codeferry::unset(0, 0), ", ")")
    elif called in _SURROUNDINGS:
        yield around(node, f'(::codeferry::touch("{_SURROUNDINGS[called]}"), ', ")")


def _conditions(node: Node) -> Iterator[Node]:
    """The children that decide a branch, and are not themselves made of such."""
    statement = node.parent if node.type in ("condition_clause", "parenthesized_expression") else node
    if _is_logical(node):
        found = [node.child_by_field_name(side) for side in ("left", "right")]
    elif (
        statement is None
        or statement.type not in _TESTS
        or any(each.type == "constexpr" for each in statement.children)
    ):
        return
    elif node.type == "condition_clause":
        found = [node.child_by_field_name("value")]
    elif statement.type == "do_statement":
        found = [node.named_children[-1]] if node == statement.child_by_field_name("condition") else []
    else:
        has_value = node.type == "for_statement" or node.child_by_field_name("consequence")
        found = [node.child_by_field_name("condition")] if has_value and node.type != "if_statement" else []
    for each in found:
        core = each
        while core and core.type in ("parenthesized_expression", "unary_expression"):
            core = core.named_children[-1]
        if each and core and not (each.has_error or _is_logical(core) or core.type in _NOT_TESTED):
            yield each


def _unset(declaration: Node) -> Iterator[str]:
    kind = declaration.child_by_field_name("type")
    lasting = any(each.type == "storage_class_specifier" for each in declaration.children)
    if kind is None or lasting or declaration.has_error or kind.child_by_field_name("body"):
        return
    for declarator in declaration.children_by_field_name("declarator"):
        core: Node | None = declarator
        while core and core.type in ("array_declarator", "pointer_declarator"):
            core = core.child_by_field_name("declarator")
        if core and core.type == "identifier" and kind.type not in ("template_type", "qualified_identifier"):
            name = text_of(core)
            is_plain = f"__is_trivially_constructible({text_of(kind)})"
            yield f" if ({is_plain}) ::codeferry::unset(&{name}, sizeof {name});"
