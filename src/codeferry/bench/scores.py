"""The figures of an arm, and whether it differs from another by more than chance."""

from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import fmean

from msgspec import Struct
from scipy import stats

from codeferry.bench import metrics
from codeferry.bench.running import Result
from codeferry.bench.tasks import Outcome, Task
from codeferry.records.verdicts import Status

ACCURACY, COVERAGE, ROUGE = "accuracy", "coverage", "ROUGE-L"


class Scores(Struct, frozen=True):
    """`figures` are over the `answered` tasks. `p` is from a paired test against the first arm."""

    arm: str
    series: str
    x: float | str | None
    tasks: int
    answered: int
    outcomes: dict[Outcome, int]
    figures: dict[str, float]
    p: float | None


def unranked(name: str, functions: int, figures: Mapping[str, float]) -> Scores:
    """For a measurement in which nothing is translated."""
    rounded = {title: round(float(value), 2) for title, value in figures.items()}
    return Scores(name, name, None, functions, functions, {}, rounded, None)


def score(
    result: Result, first: Result, tasks: Sequence[Task], language: str | None, credited: int
) -> Scores:
    """`credited` tasks count as accepted without being tried, as the paper counts those in its pool."""
    answers = [(task, result.answers[task.id]) for task in tasks if task.id in result.answers]
    outcomes = Counter(answer.outcome for _, answer in answers if answer.outcome)
    outcomes += Counter({"accept": credited})
    figures = {ACCURACY: 100 * outcomes["accept"] / outcomes.total()} if outcomes else {}
    if statuses := [answer.status for _, answer in answers if answer.status]:
        figures["verified"] = 100 * statuses.count(Status.VERIFIED) / len(statuses)
    figures |= _likeness(
        [(answer.code or "", task.reference) for task, answer in answers if task.reference], language
    )
    figures |= _spending(result, len(answers))
    p = None if result is first else _significance(_marks(first, tasks), _marks(result, tasks))
    arm, rounded = result.arm, {name: round(value, 2) for name, value in figures.items()}
    return Scores(
        arm.name, arm.series, arm.x, len(tasks) + credited, len(answers) + credited, outcomes, rounded, p
    )


def _likeness(pairs: metrics.Pairs, language: str | None) -> dict[str, float]:
    if not pairs:
        return {}
    pairs = pairs if language else [(answer.lower(), reference.lower()) for answer, reference in pairs]
    figures = {"exact match": metrics.exact_match(pairs), "BLEU": metrics.bleu(pairs)}
    if language:
        parts = metrics.code_bleu_parts(language, pairs)
        figures |= {"CodeBLEU": fmean([figures["BLEU"], *parts.values()]), **parts}
    return figures | {ROUGE: fmean(metrics.rouge_l(*pair) for pair in pairs)}


def _spending(result: Result, tasks: int) -> dict[str, float]:
    replies = [each.reply for each in result.exchanges if each.reply]
    shots = [each.prompt.shots for each in result.exchanges if each.reply and not each.prompt.request.retry]
    if not (shots and tasks):
        return {}
    return {
        "shots": fmean(map(len, shots)),
        COVERAGE: 100 * fmean(each[-1].coverage if each else 0 for each in shots),
        "prompt tokens a task": sum(each.prompt_tokens for each in replies) / tasks,
        "reply tokens a task": sum(each.reply_tokens for each in replies) / tasks,
    }


def _marks(result: Result, tasks: Sequence[Task]) -> dict[str, float]:
    answers = ((task, result.answers[task.id]) for task in tasks if task.id in result.answers)
    return {
        task.id: answer.outcome == "accept"
        if task.tests
        else metrics.rouge_l(answer.code or "", task.reference)
        for task, answer in answers
    }


def _significance(one: Mapping[str, float], other: Mapping[str, float]) -> float:
    """McNemar's exact test where tasks pass or fail, and Wilcoxon's where they have scores."""
    differences = [other[task] - one[task] for task in one.keys() & other.keys() if one[task] != other[task]]
    if not differences:
        return 1.0
    if set(differences) <= {-1, 1}:
        return float(stats.binomtest(differences.count(1), len(differences)).pvalue)
    return float(stats.wilcoxon(differences).pvalue)
