"""Hiding a function's name from a model.

A small model that recognises a name recites what it remembers of such functions, and not this one.
"""

import re
from dataclasses import dataclass, replace
from itertools import count

from codeferry.agents.translator import Task
from codeferry.languages.protocol import Slot
from codeferry.pivot.declarations import FunctionKind


@dataclass(frozen=True)
class Disguise:
    source_name: str
    target_name: str
    alias: str

    def source(self, code: str) -> str:
        return _renamed(code, self.source_name, self.alias)

    def slot(self, slot: Slot) -> Slot:
        return replace(
            slot, name=self.alias, signature=_renamed(slot.signature, self.target_name, self.alias)
        )

    def removed(self, code: str) -> str:
        return _renamed(code, self.alias, self.target_name)


def disguise_for(task: Task) -> Disguise | None:
    """A constructor has none, since its name is its type's."""
    function, slot = task.function, task.slot
    if function.kind in (FunctionKind.CONSTRUCTOR, FunctionKind.INITIALISER):
        return None
    taken = set(re.findall(r"\w+", f"{function.text} {slot.context} {slot.signature}"))
    alias = next(name for number in count() if (name := f"func{number or ''}") not in taken)
    return Disguise(function.name, task.short_name, alias)


def _renamed(code: str, name: str, new_name: str) -> str:
    """Only where it is defined or called, and not as a member of something else."""
    return re.sub(rf"(?<![\w.]){re.escape(name)}(?=\s*\()", new_name, code)
