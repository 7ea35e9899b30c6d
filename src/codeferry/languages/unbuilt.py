"""Finds the tests and helpers that do not compile, since a build tool would stop at the first."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from msgspec import structs

from codeferry.languages.protocol import Definition, Language
from codeferry.pivot.declarations import Role
from codeferry.pivot.program import Program
from codeferry.records.candidates import Candidate, Refusal
from codeferry.records.code import Diagnostic, Project, Symbols
from codeferry.records.verdicts import Category


def unbuilt(
    language: Language, project: Project, program: Program, symbols: Symbols, errors: Sequence[Diagnostic]
) -> dict[str, Refusal]:
    """A refusal for each function with an error that is no unit. Among a skeleton's bodies, it raises."""
    if not errors or language.locate is None:
        return {}
    as_units = replace(program, modules=tuple(replace(each, role=Role.SOURCE) for each in program.modules))
    with_tests = structs.replace(project, sources=project.sources | project.tests)
    places = language.locate(with_tests, as_units, symbols)
    return {
        function: Refusal(Category.COMPILE_ERROR, error.message, best=Candidate(places[function].code))
        for function, error in first_errors(places, errors).items()
        if function not in program.units
    }


def first_errors(places: Mapping[str, Definition], errors: Sequence[Diagnostic]) -> dict[str, Diagnostic]:
    """The first error within each function that has one."""
    return {
        function: error
        for error in reversed(errors)
        for function, place in places.items()
        if place.file == error.file and place.line <= error.line <= place.end_line
    }
