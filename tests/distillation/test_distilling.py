import json
import random
import re
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner

from codeferry.cli import main
from codeferry.distillation.functions import distil
from codeferry.distillation.layout import laid_out, leaves_of
from codeferry.distillation.lexing import Token, declared_in, functions_of, tokens_of
from codeferry.distillation.tables import distilled_languages
from codeferry.retrieval.starting import FOLDER

MORPHEMES = tomllib.loads(Path(__file__).with_name("morphemes.toml").read_text())["rows"]
FUNCTIONS = tomllib.loads(Path(__file__).with_name("functions.toml").read_text())


def examples(language):
    return [path.read_text() for path in sorted((FOLDER / language).glob("*.*"))]


@pytest.mark.parametrize("row", MORPHEMES, ids=lambda row: row[0])
def test_a_morpheme_has_one_form_in_all_languages(row):
    for language, code in zip(("cpp", "java", "csharp", "python"), row[1:], strict=True):
        if code:
            whole = f"def f(x):\n    {code}" if language == "python" else f"void f(int x) {{ {code} }}"
            assert distil(language, whole)[0].text.split("\n")[1].strip() == row[0], language


@pytest.mark.parametrize("name", FUNCTIONS)
def test_twins_distil_to_one_text(name):
    codes = dict(FUNCTIONS[name])
    expected = codes.pop("distilled")
    for language, code in codes.items():
        [function] = distil(language, code)
        assert (function.text, function.problem) == (expected, ""), language


@pytest.mark.parametrize("language", distilled_languages())
def test_every_statement_of_the_text_is_marked_and_has_a_place_in_the_source(language):
    for function in (each for code in examples(language) for each in distil(language, code)):
        assert tokens_of(function.text).count(Token("statement")) == len(function.starts) > 0
        assert all(start <= function.node.end_byte for start in function.starts)


@pytest.mark.parametrize("language", distilled_languages())
def test_code_that_is_laid_out_from_its_tokens_distils_as_before(language):
    for function in (each for code in examples(language) for each in distil(language, code)):
        code = laid_out(language, [text for text, _ in leaves_of(language, function.node)])
        assert [each.text for each in distil(language, code)] == [function.text]


def test_laying_out_gives_the_usual_spaces():
    code = "List < int > F ( int [ ] a ) { if ( - a [ 0 ] < 1 ) { return null ; } else { i ++ ; } }"
    lines = [
        "List<int> F(int[] a) {",
        "    if (-a[0] < 1) {",
        "        return null;",
        "    } else {",
        "        i++;",
    ]
    assert laid_out("csharp", code.split()).split("\n") == [*lines, "    }", "}"]


@pytest.mark.parametrize("language", distilled_languages())
def test_damaged_code_is_distilled_or_reported_and_never_raises(language):
    chance, problems = random.Random(0), 0
    for code in examples(language) * 6:
        damaged = re.sub(r"\w+|\S", lambda token: "" if chance.random() < 0.04 else token[0], code)
        problems += sum(bool(each.problem) for each in distil(language, damaged))
    assert problems > 10


def test_code_nested_too_deeply_is_reported():
    [function] = distil("java", "int f() { return " + "1 + " * 2000 + "1; }")
    assert "too deeply" in function.problem


def test_the_text_tells_its_own_names_from_others():
    [function] = distil(
        "java", "Map<K, V> byKey(Row firstRow) { for (var c : firstRow.cells) use(c, other); }"
    )
    assert declared_in(tokens_of(function.text)) == ["by key", "first row", "c"]
    assert function.spellings["first row"] == "firstRow"


def distill(*arguments):
    return CliRunner().invoke(main, ["distill", *map(str, arguments)])


def test_the_command_reads_a_folder_of_any_languages_and_line_ends(tmp_path):
    (tmp_path / "A.java").write_bytes(
        b"\xef\xbb\xbfpackage p;\r\nclass A {\r\n A() {}\r\n int one() { return 1; } }"
    )
    (tmp_path / "b.py").write_text("class B:\n    def one(self):\n        return 1\n")
    result, rows = distill(tmp_path), distill(tmp_path, "--json").stdout.splitlines()
    _, from_java, from_python = functions_of(result.stdout)
    assert (result.exit_code, from_java) == (0, from_python)
    assert [(row["file"], row["line"]) for row in map(json.loads, rows)] == [
        ("A.java", 3),
        ("A.java", 4),
        ("b.py", 2),
    ]


@pytest.mark.parametrize(
    ("name", "code", "options", "status", "message"),
    [
        ("a.java", "int f() { return 1 +; }", (), 1, "a.java:1: f is incomplete"),
        ("a.txt", "int f() { return 1; }", (), 2, "give --from"),
        ("a.txt", "int f() { return 1; }", ("--from", "C++"), 0, ""),
        ("a.go", "func f() {}", ("--from", "go"), 2, "go cannot be distilled"),
    ],
)
def test_the_command_says_what_it_could_not_read(tmp_path, name, code, options, status, message):
    (tmp_path / name).write_text(code)
    result = distill(tmp_path / name, *options)
    assert (result.exit_code, message in result.stderr) == (status, True)
