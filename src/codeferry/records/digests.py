"""Stable digests, which key everything that is stored."""

import hashlib

import msgspec


def digest(*parts: object) -> str:
    return hashlib.blake2b(msgspec.json.encode(parts, order="deterministic"), digest_size=10).hexdigest()
