"""Fits a model's or a person's Java into a slot. The compiler finds what is wrong beyond its syntax."""

import re
import textwrap
from collections.abc import Iterator

from tree_sitter import Node

from codeferry.languages.braces.code import braced, masked
from codeferry.languages.java.reader.syntax import TYPE_DECLARATIONS, field, parse, parts, text
from codeferry.languages.java.writer.plan import Plan
from codeferry.languages.java.writer.signatures import Signatures
from codeferry.languages.planning.words import spelling_key
from codeferry.pivot.declarations import Field, Function, FunctionKind
from codeferry.records.candidates import Candidate, Refusal
from codeferry.records.verdicts import Category

_PREAMBLE = re.compile(r"(?m)^\s*(import\s+(?:static\s+)?[\w.]+(?:\.\*)?\s*;|package\s+[\w.]+\s*;)")
_FUNCTIONS = ("method_declaration", "constructor_declaration")
_BLOCKS = ("static_initializer", "block")


class _MisfitError(Exception):
    pass


class Adoption:
    def __init__(self, plan: Plan, function: Function, *, mend: bool) -> None:
        self._plan, self._function, self._mend, self._signatures = plan, function, mend, Signatures(plan)
        self._field = plan.program.fields.get(function.initialises or "")
        self._name = plan.names[self._field.id if self._field else function.id]
        lineage = plan.hierarchy.lineage(function.owner or "")
        self._members = {
            plan.names[member.id] for owner in lineage for member in owner.members
        } | plan.names.of_types

    def of(self, code: str) -> Candidate | Refusal:
        code = code.removeprefix("\ufeff").replace("\r\n", "\n").expandtabs(4)
        imports = {
            " ".join(each.split())
            for each in _PREAMBLE.findall(code)
            if re.match(r"import\s+(static\s+)?java\.", each)
        }
        try:
            main, *helpers = self._parts(textwrap.dedent(_PREAMBLE.sub("", code)).strip("\n"))
        except _MisfitError as error:
            return Refusal(Category.COMPILE_ERROR, str(error), best=Candidate(code))
        known = {each for each in imports if each.rpartition(".")[2][:-1] not in self._plan.names.of_types}
        return Candidate(self._mended(main), tuple(sorted(known)), tuple(map(self._mended, helpers)))

    def _parts(self, code: str) -> list[str]:
        if self._field and self._field.enum_member:
            _members_of(f"{code.strip().rstrip(',;')};", "enum")
            return [code.strip().rstrip(",;")]
        try:
            members = list(self._unwrapped(_members_of(code, "class")))
            main, written = self._main(members)
        except _MisfitError:
            if (
                not self._mend
                or self._field
                or re.search(r"\)\s*(throws [\w, ]+)?\{", masked(code).split("\n")[0])
                or not code
            ):
                raise
            (main,) = members = _members_of(
                "\n".join(braced(self._signatures.header(self._function), [code])), "class"
            )
            written = _cut(main)
        others = [each for each in members if each != main and self._is_new(each)]
        used = [
            each
            for each in others
            if re.search(rf"\b{re.escape(_name_of(each))}\b", masked(code).replace(masked(text(each)), ""))
        ]
        return [written, *map(_cut, used)]

    def _unwrapped(self, members: list[Node]) -> Iterator[Node]:
        owner = self._plan.names[self._function.owner or ""]
        for each in members:
            inner = parts(field(each, "body")) if each.type in TYPE_DECLARATIONS else []
            wraps = inner and (
                _name_of(each) in (owner, "Main", "Solution") or any(map(self._is_named, inner))
            )
            yield from inner if wraps else [each]

    def _is_named(self, node: Node) -> bool:
        return _name_of(node) == self._name or (
            self._mend and spelling_key(_name_of(node)) == spelling_key(self._name)
        )

    def _main(self, members: list[Node]) -> tuple[Node, str]:
        if self._field:
            return self._initial_value(members, self._field)
        is_block = self._function.kind is FunctionKind.INITIALISER
        alike = [each for each in members if each.type in (_BLOCKS if is_block else _FUNCTIONS)]
        named = [each for each in alike if is_block or self._is_named(each)]
        named = named or [each for each in alike if self._mend and self._is_new(each)]
        if not named:
            raise _MisfitError(f"the code does not define {self._name}")
        if is_block:
            return named[0], _cut(named[0])
        main = min(
            named,
            key=lambda each: abs(len(parts(field(each, "parameters"))) - len(self._function.parameters)),
        )
        return main, self._with_our_header(main)

    def _with_our_header(self, main: Node) -> str:
        """Callers are written to the slot's signature, so only the parameters' names are the code's own."""
        body = main.child_by_field_name("body")
        if body is None:
            raise _MisfitError(f"{self._name} has no body")
        header = self._signatures.header(self._function)
        ours = list(self._signatures.parameter_names(self._function).values())
        theirs = [re.findall(r"\w+", text(each))[-1] for each in parts(field(main, "parameters"))]
        renamed: dict[str, str] = dict(zip(ours, theirs, strict=False)) if len(ours) == len(theirs) else {}
        header = re.sub(r"(\w+)(?=, |\)$)", lambda found: renamed.get(found[1]) or found[1], header)
        block = textwrap.dedent(" " * main.start_point.column + text(body))
        recursion = re.compile(rf"(?<![\w.]){re.escape(_name_of(main))}(?=\()")
        return f"{header} {recursion.sub(self._name, block) if main.type == 'method_declaration' else block}"

    def _initial_value(self, members: list[Node], declared: Field) -> tuple[Node, str]:
        for node in members:
            if node.type in ("field_declaration", "constant_declaration") and self._is_named(node):
                value = field(node, "declarator").child_by_field_name("value")
                following = [_cut(each) for each in members if each.type in _BLOCKS]
                start = (
                    f"{self._signatures.field(declared)} = {text(value)};"
                    if value
                    else f"{self._signatures.field(declared)};"
                )
                return node, "\n".join([start, *following])
        raise _MisfitError(f"the code does not declare {self._name}")

    def _is_new(self, node: Node) -> bool:
        name = _name_of(node)
        return (
            bool(name)
            and name != "main"
            and name not in self._members
            and node.type != "constructor_declaration"
        )

    def _mended(self, code: str) -> str:
        """Puts the source's names for members into Java's convention."""
        if not self._mend:
            return code
        plan, uses = self._plan, self._plan.references.uses(self._function)
        used = (
            plan.program.functions.get(name) or plan.program.fields[name]
            for name in sorted(uses.called | uses.fields)
        )
        spelled = {
            each.name: plan.names[each.id] for each in used if "_" in each.name or each.name[:1].isupper()
        }
        for found in reversed(list(re.finditer(r"\w+", masked(code)))):
            is_type = found[0] in plan.names.of_types or found[0] in plan.library.classes
            if found[0] in spelled and not is_type and found[0] not in self._members:
                code = code[: found.start()] + spelled[found[0]] + code[found.end() :]
        return code


def _members_of(code: str, keyword: str) -> list[Node]:
    root = parse(f"{keyword} Slot {{\n{code}\n}}".encode(errors="replace"))
    if root.has_error or len(parts(root)) != 1:
        raise _MisfitError(f"syntax error near `{text(_first_error(root)).strip().partition(chr(10))[0]}`")
    return parts(field(parts(root)[0], "body"))


def _first_error(node: Node) -> Node:
    inner = next((child for child in node.children if child.has_error and not child.is_missing), None)
    return _first_error(inner) if inner and not node.is_error else node


def _name_of(node: Node) -> str:
    name = (node.child_by_field_name("declarator") or node).child_by_field_name("name")
    return text(name) if name else ""


def _cut(node: Node) -> str:
    return textwrap.dedent(" " * node.start_point.column + text(node))
