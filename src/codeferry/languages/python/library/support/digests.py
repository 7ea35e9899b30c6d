"""Digests, and text that stands for bytes."""

import base64
import hashlib
import re
from typing import Self
from urllib.parse import unquote_plus

from .charsets import from_bytes, to_bytes
from .error_types import UnknownAlgorithmError


class Digest:
    def __init__(self, algorithm: str) -> None:
        name = algorithm.lower().replace("sha3-", "sha3_").replace("-", "")
        try:
            self._hash = hashlib.new("sha1" if name == "sha" else name)
        except ValueError:
            raise UnknownAlgorithmError(f"{algorithm} MessageDigest not available") from None
        self.algorithm, self.length = algorithm, self._hash.digest_size

    def update(self, values: list[int]) -> Self:
        self._hash.update(to_bytes(values))
        return self

    def finish(self) -> list[int]:
        """The digest so far, after which it starts again."""
        finished, self._hash = self._hash, hashlib.new(self._hash.name)
        return from_bytes(finished.digest())


def to_base64(alphabet: str, values: list[int]) -> str:
    """`alphabet` has the last two digits, and then the padding if there is any."""
    return base64.b64encode(to_bytes(values), alphabet[:2].encode()).decode().replace("=", alphabet[2:])


def from_base64(alphabet: str, text: str) -> list[int]:
    digit = f"[A-Za-z0-9{re.escape(alphabet[:2])}]"
    if not re.fullmatch(f"(?:{digit}{{4}})*(?:{digit}{{2}}(?:==)?|{digit}{{3}}=?)?", text):
        raise ValueError("Illegal base64 input")
    return from_bytes(base64.b64decode(text + "=" * (-len(text) % 4), alphabet[:2]))


def decode_form(text: str, charset: str) -> str:
    if re.search("%(?![0-9a-fA-F]{2})", text):
        raise ValueError("URLDecoder: Illegal escape (%) pattern")
    return unquote_plus(text, charset)
