"""What the driver and its runtime say to each other, beside `Run` and `Listen`."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct

from codeferry.records.cases import Script
from codeferry.records.code import TestResult

CallRole = Literal["FUNCTION", "ABSTRACT", "MAIN", "CONSTRUCTOR", "DESTRUCTOR"]


class Shape(Struct, frozen=True):
    """A pivot type. `name` is as much of it as the runtime tells apart."""

    name: str
    printed: str
    parts: tuple["Shape", ...] = ()


class TypeEntry(Struct, frozen=True):
    """`fields` counts those of an instance."""

    id: str
    fields: int


class FieldEntry(Struct, frozen=True):
    id: str
    shape: Shape
    final: bool


class FunctionEntry(Struct, frozen=True):
    """`references` says which parameters can be written through. `field` is a static that it initialises."""

    id: str
    role: CallRole
    parameters: tuple[Shape, ...]
    references: tuple[bool, ...]
    result: Shape
    receiver_first: bool
    field: str


class Site(Struct, frozen=True):
    """A definition with probes in it: the functions that it is, and the initialisers that run with it."""

    functions: Sequence[str]
    initialisers: Sequence[str]
    probes: int


class Open(Struct, frozen=True, tag=True):
    """Answered by null. The glue knows types, fields and functions by their places in these lists."""

    module: str
    units: int
    probes: bool
    bytewise: bool
    types: Sequence[TypeEntry]
    fields: Sequence[FieldEntry]
    functions: Sequence[FunctionEntry]
    sites: Sequence[Site]
    error_kinds: Mapping[str, Sequence[str]]


class Test(Struct, frozen=True, tag=True):
    """Answered by `Tested` until one has `ended`. `program` names the test that a `main` is."""

    __test__ = False

    program: str


class Tested(Struct, frozen=True):
    """`ended` says why no test could run, if none could."""

    __test__ = False

    result: TestResult | None = None
    scripts: dict[str, list[Script]] = {}
    ended: str | None = None
