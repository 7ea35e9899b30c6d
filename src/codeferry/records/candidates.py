"""What translators are asked, what they answer, and what is remembered of it."""

from msgspec import Struct

from codeferry.records.verdicts import Category, Verdict


class Candidate(Struct, frozen=True, omit_defaults=True):
    """One function in the target language, whole and not indented, with what it needs beside it."""

    code: str
    imports: tuple[str, ...] = ()
    helpers: tuple[str, ...] = ()


class Refusal(Struct, frozen=True, omit_defaults=True):
    """Why a function has no usable code. In the output it raises, with `best` beside it as a comment.

    Where only some library members are missing, `partial` is the rest of the code, which raises at those.
    """

    category: Category
    reason: str
    unmapped: tuple[str, ...] = ()
    best: Candidate | None = None
    partial: Candidate | None = None


class Shot(Struct, frozen=True):
    """An exemplar that a prompt showed, and the CAST coverage once it was added."""

    name: str
    coverage: float


class Usage(Struct, frozen=True, omit_defaults=True):
    prompt_tokens: int = 0
    reply_tokens: int = 0
    cost: float = 0.0


class Attempt(Struct, frozen=True, omit_defaults=True):
    """One proposal for a function, and its verdict."""

    function: str
    translator: str
    number: int
    candidate: Candidate | None
    verdict: Verdict
    model: str = ""
    shots: tuple[Shot, ...] = ()
    usage: Usage = Usage()
