"""One container, attached to from before it starts so that no output is lost."""

import socket
from collections.abc import Iterator
from contextlib import closing, suppress
from typing import Any

from docker import APIClient
from docker.errors import APIError
from docker.utils.socket import STDOUT, frames_iter

from codeferry.sandbox.protocol import Stop
from codeferry.sandbox.running import Stream


class DockerChild:
    def __init__(self, api: APIClient, container: str) -> None:
        self._container = container
        self._api = api
        try:
            streams = dict.fromkeys(("stdin", "stdout", "stderr", "stream"), 1)
            self._attached: Any = api.attach_socket(container, streams)
            self._socket = getattr(self._attached, "_sock", self._attached)
            self._socket.settimeout(None)
            # The container removes itself as it ends, so only events can tell how it ended.
            self._events = api.events(
                since=1, filters={"container": container, "event": ["oom", "die"]}, decode=True
            )
            api.start(container)
        except BaseException:
            with suppress(APIError):
                api.remove_container(container, v=True, force=True)
            raise

    def write(self, data: bytes) -> None:
        self._socket.sendall(data)

    def end_input(self) -> None:
        self._socket.shutdown(socket.SHUT_WR)

    def output(self) -> Iterator[tuple[Stream, bytes]]:
        with suppress(ConnectionResetError):  # it ended with input unread
            for stream, data in frames_iter(self._attached, tty=False):  # type: ignore[no-untyped-call]
                yield "stdout" if stream == STDOUT else "stderr", data

    def kill(self) -> None:
        with suppress(APIError):  # it has ended already
            self._api.kill(self._container)

    def wait(self) -> tuple[int, Stop | None]:
        stopped: Stop | None = None
        with closing(self._events), closing(self._socket), closing(self._attached):
            for event in self._events:
                if event["Action"] == "die":
                    return int(event["Actor"]["Attributes"]["exitCode"]), stopped
                stopped = "memory_limit"
        return -1, stopped
