"""What is known of a language, from its `distilling.toml` and from its reader's tables."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

from codeferry import languages
from codeferry.distillation.terms import Term, formula
from codeferry.languages.grammars import SUFFIXES, grammar_named
from codeferry.languages.tables.files import load_sections
from codeferry.records.errors import CannotRunError

_FOLDER = Path(languages.__file__).parent
_FILE = "distilling.toml"
_PLAIN_OPERATION = re.compile(r"(?:math|float|char)\.(?!parse)(\w+)")


class Syntax(Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    """One `distilling.toml`. The keys are explained in docs/codist.md."""

    extends: str = ""
    functions: tuple[str, ...] = ()
    around_members: tuple[str, str] | None = None
    indented: bool = False
    declares: bool = True
    reserved: str = ""
    variable_case: str = "camel"
    function_case: str = "camel"
    pruned: tuple[str, ...] = ()
    literals: tuple[str, ...] = ()
    namespaces: tuple[str, ...] = ()
    nodes: dict[str, str] = {}
    types: dict[str, str] = {}
    rules: dict[str, str] = {}


class Unified(Struct, frozen=True, forbid_unknown_fields=True):
    """`results` has the built-ins by the type that they give, and `words` has the rest of the vocabulary."""

    words: str
    containers: str
    results: dict[str, str]
    rules: dict[str, str]


@dataclass(frozen=True)
class Table:
    """`rules` are by the kind and text that they match. `statics` names a library class's functions."""

    syntax: Syntax
    nodes: Mapping[str, Term]
    types: Mapping[str, str]
    rules: Mapping[tuple[str, str], list[tuple[Term, Term]]]
    statics: Mapping[tuple[str, str], str]


def distilled_languages() -> list[str]:
    return [name for name in SUFFIXES if (_FOLDER / name / _FILE).exists()]


def distilled_language(name: str) -> str:
    if (language := grammar_named(name)) not in distilled_languages():
        raise CannotRunError(f"{name} cannot be distilled. {', '.join(distilled_languages())} can.")
    return language


@cache
def table_of(language: str) -> Table:
    syntax = _syntax(language)
    rules: dict[tuple[str, str], list[tuple[Term, Term]]] = {}
    for keys, result in (*syntax.rules.items(), *unified().rules.items()):
        for pattern in map(formula, keys.split(" ; ")):
            rules.setdefault((pattern.kind, pattern.text), []).append((pattern, formula(result)))
    nodes = {kind: formula(text) for kinds, text in syntax.nodes.items() for kind in kinds.split()}
    types = {name: unified_name for unified_name, names in syntax.types.items() for name in names.split()}
    return Table(syntax, nodes, types, rules, dict(_statics(language)))


@cache
def unified() -> Unified:
    return msgspec.toml.decode(Path(__file__).with_name("unified.toml").read_bytes(), type=Unified)


@cache
def results() -> Mapping[str, str]:
    return {name: kind for kind, names in unified().results.items() for name in names.split()}


@cache
def containers() -> frozenset[str]:
    return frozenset(unified().containers.split())


@cache
def vocabulary() -> frozenset[str]:
    """The words of distilled code. All others are names."""
    return frozenset((*unified().words.split(), *containers(), *results()))


def _syntax(folder: str) -> Syntax:
    own = tomllib.loads((_FOLDER / folder / _FILE).read_text("utf-8"))
    if "extends" in own:
        base = _syntax(own["extends"])
        own["nodes"] = base.nodes | own["nodes"]
        own["rules"] |= base.rules
    return msgspec.convert(own, Syntax)


def _statics(language: str) -> Iterator[tuple[tuple[str, str], str]]:
    """Without a compiler, a row can serve only where the code names the class, as in `Math.Ceiling`."""
    for owners, rows in load_sections(_FOLDER / language / "library" / "tables", language, {}).items():
        for members, row in rows.items():
            if isinstance(row, str) and (operation := _PLAIN_OPERATION.fullmatch(row)):
                for owner in re.findall(r"(\w+)(?: \||$)", owners):
                    yield from (((owner, each), operation[1]) for each in re.findall(r"(\w+)\(", members))
