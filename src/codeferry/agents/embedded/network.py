"""Running a converted model: one step for several sequences at once."""

import math
import mmap
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import onnxruntime

from codeferry.agents.embedded import LANES
from codeferry.agents.embedded.checkpoint import Floats, read_architecture

GRAPH = "graph.onnx"
EMBEDDINGS = "embeddings.npy"


def cache_names(lane: int, number: int) -> tuple[str, str]:
    """The graph's input and output for one array of a lane's memory."""
    return f"before{lane}.{number}", f"after{lane}.{number}"


@dataclass(eq=False)
class Memory:
    """Each layer's keys and values for the tokens read so far. Dropping tokens from the end forgets them."""

    capacity: int
    arrays: list[Floats]
    tokens: list[int] = field(default_factory=list)


@dataclass(frozen=True)
class Feed:
    """Tokens to read after those in `memory`. Scores are computed only for the last `wanted` of them."""

    memory: Memory
    tokens: Sequence[int]
    wanted: int


class Network:
    """For one thread at a time."""

    def __init__(self, folder: Path, threads: int | None = None) -> None:
        self.architecture = read_architecture(folder)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads or 0
        options.log_severity_level = 3
        # Shapes change at every step, and the compilers need the cores between steps.
        options.enable_mem_pattern = False
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        onnxruntime.disable_telemetry_events()
        self._session = onnxruntime.InferenceSession(folder / GRAPH, options, ["CPUExecutionProvider"])
        self._embeddings = np.load(folder / EMBEDDINGS, mmap_mode="r")
        self._spare = [self.memory(1) for _ in range(LANES)]

    @property
    def bytes_a_token(self) -> int:
        return sum(array.nbytes for array in self._spare[0].arrays)

    def memory(self, capacity: int) -> Memory:
        model = self.architecture
        shape = (1, model.num_key_value_heads, capacity, model.head_size)
        return Memory(capacity, [_pages(shape) for _ in range(2 * model.num_hidden_layers)])

    def step(self, feeds: Sequence[Feed]) -> list[Floats]:
        """For each of at most `LANES` feeds, the scores of what may follow each wanted token."""
        tokens = [token for feed in feeds for token in feed.tokens]
        ends = np.cumsum([len(feed.tokens) for feed in feeds])
        wanted = [row for feed, end in zip(feeds, ends, strict=True) for row in range(end - feed.wanted, end)]
        binding = self._session.io_binding()
        binding.bind_output("logits")
        indices = {"used": range(len(tokens)), "wanted": wanted or [0]}
        for lane in range(LANES):
            # Every lane must attend to something, so a free one takes the first token.
            busy = lane < len(feeds)
            memory = feeds[lane].memory if busy else self._spare[lane]
            rows = range(ends[lane] - len(feeds[lane].tokens), ends[lane]) if busy else range(1)
            length = len(memory.tokens) + len(rows)
            indices |= {f"rows{lane}": rows, f"last{lane}": [length - 1], f"length{lane}": [length]}
            _bind(binding, lane, memory)
        inputs = {name: np.array(values, np.int32) for name, values in indices.items()}
        inputs["hidden"] = self._embeddings[tokens][None].astype(np.float32)
        for name, array in inputs.items():
            binding.bind_cpu_input(name, array)
        self._session.run_with_iobinding(binding)
        for feed in feeds:
            feed.memory.tokens += feed.tokens
        logits = binding.get_outputs()[0].numpy()[0]
        return np.split(logits, np.cumsum([feed.wanted for feed in feeds]))[:-1]


def _pages(shape: tuple[int, ...]) -> Floats:
    """Unlike the allocator's, these take no room until written, and go back to the system when dropped."""
    return np.frombuffer(mmap.mmap(-1, 4 * math.prod(shape), access=mmap.ACCESS_COPY), np.float32).reshape(
        shape
    )


def _bind(binding: onnxruntime.IOBinding, lane: int, memory: Memory) -> None:
    """One buffer serves as input and output, so that a step writes only its own tokens."""
    for number, array in enumerate(memory.arrays):
        before, after = cache_names(lane, number)
        place = ("cpu", 0, np.float32, array.shape, array.ctypes.data)
        binding.bind_input(before, *place)
        binding.bind_output(after, *place)
