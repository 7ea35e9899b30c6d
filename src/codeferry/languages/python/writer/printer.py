"""Expressions as text. Unlike `ast.unparse`, it adds no needless brackets and keeps a number's radix."""

import ast
import math
from collections.abc import Iterable
from enum import IntEnum, auto


class Binding(IntEnum):
    NAMED = auto()
    LAMBDA = auto()
    OR = auto()
    AND = auto()
    NOT = auto()
    COMPARISON = auto()
    BIT_OR = auto()
    BIT_XOR = auto()
    BIT_AND = auto()
    SHIFT = auto()
    SUM = auto()
    PRODUCT = auto()
    SIGN = auto()
    POWER = auto()
    ATOM = auto()


OPERATORS: dict[type[ast.operator], tuple[str, Binding]] = {
    ast.BitOr: ("|", Binding.BIT_OR),
    ast.BitXor: ("^", Binding.BIT_XOR),
    ast.BitAnd: ("&", Binding.BIT_AND),
    ast.LShift: ("<<", Binding.SHIFT),
    ast.RShift: (">>", Binding.SHIFT),
    ast.Add: ("+", Binding.SUM),
    ast.Sub: ("-", Binding.SUM),
    ast.Mult: ("*", Binding.PRODUCT),
    ast.Div: ("/", Binding.PRODUCT),
    ast.FloorDiv: ("//", Binding.PRODUCT),
    ast.Mod: ("%", Binding.PRODUCT),
    ast.Pow: ("**", Binding.POWER),
}
_SIGNS: dict[type[ast.unaryop], str] = {ast.USub: "-", ast.UAdd: "+", ast.Invert: "~"}
_COMPARISONS: dict[type[ast.cmpop], str] = {
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Is: "is",
    ast.IsNot: "is not",
    ast.In: "in",
    ast.NotIn: "not in",
}
_RADIXES = {"16": "0x{:02X}", "8": "0o{:o}", "2": "0b{:b}"}
_ESCAPES = {"\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t"}


def show(node: ast.expr, at_least: Binding = Binding.LAMBDA) -> str:
    return _Printer('"').show(node, at_least)


def fits_in_f_string(node: ast.expr) -> bool:
    """Python 3.11 allows no backslash there, nor the quotes around it."""
    shown = _Printer("'").show(node, Binding.OR)
    return not any(mark in shown for mark in '\\"#{') and not any(
        isinstance(each, ast.JoinedStr | ast.NamedExpr) for each in ast.walk(node)
    )


def escaped(text: str, quote: str) -> str:
    return "".join(_escape(character, quote) for character in text)


def _escape(character: str, quote: str) -> str:
    if character == quote:
        return f"\\{quote}"
    return _ESCAPES.get(character) or (character if character.isprintable() else ascii(character)[1:-1])


class _Printer:
    def __init__(self, quote: str) -> None:
        self._quote = quote

    def show(self, node: ast.expr, at_least: Binding = Binding.LAMBDA) -> str:
        text, binding = self._operation(node) or (self._atom(node), Binding.ATOM)
        return text if binding >= at_least else f"({text})"

    def _operation(self, node: ast.expr) -> tuple[str, Binding] | None:
        match node:
            case ast.Constant(int() | float() as number) if not isinstance(number, bool):
                text = _number(number, node.kind)
                return text, Binding.SIGN if text.startswith("-") else Binding.ATOM
            case ast.BinOp(left, operator, right):
                return self._binary(left, operator, right)
            case ast.UnaryOp(ast.Not(), operand):
                wanted = Binding.BIT_OR if isinstance(operand, ast.Compare) else Binding.NOT
                return f"not {self.show(operand, wanted)}", Binding.NOT
            case ast.UnaryOp(sign, operand):
                return _SIGNS[type(sign)] + self.show(operand, Binding.POWER), Binding.SIGN
            case ast.BoolOp(operator, values):
                word, binding = ("or", Binding.OR) if isinstance(operator, ast.Or) else ("and", Binding.AND)
                return f" {word} ".join(self.show(value, Binding.NOT) for value in values), binding
            case ast.Compare(left, operators, others):
                pairs = zip(operators, others, strict=True)
                rest = (f" {_COMPARISONS[type(op)]} {self.show(each, Binding.BIT_OR)}" for op, each in pairs)
                return self.show(left, Binding.BIT_OR) + "".join(rest), Binding.COMPARISON
            case ast.IfExp(test, then, otherwise):
                first = f"{self.show(then, Binding.OR)} if {self.show(test, Binding.OR)}"
                return f"{first} else {self.show(otherwise)}", Binding.LAMBDA
            case ast.Lambda(arguments, body):
                return f"{f'lambda {ast.unparse(arguments)}'.strip()}: {self.show(body)}", Binding.LAMBDA
            case ast.NamedExpr(target, value):
                return f"{target.id} := {self.show(value)}", Binding.NAMED
        return None

    def _binary(self, left: ast.expr, operator: ast.operator, right: ast.expr) -> tuple[str, Binding]:
        sign, binding = OPERATORS[type(operator)]
        on_left, on_right = binding, Binding(binding + 1)
        if binding is Binding.POWER:
            on_left, on_right = Binding.ATOM, Binding.SIGN
        elif binding <= Binding.SHIFT:
            # Few readers know how bit operators rank among the others, so they get brackets.
            repeated = isinstance(left, ast.BinOp) and type(left.op) is type(operator)
            on_left, on_right = binding if repeated else Binding.SIGN, Binding.SIGN
        return f"{self.show(left, on_left)} {sign} {self.show(right, on_right)}", binding

    def _atom(self, node: ast.expr) -> str:
        match node:
            case ast.Name(identifier):
                return identifier
            case ast.Constant(str(text)):
                return self._text(text)
            case ast.Attribute(ast.Constant(int() | float()) as value, attribute):
                return f"({self.show(value)}).{attribute}"
            case ast.Attribute(value, attribute):
                return f"{self.show(value, Binding.ATOM)}.{attribute}"
            case ast.Call(function, [ast.GeneratorExp() as only], []):
                return self.show(function, Binding.ATOM) + self.show(only)
            case ast.Call(function, arguments, keywords):
                named = [
                    f"{f'{each.arg}=' if each.arg else '**'}{self.show(each.value)}" for each in keywords
                ]
                return (
                    f"{self.show(function, Binding.ATOM)}({', '.join([*map(self.show, arguments), *named])})"
                )
            case ast.Subscript(value, ast.Tuple([_, _, *_] as items)):
                return f"{self.show(value, Binding.ATOM)}[{self._commas(items)}]"
            case ast.Subscript(value, position):
                return f"{self.show(value, Binding.ATOM)}[{self.show(position)}]"
            case ast.Slice(lower, upper, step):
                bounds = (lower, upper, step) if step else (lower, upper)
                return ":".join(self.show(each, Binding.OR) if each else "" for each in bounds)
            case ast.Starred(value):
                return f"*{self.show(value, Binding.BIT_OR)}"
            case ast.List(items):
                return f"[{self._commas(items)}]"
            case ast.Tuple(items):
                return f"({self._commas(items)}{',' * (len(items) == 1)})"
            case ast.ListComp(item, generators):
                return f"[{self.show(item)}{self._clauses(generators)}]"
            case ast.Set(items):
                return f"{{{self._commas(items)}}}"
            case ast.SetComp(item, generators):
                return f"{{{self.show(item)}{self._clauses(generators)}}}"
            case ast.GeneratorExp(item, generators):
                return f"({self.show(item)}{self._clauses(generators)})"
            case ast.JoinedStr(parts):
                return f"f{self._quote}{''.join(map(self._piece, parts))}{self._quote}"
        return ast.unparse(node)

    def _commas(self, items: Iterable[ast.expr]) -> str:
        return ", ".join(map(self.show, items))

    def _clauses(self, generators: list[ast.comprehension]) -> str:
        return "".join(
            f" for {self._commas(each.target.elts if isinstance(each.target, ast.Tuple) else [each.target])}"
            f" in {self.show(each.iter, Binding.OR)}"
            + "".join(f" if {self.show(test, Binding.OR)}" for test in each.ifs)
            for each in generators
        )

    def _text(self, text: str) -> str:
        quote = "'" if '"' in text and "'" not in text else self._quote
        if "\\" in text and text.isprintable() and quote not in text and not text.endswith("\\"):
            return f"r{quote}{text}{quote}"
        return f"{quote}{escaped(text, quote)}{quote}"

    def _piece(self, part: ast.expr) -> str:
        match part:
            case ast.Constant(str(text)):
                return escaped(text, self._quote).replace("{", "{{").replace("}", "}}")
            case ast.FormattedValue(value, conversion, specification):
                converted = f"!{chr(conversion)}" if conversion > 0 else ""
                pieces = specification.values if isinstance(specification, ast.JoinedStr) else []
                formatted = f":{''.join(map(self._piece, pieces))}" if pieces else ""
                inner = _Printer("'").show(value, Binding.OR)
                return f"{{{inner}{converted}{formatted}}}"
        raise ValueError(f"{ast.dump(part)} is no part of an f-string")


def _number(number: float, radix: str | None) -> str:
    if isinstance(number, int):
        return "-" * (number < 0) + _RADIXES.get(radix or "", "{}").format(abs(number))
    if math.isfinite(number):
        return repr(number)
    return "math.nan" if math.isnan(number) else "-" * (number < 0) + "math.inf"
