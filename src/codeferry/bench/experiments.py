"""The arms of each experiment. The others are compared with the first."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, get_args

from msgspec import structs

from codeferry.bench.noise import NOISES
from codeferry.config.settings import Selection, Settings
from codeferry.records.errors import CannotRunError
from codeferry.retrieval.selectors.choice import can_run
from codeferry.training.presets import Objective

ANY_LENGTH = 10**6


@dataclass(frozen=True)
class Arm:
    """One way to answer the tasks. It is the point `x` on the line of its `series`, if it is on one.

    `pool` is the share of the held-out pairs that it gets as exemplars. An arm that is `part_of` a fuller one
    takes that one's replies to all the prompts that it could have made itself. One that is
    `trained_without` some objectives, or without none, gets a decompiler of its own.
    """

    series: str
    settings: Settings
    x: float | str | None = None
    pool: float = 1.0
    noise: str = "none"
    part_of: "Arm | None" = None
    trained_without: tuple[Objective, ...] | None = None

    @property
    def name(self) -> str:
        return self.series if self.x is None else f"{self.series} {self.x}"


def baseline(settings: Settings) -> Arm:
    return Arm("one fixed exemplar", _one_try(settings, selector="fixed", shots=1), pool=0)


def _one_try(settings: Settings, **changes: Any) -> Settings:
    """The paper's conditions: the model alone, with a pool that stays as it is."""
    plain = {"attempts": 1, "mend": False, "feedback": False, "learn": False, "stronger_model": None}
    return structs.replace(settings, strategy="model-only", **plain | changes)


def _loop(settings: Settings) -> Iterable[Arm]:
    whole = Arm("with feedback", structs.replace(settings, strategy="model-only"), pool=0)
    check = Arm("with the check", structs.replace(whole.settings, feedback=False), pool=0, part_of=whole)
    yield baseline(settings)
    yield Arm("with CAST-A", _one_try(settings, learn=True), pool=0, part_of=check)
    yield Arm("with mending", _one_try(settings, learn=True, mend=True), pool=0, part_of=check)
    yield check
    yield whole


def _selectors(settings: Settings) -> Iterable[Arm]:
    return (Arm(each, _one_try(settings, selector=each)) for each in get_args(Selection) if can_run(each))


def _shots(settings: Settings) -> Iterable[Arm]:
    for selector in ("cast-a", "cast-f", "levenshtein", "random"):
        for shots in (20, 10, 5, 3, 1):
            yield Arm(
                selector, _one_try(settings, selector=selector, shots=shots, shot_tokens=ANY_LENGTH), shots
            )


def _recall(settings: Settings) -> Iterable[Arm]:
    yield Arm("the index", _one_try(settings, recall=None))
    yield from (Arm("t", _one_try(settings, recall=each), each) for each in (1, 2, 4, 8))


def _threshold(settings: Settings) -> Iterable[Arm]:
    for each in (1.0, 0.95, 0.9, 0.8, 0.7):
        yield Arm("threshold", _one_try(settings, selector="cast-a", shots=20, threshold=each), each)


def _pool_size(settings: Settings) -> Iterable[Arm]:
    return (Arm("pool", _one_try(settings), each, pool=each) for each in (1.0, 0.75, 0.5, 0.25))


def _noise(settings: Settings) -> Iterable[Arm]:
    return (Arm("noise", _one_try(settings), each, noise=each) for each in NOISES)


def _decompiling(settings: Settings, **changes: Any) -> Settings:
    return structs.replace(settings, strategy="model-only", model=None, stronger_model=None, **changes)


def _beam(settings: Settings) -> Iterable[Arm]:
    if not settings.decompiler:
        raise CannotRunError("This experiment needs --decompiler.")
    yield Arm("first candidate", _decompiling(settings, candidates=1), pool=0)
    yield Arm("best of the beam", _decompiling(settings, candidates=None), pool=0)


def _ablations(settings: Settings) -> Iterable[Arm]:
    variants: tuple[tuple[Objective, ...], ...] = ((), ("mpg",), ("mlm",), ("mlm", "dae"))
    for without in variants:
        name = f"without {' and '.join(map(str.upper, without))}" if without else "all objectives"
        yield Arm(name, _decompiling(settings), pool=0, trained_without=without)


EXPERIMENTS: dict[str, Callable[[Settings], Iterable[Arm]]] = {
    "settings": lambda settings: [Arm("as set", settings, pool=0)],
    "loop": _loop,
    "selectors": _selectors,
    "shots": _shots,
    "recall": _recall,
    "threshold": _threshold,
    "pool-size": _pool_size,
    "noise": _noise,
    "beam": _beam,
    "ablations": _ablations,
}
