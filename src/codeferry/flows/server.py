"""Gives flows a Prefect server: the user's own if they have one, and otherwise a private one for the run."""

import logging
import os
import secrets
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Iterator
from contextlib import ExitStack, chdir, contextmanager
from pathlib import Path

from platformdirs import user_cache_path

from codeferry.records.errors import CannotRunError

_NO_ANALYTICS = {"DO_NOT_TRACK": "1", "PREFECT_SERVER_ANALYTICS_ENABLED": "false"}


def users_server() -> str | None:
    """Where the environment or the active profile points. Files in the working folder have no say."""
    home = Path(os.environ.get("PREFECT_HOME", "~/.prefect")).expanduser()
    file = Path(os.environ.get("PREFECT_PROFILES_PATH", home / "profiles.toml"))
    profiles = tomllib.loads(file.read_text("utf-8")) if file.is_file() else {}
    profile = profiles.get("profiles", {}).get(os.environ.get("PREFECT_PROFILE", profiles.get("active")), {})
    return os.environ.get("PREFECT_API_URL") or profile.get("PREFECT_API_URL")


def require_users_server(who_needs: str) -> None:
    if not users_server():
        raise CannotRunError(
            f"{who_needs} a Prefect server. Run `prefect server start`, and set PREFECT_API_URL."
        )


@contextmanager
def conductor() -> Iterator[None]:
    with ExitStack() as stack:
        url = users_server()
        server = None if url else stack.enter_context(_private_server(password := secrets.token_hex()))
        _import_prefect()
        from prefect import settings

        overrides: dict[object, object] = {settings.PREFECT_API_URL: url}
        if server:
            overrides = {
                settings.PREFECT_API_URL: f"http://127.0.0.1:{_port(server)}/api",
                settings.PREFECT_API_AUTH_STRING: password,
                settings.PREFECT_API_KEY: None,
                settings.PREFECT_LOGGING_TO_API_ENABLED: False,
            }
        stack.enter_context(settings.temporary_settings(overrides))  # type: ignore[arg-type]
        _require_answer(url)
        stack.callback(_flush_events)
        yield


@contextmanager
def _private_server(password: str) -> Iterator[subprocess.Popen[bytes]]:
    with tempfile.TemporaryDirectory(prefix="codeferry-prefect-", ignore_cleanup_errors=True) as home:
        inherited = {
            name: value for name, value in os.environ.items() if not name.startswith(("PREFECT_", "OPENAI_"))
        }
        with subprocess.Popen(
            [
                sys.executable,
                "-m",
                "codeferry.flows.server_main",
                str(user_cache_path("codeferry") / "prefect"),
            ],
            cwd=home,
            env=inherited
            | _NO_ANALYTICS
            | {"PREFECT_HOME": home, "PREFECT_SERVER_API_AUTH_STRING": password},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        ) as server:
            try:
                yield server
            finally:
                server.kill()


def _port(server: subprocess.Popen[bytes]) -> int:
    assert server.stdout
    if line := server.stdout.readline():
        return int(line)
    raise CannotRunError("Prefect did not start. Reinstall codeferry, or set PREFECT_API_URL.")


def _import_prefect() -> None:
    """On import it reads `.env` and `prefect.toml` in the working folder, which may be anyone's."""
    os.environ.update(_NO_ANALYTICS)
    with chdir(Path(__file__).parent):
        import prefect.context
        import prefect.main  # noqa: F401
    # Failures reach the user as our own messages, and Prefect's account of a run goes to its server.
    for logger in (logging.getLogger(), logging.getLogger("prefect")):
        logger.handlers = [each for each in logger.handlers if type(each).__name__ != "PrefectConsoleHandler"]
    logging.getLogger("prefect").addHandler(logging.NullHandler())


def _require_answer(url: str | None) -> None:
    from prefect import get_client

    if url:
        with get_client(sync_client=True) as client:
            if client.api_healthcheck():
                raise CannotRunError(f"Prefect at {url} is down. Start it, or unset PREFECT_API_URL.")


def _flush_events() -> None:
    """Else Prefect sends them as the process exits, and waits for a server that is gone."""
    from prefect.events.worker import EventsWorker

    EventsWorker.drain_all()
