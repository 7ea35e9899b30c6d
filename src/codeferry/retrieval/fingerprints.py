"""Fingerprints of subtrees, by node types alone. They are the same in every process."""

from collections import Counter
from hashlib import blake2b
from typing import TypeAlias

from tree_sitter import Node

from codeferry.languages.grammars import parse

Fingerprints: TypeAlias = Counter[bytes]


def fingerprints(language: str, code: str) -> Fingerprints:
    """How many subtrees of the code have each fingerprint. Comments and the file's own node are left out."""
    found: Fingerprints = Counter()
    finished: list[bytes] = []
    for node, width in children_first(parse(language, code))[:-1]:
        start = len(finished) - width
        fingerprint = _hash(node.type.encode(), *finished[start:])
        finished[start:] = [fingerprint]
        found[fingerprint] += 1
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


def _hash(*parts: bytes) -> bytes:
    return blake2b(b"\0".join(parts), digest_size=8).digest()
