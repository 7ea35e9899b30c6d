"""The optional parts of a chat request. Some models refuse each, so none is sent unless it is set."""

from typing import Any

from codeferry.agents.models.protocol import Request
from codeferry.config.settings import Settings


def request_options(request: Request, settings: Settings) -> dict[str, Any]:
    options = {
        "temperature": settings.temperature,
        "max_completion_tokens": settings.reply_tokens,
        "n": request.samples if request.samples > 1 else None,
    }
    return {name: value for name, value in options.items() if value is not None}
