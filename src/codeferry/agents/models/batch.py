"""Prompts out and replies in, as files in the OpenAI Batch format."""

import logging
from pathlib import Path
from threading import Lock

import msgspec
from msgspec import Struct

from codeferry.agents.models.options import request_options
from codeferry.agents.models.protocol import AwaitingBatchError, Completion, Reply, Request, Traits
from codeferry.config.settings import Settings
from codeferry.records.errors import CannotRunError
from codeferry.records.tokens import tokens_in

MOST_REQUESTS = 50_000
MOST_BYTES = 200_000_000
log = logging.getLogger("codeferry")


class _Content(Struct):
    content: str | None = None


class _Choice(Struct):
    message: _Content
    finish_reason: str | None = None


class _Counts(Struct):
    prompt_tokens: int = 0
    completion_tokens: int = 0


class _Body(Struct):
    choices: list[_Choice] = []
    usage: _Counts | None = None


class _Response(Struct):
    body: _Body | None = None


class _Line(Struct):
    custom_id: str
    response: _Response | None


class BatchFiles:
    """The replies that have come, and the prompts that still wait. Models share one, and call nobody."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._bodies = {key: body for path in settings.batch_in for key, body in _read(Path(path)).items()}
        self._waiting: dict[str, dict[str, bytes]] = {}
        self._lock = Lock()

    def reply(self, model: str, request: Request) -> Reply:
        if body := self._bodies.get(request.key):
            return _reply(model, request, body)
        options = request_options(request, self._settings)
        line = {
            "custom_id": request.key,
            "method": "POST",
            "url": "/v1/chat/completions",
            "body": {"model": model, "messages": request.messages, **options},
        }
        with self._lock:
            self._waiting.setdefault(model, {})[request.key] = msgspec.json.encode(line) + b"\n"
        raise AwaitingBatchError(
            f"Prompts wait in {self._settings.batch_out}. Run that batch, then go on with --batch-in FILE."
            if self._settings.batch_out
            else "Some prompts have no reply yet. Run again with --batch-out FILE to write them."
        )

    def write(self) -> None:
        """A batch holds one model and has a size limit, so further ones go to numbered files."""
        if not self._settings.batch_out:
            return
        first = Path(self._settings.batch_out)
        parts = [part for lines in self._waiting.values() for part in _parts(sorted(lines.values()))]
        for number, part in enumerate(parts or [[]], 1):
            path = first if number == 1 else first.with_stem(f"{first.stem}-{number}")
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(b"".join(part))
            except OSError as error:
                raise CannotRunError(f"Cannot write the batch {path}: {error.strerror}.") from error
            log.info("Wrote %d prompts to %s.", len(part), path)


class BatchModel:
    def __init__(self, traits: Traits, files: BatchFiles) -> None:
        self.traits = traits
        self._files = files

    def complete(self, request: Request) -> Reply:
        return self._files.reply(self.traits.name, request)

    def probe(self) -> str:
        return f"{self.traits.name}, through batch files"

    def close(self) -> None:
        """The files are written by their owner, once."""


def _read(path: Path) -> dict[str, _Body]:
    """A request that failed has no choices, and is left out so that it is asked again."""
    try:
        lines = path.read_text(encoding="utf-8-sig").split("\n")
    except (OSError, UnicodeError) as error:
        raise CannotRunError(f"Cannot read the replies in {path}: {error}.") from error
    bodies = {}
    for number, text in enumerate(lines, 1):
        if not text.strip():
            continue
        try:
            line = msgspec.json.decode(text, type=_Line)
        except msgspec.DecodeError as error:
            raise CannotRunError(
                f"{path}:{number} is not a reply in the OpenAI Batch format: {error}."
            ) from error
        if line.response and line.response.body and line.response.body.choices:
            bodies[line.custom_id] = line.response.body
    return bodies


def _reply(model: str, request: Request, body: _Body) -> Reply:
    texts = tuple(
        Completion(each.message.content or "", each.finish_reason == "length") for each in body.choices
    )
    counts = body.usage or _Counts(request.prompt_tokens, sum(tokens_in(each.text) for each in texts))
    return Reply(model, texts, counts.prompt_tokens, counts.completion_tokens)


def _parts(lines: list[bytes]) -> list[list[bytes]]:
    parts: list[list[bytes]] = [[]]
    size = 0
    for line in lines:
        if len(parts[-1]) == MOST_REQUESTS or size + len(line) > MOST_BYTES:
            parts.append([])
            size = 0
        parts[-1].append(line)
        size += len(line)
    return parts
