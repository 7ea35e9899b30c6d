"""Everything that is decided about a program before any of it is written in Java."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from codeferry.config.settings import Settings
from codeferry.languages.java.writer.access import Access
from codeferry.languages.java.writer.library import Library
from codeferry.languages.java.writer.names import SUPPORT, Names, package_name
from codeferry.languages.java.writer.types import (
    Types,
    held,
    interface_for,
    is_generic_array,
    library_class,
    variables_in,
)
from codeferry.languages.planning.enum_bodies import without_enum_bodies
from codeferry.languages.planning.hierarchy import Hierarchy, constructors, fields, methods
from codeferry.languages.planning.overloads import type_word
from codeferry.languages.planning.references import References, without_unused_prelude
from codeferry.languages.planning.words import pascal_case
from codeferry.pivot.declarations import (
    Declaration,
    Function,
    FunctionKind,
    Role,
    TypeDeclaration,
    TypeKind,
    Visibility,
)
from codeferry.pivot.expressions import Operation, Sequence
from codeferry.pivot.passes.abilities import Abilities
from codeferry.pivot.passes.lowering import Lowering
from codeferry.pivot.program import Program
from codeferry.pivot.statements import Block
from codeferry.pivot.traversal import walk
from codeferry.pivot.types import (
    I32,
    Array,
    Declared,
    Signature,
    Simple,
    Text,
    Type,
    Variable,
)
from codeferry.records.code import Symbol, Symbols

_COPY = "object.copy_fields"


class Plan:
    def __init__(self, program: Program, settings: Settings) -> None:
        self.program = program = without_unused_prelude(without_enum_bodies(program))
        self._settings = settings
        self.hierarchy = Hierarchy(program)
        self.references = References(program, self.hierarchy)
        protocols = Library(settings, ()).protocols
        self.names = Names(program, self.hierarchy, protocols, settings.names)
        self.library = Library(settings, self.names.of_types)
        sources = [each.package for each in program.modules if each.role is Role.SOURCE and each.members]
        self.root = package_name(min(sources, key=len, default=()) or [program.name])
        self.access = Access(program, self.hierarchy, self.references, self.names, self.package)
        self.type_parameters = {each.id: self._type_parameters(each) for each in program.types.values()}
        self.overloaded: set[str] = set()
        self.clashing: set[str] = set()
        self._name_functions()

    def package(self, declaration: str) -> str:
        module = self.program.module_of[declaration]
        if module.role is Role.PRELUDE or not module.package:
            return self.root
        return package_name(module.package)

    def owner(self, member: Declaration) -> TypeDeclaration:
        return self.program.types[member.owner or ""]

    def types_in(self, place: Declaration | None) -> Types:
        return Types(self.program, self.names, self.library, self.type_parameters, place)

    def bodies(self, function: Function) -> Iterator[Block]:
        """As it was, and then with side effects out of its expressions, in case Java cannot say that."""
        if not any(isinstance(node, Sequence) for node in walk(function.body or ())):
            yield self._light.body(function)
        yield self._thorough.body(function)

    def result(self, function: Function) -> Type:
        """Java's own interfaces settle it for some methods."""
        return I32 if function.protocol in ("hash", "compare") else function.result

    def is_static(self, function: Function) -> bool:
        """JUnit runs a test on an instance, even one that needs none."""
        return function.static and function.id not in self._run_by_junit

    @cached_property
    def _run_by_junit(self) -> set[str]:
        steps = (
            (*each.before_each, *(test.function for test in each.tests), *each.after_each)
            for each in self.program.suites
        )
        return {name for names in steps for name in names}

    @cached_property
    def copied(self) -> set[str]:
        """The types whose instances are copied field by field, which takes a method of their own."""
        copying = (
            each for each in self.program.functions.values() if _COPY in self.references.uses(each).operations
        )
        nodes = (node for each in copying for node in walk(each.body or ()) if isinstance(node, Operation))
        kinds = (node.arguments[0].type for node in nodes if node.name == _COPY)
        return {kind.name for kind in kinds if isinstance(kind, Declared)}

    def is_record(self, declaration: TypeDeclaration) -> bool:
        own = [each for each in fields(declaration) if not each.static]
        made = constructors(declaration)
        is_plain = (
            len(made) == 1
            and made[0].synthetic
            and [each.name for each in made[0].parameters] == [each.name for each in own]
        )
        stands_alone = declaration.base is None and not self.hierarchy.descendants[declaration.id]
        return (
            declaration.kind is TypeKind.RECORD
            and is_plain
            and stands_alone
            and all(map(self.access.is_final, own))
        )

    def takes_arguments(self, function: Function) -> bool:
        """Whether it is an entry point that gets the parameter which Java demands and it does not have."""
        return function.protocol == "main" and not function.parameters and self.names[function.id] == "main"

    def erased(self, kind: Type) -> str:
        """As `Class.getTypeName` gives it."""
        match kind := held(kind):
            case Array(element) if not is_generic_array(kind):
                return f"{self.erased(element)}[]"
            case Variable(_, bound):
                return self.erased(bound)
            case Declared(name) if name in self.program.types:
                return self.binary_name(name)
        outer, _, inner = library_class(kind, self.library).partition(".")
        qualified = f"{self.root}.{outer}" if outer == SUPPORT else self.library.classes.get(outer, outer)
        return f"{qualified}${inner}" if inner else qualified

    def binary_name(self, name: str) -> str:
        outermost = self.names.outermost[name]
        inner = "" if outermost == name else f"${self.names[name]}"
        return f"{self.package(name)}.{self.names[outermost]}{inner}"

    @cached_property
    def symbols(self) -> Symbols:
        program = self.program
        return Symbols(
            types={name: Symbol(self.binary_name(name)) for name in program.types},
            fields={
                name: Symbol(self.binary_name(each.owner or ""), self.names[name])
                for name, each in program.fields.items()
            },
            functions={name: self._symbol(each) for name, each in program.functions.items()},
        )

    def _symbol(self, function: Function) -> Symbol:
        owner = self.binary_name(function.owner or "")
        if function.kind is FunctionKind.INITIALISER:
            place = (
                self.names[function.initialises]
                if function.initialises
                else f"{{{self._block_number(function)}}}"
            )
            return Symbol(owner, "<clinit>" if function.static else "<fields>", (place,))
        kinds = (
            [Array(Text())] if self.takes_arguments(function) else [each.type for each in function.parameters]
        )
        name = "<init>" if function.kind is FunctionKind.CONSTRUCTOR else self.names[function.id]
        return Symbol(owner, name, tuple(map(self.erased, kinds)))

    def _block_number(self, block: Function) -> int:
        members = (each for each in self.owner(block).members if isinstance(each, Function))
        alike = [
            each.id
            for each in members
            if (each.kind, each.static, each.initialises) == (block.kind, block.static, None)
        ]
        return alike.index(block.id) + 1

    @cached_property
    def _light(self) -> Lowering:
        abilities = Abilities(
            text_unit="utf16",
            loop_steps=True,
            do_while=True,
            labels=True,
            assigns_in_expressions=True,
            captures_values=True,
        )
        return Lowering(self.program, abilities, self._settings.integers)

    @cached_property
    def _thorough(self) -> Lowering:
        abilities = Abilities(text_unit="utf16", assigns_locals_in_expressions=True, captures_values=True)
        return Lowering(self.program, abilities, self._settings.integers)

    def _type_parameters(self, declaration: TypeDeclaration) -> tuple[Variable, ...]:
        """A nested class is static, so it takes as its own those of the classes around it that it uses."""
        kinds = [each.type for each in fields(declaration) if not each.static]
        kinds += [*declaration.interfaces, *filter(None, [declaration.base])]
        for member in declaration.members:
            kinds += (
                [member.result, *(each.type for each in member.parameters)]
                if isinstance(member, Function)
                else []
            )
        used = {each.name for kind in kinds for each in variables_in(kind)}
        around = self._type_parameters(self.program.types[declaration.owner]) if declaration.owner else ()
        own = {each.name for each in declaration.type_parameters}
        return (*declaration.type_parameters, *(each for each in around if each.name in used - own))

    def _name_functions(self) -> None:
        """Functions that Java could not tell apart by their erased parameters get longer names."""
        taken: dict[tuple[str, str], dict[tuple[str, ...], str]] = defaultdict(dict)
        functions = sorted(
            self.program.functions.values(), key=lambda each: (each.protocol is None, each.visibility.value)
        )
        for function in (each for each in functions if each is self.hierarchy.family(each)[0]):
            family = self.hierarchy.family(function)
            owners = {each.owner or "" for each in family}
            if function.kind is FunctionKind.METHOD and not function.static:
                owners |= {each.id for owner in owners for each in self.hierarchy.descendants[owner]}
            erased = tuple(self.erased(each.type) for each in function.parameters)
            name = self._wished(function)
            while function.kind is FunctionKind.METHOD and any(
                erased in taken[owner, name] for owner in owners
            ):
                is_hidden = function.visibility is Visibility.PRIVATE and not name.endswith("Internal")
                name += (
                    "Internal"
                    if is_hidden
                    else "".join(pascal_case(type_word(each.type)) for each in function.parameters) or "Too"
                )
            if function.kind is FunctionKind.CONSTRUCTOR and erased in taken[function.owner or "", name]:
                self.clashing.add(function.id)
            for owner in owners if function.kind is not FunctionKind.INITIALISER else ():
                taken[owner, name][erased] = function.id
            for each in family:
                self.names[each.id] = name
        for overloads in (each for each in taken.values() if len(each) > 1):
            families = (self.hierarchy.family(self.program.functions[name]) for name in overloads.values())
            self.overloaded.update(each.id for family in families for each in family)

    def _wished(self, function: Function) -> str:
        family = self.hierarchy.family(function)
        if any(each.protocol == "call" for each in family):
            bases = (
                kind for each in self.hierarchy.lineage(function.owner or "") for kind in each.interfaces
            )
            return next(
                (interface_for(each).method for each in map(held, bases) if isinstance(each, Signature)),
                "apply",
            )
        others = (each for each in methods(self.owner(function)) if each is not function)
        takes_object = [each.type for each in function.parameters] == [Simple.ANY]
        if (
            takes_object
            and self.names.wished(function) == "compareTo"
            and any(each.protocol == "compare" for each in others)
        ):
            # That is the signature of the bridge that the compiler makes for the other one.
            return "compareToObject"
        if function.protocol == "main":
            is_called = any(
                function.id in self.references.uses(each).called for each in self.program.functions.values()
            )
            fits = function.result is Simple.VOID and (function.parameters or not is_called)
            return "main" if fits else "run"
        return self.names.wished(function)
