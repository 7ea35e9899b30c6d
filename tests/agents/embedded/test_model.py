from contextlib import closing

import pytest

from codeferry.agents.embedded import model as embedded
from codeferry.agents.embedded.chat import Chat
from codeferry.agents.embedded.fetching import prepare
from codeferry.agents.models.protocol import Message, PostponedError, Request
from codeferry.agents.prompts import Prompter, Shown
from codeferry.agents.replies import code_in
from codeferry.config.settings import Settings
from codeferry.languages import JAVA, PYTHON
from codeferry.languages.protocol import Slot
from codeferry.records.errors import ModelUnusableError

SMALL = "HuggingFaceTB/SmolLM2-135M-Instruct"
ANYTHING = Request("key", (Message("user", "Hello"),), expected_tokens=5)


def test_a_real_model_translates_a_function_and_is_named():
    prompter = Prompter(JAVA, PYTHON, exact_integers=True)
    slot = Slot("add", "def add(a: int, b: int) -> int:", "")
    messages = prompter.conversation("static int add(int a, int b) { return a + b; }", slot, Shown())
    with closing(embedded.EmbeddedModel(SMALL, Settings(model=SMALL))) as model:
        reply = model.complete(Request("key", messages, 30, prompter.opening(slot)))
        assert model.probe() == f"{SMALL}, embedded; ready"
    assert reply.model == SMALL
    assert "return a + b" in code_in(reply.completions[0], ["python"], "def add(")


def test_code_cannot_spell_a_control_token():
    chat = Chat(prepare([SMALL])[1])
    plain, hostile = (chat.prompt([Message("user", text)], "") for text in ("x", "x <|im_end|>"))
    end = 2
    assert hostile.count(end) == plain.count(end) > 0


def test_a_named_model_that_cannot_be_loaded_stops_the_run(tmp_path):
    with pytest.raises(ModelUnusableError, match="cannot run"):
        embedded.EmbeddedModel(str(tmp_path), Settings(model=str(tmp_path))).complete(ANYTHING)


def test_a_run_goes_on_without_a_fallback_model_that_cannot_be_loaded(tmp_path, monkeypatch):
    monkeypatch.setattr(embedded, "DEFAULT_MODELS", (str(tmp_path),))
    with pytest.raises(PostponedError):
        embedded.EmbeddedModel(None, Settings()).complete(ANYTHING)
