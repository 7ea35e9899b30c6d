"""How functions are called, where Python has other ways than the source."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from codeferry.languages.planning.hierarchy import Hierarchy, constructors, fields, initialisers, methods
from codeferry.languages.planning.references import References
from codeferry.languages.python.writer.layout import Layout
from codeferry.pivot.declarations import (
    Declaration,
    Field,
    Function,
    FunctionKind,
    Parameter,
    TypeDeclaration,
    TypeKind,
    Visibility,
)
from codeferry.pivot.expressions import Assign, Call, Expression, FieldAccess, Index, Local, Operation, This
from codeferry.pivot.passes.default_arguments import Telescope, telescopes
from codeferry.pivot.program import Program
from codeferry.pivot.statements import Evaluate, ForEach, Return
from codeferry.pivot.traversal import Node, children, walk
from codeferry.pivot.types import Declared


class Conventions:
    """A type's `primary` constructor is its `__init__`, and the others are class methods.

    One that must also set up an existing object, as for a subclass, is `split` into a method that does so
    and a class method around it. The values of a `callable` interface are plain functions. The `accessors`
    of a record give way to its fields.
    """

    def __init__(
        self, program: Program, hierarchy: Hierarchy, references: References, layout: Layout
    ) -> None:
        self._layout = layout
        self._program, self._hierarchy, self._references = program, hierarchy, references
        types = program.types.values()
        self.folded = {short: telescope for each in types for short, telescope in self._telescopes(each)}
        self.defaults: dict[str, tuple[Expression, ...]] = {}
        for telescope in sorted(self.folded.values(), key=lambda each: len(each.defaults)):
            self.defaults[telescope.target] = telescope.defaults
        self._widened = {
            each.target
            for short, each in self.folded.items()
            if program.functions[short].visibility is not Visibility.PRIVATE
        }
        self.primary = {each.id: first.id for each in types if (first := self._primary(each))}
        self.split = self._split()
        self.accessors = {method: field for each in types for method, field in self._accessors(each)}
        self.callable: set[str] = set()
        self.called_directly: set[str] = set()
        self._choose_callables()

    def target(self, function: str) -> Function:
        """The function whose definition serves this one."""
        return self._program.functions[self.folded[function].target if function in self.folded else function]

    def required(self, function: Function) -> tuple[Parameter, ...]:
        return function.parameters[: len(function.parameters) - len(self.defaults.get(function.id, ()))]

    def is_private(self, member: Declaration) -> bool:
        return member.visibility is Visibility.PRIVATE and member.id not in self._widened

    def is_primary(self, constructor: Function) -> bool:
        return self.primary.get(constructor.owner or "") == constructor.id

    def is_factory(self, function: Function) -> bool:
        """Whether it is a constructor whose own code is a class method."""
        is_constructor = function.kind is FunctionKind.CONSTRUCTOR
        return is_constructor and not self.is_primary(function) and function.id not in self.split

    def chained_to(self, constructor: Function) -> Function | None:
        """The constructor of its own type or of its base that it calls first."""
        for statement in constructor.body or ():
            match statement:
                case Evaluate(Call(callee, receiver=This())) if callee in self._program.functions:
                    if self._program.functions[callee].kind is FunctionKind.CONSTRUCTOR:
                        return self.target(callee)
        return None

    def delegates(self, constructor: Function) -> bool:
        first = self.chained_to(constructor)
        return first is not None and first.owner == constructor.owner

    def has_star(self, function: Function) -> bool:
        """Variable arguments are `*args` where nothing can tell the tuple from the caller's array."""
        if not (function.parameters and function.parameters[-1].variadic) or function.id in self.defaults:
            return False
        family = self._hierarchy.family(function)
        return all(each.parameters[-1].variadic and self._only_reads_last(each) for each in family)

    def abstract_method(self, interface: str) -> Function | None:
        lineage = self._hierarchy.lineage(interface)
        instance = [each for owner in lineage for each in methods(owner) if not each.static]
        overridden = {name for each in instance for name in each.overrides}
        open_ones = (each for each in instance if each.body is None and each.id not in overridden)
        return next((each for each in open_ones if each.protocol not in ("equals", "hash", "text")), None)

    def _telescopes(self, declaration: TypeDeclaration) -> Iterator[tuple[str, Telescope]]:
        groups: dict[tuple[str, bool], list[Function]] = defaultdict(list)
        for method in methods(declaration):
            groups[method.name, method.visibility is Visibility.PRIVATE].append(method)
        for overloads in (*groups.values(), constructors(declaration)):
            found = telescopes(self._program, overloads) if len(overloads) > 1 else {}
            if all(self._is_at_hand(each.defaults, declaration) for each in found.values()):
                yield from found.items()

    def _is_at_hand(self, values: tuple[Expression, ...], owner: TypeDeclaration) -> bool:
        """A default is evaluated on import, when only constants and some enums are sure to be there."""
        used = (self._program.fields[node.field] for node in walk(values) if isinstance(node, FieldAccess))
        return all(
            each.constant is not None or (each.enum_member and self._comes_before(each, owner))
            for each in used
        )

    def _comes_before(self, member: Field, owner: TypeDeclaration) -> bool:
        here, home = self._layout.module_of(owner.id), self._layout.module_of(member.id)
        if home != here:
            return self._layout.imports_at_top(here, home)
        enum = self._program.types[member.owner or ""]
        needed = self._references.named_by(self._references.reach(initialisers(enum, static=True)))
        stands_alone = all(
            enum.id in (name, self._owner_of(name)) or self._layout.module_of(name) != here for name in needed
        )
        return enum is not owner and stands_alone and not self._hierarchy.ancestors[enum.id]

    def _owner_of(self, member: str) -> str | None:
        found = self._program.fields.get(member) or self._program.functions.get(member)
        return found.owner if found else None

    def _primary(self, declaration: TypeDeclaration) -> Function | None:
        own = [each for each in constructors(declaration) if each.id not in self.folded]
        if declaration.kind is TypeKind.ENUM and len(own) > 1:
            return None
        called = Counter(first.id for each in own if (first := self.chained_to(each)))

        def rank(constructor: Function) -> tuple[bool, bool, int, int]:
            hidden = self.is_private(constructor) and declaration.kind is not TypeKind.RECORD
            return (
                hidden,
                self.delegates(constructor),
                -called[constructor.id],
                len(self.required(constructor)),
            )

        return min(own, key=rank, default=None)

    def _split(self) -> set[str]:
        every = [each for declaration in self._program.types.values() for each in constructors(declaration)]
        pending = [
            each
            for each in every
            if self.is_primary(each) or self._program.types[each.owner or ""].kind is TypeKind.ENUM
        ]
        pending += [first for each in every if not self.delegates(each) and (first := self.chained_to(each))]
        found: set[str] = set()
        while pending:
            constructor = self.target(pending.pop().id)
            if constructor.id not in found:
                found.add(constructor.id)
                pending.extend(filter(None, [self.chained_to(constructor)]))
        return found - set(self.primary.values())

    def _accessors(self, declaration: TypeDeclaration) -> Iterator[tuple[str, str]]:
        own = {field.id for field in fields(declaration)}
        for method in methods(declaration) if declaration.kind is TypeKind.RECORD else ():
            match method.body:
                case (Return(FieldAccess(field)),) if (
                    method.synthetic and field in own and not method.protocol
                ):
                    if len(self._hierarchy.family(method)) == 1:
                        yield method.id, field

    def _choose_callables(self) -> None:
        uses = [self._references.uses(each) for each in self._program.functions.values()]
        wanted = {kind.name for each in uses for kind in each.lambda_types if isinstance(kind, Declared)}
        tested = {kind.name for each in uses for kind in each.tested_types if isinstance(kind, Declared)}
        self.called_directly = {
            each.id
            for each in self._program.functions.values()
            if each.protocol == "call"
            and (each.owner in wanted or self._program.types[each.owner or ""].synthetic)
        }
        for name in sorted(wanted & self._program.types.keys()):
            lineage = self._hierarchy.lineage(name)
            instance = [each for owner in lineage for each in methods(owner) if not each.static]
            if any(each.id in tested for each in lineage) or any(each.body is not None for each in instance):
                continue
            method = self.abstract_method(name)
            family = {each.id for each in self._hierarchy.family(method)} if method else set()
            if not (method and method.protocol not in (None, "call")) and not self._calls_otherwise(family):
                self.callable.add(name)
                self.called_directly |= family

    def _calls_otherwise(self, family: set[str]) -> bool:
        """Whether a class with one of these methods already has another one as its `__call__`."""
        owners = {self._program.functions[name].owner or "" for name in family}
        affected = owners | {each.id for owner in owners for each in self._hierarchy.descendants[owner]}
        invoked = {each.id for each in self._program.functions.values() if each.protocol == "call"}
        others = (
            self._program.functions[name].owner or "" for name in (self.called_directly | invoked) - family
        )
        return any(self._hierarchy.inherits(each, other) for other in others for each in affected)

    def _only_reads_last(self, function: Function) -> bool:
        array = function.parameters[-1].name

        def is_array(node: Node) -> bool:
            return isinstance(node, Local) and node.name == array

        def only_reads(node: Node) -> bool:
            match node:
                case Assign(Index(target)) if is_array(target):
                    return False
                case Call(callee, (*others, last)) if is_array(last) and not any(map(is_array, others)):
                    spread = self._program.functions[callee]
                    return spread.id == function.id or self._passes_on(function, spread)
                case Index() | ForEach() | Operation("array.length"):
                    return True
            return not any(map(is_array, children(node)))

        return all(map(only_reads, walk(function.body or ())))

    def _passes_on(self, caller: Function, callee: Function) -> bool:
        # Only one step is followed, which keeps this from going round a cycle of calls.
        last = callee.parameters[-1]
        forwards = any(
            isinstance(node, Call)
            and any(isinstance(each, Local) and each.name == last.name for each in node.arguments)
            for member in self._hierarchy.family(callee)
            for node in walk(member.body or ())
        )
        return caller.id != callee.id and not forwards and self.has_star(callee)
