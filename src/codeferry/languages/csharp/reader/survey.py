"""What only the whole project shows: which enums are used as numbers, and which structs change."""

from collections import Counter

from codeferry.languages.csharp.reader.facts import NONE, Facts, Node, Symbol

ASSIGNMENTS = frozenset(
    {"SimpleAssignment", "CompoundAssignment", "CoalesceAssignment", "DeconstructionAssignment"}
    | {"Increment", "Decrement"}
)
_TEXT_STREAMS = frozenset({"System.IO.TextReader", "System.IO.TextWriter"})
_OVER_STREAMS = ("System.IO.StreamReader", "System.IO.StreamWriter")
_VARIABLES = {
    "LocalReference": "Local",
    "ParameterReference": "Parameter",
    "FieldReference": "Field",
    "PropertyReference": "Property",
    "EventReference": "Event",
}


def derives_streams(facts: Facts) -> bool:
    """Whether a project has a reader or a writer that is more than the console or a string."""
    return any(
        each.id in _OVER_STREAMS or (each.ours and not _TEXT_STREAMS.isdisjoint(each.lineage))
        for each in facts.symbols
    )


def referenced(node: Node) -> int:
    """The variable, field or property that a node names."""
    if node.kind == "DeclarationExpression":
        return referenced(node["Expression"])
    return node.number(_VARIABLES.get(node.kind, ""))


def stored_into(facts: Facts, node: Node) -> list[Node]:
    """The places that this one operation assigns, or lets a callee assign."""
    if node.kind in ASSIGNMENTS:
        return _places(node["Target"])
    if (
        node.kind == "Argument"
        and (number := node.number("Parameter")) != NONE
        and facts.symbols[number].passing
    ):
        return _places(node["Value"])
    return []


def _places(target: Node) -> list[Node]:
    if target.kind == "DeclarationExpression":
        return _places(target["Expression"])
    if target.kind == "Tuple":
        return [place for element in target.all("Elements") for place in _places(element)]
    # Assigning part of a tuple replaces the tuple.
    return [target, *(_places(target["Instance"]) if target.word("IsTupleItem") else ())]


class Survey:
    def __init__(self, facts: Facts) -> None:
        self._facts = facts
        self.assigned: set[int] = set()
        self.assigned_again: set[int] = set()  # twice by one constructor, or in a loop
        self.changed_classes: set[int] = set()
        self.numeric_enums: set[int] = set()
        for symbol in facts.symbols:
            nodes = list(symbol.body.walk()) if symbol.body else []
            for node in nodes:
                self._note_stores(symbol, node)
                self._note_numbers(node)
            if symbol.kind in ("Constructor", "StaticConstructor"):
                self._note_repeats(nodes)

    def _note_repeats(self, nodes: list[Node]) -> None:
        looped = [
            inner for each in nodes if each.kind in ("For", "ForEach", "While") for inner in each.walk()
        ]
        stores = Counter(
            referenced(place) for each in nodes + looped for place in stored_into(self._facts, each)
        )
        self.assigned_again |= {number for number, count in stores.items() if count > 1}

    def _note_stores(self, member: Symbol, node: Node) -> None:
        for place in stored_into(self._facts, node):
            if (number := referenced(place)) == NONE:
                continue
            self.assigned.add(number)
            if holder := place.get("Instance"):
                kind = holder.word("ReferenceKind")
                is_being_made = kind == "ImplicitReceiver" or (kind and member.kind == "Constructor")
                if not is_being_made:
                    self.changed_classes.add(self._facts.symbols[number].owner)

    def _note_numbers(self, node: Node) -> None:
        if node.kind not in ("Conversion", "Binary", "Unary", "CompoundAssignment", "Increment", "Decrement"):
            return
        if (enum := self._enum_of(node.type)) == NONE:
            return
        if node.constant:
            members = self._facts.symbols[enum].members
            if all(
                self._facts.symbols[each].constant != node.constant for each in members
            ) and node.constant != [None]:
                self.numeric_enums.add(enum)
        elif node.kind != "Conversion" or self._is_number(node["Operand"].type):
            self.numeric_enums.add(enum)

    def _enum_of(self, type_number: int) -> int:
        symbol = self._class_of(type_number)
        return symbol if symbol != NONE and self._facts.symbols[symbol].kind == "Enum" else NONE

    def _is_number(self, type_number: int) -> bool:
        symbol = self._class_of(type_number)
        return symbol != NONE and self._facts.symbols[symbol].kind == "Struct"

    def _class_of(self, type_number: int) -> int:
        fact = self._facts.types[type_number] if type_number != NONE else None
        if fact is None or fact.symbol == NONE:
            return NONE
        is_nullable = self._facts.symbols[fact.symbol].id == "System.Nullable"
        return self._class_of(fact.arguments[0]) if is_nullable else fact.symbol
