"""An expression as text, with its static type and how tightly it binds."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum, auto
from itertools import accumulate

from codeferry.pivot.types import Type

INDENT = "    "
_OPAQUE = re.compile(
    r'@"(?:[^"]|"")*"|'  # C#'s verbatim strings
    r'"""(?:\\.|[^\\])*?"""|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])*\'|//[^\n]*|/\*.*?\*/',
    re.DOTALL,
)


class Binding(IntEnum):
    ASSIGNMENT = auto()  # and lambdas
    CONDITIONAL = auto()
    OR = auto()
    AND = auto()
    BIT_OR = auto()
    BIT_XOR = auto()
    BIT_AND = auto()
    EQUALITY = auto()
    RELATION = auto()
    SHIFT = auto()
    SUM = auto()
    PRODUCT = auto()
    PREFIX = auto()  # and casts
    PRIMARY = auto()


BINDINGS = {
    **dict.fromkeys(("=", "->", "=>"), Binding.ASSIGNMENT),
    **dict.fromkeys(("?", "??"), Binding.CONDITIONAL),
    "||": Binding.OR,
    "&&": Binding.AND,
    "|": Binding.BIT_OR,
    "^": Binding.BIT_XOR,
    "&": Binding.BIT_AND,
    **dict.fromkeys(("==", "!="), Binding.EQUALITY),
    **dict.fromkeys(("<", "<=", ">", ">=", "instanceof", "is"), Binding.RELATION),
    **dict.fromkeys(("<<", ">>", ">>>"), Binding.SHIFT),
    **dict.fromkeys(("+", "-"), Binding.SUM),
    **dict.fromkeys(("*", "/", "%"), Binding.PRODUCT),
}
_BITWISE = (Binding.BIT_OR, Binding.BIT_XOR, Binding.BIT_AND, Binding.SHIFT)


@dataclass(frozen=True, slots=True)
class Code:
    """`type` is what the target's compiler takes it for, which need not be the pivot's type."""

    text: str
    type: Type
    binding: Binding = Binding.PRIMARY

    def at(self, least: Binding) -> str:
        return self.text if self.binding >= least else f"({self.text})"

    def member(self, text: str, kind: Type) -> "Code":
        return Code(f"{self.at(Binding.PRIMARY)}.{text}", kind)


def called(function: str, arguments: Iterable[Code], kind: Type) -> Code:
    return Code(f"{function}({listed(arguments)})", kind)


def listed(items: Iterable[Code]) -> str:
    return ", ".join(item.text for item in items)


def infix(left: Code, sign: str, right: Code, kind: Type) -> Code:
    """Bit operators, and `&&` within `||`, get brackets that the compiler does not need."""
    binding = BINDINGS[sign]
    on_left, on_right = binding, Binding(binding + 1)
    if binding in _BITWISE:
        on_left = binding if left.binding is binding is not Binding.SHIFT else Binding.PREFIX
        on_right = Binding.PREFIX
    elif binding in (Binding.AND, Binding.OR):
        on_left, on_right = (
            binding if each.binding is binding else Binding.EQUALITY for each in (left, right)
        )
    return Code(f"{left.at(on_left)} {sign} {right.at(on_right)}", kind, binding)


def prefixed(prefix: str, operand: Code, kind: Type) -> Code:
    """A sign or a cast. Two signs in a row would read as another operator, or as a sum after a cast."""
    is_signed = operand.text.startswith(("-", "+"))
    return Code(
        prefix + (f"({operand.text})" if is_signed else operand.at(Binding.PREFIX)), kind, Binding.PREFIX
    )


def conditional(test: Code, then: Code, otherwise: Code, kind: Type) -> Code:
    text = f"{test.at(Binding.OR)} ? {then.at(Binding.OR)} : {otherwise.at(Binding.CONDITIONAL)}"
    return Code(text, kind, Binding.CONDITIONAL)


def is_statement(code: Code) -> bool:
    """Whether it is a call, an assignment or a step, and so may stand alone."""
    text = masked(code.text)
    if code.binding is Binding.PRIMARY and text.endswith(")"):
        return not _is_bracketed(text)
    return text.endswith(("++", "--")) or (code.binding is Binding.ASSIGNMENT and " = " in text)


def _is_bracketed(text: str) -> bool:
    depths = accumulate((each == "(") - (each == ")") for each in text[:-1])
    return all(depths)


def masked(code: str) -> str:
    """The code at the same length, with the insides of literals and comments blanked."""
    return _OPAQUE.sub(lambda found: re.sub(r"[^\n]", "`", found[0]), code)


def indented(lines: Iterable[str]) -> list[str]:
    """A line may hold several, as one with a block lambda does."""
    return [INDENT + line if line else line for each in lines for line in each.split("\n")]


def braced(header: str, body: Iterable[str], closing: str = "}") -> list[str]:
    return [f"{header} {{".lstrip(), *indented(body), closing]


def line_comment(text: str) -> list[str]:
    # A compiler may read `\u` as an escape even here.
    safe = "".join(each if each.isprintable() or each == "\n" else " " for each in text).replace(
        "\\u", "\\ u"
    )
    return [f"// {line}".rstrip() for line in safe.split("\n")]
