"""Lets an instrumented original run under pytest, and writes down what its functions were given."""

import ast
import json
import os
from collections import defaultdict
from pathlib import Path

import pytest

from .catalogue import Catalogue
from .listening import Listener
from .probes import Probes

_ENDLESS_WORK = 1 << 62

# At import, because pytest imports a project's `conftest.py` before it calls any hook.
_given = json.loads(Path(os.environ["JOURNAL"]).parent.with_name("original.json").read_bytes())
_catalogue = Catalogue.from_json(_given["catalogue"])
_listener = Listener(_catalogue, _given["sources"], _catalogue.inputs)
_rows: dict[str, list[dict[str, str]]] = {}
Probes(_catalogue.probes or ()).begin(_ENDLESS_WORK, _listener)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    """Tests of one name in two classes cannot be told apart, and neither has its rows noted."""
    tests: defaultdict[str, list[pytest.Function]] = defaultdict(list)
    for item in (each for each in items if isinstance(each, pytest.Function) and hasattr(each, "callspec")):
        tests[f"{os.path.relpath(item.path)}:{item.originalname}"].append(item)
    for name, found in tests.items():
        rows = [{key: repr(value) for key, value in each.callspec.params.items()} for each in found]
        if len({each.cls for each in found}) == 1 and all(
            _is_literal(each) for row in rows for each in row.values()
        ):
            _rows[name] = rows


def pytest_sessionfinish() -> None:
    Path(os.environ["JOURNAL"]).with_name("heard").write_text(
        json.dumps(_listener.report() | {"rows": _rows})
    )


def _is_literal(text: str) -> bool:
    try:
        return repr(ast.literal_eval(text)) == text
    except (SyntaxError, ValueError, TypeError):
        return False
