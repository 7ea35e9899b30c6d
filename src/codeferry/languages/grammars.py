"""tree-sitter grammars, by language name. A grammar is all that choosing exemplars needs of a language."""

import importlib
from functools import cache

from tree_sitter import Language, Node, Parser

from codeferry.records.errors import CannotRunError

# The wheel's module and its function, where they are not `tree_sitter_NAME` and `language`.
_UNUSUAL = {"csharp": ("tree_sitter_c_sharp", "language"), "php": ("tree_sitter_php", "language_php_only")}


@cache
def grammar(language: str) -> Language:
    module, function = _UNUSUAL.get(language, (f"tree_sitter_{language}", "language"))
    try:
        return Language(getattr(importlib.import_module(module), function)())
    except ModuleNotFoundError as error:
        raise CannotRunError(f"No grammar for {language}. Install {module.replace('_', '-')}.") from error


def parse(language: str, code: str) -> Node:
    return Parser(grammar(language)).parse(code.encode(errors="replace")).root_node
