"""Keeping what the model has read, so that a prompt pays only for what follows a known prefix."""

from collections.abc import Sequence

from rapidfuzz.distance import Prefix

from codeferry.agents.embedded.network import Memory, Network

MEMORY_BYTES = 2_200_000_000
MOST_KEPT = 16


class Memories:
    """Those in use and those set down share one budget. The longest unused go first."""

    def __init__(self, network: Network, budget: int = MEMORY_BYTES) -> None:
        self._network = network
        self._tokens = budget // network.bytes_a_token
        self._in_use: list[Memory] = []
        self._set_down: list[Memory] = []
        self.longest = min(self._tokens, network.architecture.context)

    def has_room(self, capacity: int) -> bool:
        return capacity + sum(memory.capacity for memory in self._in_use) <= self._tokens

    def take(self, prompt: Sequence[int], capacity: int) -> Memory:
        """A memory that holds as much of the prompt as any does, short of its last token."""
        donor = max(self._all, key=lambda memory: _known(memory, prompt), default=None)
        self._set_down.sort(key=lambda memory: memory is donor)
        while self._set_down and self._is_full(capacity):
            self._set_down.pop(0)
        memory = self._network.memory(capacity)
        if donor:
            _copy(donor, memory, _known(donor, prompt), move=donor not in self._all)
        self._in_use.append(memory)
        return memory

    def set_down(self, memory: Memory) -> None:
        self._in_use.remove(memory)
        self._set_down.append(memory)

    @property
    def _all(self) -> list[Memory]:
        return self._in_use + self._set_down

    def _is_full(self, capacity: int) -> bool:
        """One that is set down takes room only for what was written to it."""
        held = sum(each.capacity for each in self._in_use) + sum(len(each.tokens) for each in self._set_down)
        return len(self._set_down) > MOST_KEPT or capacity + held > self._tokens


def _known(memory: Memory, prompt: Sequence[int]) -> int:
    return Prefix.similarity(memory.tokens, prompt[:-1])


def _copy(donor: Memory, memory: Memory, length: int, *, move: bool) -> None:
    """Moving frees each array as it goes, so the two never take room together."""
    memory.tokens = donor.tokens[:length]
    for number, array in enumerate(memory.arrays):
        array[:, :, :length] = (donor.arrays.pop(0) if move else donor.arrays[number])[:, :, :length]
