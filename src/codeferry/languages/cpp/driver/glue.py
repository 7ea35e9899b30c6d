"""The lines that tell the runtime where each declaration is. The macros are in include/codeferry/glue.hpp."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from codeferry.languages.cpp.driver.catalogue import CONSTRUCTOR, DESTRUCTOR, Catalogue, parameters_of
from codeferry.pivot.declarations import Field, Function, FunctionKind, TypeDeclaration, TypeKind
from codeferry.records.code import Symbol


@dataclass(frozen=True)
class Joint:
    """One line of glue, which must see `file`. Its `spellings` are tried in turn until one compiles."""

    file: str
    spellings: tuple[str, ...]


def joints(catalogue: Catalogue) -> list[Joint]:
    """Types come first, since the runtime files each field under its class."""
    return [
        *(joint for number, each in enumerate(catalogue.types) for joint in _type(catalogue, number, each)),
        *(_field(catalogue, number, each) for number, each in enumerate(catalogue.fields)),
        *(
            Joint(symbol.file, spellings)
            for number, each in enumerate(catalogue.functions)
            if (symbol := catalogue.symbols.functions.get(each.id))
            if (spellings := tuple(_function(catalogue, number, each, symbol)))
        ),
    ]


def _plain(spelling: str) -> str:
    return spelling.replace("(anonymous namespace)::", "").replace("(anonymous namespace)", "").rstrip(":")


def _qualified(symbol: Symbol) -> str:
    container = _plain(symbol.container).removeprefix("::")
    return f"::{container}::{_plain(symbol.name)}" if container else f"::{_plain(symbol.name)}"


def _type(catalogue: Catalogue, number: int, declaration: TypeDeclaration) -> Iterator[Joint]:
    symbol = catalogue.symbols.types[declaration.id]
    name = _plain(symbol.container)
    # A function or a variable may hide a class of its name.
    described = (
        f"codeferry::describe_type({number}, CODEFERRY_TYPE({key}{name}));" for key in ("", "struct ")
    )
    yield Joint(symbol.file, tuple(described))
    if declaration.kind is TypeKind.INTERFACE:
        yield Joint(symbol.file, (_stub(catalogue, number, declaration, name),))
    elif _may_be_held_by_value(catalogue, name):
        yield Joint(symbol.file, (f"codeferry::describe_copy({number}, codeferry::copy<{name}>);",))


def _may_be_held_by_value(catalogue: Catalogue, name: str) -> bool:
    """Whether a parameter has it among its template arguments, other than behind a pointer."""
    return any(
        f"{before}{name}{after}" in spelled.replace(f"_ptr<{name}>", "")
        for symbol in catalogue.symbols.functions.values()
        for spelled in symbol.signature
        if name in spelled
        for before in ("<", ", ")
        for after in ">,"
    )


def _stub(catalogue: Catalogue, number: int, declaration: TypeDeclaration, name: str) -> str:
    """Each method is there with and without `const`. One of them overrides, and the other does no harm."""
    owners = {declaration.id, *(each.id for each in catalogue.program.ancestors(declaration.id))}
    methods: dict[tuple[str, Sequence[str]], str] = {}
    for index, function in enumerate(catalogue.functions):
        symbol = catalogue.symbols.functions.get(function.id)
        if symbol and function.owner in owners and catalogue.role(function) == "ABSTRACT":
            types = [f"std::type_identity_t<{_plain(each)}>" for each in parameters_of(symbol)]
            call = (
                f"std::declval<{name}&>().{symbol.name}({', '.join(f'std::declval<{t}>()' for t in types)})"
            )
            head = f"decltype({call}) {symbol.name}({', '.join(f'{t} p{i}' for i, t in enumerate(types))})"
            given = "".join(f", p{i}" for i in range(len(types)))
            body = f"{{ return codeferry::relay<decltype({call})>(*codeferry_stub, {index}{given}); }}"
            methods[symbol.name, tuple(types)] = f"{head} {body} {head} const {body}"
    return (
        f"codeferry::describe_stub({number}, [](codeferry::Stub* stub) -> void* {{ "
        f"struct Made : {name} {{ codeferry::Stub* codeferry_stub; {' '.join(methods.values())} }}; "
        f"auto* made = new Made; made->codeferry_stub = stub; return static_cast<{name}*>(made); }});"
    )


def _field(catalogue: Catalogue, number: int, field: Field) -> Joint:
    symbol = catalogue.symbols.fields[field.id]
    if field.static or field.owner is None:
        read = f"CODEFERRY_THUNK(CODEFERRY_READ({_qualified(symbol)}))"
        return Joint(symbol.file, (f"codeferry::describe_static({number}, {read});",))
    owner = _plain(symbol.container)
    place = f"CODEFERRY_TYPE({owner}), __builtin_offsetof({owner}, {symbol.name})"
    held = f"codeferry::Of<codeferry::Held<decltype({_qualified(symbol)})>>::type"
    file = catalogue.symbols.types.get(field.owner, symbol).file
    return Joint(file, (f"codeferry::describe_field({number}, {place}, {held});",))


def _function(catalogue: Catalogue, number: int, function: Function, symbol: Symbol) -> Iterator[str]:
    role, owner = catalogue.role(function), _plain(symbol.container)
    declared_in = catalogue.program.types.get(function.owner or "")
    is_abstract = declared_in is not None and declared_in.abstract
    if role == "MAIN" or function.kind is FunctionKind.INITIALISER or (role == "CONSTRUCTOR" and is_abstract):
        return
    types = [_plain(each) for each in parameters_of(symbol)]
    given = ", ".join(f"CODEFERRY_GIVEN({index}, {each})" for index, each in enumerate(types))

    def described(call: str, receiver: str = "nullptr", parameters: Sequence[str] = types) -> str:
        listed = f"codeferry::describing::parts<{', '.join(parameters)}>"
        return f"codeferry::describe_function({number}, CODEFERRY_THUNK({call}), {receiver}, {listed});"

    if symbol.name == CONSTRUCTOR:
        yield described(f"{owner}({given})")
    elif not catalogue.has_receiver(function) or catalogue.takes_receiver_first(function):
        yield described(f"{_qualified(symbol)}({given})")
        if owner:  # a port may have made a static function a method, or a getter a variable
            yield described(f"{owner}().{symbol.name}({given})")
        if not function.parameters:
            yield described(f"CODEFERRY_READ({_qualified(symbol)})")
    else:
        receiver = f"&CODEFERRY_TYPE({owner})"
        this = f"CODEFERRY_SELF({'const ' if len(types) < len(symbol.signature) else ''}{owner})"
        if symbol.name == DESTRUCTOR:
            yield described(f"std::destroy_at({this})", receiver)
            return
        member = _plain(symbol.name) if role == "ABSTRACT" else _qualified(symbol)
        yield described(f"{this}->{member}({given})", receiver)
        yield described(f"std::move(*{this}).{member}({given})", receiver)
        if not types:  # a port's field may stand for a getter or a setter
            held = f"decltype({_qualified(symbol)})"
            assigned = f"void({this}->{member} = CODEFERRY_GIVEN(0, {held}))"
            yield (
                described(assigned, receiver, [held])
                if function.parameters
                else described(f"({this}->{member})", receiver)
            )
