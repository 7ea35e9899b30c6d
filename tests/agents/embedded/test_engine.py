import json
from concurrent.futures import CancelledError
from contextlib import closing

import numpy as np
import pytest

from codeferry.agents.embedded import LANES
from codeferry.agents.embedded.conversion import convert
from codeferry.agents.embedded.decoding import Order
from codeferry.agents.embedded.engine import Engine
from codeferry.agents.embedded.memories import Memories
from codeferry.agents.embedded.network import Feed, Network
from codeferry.agents.models.protocol import TooLongError
from codeferry.records.errors import CannotRunError
from tests.agents.embedded.random_models import REFERENCE, TOKENS, write_checkpoint


class WatchedNetwork(Network):
    def __init__(self, folder):
        super().__init__(folder)
        self.steps = []

    def step(self, feeds):
        self.steps.append([len(feed.tokens) for feed in feeds])
        return super().step(feeds)


def network_of(kind, folder):
    write_checkpoint(kind, folder)
    convert(folder, folder)
    return WatchedNetwork(folder)


@pytest.fixture
def network(tmp_path):
    return network_of("qwen2", tmp_path)


def one_token_at_a_time(network, prompt, limit):
    memory, reply = network.memory(len(prompt) + limit), []
    while len(reply) < limit:
        token = int(network.step([Feed(memory, reply[-1:] or prompt, 1)])[0].argmax())
        if token in network.architecture.end_tokens:
            break
        reply.append(token)
    return reply


@pytest.mark.parametrize("kind", ["llama", "qwen2"])
def test_a_converted_model_computes_what_transformers_does(kind, tmp_path):
    network, expected = network_of(kind, tmp_path), np.load(REFERENCE)[kind].astype(np.float32)
    memory = network.memory(len(TOKENS))
    parts = [TOKENS[:30], TOKENS[30:31], TOKENS[31:]]
    logits = np.concatenate([network.step([Feed(memory, part, len(part))])[0] for part in parts])
    assert np.linalg.norm(logits - expected) < 0.05 * np.linalg.norm(expected)


@pytest.mark.parametrize("change", [{"model_type": "gpt2"}, {"rope_scaling": {"rope_type": "llama3"}}])
def test_a_model_that_would_run_wrongly_is_refused(change, tmp_path):
    write_checkpoint("llama", tmp_path)
    path = tmp_path / "config.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(CannotRunError, match="Llama and Qwen2"):
        convert(tmp_path, tmp_path)


def test_batching_guessing_and_shared_prefixes_change_no_reply(network):
    prompts = [[*(TOKENS * 4)[:length], length % 60] for length in (3, 20, 21, 47, 140, 141, 9)]
    expected = [one_token_at_a_time(network, prompt, 60) for prompt in prompts]
    network.steps.clear()
    with closing(Engine(network, seconds=60)) as engine:
        futures = engine.submit([Order(prompt, 60) for prompt in prompts])
        assert [future.result().tokens for future in futures] == expected
    assert max(map(len, network.steps)) == LANES
    assert sum(map(len, network.steps)) < sum(map(len, expected))


def test_a_prefix_is_read_once(network):
    with closing(Engine(network, seconds=60)) as engine:
        for ending in ([1, 2], [3, 4]):
            engine.submit([Order(TOKENS + ending, 1)])[0].result()
    assert network.steps == [[len(TOKENS) + 2], [2]]


def test_samples_differ_and_are_the_same_for_a_seed(network):
    with closing(Engine(network, seconds=60)) as engine:
        futures = engine.submit([Order(TOKENS, 20, temperature=1, seed=seed) for seed in (1, 2, 1)])
        first, second, again = (future.result().tokens for future in futures)
    assert first == again != second


def test_a_memory_that_must_make_room_still_hands_on_its_prefix(network):
    memories = Memories(network, budget=80 * network.bytes_a_token)
    old = memories.take(TOKENS, 60)
    expected = network.step([Feed(old, TOKENS, 1)])[0]
    assert not memories.has_room(60)
    memories.set_down(old)
    new = memories.take(TOKENS, 60)
    assert (new.tokens, old.arrays) == (TOKENS[:-1], [])
    assert np.allclose(network.step([Feed(new, TOKENS[-1:], 1)])[0], expected, atol=0.05)


def test_orders_are_cancelled_once_the_time_is_spent(network):
    with closing(Engine(network, seconds=1e-9)) as engine:
        for _ in range(2):
            with pytest.raises(CancelledError):
                engine.submit([Order(TOKENS * 6, 100)])[0].result()


def test_a_prompt_past_the_context_is_refused_whole(network):
    with closing(Engine(network, seconds=60)) as engine, pytest.raises(TooLongError):
        engine.submit([Order(TOKENS * 11, 10)])
