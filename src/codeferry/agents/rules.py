"""The translator that needs no model."""

from collections.abc import Iterator, Sequence

from codeferry.agents.translator import Proposal, Task
from codeferry.pivot.declarations import Function
from codeferry.pivot.expressions import Assign, Convert, FieldAccess, Literal, Local, This
from codeferry.pivot.statements import Evaluate, Return
from codeferry.pivot.traversal import walk
from codeferry.records.candidates import Attempt

RULES = "rules"
_PLAIN = (Assign, Convert, Evaluate, FieldAccess, Literal, Local, Return, This)


class RulesTranslator:
    name = RULES

    def proposals(self, task: Task, failures: Sequence[Attempt]) -> Iterator[Proposal]:
        yield Proposal(task.skeleton.draft(task.function.id))


def is_trivial(function: Function) -> bool:
    """Whether it only moves values about, as accessors do, so that a model could add nothing."""
    return all(isinstance(node, _PLAIN) for node in walk(function.body or ()))
