import pytest

from codeferry.languages.java import JAVA
from codeferry.languages.java.writer.locating import locate
from codeferry.languages.unbuilt import unbuilt
from codeferry.records.candidates import Candidate, Refusal
from codeferry.records.cases import Case, Evidence, Observation, Outcome, Script, Step
from codeferry.records.code import Project
from codeferry.records.verdicts import Category

TILL = """// Licensed to all.
package shop;
public class Till {
    private static final int[] FEES = fees();
    private static int[] fees() { return new int[] {2}; }
    /** What there is to pay. */
    public static int total(int count) { return 8 + count * FEES[0]; }
    public static int half(int amount) { return amount / 2; }
}"""
TOTAL, HALF, FEES = "shop.Till.total(int)", "shop.Till.half(int)", "shop.Till.fees()"
REPLIES = {
    "as asked": "public static int total(int count) {\n    return 8 + count * FEES[0];\n}",
    "in a class": "import java.util.*;\nclass Main {\n int total(int n) { return List.of(14).get(0); }\n}",
    "another name and type": "long total_for(long n) { return 8 + n * 2; }",
    "with a helper": "static int fee(int n) { return 2 * n; }\nint total(int n) { return 8 + fee(n); }",
    "only a body": "return 8 + count * 2;",
}


@pytest.fixture(scope="module")
def till(into_java):
    return into_java(".java", Project("shop", {"shop/Till.java": TILL}))


@pytest.fixture
def call(till, java_driver):
    def call(bodies, function, *arguments):
        project = till.skeleton.build(bodies)
        assert java_driver.load(project, till.program, till.skeleton.symbols, probes=False) == []
        return java_driver.run([Script((Step(function, arguments),))])[0].outcomes[0]

    return call


@pytest.mark.parametrize("reply", REPLIES)
def test_code_is_fitted_into_its_slot(till, call, reply):
    assert call(till.drafts | {TOTAL: till.skeleton.adopt(TOTAL, REPLIES[reply])}, TOTAL, 3).returned == 14


def test_a_syntax_error_is_a_compile_error(till):
    assert till.skeleton.adopt(TOTAL, "int total(int n) { return n +; }").category is Category.COMPILE_ERROR


def test_a_function_without_code_raises(call):
    assert call({}, HALF, 4).raised.message == f"not migrated: {HALF}: no translation yet"


def test_an_initialiser_that_cannot_run_costs_only_what_reads_its_field(till, call):
    bodies = till.drafts | {FEES: Refusal(Category.UNSUPPORTED, "unknown")}
    assert call(bodies, HALF, 4).returned == 2
    assert call(bodies, TOTAL, 1).raised.message.startswith(f"not migrated: {TOTAL}: it needs shop.Till.FEES")


def test_the_project_has_a_build_file_documentation_and_the_recorded_cases(till):
    case = Case(Script((Step(HALF, (9,)),)), Observation(outcomes=(Outcome(returned=4),)))
    project = till.skeleton.assemble(till.drafts, [Evidence(HALF, (case,))]).project
    code = project.sources["src/main/java/shop/Till.java"]
    assert code.startswith("// Licensed to all.")
    assert "/** What there is to pay. */" in code
    assert b"<artifactId>shop</artifactId>" in project.assets["pom.xml"]
    assert "assertEquals(4, Till.half(9));" in project.tests["src/test/java/shop/TillCasesTest.java"]


def test_every_unit_is_located_and_adopted_back_unchanged(till):
    project = till.skeleton.assemble(till.drafts, []).project
    found = locate(project, till.program, till.skeleton.symbols)
    assert found.keys() == till.program.units.keys()
    adopted = {unit: till.skeleton.adopt(unit, definition.code) for unit, definition in found.items()}
    assert till.skeleton.assemble(adopted, []).project.sources == project.sources


def test_tests_become_junit_tests(into_java):
    test = "from maths import double\n\n\ndef test_double():\n    assert double(2) == 4\n"
    project = Project("maths", {"maths.py": "def double(n):\n    return 2 * n\n"}, {"test_maths.py": test})
    migration = into_java(".py", project)
    output = migration.skeleton.assemble(migration.drafts, [])
    (code,) = output.project.tests.values()
    assert "@Test\n    public void testDouble() {\n        assertEquals(" in code
    assert output.tests_left_out == {}


def test_a_test_that_does_not_compile_is_set_aside_and_the_others_run(into_java, java_driver):
    tests = """using Xunit;
        public class Tests {
            [Fact] public void Sound() => Assert.True(true);
            [Fact] public void Broken() { }
        }"""
    migration = into_java(".cs", Project("shop", {"A.cs": "class A { }"}, {"Tests.cs": tests}))
    skeleton, program = migration.skeleton, migration.program

    def tested(bodies):
        output = skeleton.assemble(bodies, [])
        java_driver.load(java_driver.fetch(output.project), program, skeleton.symbols, probes=False)
        return output, java_driver.test()

    output, run = tested({"Tests.Broken()": Candidate("public void broken() {\n    absent();\n}")})
    output, run = tested(unbuilt(JAVA, output.project, program, skeleton.symbols, run.errors))
    assert (run.errors, sorted(each.result for each in run.results)) == ((), ["failed", "passed"])
    assert "cannot find symbol" in output.tests_left_out["Tests.Broken()"]


def test_records_checked_exceptions_and_alike_constructors_look_as_java_has_them(into_java, java_driver):
    code = """using System; using System.Collections.Generic; using System.IO;
        public record Point(int X, int Y);
        public class Shelf {
            public Shelf(IComparer<string> order) { }
            public Shelf(Comparison<string> order) { }
            public static string Load(string name) => File.ReadAllText(name);
        }"""
    migration = into_java(".cs", Project("shop", {"Shelf.cs": code}))
    project = migration.skeleton.assemble(migration.drafts, []).project
    assert java_driver.load(project, migration.program, migration.skeleton.symbols, probes=False) == []
    assert "public record Point(int x, int y) {" in project.sources["src/main/java/shop/Point.java"]
    assert "load(String name) throws IOException {" in project.sources["src/main/java/shop/Shelf.java"]
    (made,) = java_driver.run([Script((Step("Shelf.<init>(Comparison)", (None,)),))])
    assert (made.ending, made.outcomes[0].raised) == ("finished", None)


def test_a_slot_names_the_exceptions_that_stand_for_the_originals(into_java):
    code = "class A { static void Fail() => throw new System.ArgumentOutOfRangeException(); }"
    skeleton = into_java(".cs", Project("shop", {"A.cs": code})).skeleton
    assert skeleton.slot("A.Fail()").context.endswith("in Java: IndexOutOfBoundsException")


def test_a_map_with_its_own_equality_is_seen_by_its_content(into_java, java_driver):
    code = """using System; using System.Collections.Generic;
        public class Alike : IEqualityComparer<int> {
            public bool Equals(int left, int right) => left % 2 == right % 2;
            public int GetHashCode(int value) => value % 2;
        }
        public static class A {
            public static Dictionary<int, int> Own() => new(new Alike()) { [1] = 2 };
            public static Dictionary<int, int> Plain() => new() { [1] = 2 };
        }"""
    migration = into_java(".cs", Project("shop", {"A.cs": code}))
    project = migration.skeleton.build(migration.drafts)
    assert java_driver.load(project, migration.program, migration.skeleton.symbols, probes=False) == []
    own, plain = java_driver.run([Script((Step(name, ()),)) for name in ("A.Own()", "A.Plain()")])
    assert own.outcomes[0].returned.entries == plain.outcomes[0].returned.entries
