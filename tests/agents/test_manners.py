from codeferry.agents.disguise import Disguise
from codeferry.agents.manners import Manner, next_manner
from codeferry.agents.models.protocol import Traits
from codeferry.languages.protocol import Slot
from codeferry.records.candidates import Attempt, Candidate
from codeferry.records.verdicts import Category, Status, Verdict

SMALL, STRONG = Traits("small", 5000, 1, copies_mistakes=True), Traits("strong", 5000, 1)


def manners(traits, agreement, feedback=True):
    verdict = Verdict(Status.FAILED, Category.WRONG_ANSWER, agreement=agreement)
    failures, used = [Attempt("f", "model", 1, Candidate(""), verdict, traits.name)], []
    while len(used) < 3 and (manner := next_manner(used, failures, traits, feedback=feedback)):
        used.append(manner)
    return used[1:]


def test_a_strong_model_is_always_corrected():
    assert manners(STRONG, 0.1) == manners(STRONG, 1.0) == [Manner.CORRECTION] * 2


def test_a_small_model_starts_again_unless_it_nearly_had_it():
    assert manners(SMALL, 0.5) == [Manner.REWORDED, Manner.REPEATED]
    assert manners(SMALL, 0.95) == [Manner.CORRECTION]
    assert manners(SMALL, 0.95, feedback=False) == []


def test_a_disguise_hides_the_function_and_its_recursion_but_no_namesake():
    disguise = Disguise("binarySearch", "binary_search", "func")
    source = "int binarySearch (int binarySearch) { return binarySearch(Arrays.binarySearch(a)); }"
    assert disguise.source(source) == "int func (int binarySearch) { return func(Arrays.binarySearch(a)); }"
    assert disguise.slot(Slot("A.binary_search", "def binary_search(a):", "")) == Slot(
        "func", "def func(a):", ""
    )
    assert disguise.removed("def func(a): return func(a)") == "def binary_search(a): return binary_search(a)"
