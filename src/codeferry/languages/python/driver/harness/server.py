"""Answers the driver's requests, which are lines of a word and its JSON."""

import gc
import importlib
import json
import resource
import sys
from functools import partial
from typing import Any

from .catalogue import Catalogue
from .forks import Fork, ending_of
from .host import IMPORT_SECONDS, host, patience
from .sources import forget

# Imported once here, so that no fork pays for them.
_COMMON_MODULES = (
    *("abc", "array", "bisect", "collections", "copy", "dataclasses", "decimal", "enum", "fractions"),
    *("functools", "heapq", "itertools", "math", "operator", "random", "re", "string", "struct"),
    *("threading", "typing", "unicodedata", "pkgutil", "__future__"),
)
_STACK_BYTES = 120 << 20
_RECURSION_LIMIT = 50_000
_RUN_SECONDS = 3600


class _Server:
    def __init__(self) -> None:
        self._catalogue: Catalogue | None = None
        self._host: Fork | None = None

    def load(self, request: dict[str, Any]) -> bytes:
        if self._host:
            self._host.end()
        if request["catalogue"]:
            self._catalogue = Catalogue.from_json(request["catalogue"])
        assert self._catalogue
        forget(request["changed"], request["removed"])
        self._host = Fork(partial(host, self._catalogue, request["sources"]))
        file = ""
        while line := self._host.receive(patience(IMPORT_SECONDS)):
            word, _, rest = line.partition(b" ")
            if word == b"loaded":
                return rest
            file = rest.decode(errors="replace")
        ending, detail = ending_of(self._host.end())
        self._host = None
        message = f"It cannot be imported. {detail or ending.replace('_', ' ').capitalize() + '.'}"
        return json.dumps([{"file": file, "line": 1, "message": message}]).encode()

    def run(self, request: bytes) -> bytes:
        if self._host is None:
            return json.dumps({"ending": "crashed", "detail": "The project cannot be imported."}).encode()
        self._host.send(request)
        return self._host.receive(_RUN_SECONDS) or sys.exit("The process that holds the project ended.")


def serve() -> None:
    _prepare()
    server = _Server()
    for line in sys.stdin.buffer:
        word, _, request = line.partition(b" ")
        reply = server.load(json.loads(request)) if word == b"load" else server.run(request)
        sys.stdout.buffer.write(reply + b"\n")
        sys.stdout.buffer.flush()


def _prepare() -> None:
    """Java recurses some tens of thousands of calls deep, and a faithful port must be able to."""
    for name in _COMMON_MODULES:
        importlib.import_module(name)
    _, most = resource.getrlimit(resource.RLIMIT_STACK)
    stack = _STACK_BYTES if most == resource.RLIM_INFINITY else min(most, _STACK_BYTES)
    resource.setrlimit(resource.RLIMIT_STACK, (stack, most))
    sys.setrecursionlimit(_RECURSION_LIMIT)
    sys.dont_write_bytecode = True
    gc.freeze()  # or each fork's first collection would copy every page
