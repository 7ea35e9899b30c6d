"""A tiny network, really trained."""

import json
from random import Random

import pytest
import torch
from click.testing import CliRunner
from msgspec import structs
from safetensors.torch import load_file

from codeferry.agents.seq2seq.pieces import IN_BAG, MASK, STATEMENT
from codeferry.agents.seq2seq.vocabulary import RESERVED, Vocabulary
from codeferry.cli import main
from codeferry.config.settings import Settings
from codeferry.migration.progress import Progress
from codeferry.training import course
from codeferry.training.corpus import gather
from codeferry.training.objectives import DENOISING, Exercises
from codeferry.training.presets import PRESETS, Plan

TINY = structs.replace(PRESETS["small"], width=48, layers=1, heads=2, steps=260, batch=600, rate=8e-3)
PYTHON = """def twice(amount):
    return amount * 2

def limited(amount, most):
    if amount > most:
        return most
    return amount
"""
JAVA = """int twice(int amount) {
    return amount * 2;
}

int limited(int amount, int most) {
    if (amount > most) return most;
    return amount;
}
"""


def run(*arguments, text=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input=text)


@pytest.fixture(scope="module", autouse=True)
def one_thread():
    torch.set_num_threads(1)


@pytest.fixture(scope="module")
def code(tmp_path_factory):
    folder = tmp_path_factory.mktemp("code")
    (folder / "a.py").write_text(PYTHON)
    (folder / "A.java").write_text(JAVA)
    return folder


@pytest.fixture(scope="module")
def decompiler(code, tmp_path_factory):
    out = tmp_path_factory.mktemp("decompiler")
    course.train(Plan((str(code),), (), TINY), out, Settings(), Progress())
    return out


@pytest.mark.parametrize(
    ("file", "language", "expected"), [("A.java", "python", PYTHON), ("a.py", "java", JAVA)]
)
def test_it_decompiles_its_training_functions_from_either_language(
    code, decompiler, file, language, expected
):
    distilled = run("distill", code / file).stdout
    result = run("decompile", "-", "--to", language, "--decompiler", decompiler, "--beam", 2, text=distilled)
    assert (result.exit_code, result.stdout) == (0, expected)


def test_it_translates_under_the_check_with_the_original_names(decompiler):
    rows = [
        {"source": "static int atMost(int x, int lambda) { if (x > lambda) return lambda; return x; }"},
        {"source": "static int less(short n) { return n - 7; }"},
    ]
    options = [
        "--from",
        "java",
        "--to",
        "python",
        "--strategy",
        "model-only",
        "--sandbox",
        "bubblewrap",
        "--jobs",
        1,
    ]
    text = "".join(json.dumps(row) + "\n" for row in rows)
    result = run("translate", "--jsonl", "-", *options, "--decompiler", decompiler, "--beam", 3, text=text)
    known, unknown = map(json.loads, result.stdout.splitlines())
    assert (known["status"], known["translator"], known["entry"]) == ("verified", "seq2seq", "at_most")
    assert "if x > lambda_:" in known["code"]
    assert unknown["status"] == "failed"


def test_it_refuses_what_it_cannot_write(decompiler, tmp_path):
    def decompile(language, folder, text="void f() {\n}"):
        result = run("decompile", "-", "--to", language, "--decompiler", folder, text=text)
        return result.exit_code, result.stderr

    assert decompile("csharp", decompiler) == (2, "codeferry: The decompiler was not trained on csharp.\n")
    assert "holds no decompiler" in decompile("java", tmp_path)[1]
    assert "too long" in decompile("java", decompiler, "void f() {\n" + "    g();\n" * 500 + "}")[1]


class Stopping(Progress):
    def note(self, text):
        if "MPG, step 5 " in text:
            raise InterruptedError


def test_a_run_that_was_stopped_ends_as_one_that_was_not(code, tmp_path, monkeypatch):
    plan = Plan((str(code),), (), structs.replace(TINY, steps=10))
    course.train(plan, tmp_path / "whole", Settings(), Progress())
    monkeypatch.setattr(course, "SECONDS_A_CHECKPOINT", -1)
    with pytest.raises(InterruptedError):
        course.train(plan, tmp_path / "parts", Settings(), Stopping())
    course.train(plan, tmp_path / "parts", Settings(), Stopping())
    whole, parts = (load_file(tmp_path / each / "model.safetensors") for each in ("whole", "parts"))
    assert all(torch.equal(whole[name], parts[name]) for name in whole)


def test_the_command_skips_objectives_and_keeps_off_another_training(code, tmp_path):
    options = ("train", code, "--out", tmp_path / "out", "--steps", 2, "--without", "mlm")
    first, other = run(*options), run(*options, "--without", "dae")
    assert (first.exit_code, [each in first.stderr for each in ("MLM", "DAE", "MPG")]) == (
        0,
        [False, True, True],
    )
    assert (other.exit_code, "holds another training" in other.stderr) == (2, True)
    assert "no function" in run("train", tmp_path / "out", "--out", tmp_path / "empty").stderr


def test_the_corpus_has_no_repeat_no_broken_function_and_nothing_like_one_to_avoid(tmp_path):
    for name, text in {
        "code/a.py": PYTHON
        + "def double(n):\n    # The same again.\n    return n * 2\n\ndef broken(n):\n    return n +* 1",
        "avoid/B.cs": "int Cap(int a, int b) { if (a > b) { return b; } return a; }",
    }.items():
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(text)
    corpus = gather([tmp_path / "code"], [tmp_path / "avoid"], TINY, Settings())
    assert len(corpus.examples) == 1
    assert corpus.left_out == {
        "it is like one to avoid": 1,
        "it has a syntax error": 1,
        "it repeats another": 1,
    }


@pytest.mark.parametrize(("piece", "rate"), [("+", 0.3), (f"{IN_BAG}word", 0.5)])
def test_denoising_has_the_papers_rates_in_and_outside_bags(piece, rate):
    vocabulary = Vocabulary((*RESERVED, piece), frozenset())
    spoilt = Exercises(vocabulary, Random(0)).spoilt(
        vocabulary.encode([STATEMENT, *[piece] * 5000]), DENOISING
    )
    assert len(spoilt) / 5000 == pytest.approx(1 - rate, abs=0.03)
    assert spoilt.count(RESERVED.index(MASK)) / len(spoilt) == pytest.approx(rate, abs=0.03)
