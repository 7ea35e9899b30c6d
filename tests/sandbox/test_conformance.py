"""What every backend promises."""

import socket
import subprocess
import sys
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import msgspec
import pytest

from codeferry.languages.java.toolchain import JDK
from codeferry.records.errors import CannotRunError
from codeferry.sandbox.protocol import Completed, Limits, ProcessEndedError

PATIENCE = 60


def python(workspace, code, **options):
    return workspace.run(["python3", "-c", code], **{"seconds": PATIENCE, **options})


def shell(workspace, script, **options):
    return workspace.run(["sh", "-c", script], **{"seconds": PATIENCE, **options})


def sleeper():
    """A script that leaves a process behind in a session of its own, and the word that marks both."""
    mark = uuid.uuid4().hex
    return f"setsid sh -c 'sleep 600; : {mark}' >/dev/null 2>&1 & echo started", mark


def is_running(mark):
    for file in Path("/proc").glob("[0-9]*/cmdline"):
        with suppress(OSError):
            if mark.encode() in file.read_bytes():
                return True
    return False


def ends(mark):
    deadline = time.monotonic() + PATIENCE
    while is_running(mark) and time.monotonic() < deadline:
        time.sleep(0.05)
    return not is_running(mark)


def test_a_command_gets_its_input_and_variables_and_gives_its_output_and_status(workspace):
    completed = shell(workspace, "cat; echo $WORD >&2; exit 3", stdin=b"\xff" * 300_000, env={"WORD": "a b"})
    assert completed == Completed(3, b"\xff" * 300_000, b"a b\n")


def test_a_missing_program_is_a_status(workspace):
    assert workspace.run(["no-such-program"], seconds=PATIENCE).status == 127


def test_files_go_in_and_come_out(workspace):
    workspace.put({"a/b/é.txt": "ü", "a/raw": b"\0"})
    shell(workspace, "echo more >> a/raw; mkdir a/new; echo 1 > a/new/one")
    assert workspace.get("a") == {"b/é.txt": "ü".encode(), "new/one": b"1\n", "raw": b"\0more\n"}
    assert (workspace.get("a/new"), workspace.get("missing")) == ({"one": b"1\n"}, {})
    assert list(workspace.get(".")) == ["a/b/é.txt", "a/new/one", "a/raw"]


@pytest.mark.parametrize("path", ["../out", "/out"])
def test_a_path_out_of_the_scratch_folder_is_refused(workspace, path):
    with pytest.raises(CannotRunError, match="leads out"):
        workspace.put({path: ""})


def test_links_are_never_followed(workspace, tmp_path):
    (tmp_path / "inner").mkdir()
    (tmp_path / "inner" / "kept").write_text("ours")
    shell(workspace, f"mkdir a; ln -s {tmp_path} a/folder; ln -s {tmp_path}/inner/kept a/file; mkfifo a/pipe")
    assert [workspace.get(each) for each in ("a", "a/folder", "a/folder/inner")] == [{}, {}, {}]
    workspace.put({"a/file": "new", "a/folder/inner/kept": "new"})
    assert (tmp_path / "inner" / "kept").read_text() == "ours"
    assert workspace.get("a") == {"file": b"new", "folder/inner/kept": b"new"}


def test_the_users_files_and_keys_are_out_of_sight(open_workspace, tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "made-up-key")
    for network in (False, True):
        seen = shell(open_workspace(network=network), f"env; ls -d {tmp_path} {__file__}").stdout.decode()
        assert "HOME=" in seen
        assert not any(word in seen for word in ("made-up-key", str(tmp_path), __file__))


def test_only_the_scratch_folder_and_the_home_can_be_written(workspace):
    script = "for folder in / /usr /etc /dev /dev/shm . $HOME; do test -w $folder && echo $folder; done"
    assert shell(workspace, script).stdout.split() == [b".", b"/tmp"]


def test_text_time_and_hashes_are_the_same_everywhere(workspace):
    code = "import sys, time; print(sys.stdout.encoding, time.tzname[0], sys.flags.hash_randomization)"
    assert python(workspace, code).stdout == b"utf-8 UTC 0\n"


@pytest.mark.parametrize("network", [False, True])
def test_the_network_and_its_settings_come_only_when_asked_for(
    open_workspace, network, monkeypatch, tmp_path
):
    (tmp_path / "trusted.pem").write_text("certificate")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "trusted.pem"))
    monkeypatch.setenv("no_proxy", "localhost")
    workspace = open_workspace(network=network)
    with socket.create_server(("127.0.0.1", 0)) as server:
        attempt = python(workspace, f"import socket; socket.create_connection({server.getsockname()}, 5)")
    assert (attempt.status == 0) == network
    settings = shell(workspace, 'echo $no_proxy; cat "$SSL_CERT_FILE"').stdout
    assert settings == (b"localhost\ncertificate" if network else b"\n")


def test_time_is_limited(workspace):
    script, mark = sleeper()
    assert shell(workspace, f"{script}; sleep 600", seconds=0.5).stopped == "time_limit"
    assert ends(mark)


def test_memory_is_limited_over_all_processes(open_workspace):
    code = "import os, time\nos.fork(), os.fork()\ndata = b'x' * (60 << 20)\ntime.sleep(3)"
    assert python(open_workspace(limits=Limits(memory_bytes=128 << 20)), code).stopped == "memory_limit"


def test_a_jvm_starts_within_a_memory_limit_and_is_held_to_it(open_workspace):
    workspace = open_workspace(JDK, limits=Limits(memory_bytes=400 << 20))
    grow = "var all = new java.util.ArrayList<byte[]>(); while (true) all.add(new byte[1 << 20]);"
    workspace.put(
        {"A.java": f"class A {{ public static void main(String[] a) {{ System.out.print(1); {grow} }} }}"}
    )
    completed = workspace.run(["java", "-Xmx3g", "-Xms16m", "A.java"], seconds=PATIENCE)
    assert (completed.stdout, completed.stopped) == (b"1", "memory_limit")


def test_processes_are_limited(open_workspace):
    code = "import subprocess\nfor n in range(40): print(n); subprocess.Popen(['sleep', '5'])"
    completed = python(open_workspace(limits=Limits(processes=20)), code)
    assert 10 < int(completed.stdout.split()[-1]) < 20


def test_output_is_limited(open_workspace):
    completed = open_workspace(limits=Limits(output_bytes=1000)).run(["yes"], seconds=PATIENCE)
    assert (completed.stdout, completed.stopped) == (b"y\n" * 500, "output_limit")


def test_a_warm_process_outlives_the_thread_that_started_it(workspace):
    with ThreadPoolExecutor(1) as pool:
        process = pool.submit(workspace.start, ["cat"]).result()
    for line in (b"one", b"x" * 1_000_000):
        process.send(line)
        assert process.receive(PATIENCE) == line


def test_a_warm_process_says_why_it_ended(workspace):
    process = workspace.start(["sh", "-c", "echo last; echo oops >&2"])
    assert process.receive(PATIENCE) == b"last"
    with pytest.raises(ProcessEndedError, match="oops"):
        process.receive(PATIENCE)
    with pytest.raises(ProcessEndedError, match="time_limit"):
        workspace.start(["cat"]).receive(0.1)


def test_nothing_outlives_its_command_or_its_workspace(workspace):
    script, mark = sleeper()
    assert shell(workspace, script).stdout == b"started\n"
    assert ends(mark)
    workspace.start(["sh", "-c", f"{script}; cat"]).receive(PATIENCE)
    assert is_running(mark)
    workspace.close()
    assert ends(mark)


OWNER = """
import sys, time, msgspec
from codeferry.config.settings import Settings
from codeferry.languages.python.toolchain import CPYTHON
from codeferry.sandbox import open_sandbox
workspace = open_sandbox(msgspec.json.decode(sys.argv[1], type=Settings)).open(CPYTHON)
print(workspace.start(["sh", "-c", input()]).receive(60).decode(), flush=True)
time.sleep(600)
"""


def test_nothing_outlives_a_killed_owner(settings, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    script, mark = sleeper()
    command = [sys.executable, "-c", OWNER, msgspec.json.encode(settings)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as owner:
        try:
            print(f"{script}; sleep 600", file=owner.stdin, flush=True)
            assert owner.stdout.readline() == "started\n"
            assert is_running(mark)
        finally:
            owner.kill()
    assert ends(mark)
