import pytest

from codeferry.bench.judge import Judge
from codeferry.bench.tasks import Answer, Calls, Harness, Task
from codeferry.config.settings import Settings
from codeferry.languages import language_named
from codeferry.migration.workshop import Workshop

PROGRAM = """#include <bits/stdc++.h>
using namespace std;
int f_gold ( int arr [ ] ) {
  return arr [ 0 ] + INT_MAX;
}
//TOFILL
int main() {
    vector<vector<int>> param0 {{1}};
    cout << "#Results: " << (f_filled(&param0[0].front()) == f_gold(&param0[0].front())) << ", 1";
}"""
COUNTED = Calls([["any"], "int"], [[["4|ANY_TYPE_SEP|int", [], "4|ANY_TYPE_SEP|string"], "1"]])


@pytest.fixture(scope="module")
def workshop(sandbox):
    with Workshop(Settings(), sandbox) as workshop:
        yield workshop


@pytest.mark.parametrize(
    ("language", "tests", "code", "outcome"),
    [
        ("cpp", Harness(PROGRAM), "int f(vector<int> given) { return given[0] + INT_MAX; }", "accept"),
        (
            "cpp",
            Harness(PROGRAM),
            "int f(int given[]) {\nif constexpr (true) { return 7; } }",
            "wrong_answer",
        ),
        ("cpp", Harness(PROGRAM), "int f(int given[]) { return given[0]; }", "wrong_answer"),
        ("cpp", COUNTED, "int f(vector<any> all) { return any_cast<int>(all[0]) - 3; }", "accept"),
        ("csharp", COUNTED, "int f(List<object> all) => all.Count(each => each is int);", "accept"),
    ],
)
def test_compiled_targets_are_judged_as_the_published_tests_would(workshop, language, tests, code, outcome):
    judge = Judge(workshop, language_named(language))
    assert judge.outcome(Task("task", "", "", tests), Answer("task", code, "f")) == outcome
