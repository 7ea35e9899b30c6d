from codeferry.agents.prompts import Prompter, Shown, source_text
from codeferry.languages import JAVA, PYTHON
from codeferry.languages.protocol import Slot
from codeferry.records.candidates import Attempt, Candidate
from codeferry.records.cases import Case, Observation, Script
from codeferry.records.verdicts import Category, Counterexample, Status, Verdict

PROMPTER = Prompter(JAVA, PYTHON, exact_integers=True)


def complaint(argument, hidden=False):
    example = Counterexample(f"f({argument})", "1", "2", Case(Script(()), Observation(), hidden=hidden))
    verdict = Verdict(
        Status.FAILED, Category.WRONG_ANSWER, reason=f"{argument} differs", counterexample=example
    )
    return PROMPTER.mistake(Attempt("f", "model", 1, Candidate("def f(n): ..."), verdict)).complaint


def test_a_hidden_case_never_reaches_a_prompt():
    assert "4711" in complaint(4711)
    assert "4711" not in complaint(4711, hidden=True)


def test_a_huge_case_is_clipped():
    assert len(complaint([7] * 10_000)) < 1000


def test_code_is_neither_a_template_nor_the_end_of_its_fence():
    code = 'String f() { return "{{ source }} {% if %} ```"; }'
    question = PROMPTER.conversation(code, Slot("f", "def f():", ""), Shown())[-1].content
    assert f"````java\n{code}\n````" in question


def test_a_method_loses_the_indentation_of_its_class():
    assert source_text("int f() {\n        return 1;\n    }") == "int f() {\n    return 1;\n}"
