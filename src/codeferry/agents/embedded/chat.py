"""Between messages and a model's tokens."""

import re
from collections.abc import Sequence
from pathlib import Path

import msgspec
from jinja2 import TemplateError
from jinja2.sandbox import ImmutableSandboxedEnvironment
from tokenizers import Tokenizer

from codeferry.agents.models.protocol import Message
from codeferry.records.errors import CannotRunError

FILES = ("tokenizer.json", "tokenizer_config.json", "chat_template.jinja")
_PLACE = re.compile("\0([0-9]+)\0")
_LAST_TOKENS = 8


class Chat:
    def __init__(self, folder: Path) -> None:
        vocabulary, configuration, template = (folder / name for name in FILES)
        try:
            settings = msgspec.json.decode(configuration.read_bytes())
            text = template.read_text(encoding="utf-8") if template.exists() else settings["chat_template"]
            self._markup = Tokenizer.from_buffer(vocabulary.read_bytes())
            self._plain = Tokenizer.from_buffer(vocabulary.read_bytes())
            templates = ImmutableSandboxedEnvironment(trim_blocks=True, lstrip_blocks=True)
            self._template = templates.from_string(text, settings)
        except (OSError, KeyError, ValueError, TemplateError) as error:
            raise CannotRunError(f"The model needs a tokeniser and a chat template: {error!r}.") from error
        self._plain.encode_special_tokens = True

    def prompt(self, messages: Sequence[Message], opening: str) -> list[int]:
        """The contents are encoded apart from the template, so that code cannot spell a control token."""
        places = [{"role": each.role, "content": f"\0{number}\0"} for number, each in enumerate(messages)]
        parts = _PLACE.split(self._template.render(messages=places, add_generation_prompt=True))
        tokens = []
        for position, part in enumerate(parts):
            is_content = position % 2
            tokens += (
                _encoded(self._plain, messages[int(part)].content)
                if is_content
                else _encoded(self._markup, part)
            )
        return tokens + _encoded(self._plain, opening)

    def text(self, tokens: Sequence[int]) -> str:
        return str(self._plain.decode(list(tokens)))

    def ends_answer(self, tokens: Sequence[int]) -> bool:
        """Either mark can be several tokens, so it is sought in the text."""
        return self.text(tokens[-_LAST_TOKENS:]).rstrip().endswith(("\n```", "END_OF_CASE"))


def _encoded(tokenizer: Tokenizer, text: str) -> list[int]:
    return list(tokenizer.encode(text.encode(errors="replace").decode(), add_special_tokens=False).ids)
