"""What exemplars can cover of some code. Fingerprints are the same in every process."""

import re
from collections import Counter
from dataclasses import dataclass
from hashlib import blake2b

from tree_sitter import Node

from codeferry.languages.grammars import parse

_TYPE_ARGUMENTS = re.compile(rb"<.*", re.S)


@dataclass(frozen=True)
class Fingerprints:
    """How often each occurs. Subtrees are told apart by node types alone, and calls by the name called."""

    subtrees: Counter[bytes]
    calls: Counter[bytes]

    @property
    def all(self) -> list[bytes]:
        return [*self.subtrees, *self.calls]


def fingerprints(language: str, code: str, *, leaves: bool = True) -> Fingerprints:
    """Comments and the file's own node are left out."""
    found = Fingerprints(Counter(), Counter())
    finished: list[bytes] = []
    for node, width in children_first(parse(language, code))[:-1]:
        start = len(finished) - width
        finished[start:] = [_hash(node.type.encode(), *finished[start:])]
        if width or leaves:
            found.subtrees[finished[-1]] += 1
        if width and (name := _called(node)):
            found.calls[_hash(b"call", name)] += 1
    return found


def children_first(root: Node) -> list[tuple[Node, int]]:
    """Each node with its number of children. Code can nest too deeply for a recursive walk."""
    order = []
    stack = [root]
    while stack:
        node = stack.pop()
        children = [child for child in node.children if child.is_error or not child.is_extra]
        order.append((node, len(children)))
        stack += children
    return order[::-1]


def _called(node: Node) -> bytes | None:
    """Every grammar gives a call's arguments that field name, and puts what is called just before them."""
    arguments = node.child_by_field_name("arguments")
    callee = arguments and arguments.prev_named_sibling
    if not (callee and callee.text):
        return None
    return _TYPE_ARGUMENTS.sub(b"", callee.text.rpartition(b".")[2]).strip()


def _hash(*parts: bytes) -> bytes:
    return blake2b(b"\0".join(parts), digest_size=8).digest()
