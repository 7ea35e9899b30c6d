"""vLLM needs a GPU, so a small program that records how it was started stands in for it."""

import json
import sys

import pytest

from tests.cli.test_commands import run
from tests.flows.services import free_port

VLLM = """
import http.server, json, os, sys
json.dump({"arguments": sys.argv[1:], "env": dict(os.environ)}, open(os.environ["NOTES"], "w"))
if sys.argv[2] == "broken":
    sys.exit(3)
statuses = [503, 200]

class Health(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(statuses.pop(0))
        self.end_headers()

server = http.server.HTTPServer((sys.argv[-3], int(sys.argv[-1])), Health)
while statuses:
    server.handle_request()
"""


@pytest.fixture
def install(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("NOTES", str(tmp_path / "notes.json"))

    def program(name, code=""):
        (tmp_path / name).write_text(f"#!{sys.executable}\n{code}")
        (tmp_path / name).chmod(0o755)

    return program


def test_it_starts_on_loopback_with_prefix_caching_and_says_when_it_answers(install, tmp_path):
    install("nvidia-smi")
    install("vllm", VLLM)
    port = free_port()

    result = run("serve", "--model", "acme/coder", "--port", port, "--max-model-len", "8192")

    assert f"--model acme/coder --base-url http://127.0.0.1:{port}/v1" in result.stdout
    started = json.loads((tmp_path / "notes.json").read_text())
    wanted = f"serve acme/coder --enable-prefix-caching --max-model-len 8192 --host 127.0.0.1 --port {port}"
    assert started["arguments"] == wanted.split()
    assert started["env"]["VLLM_NO_USAGE_STATS"] == "1"


def test_each_thing_that_is_missing_is_named(install):
    assert "Ollama" in run("serve").stderr
    install("nvidia-smi")
    assert "pipx install vllm" in run("serve").stderr
    install("vllm", VLLM)
    result = run("serve", "--model", "broken", "--port", free_port())
    assert (result.exit_code, "ended with status 3" in result.stderr) == (2, True)
