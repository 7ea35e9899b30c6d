"""`default(T)`. Generic code holds null for it, which becomes a zero where `T` is known to have one."""

from functools import cached_property

from codeferry.languages.csharp.reader.facts import NONE, Facts, Node

_GIVING_DEFAULTS = ("OrDefault", "Find", "FindLast", "TryGetValue", "TryPop", "TryPeek", "TryDequeue")


class Defaults:
    def __init__(self, facts: Facts) -> None:
        self._facts = facts

    def may_be_null(self, type_number: int) -> bool:
        """Whether it is a type parameter of which some code makes a default value."""
        return type_number in self._parameters

    @cached_property
    def _parameters(self) -> set[int]:
        symbols = [each for each in self._facts.symbols if each.ours]
        nodes = [node for each in symbols if each.body for node in each.body.walk()]
        found = {each.type for each in symbols if each.kind == "Field" and not each.read_only}
        found |= {self._made_blank(node) for node in nodes}
        found = {each for each in found if self._is_parameter(each)}
        passed = {pair for node in nodes for pair in self._passed(node)}
        while (
            more := {given for taken, given in passed if taken in found and self._is_parameter(given)} - found
        ):
            found |= more
        return found

    def _made_blank(self, node: Node) -> int:
        if node.kind == "ArrayCreation" and node.get("Initializer") is None:
            return self._facts.types[node.type].arguments[0] if node.type != NONE else NONE
        if node.kind == "Invocation" and self._facts.symbols[node.number("TargetMethod")].name.endswith(
            _GIVING_DEFAULTS
        ):
            return node.type if self._is_parameter(node.type) else next(reversed(node.type_arguments), NONE)
        return node.type if node.kind == "DefaultValue" else NONE

    def _passed(self, node: Node) -> list[tuple[int, int]]:
        """The type parameters of what a node calls, each with its argument."""
        if node.kind != "Invocation":
            return []
        method = self._facts.symbols[node.number("TargetMethod")]
        owner = self._facts.symbols[method.owner]
        taken = method.type_parameters or (
            self._facts.types[owner.type].arguments if owner.type != NONE else []
        )
        return list(zip(taken, node.type_arguments, strict=False))

    def _is_parameter(self, type_number: int) -> bool:
        return type_number != NONE and self._facts.types[type_number].kind == "variable"
