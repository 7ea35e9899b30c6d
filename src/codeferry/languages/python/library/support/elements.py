"""What counts as something to loop over."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from typing import Any


class Elements(ABC):
    """For `isinstance`: any iterable but a text or a map."""

    @abstractmethod
    def __iter__(self) -> Iterator[Any]: ...

    @classmethod
    def __subclasshook__(cls, other: type) -> bool:
        return issubclass(other, Iterable) and not issubclass(other, str | Mapping)
