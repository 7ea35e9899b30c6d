"""Transient fields, in a program that stores objects. Each class gets a method that empties its own."""

from dataclasses import replace

from codeferry.pivot.declarations import Annotation, Declaration, Field, TypeDeclaration, Visibility
from codeferry.pivot.expressions import FieldAccess, Literal, Operation, This
from codeferry.pivot.passes.building import store
from codeferry.pivot.program import Program
from codeferry.pivot.testing import helper_function
from codeferry.pivot.traversal import walk
from codeferry.pivot.types import Char, Declared, Float, Int, Simple, Type

TRANSIENT = Annotation("transient")


def with_transients_forgotten(program: Program) -> Program:
    if not any(TRANSIENT in each.annotations for each in program.fields.values()):
        return program
    nodes = (node for function in program.functions.values() for node in walk(function.body or ()))
    if not any(isinstance(node, Operation) and node.name == "output.write_object" for node in nodes):
        return program
    modules = (replace(each, members=tuple(map(_extended, each.members))) for each in program.modules)
    return replace(program, modules=tuple(modules))


def _extended(declaration: Declaration) -> Declaration:
    if not isinstance(declaration, TypeDeclaration):
        return declaration
    this = This(type=Declared(declaration.id))
    body = tuple(
        store(FieldAccess(each.id, this, type=each.type), _default(each.type))
        for each in declaration.members
        if isinstance(each, Field) and TRANSIENT in each.annotations and not each.static
    )
    forget = helper_function(declaration, f"forgetTransientsOf{declaration.name}", body)
    added = [replace(forget, synthetic=True, visibility=Visibility.PRIVATE)] if body else []
    return replace(declaration, members=(*map(_extended, declaration.members), *added))


def _default(kind: Type) -> Literal:
    defaults: dict[type, int | float | str] = {Int: 0, Float: 0.0, Char: "\0"}
    return Literal(False if kind is Simple.BOOL else defaults.get(type(kind)), type=kind)
