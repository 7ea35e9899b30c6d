"""The prelude: library classes and functions that are defined once, in plain Java, for every target."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import tree_sitter_java
from tree_sitter import Language, Node, Parser

from codeferry.languages.reading.prelude import PACKAGE

_FOLDER = Path(__file__).with_name("prelude")


@dataclass(frozen=True, slots=True)
class PreludeMember:
    id: str
    static: bool


def prelude_sources() -> dict[str, str]:
    """The text of each file, by the id of its one class."""
    return {f"{PACKAGE}.{file.stem}": file.read_text("utf-8") for file in sorted(_FOLDER.glob("*.java"))}


@cache
def prelude_members(name: str) -> dict[str, PreludeMember]:
    """The members of a class, by a signature such as `nextInt(int)`, `<init>()` or a field's name."""
    tree = Parser(Language(tree_sitter_java.language())).parse((_FOLDER / f"{name}.java").read_bytes())
    body = _child(tree.root_node.named_children[-1], "body")
    return {
        signature: PreludeMember(
            f"{PACKAGE}.{name}.{signature}", "static" in _text(member.children[0]).split()
        )
        for member in body.named_children
        for signature in _signatures(member)
    }


def prelude_function(name: str, arity: int) -> str:
    """The id of the one function, named as in `Searches.binary`, that has so many parameters."""
    owner, _, function = name.partition(".")
    for signature, member in prelude_members(owner).items():
        called, _, parameters = signature.removesuffix(")").partition("(")
        if called == function and len(parameters.replace(",", " ").split()) == arity:
            return member.id
    raise LookupError(f"the prelude has no {name} of {arity} arguments")


def _signatures(member: Node) -> Iterator[str]:
    if member.type == "field_declaration":
        yield _text(_child(_child(member, "declarator"), "name"))
    elif parameters := member.child_by_field_name("parameters"):
        name = "<init>" if member.type == "constructor_declaration" else _text(_child(member, "name"))
        variables = member.child_by_field_name("type_parameters") or _class_variables(member)
        erased = {_text(each): "Object" for each in variables.named_children} if variables else {}
        types = (_text(_child(each, "type")).partition("<")[0] for each in parameters.named_children)
        yield f"{name}({','.join(_erased(each, erased) for each in types)})"


def _class_variables(member: Node) -> Node | None:
    return (
        member.parent and member.parent.parent and member.parent.parent.child_by_field_name("type_parameters")
    )


def _erased(name: str, variables: dict[str, str]) -> str:
    element = name.rstrip("[]")
    return variables.get(element, element.rpartition(".")[2]) + name[len(element) :]


def _child(node: Node, field: str) -> Node:
    return node.children_by_field_name(field)[0]


def _text(node: Node) -> str:
    return (node.text or b"").decode()
