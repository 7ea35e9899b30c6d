"""Turns the body of a generator into one that returns at each value and goes on from there when run again.

The statements keep their structure. While `STATE` names the place to go on from, all that comes before that
place is skipped and every test leads towards it. The body returns whether it has given a value.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import reduce

from codeferry.languages.planning.refusals import UnwritableError
from codeferry.pivot.declarations import Function
from codeferry.pivot.expressions import (
    Binary,
    BinaryOperator,
    Compare,
    Comparison,
    Conditional,
    Expression,
    Invoke,
    Lambda,
    Literal,
    Local,
    Operation,
    Or,
    Overflow,
)
from codeferry.pivot.passes.building import integer_constant, store
from codeferry.pivot.passes.nodes import Select
from codeferry.pivot.statements import (
    Block,
    Declare,
    Evaluate,
    ForEach,
    ForRange,
    If,
    Labelled,
    Loop,
    Return,
    Statement,
    Try,
    Using,
)
from codeferry.pivot.traversal import Node, children, map_children, rewrite, walk
from codeferry.pivot.types import I32, Builtin, Signature, Simple, Type

STATE = Local("<state>", type=I32)
_STOPPING = ("iterator.over", "stream.all", "stream.any", "stream.first", "stream.limit", "stream.take_while")
_BOOL = Simple.BOOL
_RUNNING = Compare(Comparison.EQUAL, STATE, Literal(0, type=I32), type=_BOOL)


class Resumption:
    """`kept` are the variables that must outlast a run. Each value is passed to the function `give`.

    With `is_closed`, a caller that stops asking runs the body once more, with null for `give`. Otherwise
    nothing runs then, and only resources that `may_stay_open` can be held over a value.
    """

    def __init__(
        self, body: Block, element: Type, may_stay_open: Callable[[Type], bool], *, is_closed: bool
    ) -> None:
        self._may_stay_open, self._is_closed = may_stay_open, is_closed
        self.give = Local("<give>", type=Signature((element,), Simple.VOID))
        self.kept = [STATE]
        self._places = 0
        self.body = (*self._block(map_children(body, _finishing)), Return(Literal(False, type=_BOOL)))

    def _block(self, block: Block) -> Block:
        written: list[Statement] = []
        plain: list[Statement] = []
        rest = list(block)
        while rest:
            statement = rest.pop(0)
            if isinstance(statement, Declare) and any(map(_gives, rest)):
                variable = self._keep(statement.variable)
                rest = list(_renamed(tuple(rest), statement.variable, variable))
                plain += [store(variable, statement.value)] if statement.value else []
            elif not _gives(statement):
                plain.append(statement)
            elif simpler := self._simplified(statement):
                rest[:0] = simpler
            else:
                written += [If(_RUNNING, tuple(plain))] if plain else []
                resumed, plain = self._resumed(statement), []
                follows = any(map(_gives, rest))
                written += [If(self._is_within_last(), resumed)] if follows else resumed
        return (*written, *plain)

    def _is_within_last(self) -> Expression:
        """Earlier places need no test, since going on from one of them has set the state to zero."""
        return Compare(Comparison.LESS_OR_EQUAL, STATE, Literal(self._places, type=I32), type=_BOOL)

    def _resumed(self, statement: Statement) -> Block:
        match statement:
            case Evaluate(Operation(_, (value,))):
                self._places += 1
                stop = store(STATE, Literal(self._places, type=I32)), Return(Literal(True, type=_BOOL))
                handing = If(_RUNNING, (Evaluate(Invoke(self.give, (value,), type=Simple.VOID)), *stop))
                is_over = Compare(Comparison.SAME, self.give, Literal(None, type=Simple.NULL), type=_BOOL)
                closing = [If(is_over, (Return(Literal(False, type=_BOOL)),))] if self._is_closed else []
                return handing, store(STATE, Literal(0, type=I32)), *closing
            case If(test, then, otherwise):
                first = self._block(then)
                leads_there = self._is_within_last() if any(map(_gives, then)) else Literal(False, type=_BOOL)
                return (
                    If(Conditional(_RUNNING, test, leads_there, type=_BOOL), first, self._block(otherwise)),
                )
            case Loop(test, body):
                resuming = replace(_RUNNING, operator=Comparison.NOT_EQUAL)
                is_endless = isinstance(test, Literal) or not statement.tests_first
                return (
                    replace(
                        statement,
                        condition=test if is_endless else Or(resuming, test, type=_BOOL),
                        body=self._block(body),
                    ),
                )
            case Try(body, handlers, finally_) if self._can_hold(statement):
                return (Try(self._block(body), handlers, (If(_RUNNING, finally_),) if finally_ else ()),)
            case Labelled(label, body):
                return (Labelled(label, self._block(body)),)
        raise UnwritableError("a generator gives a value inside a block that has to be cleaned up after")

    def _can_hold(self, node: Try) -> bool:
        """Whether a value can be given within the statement."""
        if any(map(_gives, node.handlers)) or any(map(_gives, node.finally_)):
            return False
        match node.finally_:
            case (Evaluate(Operation("object.close", (resource,))),) if self._may_stay_open(resource.type):
                return True
        return self._is_closed or not node.finally_

    def _simplified(self, statement: Statement) -> Block:
        """The same, with its hidden variables declared."""
        match statement:
            case ForEach(variable, items, body, label):
                cursor = Local("iterator", type=Builtin("iterator", (variable.type,)))
                cursor = self._keep(cursor)
                taken = Declare(variable, Operation("iterator.next", (cursor,), type=variable.type))
                loop = Loop(
                    Operation("iterator.has_next", (cursor,), type=_BOOL), (taken, *body), label=label
                )
                closing = Evaluate(Operation("object.close", (cursor,), type=Simple.VOID))
                start = store(cursor, Operation("iterator.over", (items,), type=cursor.type))
                return start, Try((loop,), (), (closing,)) if self._is_closed else loop
            case ForRange(variable, start, stop, stride, body, label) if step := integer_constant(stride):
                counter, end = (self._keep(replace(variable, name=name)) for name in ("index", "end"))
                test = Compare(Comparison.LESS if step > 0 else Comparison.GREATER, counter, end, type=_BOOL)
                advance = store(
                    counter, Binary(BinaryOperator.ADD, counter, stride, Overflow.IGNORED, type=counter.type)
                )
                return (
                    store(counter, start),
                    store(end, stop),
                    Loop(test, (Declare(variable, counter), *body), (advance,), label=label),
                )
            case Using(variable, resource, body):
                closing = Evaluate(Operation("object.close", (variable,), type=Simple.VOID))
                return Declare(variable, resource), Try(body, (), (closing,))
            case Select(subject, cases):
                choice = self._keep(Local("choice", type=subject.type))
                chain = next((case.body for case in cases if case.is_default), ())
                for case in reversed([each for each in cases if not each.is_default]):
                    tests: Iterator[Expression] = (
                        Compare(Comparison.EQUAL, choice, each, type=_BOOL) for each in case.values
                    )
                    chain = (
                        If(reduce(lambda left, right: Or(left, right, type=_BOOL), tests), case.body, chain),
                    )
                return store(choice, subject), *chain
        return ()

    def _keep(self, variable: Local) -> Local:
        self.kept.append(Local(f"{variable.name}{'>' * len(self.kept)}", type=variable.type))
        return self.kept[-1]


def needs_closing(functions: Iterable[Function]) -> bool:
    """Whether some generator has to clean up, and all that stop early are loops, which can see to that."""
    nodes = [node for each in functions for node in walk(each.body or ())]
    cleans_up = (
        each for each in nodes if isinstance(each, Using) or (isinstance(each, Try) and each.finally_)
    )
    stopping = (each for each in nodes if isinstance(each, Operation) and each.name in _STOPPING)
    sources = (node.type for each in stopping for node in walk(each) if isinstance(node, Expression))
    return any(map(_gives, cleans_up)) and not any(map(may_be_generated, sources))


def may_be_generated(kind: Type) -> bool:
    return isinstance(kind, Builtin) and kind.name == "iterable"


def _gives(node: Node) -> bool:
    if isinstance(node, Operation) and node.name == "generator.give":
        return True
    return not isinstance(node, Lambda) and any(map(_gives, children(node)))


def _finishing(node: Node) -> Node:
    if isinstance(node, Return):
        return Return(Literal(False, type=_BOOL))
    return node if isinstance(node, Lambda) else map_children(node, _finishing)


def _renamed(block: Block, old: Local, new: Local) -> Block:
    """Up to where the name is declared again."""
    end = next(
        (at for at, each in enumerate(block) if isinstance(each, Declare) and each.variable.name == old.name),
        len(block),
    )

    def rule(node: Node) -> Node:
        return replace(node, name=new.name) if isinstance(node, Local) and node.name == old.name else node

    return rewrite(block[:end], rule) + block[end:]
