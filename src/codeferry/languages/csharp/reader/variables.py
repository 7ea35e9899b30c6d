"""Which of a function's variables live in cells, and what its local functions take from around them.

The pivot's lambdas capture values. So a variable that is shared with one and also changed, or that a
callee assigns through `ref` or `out`, is kept in an array of one element.
"""

from collections import defaultdict

from codeferry.languages.csharp.reader.catalogue import Catalogue
from codeferry.languages.csharp.reader.facts import NONE, Node
from codeferry.languages.csharp.reader.survey import referenced, stored_into

_CALLED_AT_ONCE = ("System.Linq.Enumerable", "System.Array", "System.Collections.Generic.List")
_KEEPS_ITS_ARGUMENT = ("Add", "Insert", "Append", "Prepend", "Repeat", "Fill", "DefaultIfEmpty")


class Variables:
    def __init__(self, catalogue: Catalogue, body: Node | None) -> None:
        self._catalogue = catalogue
        self.written: set[int] = set()
        self.cells: set[int] = set()
        self.local_functions: dict[int, Node] = {}
        self._captured: dict[int, dict[int, None]] = defaultdict(dict)
        self._callees: dict[int, set[int]] = defaultdict(set)
        self._outliving: set[int] = set()
        if body is not None:
            self._visit(body, (), at_once=False)
            self._capture_for_callees()
        self.cells |= {
            each for function in self._outliving for each in self._captured[function]
        } & self.written

    def captured_by(self, function: int) -> list[int]:
        return list(self._captured[function])

    def _visit(self, node: Node, within: tuple[int, ...], *, at_once: bool) -> None:
        """`within` are the nested functions around the node. With `at_once`, its value is not kept."""
        for place in stored_into(self._catalogue.facts, node):
            self._note_store(node, referenced(place), within)
        if node.kind in ("LocalReference", "ParameterReference"):
            for function in self._crossed(referenced(node), within):
                self._captured[function][referenced(node)] = None
        elif node.kind in ("AnonymousFunction", "LocalFunction"):
            within = (*within, self._enter(node, at_once=at_once))
        elif node.kind in ("Invocation", "MethodReference"):
            self._note_call(node, within)
        at_once = self._passes_on(node, at_once=at_once)
        for child in node.children():
            self._visit(child, within, at_once=at_once)

    def _note_store(self, store: Node, variable: int, within: tuple[int, ...]) -> None:
        if variable == NONE or self._catalogue.symbol(variable).kind not in ("Local", "Parameter"):
            return
        if not (store.kind == "DeconstructionAssignment" and store["Target"].kind == "DeclarationExpression"):
            self.written.add(variable)
        parameter = self._catalogue.symbol(store.number("Parameter")) if store.kind == "Argument" else None
        if self._crossed(variable, within) or (parameter and self._takes_cell(parameter.owner)):
            self.cells.add(variable)

    def _takes_cell(self, method: int) -> bool:
        return self._catalogue.symbol(method).ours or self._catalogue.symbol(method).kind == "DelegateInvoke"

    def _enter(self, node: Node, *, at_once: bool) -> int:
        function = node.number("Symbol")
        if node.kind == "LocalFunction":
            self.local_functions[function] = node
        if is_iterator(node) if node.kind == "LocalFunction" else not at_once:
            self._outliving.add(function)
        return function

    def _note_call(self, node: Node, within: tuple[int, ...]) -> None:
        callee = node.number("TargetMethod" if node.kind == "Invocation" else "Method")
        if self._catalogue.symbol(callee).kind == "LocalFunction":
            for function in within:
                self._callees[function].add(callee)
            if node.kind == "MethodReference":
                self._outliving.add(callee)

    def _passes_on(self, node: Node, *, at_once: bool) -> bool:
        """Whether the lambdas directly under a node are done with by the time its statement ends."""
        if node.kind != "Invocation":
            return at_once and node.kind in ("Argument", "Conversion", "DelegateCreation", "TranslatedQuery")
        method = self._catalogue.symbol(node.number("TargetMethod"))
        if (
            self._catalogue.symbol(method.owner).id not in _CALLED_AT_ONCE
            or method.name in _KEEPS_ITS_ARGUMENT
        ):
            return False
        return at_once or not self._catalogue.class_of(node.type).name.endswith("Enumerable")

    def _crossed(self, variable: int, within: tuple[int, ...]) -> tuple[int, ...]:
        """The nested functions that stand between a variable's declaration and this use."""
        home = self._catalogue.symbol(variable).owner
        if self._catalogue.symbol(variable).kind == "Parameter" and is_primary(self._catalogue, home):
            return ()
        return within[within.index(home) + 1 :] if home in within else within

    def _capture_for_callees(self) -> None:
        grew = True
        while grew:
            grew = False
            for function, callees in self._callees.items():
                for variable in [each for callee in callees for each in self._captured[callee]]:
                    if variable not in self._captured[function] and not self._declares(function, variable):
                        self._captured[function][variable] = None
                        grew = True

    def _declares(self, function: int, variable: int) -> bool:
        while variable not in (NONE, function):
            variable = self._catalogue.symbol(variable).owner
        return variable == function


def is_primary(catalogue: Catalogue, method: int) -> bool:
    """Whether it is a constructor whose parameters stand beside the name of its class."""
    found = catalogue.symbol(method)
    return found.kind == "Constructor" and found.source is not None and found.source.text.startswith("(")


def is_iterator(function: Node) -> bool:
    def yields(node: Node) -> bool:
        inner = (each for each in node.children() if each.kind not in ("LocalFunction", "AnonymousFunction"))
        return node.kind in ("YieldReturn", "YieldBreak") or any(map(yields, inner))

    return yields(function)
