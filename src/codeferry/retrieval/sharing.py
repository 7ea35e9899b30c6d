"""Listing the pools, and carrying exemplars between projects as JSON lines."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec

from codeferry.records.digests import digest
from codeferry.records.errors import CannotRunError
from codeferry.records.pools import Exemplar, Feedback
from codeferry.records.verdicts import Status, Verdict
from codeferry.store import Store
from codeferry.store.shelf import Shelf


@dataclass(frozen=True)
class Imported:
    kept: list[Exemplar]
    refused: list[tuple[Exemplar, Verdict]]


def exemplar_shelf(store: Store) -> Shelf[Exemplar]:
    return store.shelf("exemplars", Exemplar)


def feedback_shelf(store: Store) -> Shelf[Feedback]:
    return store.shelf("feedback", Feedback)


def keep_exemplars(store: Store, exemplars: Iterable[Exemplar]) -> None:
    """A newer translation of a function takes the place of the older."""
    exemplar_shelf(store).put_all(
        {
            digest(each.source_language, each.target_language, each.name, each.source): each
            for each in exemplars
        }
    )


def export_exemplars(store: Store, path: Path) -> int:
    """Sorted, so that the file merges in git. Returns how many there were."""
    lines = sorted(msgspec.json.encode(each) + b"\n" for each in exemplar_shelf(store).all())
    try:
        path.write_bytes(b"".join(lines))
    except OSError as error:
        raise CannotRunError(f"Cannot write {path}: {error.strerror}.") from error
    return len(lines)


def import_exemplars(
    store: Store, path: Path, verify: Callable[[Sequence[Exemplar]], Iterable[Verdict]]
) -> Imported:
    """A file is not trusted: only the pairs that `verify` verifies again are kept."""
    try:
        exemplars = msgspec.json.Decoder(Exemplar).decode_lines(path.read_text(encoding="utf-8-sig"))
    except (OSError, UnicodeError, msgspec.DecodeError) as error:
        raise CannotRunError(f"Cannot read exemplars from {path}: {error}.") from error
    judged = list(zip(exemplars, verify(exemplars), strict=True))
    kept = [exemplar for exemplar, verdict in judged if verdict.status is Status.VERIFIED]
    keep_exemplars(store, kept)
    return Imported(kept, [each for each in judged if each[1].status is not Status.VERIFIED])
