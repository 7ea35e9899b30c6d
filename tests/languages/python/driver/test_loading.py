import pytest

from codeferry.records.cases import Script, Step


def returned(driver, function):
    return driver.run([Script((Step(function),))])[0].outcomes[0].returned


def test_a_new_candidate_replaces_the_last_at_once(load, driver):
    for number in range(3):
        load(f"def f():\n    return {number}\n")
        assert returned(driver, "m.f()") == number


@pytest.mark.parametrize(
    ("code", "message"),
    [("x = 1\nx = = 2\n", "SyntaxError"), ("x = 1\nimport missing\n", "ModuleNotFoundError")],
)
def test_a_module_that_does_not_import_costs_only_its_own_functions(load, driver, code, message):
    (problem,) = load("def f():\n    return 1\n", {"src/pkg/bad.py": f"{code}def g(): pass\n"})
    assert (problem.file, problem.line, problem.message.partition(":")[0]) == ("src/pkg/bad.py", 2, message)
    assert returned(driver, "m.f()") == 1
    assert driver.run([Script((Step("pkg.bad.g()"),))])[0].ending == "crashed"


def test_a_module_that_kills_python_is_named(load):
    (problem,) = load("import os\nx = os.abort()\n")
    assert problem.file == "m.py"


def test_a_removed_file_cannot_be_imported(load):
    assert load("import other\nx = 1", {"other.py": ""}) == []
    assert "other" in load("import other\nx = 1")[0].message


def test_a_project_may_reuse_a_library_modules_name(load, driver):
    load("import json\ndef f():\n    return json.OURS\n", {"src/json/__init__.py": "OURS = 7"})
    assert returned(driver, "m.f()") == 7


def test_each_test_gets_a_result_even_when_another_kills_python(load, driver):
    suite = """
        import os, pytest, m
        @pytest.mark.parametrize("n", [1, 2])
        def test_is_one(n): assert m.ONE == n
        def test_dies(): os.abort()
        @pytest.mark.skip
        def test_skipped(): pass
        def test_last(): pass
    """
    load("ONE = 1", tests={"tests/test_m.py": suite, "tests/test_broken.py": "import missing"})
    assert {each.name.removeprefix("tests/"): each.result for each in driver.test().results} == {
        "test_broken.py": "failed",
        "test_m.py::test_is_one[1]": "passed",
        "test_m.py::test_is_one[2]": "failed",
        "test_m.py::test_dies": "failed",
        "test_m.py::test_skipped": "skipped",
        "test_m.py::test_last": "passed",
    }


@pytest.mark.parametrize("character", ["\0", "\ud800"])
def test_text_that_is_no_source_code_is_a_diagnostic(load, character):
    assert [problem.file for problem in load(f"x = '{character}'")] == ["m.py"]
