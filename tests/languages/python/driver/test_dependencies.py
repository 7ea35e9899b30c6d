import threading
import zipfile
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from codeferry.config.settings import Settings
from codeferry.languages.python.driver.dependencies import requirements
from codeferry.languages.python.reader import PythonReader
from codeferry.records.cases import Script, Step
from codeferry.records.code import Project
from codeferry.records.errors import CannotRunError


@pytest.fixture
def registry(tmp_path, monkeypatch):
    """Serves one package, `answer`."""
    (tmp_path / "answer").mkdir()
    with zipfile.ZipFile(tmp_path / "answer" / "answer-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("answer.py", "VALUE = 42")
        wheel.writestr("answer-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: answer\nVersion: 1\n")
        wheel.writestr("answer-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        wheel.writestr("answer-1.dist-info/RECORD", "")
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        (tmp_path / "pip.conf").touch()
        monkeypatch.setenv("PIP_CONFIG_FILE", str(tmp_path / "pip.conf"))
        monkeypatch.setenv("PIP_INDEX_URL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("PIP_EXTRA_INDEX_URL", raising=False)
        yield
        server.shutdown()


def port(assets):
    return Project("port", {"m.py": "import answer\ndef f():\n    return answer.VALUE\n"}, assets=assets)


def test_a_port_runs_with_the_packages_that_it_declares(sandbox, driver, registry):
    project = driver.fetch(port({"pyproject.toml": b"[project]\ndependencies = ['answer']"}))
    program = PythonReader(sandbox, Settings()).read(project, bodies=False)
    assert driver.load(project, program, program.symbols, probes=False) == []
    assert driver.run([Script((Step("m.f()"),))])[0].outcomes[0].returned == 42


def test_a_package_that_cannot_be_had_is_named(driver, registry):
    with pytest.raises(CannotRunError, match="question"):
        driver.fetch(port({"requirements.txt": b"question"}))


def test_a_requirements_file_cannot_choose_the_registry():
    text = b"\xef\xbb\xbf--index-url elsewhere\r\n# a note\r\n-e .\r\nanswer>=1\r\n"
    assert requirements(port({"requirements.txt": text})) == ["answer>=1"]
