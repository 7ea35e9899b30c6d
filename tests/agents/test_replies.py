import pytest

from codeferry.agents.models.protocol import Completion
from codeferry.agents.replies import code_in

CODE = 'def f(x):\n    """Gives the next one."""\n\n    return x + 1'
BLOCK = f"```python\n{CODE}\n```"


def read(text, cut_off=False):
    return code_in(Completion(text, cut_off), ("python", "py"), "def f(")


@pytest.mark.parametrize(
    "reply",
    [
        CODE,
        BLOCK,
        BLOCK.replace("\n", "\r\n"),
        BLOCK.replace("```", "~~~"),
        BLOCK.replace("python", "Python3 title=f.py"),
        f"{CODE} END_OF_CASE",
        f"{CODE}\n# END_OF_CASE\nGiven Java code:\ndef f(y): ...",
        f"{CODE}\nEND_OF_CASE Given Java code: int g() {{}}",
        f"```\n{CODE}\nEND_OF_CASE\n```",
        f"```py\n{CODE}```",
        f"{BLOCK} END_OF_CASE",
        f"{CODE}\n```\nThat is all there is to it.",
        f"Sure! Here it is: {BLOCK}\nIt adds one.",
        f"Here is the translation:\n\n{CODE}\n\nNote that it adds one.\nprint(f(1))",
        f"I will finish with END_OF_CASE\n{BLOCK}\nEND_OF_CASE",
        f"```java\nint f(int x) {{ return x + 1; }} // longer than its translation\n```\n{BLOCK}",
        f"{BLOCK}\nUse it so:\n```python\nprint(f(1), 'is longer than the whole of the function above')\n```",
        f"```python\ndef f(x): return x\n```\nNo, wait.\n{BLOCK}",
        f"<think>\n```python\ndef f(x): return 0\n```\nEND_OF_CASE\n</think>\n{BLOCK}",
        f"It's simple.</think>{CODE}",
        "1. The code:\n" + "\n".join(f"   {line}" for line in BLOCK.splitlines()),
    ],
)
def test_the_code_is_found(reply):
    assert read(reply) == CODE


@pytest.mark.parametrize("text", ["END_OF_CASE", "```", "</think>"])
def test_marks_inside_the_code_are_code(text):
    code = f'def f(x):\n    return x + "{text}"'
    assert read(f"```python\n{code}\n```\nEND_OF_CASE") == code


def test_imports_and_helpers_in_blocks_of_their_own_come_along():
    reply = f"First:\n```python\nimport math\n```\nThen:\n{BLOCK}"
    assert read(reply) == f"import math\n\n{CODE}"


@pytest.mark.parametrize("reply", ["", "I am sorry, but I cannot do that.", f"<think>Perhaps\n{BLOCK}"])
def test_a_reply_without_code_gives_none(reply):
    assert read(reply) == ""


def test_a_function_that_was_cut_off_is_not_used():
    assert read(f"```python\nimport math\n{CODE}", cut_off=True) == ""


@pytest.mark.parametrize("reply", [f"{BLOCK}\nIt works by", f"```python\n{CODE}\n\nprint(f("])
def test_a_function_that_ended_before_the_cut_is_used(reply):
    assert read(reply, cut_off=True) == CODE
