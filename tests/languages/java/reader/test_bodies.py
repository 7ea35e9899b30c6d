"""Each file in `bodies/` is Java, a rule, and the pivot of its functions. `UPDATE_EXPECTED=1` rewrites it."""

import os
import random
from dataclasses import fields, is_dataclass
from enum import Enum
from pathlib import Path

import pytest

from codeferry.pivot import types
from codeferry.pivot.declarations import Role
from codeferry.pivot.expressions import Cast, Convert, Literal, Local, Unsupported
from codeferry.pivot.traversal import walk

RULE = "\n-----\n"


def shown(node):
    match node:
        case Local(name):
            return name
        case Literal(value):
            return f"{value!a}:{node.type}"
        case tuple():
            return f"[{', '.join(map(shown, node))}]"
        case Enum():
            return node.name
    if not is_dataclass(node) or isinstance(node, types.Type):
        return str(node)
    slots = (each for each in fields(node) if not each.kw_only and getattr(node, each.name) != each.default)
    name = type(node).__name__ + (f"<{node.type}>" if isinstance(node, Convert | Cast) else "")
    return f"{name}({', '.join(shown(getattr(node, each.name)) for each in slots)})"


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).with_name("bodies").iterdir()), ids=lambda path: path.stem
)
def test_code_is_read_as_what_it_means(read, path):
    code, _, expected = path.read_text("utf-8").partition(RULE)
    program = read(code)
    assert not program.diagnostics
    actual = "".join(
        function.id + "".join(f"\n    {shown(statement)}" for statement in function.body) + "\n"
        for function in program.functions.values()
        if function.body and program.module_of[function.id].role is Role.SOURCE
    )
    if os.environ.get("UPDATE_EXPECTED"):
        path.write_text(code + RULE + actual, "utf-8")
    assert actual == expected


def test_any_mix_of_operators_is_grouped_as_javac_groups_it(read):
    chooser = random.Random(0)

    def expression(depth):
        if depth == 0:
            return chooser.choice(["a", "(a)", "(v.length)", "v[a]", "a++", "--a", "1"])
        shape = chooser.choice(
            ["# + #", "# - #", "# * #", "# >> #", "- #", "~#", "(byte) #", "(# < # ? a : #)"]
        )
        return shape.replace("#", "{}").format(*(expression(depth - 1) for _ in range(3)))

    program = read(
        "".join(f"int f{n}(int a, int[] v) {{ return {expression(n % 4)}; }}\n" for n in range(300))
    )
    nodes = [node for function in program.units.values() for node in walk(function.body)]
    assert len(program.units) == 300
    assert not [node for node in nodes if isinstance(node, Unsupported)]
