"""tree-sitter grammars, by language name. A grammar is all that choosing exemplars needs of a language."""

import importlib
from functools import cache

from tree_sitter import Language, Node, Parser

from codeferry.records.errors import CannotRunError

# The wheel's module and its function, where they are not `tree_sitter_NAME` and `language`.
_UNUSUAL = {"csharp": ("tree_sitter_c_sharp", "language"), "php": ("tree_sitter_php", "language_php_only")}

SUFFIXES = {
    "cpp": (".cpp", ".cc", ".cxx", ".hpp", ".hh", ".h"),
    "csharp": (".cs",),
    "go": (".go",),
    "java": (".java",),
    "javascript": (".js", ".mjs", ".cjs", ".jsx"),
    "php": (".php",),
    "python": (".py",),
    "ruby": (".rb",),
}
_ALIASES = {"c++": "cpp", "c#": "csharp", "js": "javascript", "py": "python"}


def grammar_named(name: str) -> str:
    language = _ALIASES.get(name.lower(), name.lower())
    if language not in SUFFIXES:
        raise CannotRunError(f"Unknown language {name!r}. There are grammars for {', '.join(SUFFIXES)}.")
    return language


@cache
def grammar(language: str) -> Language:
    module, function = _UNUSUAL.get(language, (f"tree_sitter_{language}", "language"))
    try:
        return Language(getattr(importlib.import_module(module), function)())
    except ModuleNotFoundError as error:
        raise CannotRunError(f"No grammar for {language}. Install {module.replace('_', '-')}.") from error


def parse(language: str, code: str) -> Node:
    return Parser(grammar(language)).parse(code.encode(errors="replace")).root_node
