"""Types, as far as one function shows them. They decide what `/` means, and fill in what was not declared."""

from collections.abc import Iterable, Mapping

from codeferry.distillation.tables import containers, results
from codeferry.distillation.terms import Term

UNKNOWN, INT, FLOAT, BOOL, STRING, CHAR, VOID = (
    Term("type", name) for name in ("var", "int", "float", "bool", "string", "char", "void")
)
_TESTS = frozenset(("==", "!=", "<", "<=", ">", ">=", "&&", "||", "!"))
_ON_TEXT = frozenset(("tolower", "toupper", "replace", "split", "trim", "startswith", "endswith"))
_ON_ITEMS = frozenset(("length", "sort", "sorted", "reverse", "slice", "sum", "add", "contains"))


def type_of(term: Term, known: Mapping[str, Term]) -> Term:
    match term:
        case Term("number", text):
            return FLOAT if "." in text or ("e" in text and "x" not in text) else INT
        case Term("string", text):
            return CHAR if len(text) == 1 else STRING
        case Term("name" | "call", name) if name in known:
            return known[name]
        case Term("name" | "call", name, parts) if name in results():
            return _result(results()[name], [type_of(each, known) for each in parts])
        case Term("binary" | "prefix", sign) if sign in _TESTS:
            return BOOL
        case Term("binary", "/"):
            return FLOAT
        case Term("binary" | "prefix" | "postfix", _, parts):
            return _widest([type_of(each, known) for each in parts])
        case Term("conditional", _, (_, *choices)):
            return next((kind for each in choices if (kind := type_of(each, known)) != UNKNOWN), UNKNOWN)
        case Term("index", _, (whole, _)):
            return element_of(type_of(whole, known))
        case Term("new", _, (kind, *_)) | Term("as", _, (_, kind)):
            return kind
        case Term("list", _, (first, *_)):
            return _vector(type_of(first, known))
    return UNKNOWN


def element_of(kind: Term) -> Term:
    return CHAR if kind == STRING else kind.parts[-1] if kind.parts else UNKNOWN


def is_whole(kind: Term) -> bool:
    return kind in (INT, CHAR)


def guessed_from_use(name: Term, uses: Iterable[Term]) -> Term:
    """For a parameter with no type. `uses` are all the terms of the function."""
    found = set[str]()
    for use in uses:
        sides = [each.kind == "index" and each.parts[0] == name for each in use.parts]
        if any(sides) and any(each.kind == "string" for each in use.parts):
            found.add("text")
        if name in use.parts:
            found.add(_hint(use, name))
    hints = (("text", STRING), ("items", _vector(INT)), ("object", UNKNOWN), ("number", INT))
    return next((kind for hint, kind in hints if hint in found), UNKNOWN)


def _hint(use: Term, name: Term) -> str:
    is_first = use.parts[0] == name
    if use.kind == "binary" and any(each.kind == "string" for each in use.parts):
        return "text"
    if use.kind == "call" and is_first and use.text in _ON_TEXT | _ON_ITEMS:
        return "text" if use.text in _ON_TEXT else "items"
    if (use.kind == "index" and is_first) or use.kind == "for":
        return "items"
    return "object" if use.kind in ("member", "method") and is_first else "number"


def _result(kind: str, given: list[Term]) -> Term:
    first = given[0] if given else UNKNOWN
    match kind:
        case "same":
            return first
        case "element":
            return element_of(first)
        case "widest":
            return _widest(given) if given[1:] or first.text not in containers() else element_of(first)
        case "repeated":
            return _vector(given[-1] if given else UNKNOWN)
        case "range":
            return _vector(INT)
    return Term("type", kind)


def _widest(kinds: list[Term]) -> Term:
    wider = (each for name in ("vector", "string", "float", "var") for each in kinds if each.text == name)
    return next(wider, INT if all(map(is_whole, kinds)) else kinds[0])


def _vector(element: Term) -> Term:
    return Term("type", "vector", (element,))
