from random import Random

import pytest

from codeferry.bench import metrics
from codeferry.bench.calls import agrees, value_of
from codeferry.bench.experiments import Arm
from codeferry.bench.noise import NOISES
from codeferry.bench.running import Result
from codeferry.bench.scores import score
from codeferry.bench.tasks import Answer, Harness, Task
from codeferry.config.settings import Settings
from codeferry.records.values import Alias, Instance, Items, Real

CODE = "def f(a, b):\n    c = a + b\n    d = c * c\n    return max(d, len('x'))\n"


def test_an_answer_like_its_reference_but_for_layout_scores_full_marks():
    pairs = [(CODE.replace(", ", " , "), CODE)]
    scores = [metrics.exact_match(pairs), metrics.bleu(pairs), metrics.rouge_l(*pairs[0])]
    assert [*scores, *metrics.code_bleu_parts("python", pairs).values()] == pytest.approx([100] * 6)


def test_renaming_costs_words_but_neither_syntax_nor_data_flow():
    parts = metrics.code_bleu_parts("python", [(CODE.replace("c", "z"), CODE)])
    assert parts["weighted n-grams"] < parts["syntax"] == parts["data flow"] == 100


def test_reading_another_variable_costs_data_flow_but_no_syntax():
    parts = metrics.code_bleu_parts("python", [(CODE.replace("c * c", "a * a"), CODE)])
    assert (parts["syntax"], parts["data flow"]) == (100, 50)


def test_rouge_l_is_the_f_measure_of_the_longest_common_subsequence():
    assert metrics.rouge_l("a b c d", "a x c d y z") == pytest.approx(60)


def test_significance_is_from_the_tasks_on_which_two_arms_differ():
    tasks = [Task(str(number), "", "", Harness("")) for number in range(20)]

    def passing(count):
        outcomes = ["accept"] * count + ["wrong_answer"] * (20 - count)
        answers = {
            task.id: Answer(task.id, "", outcome=each) for task, each in zip(tasks, outcomes, strict=True)
        }
        return Result(Arm("arm", Settings()), answers)

    scores = score(passing(16), passing(10), tasks, "python", credited=0)
    assert (scores.figures["accuracy"], scores.p) == (80, pytest.approx(2 / 2**6))


@pytest.mark.parametrize("noise", NOISES)
def test_noise_changes_code_the_same_way_for_a_seed(noise):
    first, again = (NOISES[noise]("python", CODE * 5, Random(1)) for _ in range(2))
    assert first == again
    assert (first == CODE * 5) is (noise == "none")


def test_results_agree_across_kinds_of_list_shared_rows_and_rounding():
    expected = value_of([["double"]], [["0.3", "2"], ["0.3", "2"]])
    row = Items("array", (Real("0.30000000000000004"), 2), label=2)
    assert agrees(expected, Items("array", (row, Alias(2))))
    assert not agrees(expected, Items("array", (row,)))


def test_a_subclass_of_a_list_is_judged_by_its_items():
    own = Instance("main.FixedList", {"<base>": Items("list", (1, 2))})
    assert agrees(value_of(["int"], ["1", "2"]), own)
    assert not agrees(value_of(["int"], ["2", "1"]), own)
