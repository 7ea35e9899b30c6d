"""Turns `match` into a chain of `if`s."""

import ast
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from codeferry.languages.python.reader.rewriting.names import parsed, substituted
from codeferry.languages.python.reader.source import Module

_Test: TypeAlias = tuple[list[ast.expr], dict[str, ast.expr]]  # conditions, and what each name captures
_WHOLE = frozenset({"bool", "dict", "float", "frozenset", "int", "list", "set", "str", "tuple"})


class _UnknownPatternError(Exception):
    pass


class Matches(ast.NodeTransformer):
    """`fields` has the names that each class of the project gives to positions in a pattern."""

    def __init__(self, module: Module, fields: Mapping[str, Sequence[str]]) -> None:
        self._module, self._fields = module, fields

    def visit_Match(self, node: ast.Match) -> ast.AST | list[ast.stmt]:
        self.generic_visit(node)
        is_named = isinstance(node.subject, ast.Name)
        name = ast.unparse(node.subject) if is_named else "subject"
        chain: list[ast.stmt] = []
        try:
            for case in reversed(node.cases):
                chain = self._case(case, name, chain)
        except _UnknownPatternError:
            return node
        if not is_named:
            chain.insert(0, ast.Assign([ast.Name(name, ast.Store())], node.subject))
        for each in chain:
            self._module.originals[ast.fix_missing_locations(ast.copy_location(each, node))] = []
        self._module.originals[chain[0]] = [node]
        return chain

    def _case(self, case: ast.match_case, subject: str, otherwise: list[ast.stmt]) -> list[ast.stmt]:
        tests, captured = self._pattern(case.pattern, subject)
        if case.guard:
            tests.append(substituted(case.guard, captured))
        stores = [ast.Assign([ast.Name(name, ast.Store())], value) for name, value in captured.items()]
        test = ast.BoolOp(ast.And(), tests) if len(tests) > 1 else tests[0] if tests else ast.Constant(True)
        made = ast.If(test, [*stores, *case.body], otherwise)
        for each in ast.walk(ast.Module([*stores, ast.Expr(test)], [])):
            ast.copy_location(each, case.pattern)
        return [ast.copy_location(made, case.pattern)]

    def _pattern(self, pattern: ast.pattern, subject: str) -> _Test:
        match pattern:
            case ast.MatchValue(value):
                return [parsed(f"{subject} == {ast.unparse(value)}")], {}
            case ast.MatchSingleton(single):
                return [parsed(f"{subject} is {single}")], {}
            case ast.MatchAs(inner, name):
                tests, captured = self._pattern(inner, subject) if inner else ([], {})
                return tests, captured | ({name: parsed(subject)} if name else {})
            case ast.MatchOr(options):
                found = [self._pattern(each, subject) for each in options]
                if all(tests and not captured for tests, captured in found):
                    return [ast.BoolOp(ast.Or(), [ast.BoolOp(ast.And(), tests) for tests, _ in found])], {}
            case ast.MatchSequence(parts):
                return self._sequence(parts, subject)
            case ast.MatchMapping(keys, parts, None):
                texts = list(map(ast.unparse, keys))
                present = [f"isinstance({subject}, dict)", *(f"{key} in {subject}" for key in texts)]
                return self._all(present, parts, [f"{subject}[{key}]" for key in texts])
            case ast.MatchClass(kind, positional, names, named):
                name = ast.unparse(kind)
                places = [f"{subject}.{each}" for each in self._fields.get(name.rpartition(".")[2], ())]
                places = [f"{name}({subject})"] if name in _WHOLE else places
                if len(positional) <= len(places):
                    places = [*places[: len(positional)], *(f"{subject}.{each}" for each in names)]
                    return self._all([f"isinstance({subject}, {name})"], [*positional, *named], places)
        raise _UnknownPatternError

    def _sequence(self, parts: list[ast.pattern], subject: str) -> _Test:
        size = len(parts)
        star = next((place for place, each in enumerate(parts) if isinstance(each, ast.MatchStar)), size)
        length = f"len({subject}) == {size}" if star == size else f"len({subject}) >= {size - 1}"
        places = [f"{subject}[{place if place < star else place - size}]" for place in range(size)]
        places[star : star + 1] = [f"list({subject}[{star}:{star + 1 - size or ''}])"] * (star < size)
        plain = [ast.MatchAs(None, each.name) if isinstance(each, ast.MatchStar) else each for each in parts]
        return self._all([f"isinstance({subject}, (list, tuple))", length], plain, places)

    def _all(self, first: list[str], parts: Sequence[ast.pattern], places: Sequence[str]) -> _Test:
        found = [self._pattern(part, place) for part, place in zip(parts, places, strict=True)]
        tests = [*map(parsed, first), *(test for tests, _ in found for test in tests)]
        return tests, {name: value for _, captured in found for name, value in captured.items()}
