"""Members and classes that C# needs and the source did not."""

from collections.abc import Iterator

from codeferry.languages.braces.constants import quoted
from codeferry.languages.csharp.writer.allman import block
from codeferry.languages.csharp.writer.names import SUPPORT
from codeferry.languages.csharp.writer.plan import Plan
from codeferry.languages.csharp.writer.signatures import Signatures, constraints_on
from codeferry.pivot.declarations import Role, TypeDeclaration
from codeferry.pivot.types import Signature, Variable

_NAMING = ("type.name", "type.named", "type.error_text", "type.own_error_text", "type.default_text")


class Additions:
    def __init__(self, plan: Plan) -> None:
        self._plan, self._signatures = plan, Signatures(plan)

    def attributes(self, declaration: TypeDeclaration) -> list[str]:
        """A program that shows or looks up the names of classes needs those that the source gave them."""
        plan, symbol = self._plan, self._plan.program.symbols.types.get(declaration.id)
        is_wanted = (
            not plan.representation.operations.isdisjoint(_NAMING)
            and plan.role(declaration) is not Role.PRELUDE
        )
        name = ".".join(filter(None, (symbol.container, symbol.name))) if symbol else declaration.id
        return [f"[{SUPPORT}.SourceName({quoted(name)})]"] if is_wanted else []

    def static_constructor(self, declaration: TypeDeclaration) -> Iterator[list[str]]:
        """Even an empty one fixes when the statics are set."""
        plan, initialisers = self._plan, self._plan.initialisers
        lines = [f"{plan.names[each.id]}();" for each in initialisers.called_by(declaration, static=True)]
        if base := initialisers.timed_base(declaration):
            named = plan.names.reference(base.id, declaration)
            lines.insert(0, f"RuntimeHelpers.RunClassConstructor(typeof({named}).TypeHandle);")
        if lines or initialisers.is_timed(declaration):
            yield block(f"static {plan.names[declaration.id]}()", lines)

    def members(self, declaration: TypeDeclaration) -> Iterator[list[str]]:
        plan, types = self._plan, self._plan.types_in(declaration)
        own = types.own(declaration)
        for method in plan.left_abstract(declaration):
            shape = plan.shapes.seen_from(own, method)
            declared = self._signatures.declared(method, shape, types, plan.names[method.id])
            header = f"public abstract {declared} {constraints_on(shape.variables, types)}".rstrip()
            yield [header + (" { get; }" if method.id in plan.properties else ";")]
        if declaration.id in plan.copied:
            yield [f"internal {types.of(own)} ShallowCopy() => ({types.of(own)})MemberwiseClone();"]

    def implementation(self, interface: TypeDeclaration) -> Iterator[list[str]]:
        """For an interface that lambdas implement."""
        plan, types = self._plan, self._plan.types_in(interface)
        own = types.own(interface)
        if interface.id not in plan.implemented_by_lambdas or not (method := plan.left_to_a_lambda(own)):
            return
        shape, names = plan.shapes.seen_from(own, method), self._signatures.parameter_names(method)
        name = types.applied(plan.names.implementation(interface.id, None).rpartition(".")[2], own.arguments)
        constraints = constraints_on((each for each in own.arguments if isinstance(each, Variable)), types)
        delegate = types.of(Signature(shape.parameters, shape.result))
        header = f"internal sealed class {name}({delegate} implementation) : {types.of(own)} {constraints}"
        declared = self._signatures.declared(method, shape, types, plan.names[method.id])
        yield block(header.rstrip(), [f"public {declared} => implementation({', '.join(names)});"])
