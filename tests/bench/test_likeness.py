import json

import numpy as np
from click.testing import CliRunner

from codeferry.bench.metrics import words
from codeferry.bench.probes import NOISES, probe
from codeferry.cli import main

TWINS = {
    "java": [
        "boolean isLong(String someText) { return someText.length() > 9 && !someText.isEmpty(); }",
        "double root(int total) { return Math.sqrt(total); }",
    ],
    "python": [
        "def is_long(some_text):\n    return len(some_text) > 9 and len(some_text) > 0",
        "def square_root(total):\n    return math.sqrt(total)",
    ],
}


def test_distilled_twins_are_the_same_once_their_names_are_hidden(tmp_path):
    rows = (dict(zip(TWINS, codes, strict=True)) for codes in zip(*TWINS.values(), strict=True))
    (tmp_path / "g-transeval.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    result = CliRunner().invoke(
        main, ["bench", str(tmp_path), "--experiment", "twins", "--out", str(tmp_path)]
    )
    raw, distilled = json.loads((tmp_path / "g-transeval-twins" / "scores.json").read_text())["arms"]
    assert (result.exit_code, distilled["figures"]["twin is nearest"]) == (0, 100)
    assert raw["figures"]["Jaccard"] < 50 < 85 < distilled["figures"]["Jaccard"]


def test_each_noise_spoils_its_own_part():
    code = "int twice(int n) { return n * 2; }"
    spoilt = {
        name: " ".join(words(NOISES[name]("java", code, None))) for name in NOISES if name != "shuffled"
    }
    assert spoilt["no keywords"] == "twice ( n ) { n * 2 ; }"
    assert spoilt["no symbols"] == "int twice int n return n * 2"
    assert spoilt["obfuscated"] == "int FUNC_0 ( int VAR_0 ) { return VAR_0 * 2 ; }"


def test_an_encoder_that_reads_only_names_loses_its_way_when_they_are_obfuscated(tmp_path):
    def embed(texts):
        return np.array([["some" in text, "total" in text, 0.1] for text in texts], np.float32)

    figures = {each.arm: each.figures for each in probe(TWINS, "java", embed, 0, tmp_path)}
    assert [figures[name]["MRR"] for name in ("no noise", "shuffled", "obfuscated")] == [100, 100, 75]
    assert (tmp_path / "similarities.svg").exists()
