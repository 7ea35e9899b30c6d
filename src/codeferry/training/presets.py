"""What to train, and for how long."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Literal, get_args

from msgspec import Struct, structs

# Masked language modelling, denoising auto-encoding and multilingual program generation, in their order.
Objective = Literal["mlm", "dae", "mpg"]
OBJECTIVES: tuple[Objective, ...] = get_args(Objective)


class Recipe(Struct, frozen=True, kw_only=True):
    """`layers` are of each half. `longest` and `batch` are in pieces. `shares` divides the steps."""

    width: int
    layers: int
    heads: int
    dropout: float
    pieces: int
    longest: int
    batch: int
    steps: int
    shares: tuple[float, float, float]
    optimiser: Literal["adam", "muon"]
    rate: float
    without: tuple[Objective, ...] = ()
    seed: int = 0

    def stages(self) -> list[tuple[Objective, int]]:
        """An objective that is turned off leaves its steps to no other."""
        lengths = (max(round(share * self.steps), 1) for share in self.shares)
        return [stage for stage in zip(OBJECTIVES, lengths, strict=True) if stage[0] not in self.without]


class Plan(Struct, frozen=True):
    """A function is left out if one in `unlike` differs from it only in language, names or literals."""

    folders: tuple[str, ...]
    unlike: tuple[str, ...]
    recipe: Recipe


PRESETS = {
    "small": Recipe(
        width=128,
        layers=3,
        heads=4,
        dropout=0.0,
        pieces=700,
        longest=320,
        batch=3000,
        steps=6000,
        shares=(0.03, 0.04, 0.93),
        optimiser="muon",
        rate=3e-3,
    ),
    "paper": Recipe(
        width=1024,
        layers=6,
        heads=8,
        dropout=0.1,
        pieces=32_000,
        longest=1024,
        batch=16_000,
        steps=300_000,
        shares=(1 / 3, 1 / 3, 1 / 3),
        optimiser="adam",
        rate=1e-5,
    ),
}


def plan_for(
    folders: Sequence[Path],
    unlike: Sequence[Path],
    preset: str,
    steps: int | None,
    without: Collection[str],
    seed: int,
) -> Plan:
    recipe = PRESETS[preset]
    skipped = tuple(each for each in OBJECTIVES if each in without)
    recipe = structs.replace(recipe, steps=steps or recipe.steps, without=skipped, seed=seed)
    return Plan(tuple(map(str, folders)), tuple(map(str, unlike)), recipe)
