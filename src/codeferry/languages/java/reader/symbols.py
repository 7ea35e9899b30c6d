"""Where the project's declarations live in the JVM."""

from collections.abc import Container

from codeferry.languages.java.reader.catalogue import Catalogue
from codeferry.languages.java.reader.facts import (
    CONSTRUCTOR,
    BlockFact,
    ClassFact,
    MethodFact,
    SymbolFact,
    VariableFact,
)
from codeferry.languages.java.reader.members import initialiser_id
from codeferry.records.code import Symbol, Symbols


def symbols_of(catalogue: Catalogue, functions: Container[str]) -> Symbols:
    """A constructor's signature has its declared parameters only. `functions` are the ids that were read."""
    symbols = Symbols({}, {}, {})
    for number, owner in enumerate(catalogue.facts.symbols):
        if isinstance(owner, ClassFact) and owner.definition is not None:
            symbols.types[owner.id] = Symbol(owner.binary)
            symbols.fields.update(
                (each.id, Symbol(owner.binary, each.binary)) for each in catalogue.captures(number).all
            )
            for member in owner.definition.members:
                _add_member(symbols, owner.binary, catalogue.facts.symbols[member], functions)
    return symbols


def _add_member(symbols: Symbols, binary: str, member: SymbolFact, functions: Container[str]) -> None:
    match member:
        case MethodFact():
            symbols.functions[member.id] = Symbol(binary, member.name, member.binary_erased)
        case BlockFact():
            symbols.functions[member.id] = _initialiser(binary, member.is_static)
        case VariableFact():
            symbols.fields[member.id] = Symbol(binary, member.name)
            if initialiser_id(member) in functions:
                symbols.functions[initialiser_id(member)] = _initialiser(binary, "static" in member.modifiers)


def _initialiser(binary: str, static: bool) -> Symbol:
    return Symbol(binary, "<clinit>" if static else CONSTRUCTOR)
