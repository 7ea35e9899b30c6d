"""What javac says of a project. Types and symbols are numbers into the lists in `Facts`, or `NONE`.

Offsets count bytes, as tree-sitter's do.
"""

from typing import Literal, TypeAlias

from msgspec import Struct

NONE = -1
CONSTRUCTOR = "<init>"

# A number for integers, characters and booleans; a numeral for floats; UTF-16 units for strings.
Constant: TypeAlias = int | str | list[int]


class _Row(Struct, frozen=True, rename="camel", tag_field="tag"):
    pass


class Place(Struct, frozen=True):
    """`at` is a member's name, or a block's opening brace."""

    start: int
    at: int
    end: int


class TypeFact(Struct, frozen=True):
    """`arguments` hold an array's element, a variable's bound, or a method's parameters and result.

    `function` is the method type of a library's functional interface.
    """

    kind: Literal["primitive", "array", "class", "variable", "method"]
    name: str
    symbol: int
    arguments: list[int]
    function: int


class Definition(Struct, frozen=True, rename="camel"):
    """A class of the project. `home` names the member in which a local or anonymous one stands.

    `outer_field` is set only where the class uses its outer instance.
    """

    place: Place
    home: str
    enclosing: int
    type: int
    base: int
    interfaces: list[int]
    members: list[int]
    outer_field: str | None
    outer_of_base: int
    captured: list[int]


class ClassFact(_Row, frozen=True, tag="class"):
    """`lineage` is the class's id and those of its supertypes, nearest first."""

    id: str
    name: str
    modifiers: list[str]
    kind: str
    binary: str
    lineage: tuple[str, ...]
    functional: bool
    definition: Definition | None


class MethodFact(_Row, frozen=True, tag="method"):
    """One that javac made up has no place. `implicit_call` is a base constructor called without a word."""

    id: str
    name: str
    modifiers: list[str]
    owner: int
    type: int
    erased: tuple[str, ...]
    binary_erased: tuple[str, ...]
    varargs: bool
    place: Place | None
    parameter_names: list[str]
    type_parameters: list[int]
    overrides: list[int]
    implicit_call: int


class VariableFact(_Row, frozen=True, tag="variable"):
    """A local's `owner` is the class whose code declares it."""

    id: str
    name: str
    modifiers: list[str]
    kind: Literal["local", "field", "enum_constant"]
    owner: int
    type: int
    constant: Constant | None
    reassigned: bool
    place: Place | None


class BlockFact(_Row, frozen=True, tag="block"):
    id: str
    is_static: bool
    place: Place


SymbolFact: TypeAlias = ClassFact | MethodFact | VariableFact | BlockFact


class Fact(Struct, frozen=True, array_like=True, gc=False):
    """An expression, a variable's name where it is declared, or a for-each loop and its elements.

    `instance` is the enclosing class whose instance is used without being named. `operand` is the
    callee's method type at this call, or the type that a test or a class literal names. `varargs` is
    the element type where arguments are packed, and `function` the method type of a lambda or a reference.
    """

    start: int
    end: int
    type: int
    symbol: int
    constant: Constant | None
    instance: int
    operand: int
    varargs: int
    function: int
    unbound: bool


class FileFacts(Struct, frozen=True):
    classes: list[int]
    spans: list[Fact]


class Problem(Struct, frozen=True):
    file: str
    line: int
    at: int
    message: str


class Facts(Struct, frozen=True):
    types: list[TypeFact]
    symbols: list[SymbolFact]
    files: dict[str, FileFacts]
    problems: list[Problem]
