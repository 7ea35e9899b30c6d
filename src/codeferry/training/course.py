"""One training run: the corpus, and then the objectives in their order. Run again, it resumes."""

import time
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from random import Random
from statistics import fmean

import msgspec
import torch

from codeferry.agents.seq2seq.network import PLACES
from codeferry.config.settings import Settings
from codeferry.migration.progress import Progress
from codeferry.records.errors import CannotRunError
from codeferry.training.batches import batches
from codeferry.training.corpus import Corpus, gather
from codeferry.training.learner import Learner
from codeferry.training.objectives import Exercises
from codeferry.training.presets import Objective, Plan, Recipe

SECONDS_A_CHECKPOINT = 120
WARMING = 0.03
_PLAN, _CORPUS = "training.json", "corpus.msgpack"


def train(plan: Plan, out: Path, settings: Settings, progress: Progress) -> None:
    if not plan.recipe.stages():
        raise CannotRunError("All three objectives are turned off, so there is nothing to learn.")
    if settings.jobs:
        torch.set_num_threads(settings.jobs)
    corpus = _corpus(plan, out, settings, progress)
    learner = Learner(plan.recipe, len(corpus.vocabulary.pieces))
    learner.resume(out)
    progress.note(
        f"{len(corpus.examples):,} functions and {learner.parameters:,} parameters, on {learner.device.type}"
        + (f", from step {learner.steps:,}." if learner.steps else ".")
    )
    course, before = _Course(learner, corpus, plan.recipe, out, progress), 0
    for objective, steps in plan.recipe.stages():
        if (done := learner.steps - before) < steps:
            course.run(objective, done, steps)
        before += steps


class _Course:
    def __init__(
        self, learner: Learner, corpus: Corpus, recipe: Recipe, out: Path, progress: Progress
    ) -> None:
        self._learner = learner
        self._corpus = corpus
        self._recipe = recipe
        self._out = out
        self._progress = progress

    def run(self, objective: Objective, done: int, steps: int) -> None:
        recipe, random = self._recipe, Random()
        exercises = Exercises(self._corpus.vocabulary, random)
        # In denoising, both the encoder and the decoder have all of an example.
        pieces = recipe.batch // 2 if objective == "dae" else recipe.batch
        left = islice(batches(self._corpus.examples, pieces, f"{recipe.seed} {objective}"), done, steps)
        losses, saved = [], time.monotonic()
        with self._progress.stage(objective.upper(), steps - done) as advance:
            for step, batch in enumerate(left, done + 1):
                random.seed(f"{recipe.seed} {objective} {step}")
                rate = recipe.rate * min(
                    step / (WARMING * steps), (steps - step + 1) / ((1 - WARMING) * steps), 1
                )
                given = [exercises.of(objective, each) for each in batch]
                losses.append(self._learner.learn(given, rate, random.randrange(PLACES)))
                advance()
                if step == steps or time.monotonic() - saved > SECONDS_A_CHECKPOINT:
                    self._learner.save(self._out)
                    self._progress.note(
                        f"{objective.upper()}, step {step:,} of {steps:,}: loss {fmean(losses[-50:]):.3f}."
                    )
                    losses, saved = [], time.monotonic()


def _corpus(plan: Plan, out: Path, settings: Settings, progress: Progress) -> Corpus:
    """It is kept, because the network is tied to its vocabulary however the folders change."""
    described = msgspec.json.format(msgspec.json.encode(plan))
    if (out / _PLAN).exists():
        if (out / _PLAN).read_bytes() != described:
            raise CannotRunError(
                f"{out} holds another training, described in its {_PLAN}. Name a new folder."
            )
        return msgspec.msgpack.decode((out / _CORPUS).read_bytes(), type=Corpus)
    if (out / "config.json").exists():
        raise CannotRunError(f"{out} holds another model. Name a new folder.")
    with progress.stage("Distilling"):
        corpus = gather(_paths(plan.folders), _paths(plan.unlike), plan.recipe, settings)
    for reason, count in corpus.left_out.items():
        progress.note(f"Left out {count:,} where {reason}.")
    out.mkdir(parents=True, exist_ok=True)
    corpus.vocabulary.save(out)
    (out / _CORPUS).write_bytes(msgspec.msgpack.encode(corpus))
    (out / _PLAN).write_bytes(described)
    return corpus


def _paths(names: Sequence[str]) -> list[Path]:
    return list(map(Path, names))
