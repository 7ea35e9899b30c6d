import pytest

from codeferry.records.code import Project

SOURCES = {
    "include/sums/sums.h": "int total(const int* numbers, int count);\nint scaled(int number);\n",
    "src/total.cpp": """#include "sums/sums.h"
static int step() { return 1; }
int total(const int* numbers, int count) {
    int sum = 0;
    for (int at = 0; at < count; at += step()) sum += numbers[at];
    return sum;
}
""",
    "src/scaled.cpp": """#include "sums/sums.h"
static int step(int by = 10) { return by; }
int scaled(int number) { return number * step(10); }
""",
}
TESTS = {
    "tests/google.cpp": """#include <gtest/gtest.h>
#include "sums/sums.h"
static const int numbers[] = {1, 2};
TEST(Total, Adds) { EXPECT_EQ(total(numbers, 2), 3); EXPECT_THROW(throw std::bad_cast(), std::exception); }
TEST(Total, IsWrong) { ASSERT_EQ(total(numbers, 1), 2) << "on purpose"; }
TEST(Total, Overruns) { total(numbers, 3); }
TEST(Total, DoesNotBuild) { EXPECT_TRUE(missing()); }
TEST(Total, DISABLED_Later) {}
struct Rows : testing::TestWithParam<int> {};
TEST_P(Rows, Grow) { EXPECT_GT(scaled(GetParam()), 0); }
INSTANTIATE_TEST_SUITE_P(Some, Rows, testing::Values(0, 1));
""",
    "tests/sections.cpp": """#include "catch.hpp"
#include "sums/sums.h"
TEST_CASE("each section starts afresh") {
    static int leaves = 0;
    int number = 1;
    SECTION("outer") { SECTION("one") { leaves += number++; } SECTION("two") { leaves += number++; } }
    SECTION("last") { REQUIRE(scaled(leaves) == Approx(20)); }
    CHECK_THROWS_AS(throw number, int);
}
""",
    "tests/catch.hpp": "#error A copy of the framework is never compiled.\n",
    "tests/plain.cpp": """#include <cassert>
#include "sums/sums.h"
int main() {
    assert(scaled(1) == 11);
    assert(scaled(2) == 20);
}
""",
}


@pytest.fixture(scope="module")
def sums(load):
    return load(Project("sums", SOURCES, TESTS))


@pytest.fixture(scope="module")
def run(sums):
    return sums.driver.test()


def test_files_whose_private_names_clash_are_built_apart(sums):
    assert sums.diagnostics == []
    assert sums.result("scaled", 2) == 20


def test_each_test_row_and_assertion_has_a_result_of_its_own(run):
    assert {each.name: each.result for each in run.results} == {
        "Total.Adds": "passed",
        "Total.IsWrong": "failed",
        "Total.Overruns": "failed",
        "Total.DoesNotBuild": "failed",
        "Total.DISABLED_Later": "skipped",
        "Some/Rows.Grow/0": "failed",
        "Some/Rows.Grow/1": "passed",
        "each section starts afresh": "passed",
        "tests/plain.cpp:4": "failed",
        "tests/plain.cpp:5": "passed",
    }


def test_failures_say_why(run):
    messages = {each.name: each.message for each in run.results}
    assert "on purpose" in messages["Total.IsWrong"]
    assert "undefined behaviour" in messages["Total.Overruns"]
    assert [(each.file, each.line) for each in run.errors] == [("tests/google.cpp", 7)]


def test_the_calls_that_tests_make_run_again_as_scripts(sums, run):
    seen = sums.driver.run(run.scripts[sums.id("total")])
    assert {each.outcomes[0].returned for each in seen if each.outcomes} == {1, 3}
