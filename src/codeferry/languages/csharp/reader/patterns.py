"""Patterns as conditions, and the switches that are made of them."""

from functools import partial

from codeferry.languages.csharp.reader.assignments import parts_of
from codeferry.languages.csharp.reader.catalogue import nullable
from codeferry.languages.csharp.reader.comparing import equal
from codeferry.languages.csharp.reader.conversions import boxed, unwrapped
from codeferry.languages.csharp.reader.facts import NONE, Node
from codeferry.languages.csharp.reader.jumps import allow_goto_case, with_labels
from codeferry.languages.csharp.reader.operators import compared
from codeferry.languages.csharp.reader.scope import Exit, Scope, pushed
from codeferry.languages.csharp.reader.statements import in_order
from codeferry.languages.csharp.reader.texts import Typed
from codeferry.languages.csharp.reader.values import known_type, placeholder
from codeferry.languages.reading.building import (
    TRUE,
    after,
    all_of,
    any_of,
    choice,
    compare,
    is_not_null,
    is_null,
    number,
    operation,
    type_literal,
)
from codeferry.languages.reading.unreadable import UnreadableError
from codeferry.pivot.expressions import (
    Binary,
    BinaryOperator,
    Cast,
    Comparison,
    Expression,
    Index,
    IsInstance,
    Local,
    Or,
    Sequence,
)
from codeferry.pivot.passes.building import code, negate, store
from codeferry.pivot.statements import (
    Block,
    Break,
    Comment,
    If,
    Labelled,
    Statement,
    Switch,
    SwitchCase,
    Throw,
)
from codeferry.pivot.traversal import walk
from codeferry.pivot.types import I32, Array, Builtin, Simple, Text

_ITEMS = {"text": "text.char_at", "list": "list.get"}
_SLICES = {"text": "text.substring", "list": "list.view", "array": "array.slice"}


def matches(scope: Scope, pattern: Node, subject: Typed) -> Expression:
    """The subject may be evaluated any number of times."""
    match pattern.kind:
        case "DiscardPattern":
            return TRUE
        case "NegatedPattern":
            return negate(matches(scope, pattern["Pattern"], subject))
        case "BinaryPattern":
            first = matches(scope, pattern["LeftPattern"], subject)
            if pattern.word("OperatorKind") == "Or":
                return Or(first, matches(scope, pattern["RightPattern"], subject), type=Simple.BOOL)
            _, narrowed = _narrowed(scope, subject, pattern["LeftPattern"].number("NarrowedType"))
            return all_of((first, matches(scope, pattern["RightPattern"], narrowed)))
        case "ConstantPattern" | "RelationalPattern":
            return _against(scope, pattern["Value"], subject, pattern.word("OperatorKind") or "Equals")
        case "DeclarationPattern" if pattern.word("MatchesNull"):
            return _binding(scope, pattern, subject)
        case "DeclarationPattern" | "TypePattern" | "RecursivePattern":
            test, narrowed = _narrowed(scope, subject, pattern.number("MatchedType"))
            return all_of((test, *_inner(scope, pattern, narrowed), _binding(scope, pattern, narrowed)))
        case "ListPattern":
            return all_of((*_items(scope, pattern, subject), _binding(scope, pattern, subject)))
    raise UnreadableError(f"the C# construct {pattern.kind}")


def _items(scope: Scope, pattern: Node, subject: Typed) -> list[Expression]:
    """The tests of a list pattern, on an array, a string or a list."""
    whole, patterns = subject.value, pattern.all("Patterns")
    family = "array" if isinstance(whole.type, Array) else "text" if whole.type == Text() else "list"
    if family == "list" and not (isinstance(whole.type, Builtin) and whole.type.name == family):
        raise UnreadableError(f"a list pattern on a {whole.type}")
    length = operation("list.size" if family == "list" else f"{family}.length", I32, whole)
    gap = next((at for at, each in enumerate(patterns) if each.kind == "SlicePattern"), len(patterns))
    is_open = gap < len(patterns)
    fits = compare(
        Comparison.GREATER_OR_EQUAL if is_open else Comparison.EQUAL, length, number(len(patterns) - is_open)
    )
    tests: list[Expression] = [is_not_null(whole), fits]
    for at, each in enumerate(patterns):
        from_end = Binary(BinaryOperator.SUBTRACT, length, number(len(patterns) - at - (at == gap)), type=I32)
        if at != gap:
            kind, place = scope.catalogue.type(each.number("InputType")), number(at) if at < gap else from_end
            item = (
                Index(whole, place, type=kind)
                if family == "array"
                else operation(_ITEMS[family], kind, whole, place)
            )
            tests.append(matches(scope, each, Typed(item, each.number("InputType"))))
        elif inner := each.get("Pattern"):
            part = operation(_SLICES[family], whole.type, whole, number(at), from_end)
            part = operation("list.copy", whole.type, part) if family == "list" else part
            tests.append(matches(scope, inner, Typed(part, subject.type)))
    return tests


def _narrowed(scope: Scope, subject: Typed, wanted: int) -> tuple[Expression, Typed]:
    """Whether the subject is a `wanted` that is not null, and the subject as one."""
    catalogue, value = scope.catalogue, subject.value
    if wanted in (NONE, subject.type, catalogue.held(subject.type)):
        test = TRUE if catalogue.is_value(subject.type) else is_not_null(value)
        return test, Typed(unwrapped(value), catalogue.held(subject.type))
    kind = nullable(known_type(scope, wanted))
    return IsInstance(boxed(value), kind, type=Simple.BOOL), Typed(
        unwrapped(Cast(boxed(value), type=kind)), wanted
    )


def _against(scope: Scope, constant: Node, subject: Typed, sign: str) -> Expression:
    if constant.unconverted().constant == [None]:
        return is_null(subject.value)
    if scope.type_of(constant) is Simple.ANY or scope.catalogue.held(constant.type) != constant.type:
        constant = constant.unconverted()
    value = scope.value(constant)
    if value.type == Text():
        return equal(subject.value, value)
    test, narrowed = _narrowed(scope, subject, constant.type)
    return all_of((test, compared(sign, narrowed.value, value)))


def _inner(scope: Scope, pattern: Node, whole: Typed) -> list[Expression]:
    positional = pattern.all("DeconstructionSubpatterns")
    steps: list[Statement] = []
    parts = parts_of(scope, whole, len(positional), steps) if positional else []
    tests = [
        after(steps, TRUE),
        *(matches(scope, each, part) for each, part in zip(positional, parts, strict=True)),
    ]
    for each in pattern.all("PropertySubpatterns"):
        with pushed(scope.receivers, whole.value):
            part = Typed(scope.place(each["Member"]), each["Member"].type)
        tests.append(matches(scope, each["Pattern"], part))
    return tests


def _binding(scope: Scope, pattern: Node, subject: Typed) -> Expression:
    if (variable := pattern.number("DeclaredSymbol")) == NONE:
        return TRUE
    is_steady = all(
        each.name not in scope.changing for each in walk(subject.value) if isinstance(each, Local)
    )
    is_view = isinstance(subject.value, Local) or (
        isinstance(subject.value, Cast) and isinstance(subject.value.value, Local)
    )
    if (
        is_view
        and is_steady
        and variable not in scope.variables.written
        and not scope.catalogue.needs_copying(subject.type)
    ):
        scope.aliases[variable] = subject.value
        return TRUE
    return after([store(scope.declare_ahead(variable), scope.copied(subject.value, subject.type))], TRUE)


def _subject(scope: Scope, node: Node, steps: list[Statement]) -> Typed:
    value = scope.place(node)
    if isinstance(value, Local):
        return Typed(value, node.type)
    holder = scope.ahead("subject", value.type)
    steps.append(store(holder, value))
    return Typed(holder, node.type)


def _test(scope: Scope, node: Node) -> Expression:
    pattern = node["Pattern"]
    innermost = pattern["Pattern"] if pattern.kind == "NegatedPattern" else pattern
    if innermost.kind == "ConstantPattern" and innermost["Value"].unconverted().constant == [None]:
        return matches(scope, pattern, Typed(scope.place(node["Value"]), node["Value"].type))
    steps: list[Statement] = []
    subject = _subject(scope, node["Value"], steps)
    return after(steps, matches(scope, pattern, subject))


def _guarded(scope: Scope, node: Node, subject: Typed) -> Expression:
    test, guard = matches(scope, node["Pattern"], subject), node.get("Guard")
    return all_of((test, scope.value(guard))) if guard else test


def _switch_expression(scope: Scope, node: Node) -> Expression:
    steps: list[Statement] = []
    subject = _subject(scope, node["Value"], steps)
    arms = [(_guarded(scope, arm, subject), scope.value(arm["Value"])) for arm in node.all("Arms")]
    if node.word("IsExhaustive") and not any(isinstance(each, Sequence) for each in walk(arms[-1][0])):
        value = arms.pop()[1]
    else:
        error = operation("error.new", Builtin("error.state"), type_literal(Builtin("error.state")))
        value = after([Throw(error)], placeholder(scope, node.type))
    for test, result in reversed(arms):
        value = choice(test, result, value, scope.type_of(node))
    return after(steps, value)


def _switch(scope: Scope, node: Node) -> Block:
    clauses = [clause for case in node.all("Cases") for clause in case.all("Clauses")]
    kind = scope.type_of(node["Value"])
    is_plain = all(each.kind in ("SingleValueLabel", "DefaultLabel") for each in clauses)
    if (
        not (is_plain and scope.catalogue.is_value(node["Value"].type) and kind != Builtin("decimal"))
        or kind is Simple.BOOL
    ):
        return _chain(scope, node)
    subject = scope.value(node["Value"])
    with pushed(scope.exits, Exit(is_loop=False)) as left, scope.nested():
        allow_goto_case(scope, node, partial(_section, scope))
        cases = tuple(
            SwitchCase(
                tuple(scope.value(each["Value"]) for each in case.all("Clauses") if each.get("Value")),
                _section(scope, case.all("Body")),
                _is_default(case),
            )
            for case in node.all("Cases")
        )
    return (Switch(subject, cases, left.label),)


def _chain(scope: Scope, node: Node) -> Block:
    """Tests in turn, with the default last. A `break` that does not end its section leaves by a label."""
    steps: list[Statement] = []
    subject = _subject(scope, node["Value"], steps)
    with pushed(scope.exits, Exit(is_loop=False, is_native=False)) as left:
        allow_goto_case(scope, node, partial(_section, scope))
        sections = []
        for case in sorted(node.all("Cases"), key=_is_default):
            test = any_of([_label(scope, each, subject) for each in case.all("Clauses")])
            sections.append((test, _without_break(_section(scope, case.all("Body")), left)))
    chain: Block = ()
    for test, body in reversed(sections):
        chain = body if test == TRUE else (If(test, body, chain),)
    leaves_early = left.label is not None and Break(left.label) in walk(chain)
    return (*steps, *((Labelled(left.label or "", chain),) if leaves_early else chain))


def _label(scope: Scope, clause: Node, subject: Typed) -> Expression:
    if clause.kind == "DefaultLabel":
        return TRUE
    return (
        _guarded(scope, clause, subject)
        if clause.get("Pattern")
        else _against(scope, clause["Value"], subject, "Equals")
    )


def _section(scope: Scope, nodes: list[Node]) -> Block:
    return with_labels(scope, nodes, partial(in_order, scope))


def _without_break(body: Block, left: Exit) -> Block:
    if left.label is None or code(body)[-1:] != (Break(left.label),):
        return body
    last = max(position for position, each in enumerate(body) if not isinstance(each, Comment))
    return body[:last] + body[last + 1 :]


def _is_default(case: Node) -> bool:
    return any(each.kind == "DefaultLabel" for each in case.all("Clauses"))


EXPRESSIONS = {"IsPattern": _test, "SwitchExpression": _switch_expression}
STATEMENTS = {"Switch": _switch}
