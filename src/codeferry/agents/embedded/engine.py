"""Serving orders from many threads as one batch, which each joins and leaves at its own step."""

import time
from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future
from threading import Condition, Thread

from codeferry.agents.embedded import LANES
from codeferry.agents.embedded.decoding import Decoding, Order, Result
from codeferry.agents.embedded.memories import Memories
from codeferry.agents.embedded.network import Network
from codeferry.agents.models.protocol import TooLongError
from codeferry.records.errors import ModelUnusableError


class Engine:
    """Once it has worked for `seconds`, or is closed, it cancels every order."""

    def __init__(self, network: Network, seconds: float) -> None:
        self._network = network
        self._seconds = seconds
        self._memories = Memories(network)
        self._waiting: deque[tuple[Order, Future[Result]]] = deque()
        self._running: list[Decoding] = []
        self._changed = Condition()
        self._open = True
        self._thread = Thread(target=self._serve, name="embedded model", daemon=True)
        self._thread.start()

    def submit(self, orders: Sequence[Order]) -> list[Future[Result]]:
        for order in orders:
            if (needed := len(order.prompt) + order.limit // 2 + 1) > self._memories.longest:
                raise TooLongError(f"it needs about {needed:,} tokens, of {self._memories.longest:,}.")
        futures: list[Future[Result]] = [Future() for _ in orders]
        with self._changed:
            self._waiting += zip(orders, futures, strict=True)
            if not self._open:
                self._abandon()
            self._changed.notify()
        return futures

    def close(self) -> None:
        with self._changed:
            self._open = False
            self._changed.notify()
        self._thread.join()

    def _serve(self) -> None:
        failure = None
        try:
            while self._seconds > 0 and self._await_work():
                start = time.monotonic()
                self._admit()
                self._step()
                self._seconds -= time.monotonic() - start
        except Exception as error:  # Nobody else sees this thread fail, and callers would wait for ever.
            failure = ModelUnusableError(f"The embedded model failed: {error!r}.")
        with self._changed:
            self._open = False
            self._waiting.extendleft((each.order, each.future) for each in self._running)
            self._abandon(failure)

    def _await_work(self) -> bool:
        with self._changed:
            self._changed.wait_for(lambda: self._waiting or self._running or not self._open)
            return self._open

    def _admit(self) -> None:
        """One prompt is read at a time, so that the next can start from all that they share."""
        with self._changed:
            if (
                not self._waiting
                or len(self._running) == LANES
                or any(each.is_reading for each in self._running)
            ):
                return
            order, future = self._waiting[0]
        capacity = min(len(order.prompt) + order.limit, self._memories.longest)
        if self._memories.has_room(capacity):
            memory = self._memories.take(order.prompt, capacity)
            self._running.append(Decoding(order, future, memory, self._network.architecture.end_tokens))
            self._waiting.popleft()

    def _step(self) -> None:
        running = list(self._running)
        for decoding, scores in zip(
            running, self._network.step([each.feed() for each in running]), strict=True
        ):
            if result := decoding.advance(scores):
                self._running.remove(decoding)
                self._memories.set_down(decoding.memory)
                decoding.future.set_result(result)

    def _abandon(self, failure: Exception | None = None) -> None:
        while self._waiting:
            _, future = self._waiting.popleft()
            if failure:
                future.set_exception(failure)
            else:
                future.cancel()
