"""Lets an instrumented original run under pytest, and writes down what its functions were given."""

import json
import os
from pathlib import Path

from .catalogue import Catalogue
from .listening import Listener
from .probes import Probes

_ENDLESS_WORK = 1 << 62

# At import, because pytest imports a project's `conftest.py` before it calls any hook.
_given = json.loads(Path(os.environ["JOURNAL"]).parent.with_name("original.json").read_bytes())
_catalogue = Catalogue.from_json(_given["catalogue"])
_listener = Listener(_catalogue, _given["sources"], _catalogue.inputs)
Probes(_catalogue.probes or ()).begin(_ENDLESS_WORK, _listener)


def pytest_sessionfinish() -> None:
    Path(os.environ["JOURNAL"]).with_name("heard").write_text(json.dumps(_listener.report()))
