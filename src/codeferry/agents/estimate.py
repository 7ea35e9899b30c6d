"""What asking a model for some functions would take, worked out without a call."""

from collections.abc import Sequence
from dataclasses import dataclass

from codeferry.agents.briefing import Briefer, Briefing
from codeferry.agents.manners import Manner
from codeferry.agents.models.protocol import TooLongError, Traits
from codeferry.agents.translator import Task

SAMPLE = 200


@dataclass(frozen=True)
class Estimate:
    """For one try at each function. `cost` is unknown where no price was given."""

    model: str
    functions: int
    prompt_tokens: int
    reply_tokens: int
    cost: float | None
    seconds: float | None
    attempts: int

    def __str__(self) -> str:
        parts = [f"about {self.prompt_tokens:,} prompt and {self.reply_tokens:,} reply tokens"]
        if self.cost is not None:
            parts.append(f"costing {self.cost:.2f}")
        if self.seconds is not None:
            parts.append(f"taking about {max(1, round(self.seconds / 60))} min")
        return (
            f"One try at {self.functions:,} functions with {self.model}: {', '.join(parts)}. "
            f"A function that fails gets up to {self.attempts} tries."
        )


def estimate(tasks: Sequence[Task], briefer: Briefer, traits: Traits) -> Estimate:
    """From the real first prompts, of an even sample where there are many."""
    sample = tasks[:: len(tasks) // SAMPLE + 1]
    sizes = [_size(task, briefer, traits) for task in sample]
    prompts, replies = (
        sum(size[part] for size in sizes) * len(tasks) // max(len(sample), 1) for part in (0, 1)
    )
    return Estimate(
        model=traits.name,
        functions=len(tasks),
        prompt_tokens=prompts,
        reply_tokens=replies,
        cost=traits.cost(prompts, replies) if traits.price else None,
        seconds=prompts / traits.speed[0] + replies / traits.speed[1] if traits.speed else None,
        attempts=briefer.settings.attempts,
    )


def _size(task: Task, briefer: Briefer, traits: Traits) -> tuple[int, int]:
    try:
        request = Briefing(briefer, task, traits).prompt("", Manner.FIRST, (), brief=False).request
    except TooLongError:
        return 0, 0
    return request.prompt_tokens, request.expected_tokens
