"""Calls into the library. What depends on the types of its templates is read here, and the rest by the table."""

from collections.abc import Callable
from dataclasses import replace

from codeferry.languages.cpp.error_classes import ERROR_KINDS
from codeferry.languages.cpp.reader import streams
from codeferry.languages.cpp.reader.arithmetic import RELATIONS, arithmetic, related
from codeferry.languages.cpp.reader.calls import invocation
from codeferry.languages.cpp.reader.clocks import CHRONO, in_ticks, on_ticks
from codeferry.languages.cpp.reader.comparing import applied, relation
from codeferry.languages.cpp.reader.constructions import constructed
from codeferry.languages.cpp.reader.conversions import (
    constant,
    fitted,
    holds,
    index,
    joined,
    number_in,
    size_of,
    unboxed,
)
from codeferry.languages.cpp.reader.cursors import advanced, compared, distance, stepped, target_of
from codeferry.languages.cpp.reader.facts import NONE, Node
from codeferry.languages.cpp.reader.kinds import MAPS, STREAM, TEXT, element_of, is_scalar, name_of
from codeferry.languages.cpp.reader.objects import copied, deleted, each_element, kept, new_array, overwritten
from codeferry.languages.cpp.reader.places import (
    assigned,
    done,
    effects_only,
    element,
    evaluated,
    item_of,
    stable,
    stored,
    tuple_of,
)
from codeferry.languages.cpp.reader.rows import Use, meaning
from codeferry.languages.cpp.reader.scope import Scope
from codeferry.languages.cpp.reader.variables import cell_of
from codeferry.languages.reading.building import (
    NULL,
    after,
    choice,
    content,
    is_null,
    number,
    operation,
)
from codeferry.languages.reading.unreadable import UnreadableError
from codeferry.pivot.expressions import Cast, Expression, IsInstance, Operation
from codeferry.pivot.passes.building import negate
from codeferry.pivot.statements import Evaluate, Statement
from codeferry.pivot.types import Array, Char, Int, Signature, Simple, Text, Type

_EMPLACING = {"emplace_back": "push_back", "emplace_front": "push_front", "emplace": "insert"}
_ADAPTORS = ("std::stack", "std::queue", "std::priority_queue")
_ON_BUFFERS = frozenset({"strcpy", "strncpy", "strcat"})


def unwrapped(node: Node) -> Node:
    """An object under the casts to the library's own base classes."""
    while node.kind == "Cast" and node.word.endswith("DerivedToBase"):
        node = node[0]
    return node


def use_of(scope: Scope, node: Node) -> Use:
    catalogue, callee = scope.catalogue, scope.named(node)
    nodes = [each for each in node.children if not each.implied]
    declared_in = callee.path.removesuffix(callee.name).removesuffix("::")
    if callee.static:
        owners = (declared_in, "std") if declared_in else ("std",)
        is_algorithm = (
            bool(callee.arguments) and catalogue.is_cursor(callee.arguments[0]) and "regex" not in callee.name
        )
        positions = len(nodes) if is_algorithm else callee.name in _ON_BUFFERS
        return Use(owners, callee.name, tuple(nodes), node.type, positions=positions, formula=callee.note)
    nodes[0] = unwrapped(nodes[0])
    name = catalogue.fact(nodes[0].type).name
    owners = (name, declared_in, *["std::exception"] * (declared_in in ERROR_KINDS))
    positions = (
        len(nodes)
        * any(map(catalogue.is_cursor, callee.arguments))
        * (len(nodes) > 2 and "emplace" not in callee.name)
    )
    return Use(
        owners, callee.name.replace(" ", "_"), tuple(nodes), node.type, is_method=True, positions=positions
    )


def library_call(scope: Scope, node: Node) -> Expression:
    callee = scope.named(node)
    if callee.name.startswith("operator") and (
        made := _operator(scope, node, callee.name.removeprefix("operator"))
    ):
        return made
    is_standard = callee.path.startswith("std::") or "::" not in callee.path
    if (
        callee.static
        and is_standard
        and (read := _FUNCTIONS.get(callee.name))
        and (made := read(scope, node))
    ):
        return made
    use = use_of(scope, node)
    if (
        use.is_method
        and scope.catalogue.pointee(use.nodes[0].type) != NONE
        and use.name in ("reset", "release")
    ):
        return _repointed(scope, use)
    return meaning(scope, _with_element(scope, use) if use.is_method else use)


def _with_element(scope: Scope, use: Use) -> Use:
    """`emplace` is read as the making of an item, which is then inserted."""
    catalogue, (holder, *given) = scope.catalogue, use.nodes
    parts, is_map = catalogue.parts(holder.type), name_of(scope.type_of(holder)) in MAPS
    if is_map and use.name in ("emplace", "try_emplace", "insert_or_assign") and len(given) > 1:
        pair = (
            scope.given(constructed(scope, part, nodes), part)
            for part, nodes in zip(parts, (given[:1], given[1:]), strict=True)
        )
        return replace(use, nodes=(holder, *pair))
    if (
        is_map
        and use.name in ("insert", "emplace")
        and len(given) == 1
        and name_of(scope.type_of(given[0])) == "entry"
    ):
        whole, steps = scope.value(given[0]), list[Statement]()
        whole, held = stable(scope, whole, steps), catalogue.parts(given[0].type)
        halves = [after(steps, item_of(whole, 0, 2)), item_of(whole, 1, 2)]
        nodes = [
            scope.given(value, kind, place=given[0].place) for value, kind in zip(halves, held, strict=True)
        ]
        return _with_element(scope, replace(use, name="emplace", nodes=(holder, *nodes)))
    if use.name not in _EMPLACING or not parts:
        return use
    place = given[:1] if given and catalogue.is_iterator(given[0].type) else []
    item = scope.given(constructed(scope, parts[0], given[len(place) :]), parts[0])
    return replace(
        use, name="push" if use.owners[0] in _ADAPTORS else _EMPLACING[use.name], nodes=(holder, *place, item)
    )


def _operator(scope: Scope, node: Node, sign: str) -> Expression | None:
    catalogue, first = scope.catalogue, unwrapped(node[0])
    kind, fact = scope.type_of(first), catalogue.fact(first.type)
    if sign in ("<<", ">>") and kind == STREAM:
        return streams.output(scope, node) if sign == "<<" else streams.input_(scope, node)
    if fact.kind == "enum" and sign in ("|", "&"):
        return arithmetic(sign, scope.value(first), scope.value(node[1]))
    if fact.name.startswith(CHRONO) and sign != "=":
        return on_ticks(scope, sign, node)
    if fact.name.startswith("std::bitset") and sign not in ("=", "==", "!="):
        return None
    if sign in RELATIONS or sign == "<=>":
        return _comparison(scope, sign, first, unwrapped(node[1]))
    if catalogue.is_iterator(first.type):
        if sign == "-":
            return fitted(distance(scope, node[1], first), scope.type_of(node))
        cursor = scope.cursor(first)
        return target_of(
            scope, advanced(scope, cursor, index(scope.value(node[1]))) if sign == "[]" else cursor
        )
    match sign:
        case "=":
            return assignment(scope, first, node[1])
        case "()" if isinstance(kind, Signature):
            return invocation(scope, first, node.children[1:])
        case "()" if catalogue.is_functor(first.type):
            return applied(
                scope, first.type, lambda: NULL, list(map(scope.value, node.children[1:])), node[1].type
            )
        case "*" | "->" if catalogue.pointee(first.type) != NONE:
            return pointed(scope, scope.value(first), catalogue.pointee(first.type))
        case "*" | "->" if fact.name == "std::optional":
            return fitted(scope.value(first), catalogue.type(fact.arguments[0]))
        case "[]" if isinstance(kind, Array | Text) or name_of(kind) == "list":
            return element(scope.value(first), index(scope.value(node[1])))
        case "+" if isinstance(scope.type_of(node), Text):
            operands = map(scope.value, node.children)
            return joined(*(each if isinstance(each.type, Char) else fitted(each, TEXT) for each in operands))
        case " bool" if fact.name == "std::_Bit_reference":
            return scope.value(first)
    return None


def pointed(scope: Scope, pointer: Expression, pointee: int) -> Expression:
    return pointer if pointer.type == scope.catalogue.type(pointee) else content(pointer)


def _comparison(scope: Scope, sign: str, left: Node, right: Node) -> Expression:
    catalogue = scope.catalogue
    names = [catalogue.fact(each.type).name for each in (left, right)]
    if names[0].endswith("_ordering"):
        if scope.named(left).path == "std::operator<=>":
            return _comparison(scope, sign, left[0], left[1])
        return related(sign, scope.value(left), scope.value(right) if names[1] == names[0] else number(0))
    if catalogue.is_iterator(left.type) and sign != "<=>":
        return compared(scope, sign, left, right)
    if "std::nullopt_t" in names or Simple.NULL in map(scope.type_of, (left, right)):
        absent = is_null(
            scope.value(right if names[0] == "std::nullopt_t" or scope.type_of(left) is Simple.NULL else left)
        )
        return absent if sign == "==" else negate(absent)
    kind = (
        right.type if names[1] == "std::optional" or catalogue.fact(left.type).kind != "record" else left.type
    )
    common = TEXT if "std::sub_match" in names else catalogue.type(kind)
    first, second = (fitted(scope.value(each), common) for each in (left, right))
    if sign != "<=>":
        return relation(scope, sign, first, second, kind)
    return three_way(scope, first, second, kind)


def three_way(scope: Scope, left: Expression, right: Expression, kind: int) -> Expression:
    steps: list[Statement] = []
    left, right = stable(scope, left, steps), stable(scope, right, steps)
    later = choice(relation(scope, ">", left, right, kind), number(1), number(0))
    return after(steps, choice(relation(scope, "<", left, right, kind), number(-1), later))


def assignment(scope: Scope, target: Node, source: Node) -> Expression:
    """To an object whose class has no assignment of its own."""
    catalogue = scope.catalogue
    if scope.named(target).name == "tie":
        return _tied(scope, target, source)
    if catalogue.fact(target.type).name == "std::_Bit_reference":
        return assigned(scope, scope.value(target), scope.value(source))
    place = scope.value(target)
    is_letter = isinstance(place.type, Text) and isinstance(scope.type_of(source), Char)
    value = joined(scope.value(source)) if is_letter else constructed(scope, target.type, [source])
    return _put(scope, target, place, value)


def _put(scope: Scope, target: Node, place: Expression, value: Expression) -> Expression:
    catalogue, steps = scope.catalogue, list[Statement]()
    if catalogue.fact(target.type).name == "std::unique_ptr" and catalogue.is_destroyed(target.type):
        value = scope.saved(value, steps)
        place = stable(scope, place, steps)
        old = scope.snapshot(place, steps, "old")
        return done(
            (*steps, *stored(scope, place, value), *deleted(scope, old, catalogue.pointee(target.type))),
            place,
        )
    if catalogue.is_object(target.type) and catalogue.is_assigned_in_place(target):
        return overwritten(scope, place, value, target.type)
    return assigned(scope, place, value)


def _tied(scope: Scope, target: Node, source: Node) -> Expression:
    steps, held = list[Statement](), scope.catalogue.parts(source.type)
    whole = scope.snapshot(kept(scope, source), steps, "parts")
    for position, each in enumerate(target.children):
        if scope.named(each).name != "ignore":
            steps += evaluated(_put(scope, each, scope.value(each), item_of(whole, position, len(held))))
    return effects_only(steps)


def _repointed(scope: Scope, use: Use) -> Expression:
    holder, *given = use.nodes
    if use.name == "reset":
        return _put(scope, holder, scope.value(holder), scope.value(given[0]) if given else NULL)
    steps: list[Statement] = []
    place = stable(scope, scope.value(holder), steps)
    old = scope.snapshot(place, steps, "released")
    return done((*steps, *stored(scope, place, NULL)), old)


def swap(scope: Scope, node: Node) -> Expression:
    catalogue, steps = scope.catalogue, list[Statement]()
    targets = [unwrapped(each) for each in node.children]
    first, second = (stable(scope, scope.value(each), steps) for each in targets)
    match first, second:
        case Operation("list.get", (items, one)), Operation("list.get", (same, other)) if items == same:
            return after(steps, operation("list.swap", Simple.VOID, items, one, other))
    if not (catalogue.is_object(node[0].type) and any(map(catalogue.is_assigned_in_place, targets))):
        held = scope.snapshot(first, steps, "held")
        return effects_only((*steps, *stored(scope, first, second), *stored(scope, second, held)))
    held = scope.snapshot(copied(scope, first, node[0].type), steps, "held")
    steps += evaluated(overwritten(scope, first, copied(scope, second, node[0].type), node[0].type))
    return effects_only((*steps, *evaluated(overwritten(scope, second, held, node[0].type))))


def _extreme(scope: Scope, node: Node) -> Expression | None:
    if len(node.children) != 2 or node[0].type != node.type:
        return None
    name, (first, second) = scope.named(node).name, map(scope.value, node.children)
    if isinstance(first.type, Int):
        return operation(f"math.{name}", first.type, first, second)
    steps: list[Statement] = []
    first, second = scope.saved(first, steps, "first"), scope.saved(second, steps, "second")
    return after(
        steps, choice(relation(scope, "<" if name == "min" else ">", second, first, node.type), second, first)
    )


def _get(scope: Scope, node: Node) -> Expression | None:
    catalogue, callee, whole = scope.catalogue, scope.named(node), scope.value(node[0])
    parts = catalogue.parts(node[0].type)
    if isinstance(whole.type, Array):
        return element(whole, number(callee.values[0]))
    if whole.type is Simple.ANY:
        return unboxed(whole, scope.type_of(node))
    if name_of(whole.type) != "entry":
        return None
    return item_of(whole, callee.values[0] if callee.values else parts.index(node.type), len(parts))


def _get_if(scope: Scope, node: Node) -> Expression | None:
    catalogue, steps = scope.catalogue, list[Statement]()
    pointee = catalogue.pointee(node.type)
    if node[0].word != "&" or not (catalogue.is_object(pointee) or catalogue.fact(node.type).read_only):
        return None
    whole, kind = scope.saved(scope.value(node[0][0]), steps), catalogue.type(pointee)
    held = unboxed(whole, kind) if scope.type_of(node) == kind else cell_of(unboxed(whole, kind), kind)
    return after(steps, choice(holds(whole, kind), held, NULL))


def _make_tuple(scope: Scope, node: Node) -> Expression:
    if scope.named(node).name == "tie":
        return tuple_of(list(map(scope.value, node.children)))
    return constructed(scope, node.type, node.children)


def _make_pointer(scope: Scope, node: Node) -> Expression:
    catalogue = scope.catalogue
    pointee = catalogue.pointee(node.type)
    if catalogue.fact(pointee).kind == "array":
        return new_array(scope, catalogue.fact(pointee).element, [index(scope.value(node[0]))])
    value = constructed(scope, pointee, node.children)
    return value if catalogue.is_object(pointee) else cell_of(value, catalogue.type(pointee))


def checked_cast(scope: Scope, value: Expression, kind: Type) -> Expression:
    steps: list[Statement] = []
    value = scope.saved(value, steps)
    return after(steps, choice(IsInstance(value, kind, type=Simple.BOOL), Cast(value, type=kind), NULL))


def _memset(scope: Scope, node: Node) -> Expression:
    """Each element gets the value that all its bytes make together."""
    catalogue, cursor, length = scope.catalogue, scope.cursor(node[0]), node[2]
    depth, kind, byte = 1, element_of(cursor.items.type), scope.value(node[1])
    while isinstance(kind, Array):
        depth, kind = depth + 1, kind.element
    width = getattr(kind, "bits", 8) // 8
    known = number_in(byte)
    if not is_scalar(kind) or (width > 1 and (known is None or (known and not isinstance(kind, Int)))):
        raise UnreadableError("memset of anything but whole numbers or zeros")
    value = (
        fitted(byte, kind)
        if known is None
        else constant(int.from_bytes(bytes([int(known) % 256] * width), "big"), kind)
    )
    whole = node[0]
    while whole.kind == "Cast":
        whole = whole[0]
    if catalogue.fact(whole.type).kind == "array" and _is_size_of(scope, length, whole):
        if depth == 1:
            return operation("array.fill", Simple.VOID, cursor.items, value)
        return effects_only(
            each_element(
                scope,
                cursor.items,
                depth - 1,
                lambda row: (Evaluate(operation("array.fill", Simple.VOID, row, value)),),
            )
        )
    if depth > 1:
        raise UnreadableError("memset of a part of an array of arrays")
    return scope.helper("Lists.fill_some", cursor.items, cursor.position, _count(scope, length, width), value)


def _is_size_of(scope: Scope, length: Node, array: Node) -> bool:
    written = scope.text[length.begin : length.end].replace(b" ", b"")
    name = scope.text[array.begin : array.end].replace(b" ", b"")
    return written in (b"sizeof(%s)" % name, b"sizeof%s" % name) or (length.macro and length.kind != "Binary")


def _count(scope: Scope, length: Node, width: int) -> Expression:
    size = scope.value(length)
    return index(arithmetic("/", size, constant(width, size.type)) if width > 1 else size)


def _memcpy(scope: Scope, node: Node) -> Expression:
    target, source = scope.cursor(node[0]), scope.cursor(node[1])
    kind = element_of(target.items.type)
    if kind != element_of(source.items.type) or not is_scalar(kind) or isinstance(target.items.type, Text):
        raise UnreadableError("memcpy between anything but arrays of one kind of number")
    count = _count(scope, node[2], getattr(kind, "bits", 8) // 8)
    items = fitted(source.items, Array(kind))
    return scope.helper("Lists.copy_some", items, source.position, count, target.items, target.position)


def _memcmp(scope: Scope, node: Node) -> Expression:
    first, second = scope.cursor(node[0]), scope.cursor(node[1])
    if not all(isinstance(element_of(each.items.type), Char) for each in (first, second)):
        raise UnreadableError("memcmp of anything but characters")
    texts = [
        each.items if isinstance(each.items.type, Text) else operation("text.of_chars", TEXT, each.items)
        for each in (first, second)
    ]
    return scope.helper(
        "Strings.compare_bytes", texts[0], first.position, texts[1], second.position, scope.value(node[2])
    )


def _parsed(scope: Scope, node: Node) -> Expression | None:
    """`stoi` and its kin, where they are asked how much they read."""
    if len(node.children) < 2 or node[1].word != "&":
        return None
    steps: list[Statement] = []
    words, use = scope.saved(scope.value(node[0]), steps, "numeral"), use_of(scope, node)
    if not scope.named(node).name.startswith("sto"):
        raise UnreadableError("the end pointer of a conversion from text")
    nodes = (scope.given(words, node[0].type), Node("Null", type=NONE, word="NullToPointer"), *use.nodes[2:])
    result = scope.snapshot(meaning(scope, replace(use, nodes=nodes)), steps, "parsed")
    if isinstance(result.type, Int):
        length = scope.helper("Numbers.whole_length", words, scope.value(node[2]))
    else:
        length = scope.helper("Numbers.real_length", words)
    return done((*steps, *evaluated(assigned(scope, scope.value(node[1][0]), length))), result)


_FUNCTIONS: dict[str, Callable[[Scope, Node], Expression | None]] = {
    **streams.FUNCTIONS,
    **dict.fromkeys(
        ("move", "forward", "ref", "cref", "as_const"),
        lambda scope, node: scope.value(node[0]) if len(node.children) == 1 else None,
    ),
    **dict.fromkeys(("min", "max"), _extreme),
    **dict.fromkeys(("make_pair", "make_tuple", "make_optional", "tie"), _make_tuple),
    **dict.fromkeys(("make_shared", "make_unique"), _make_pointer),
    **dict.fromkeys(("memcpy", "memmove"), _memcpy),
    **dict.fromkeys(
        ("stoi", "stol", "stoll", "stoul", "stoull", "stod", "stof", "strtol", "strtod"), _parsed
    ),
    "swap": swap,
    "get": _get,
    "get_if": _get_if,
    "holds_alternative": lambda scope, node: holds(
        scope.value(node[0]), scope.catalogue.type(scope.named(node).arguments[0])
    ),
    "duration_cast": lambda scope, node: in_ticks(scope, node[0], node.type),
    "memset": _memset,
    "memcmp": _memcmp,
    "distance": lambda scope, node: fitted(distance(scope, node[0], node[1]), scope.type_of(node)),
    "advance": lambda scope, node: stepped(scope, node[0], scope.value(node[1]), back=False).position,
    "size": lambda scope, node: fitted(size_of(scope.value(node[0])), scope.type_of(node)),
    "static_pointer_cast": lambda scope, node: Cast(scope.value(node[0]), type=scope.type_of(node)),
    "dynamic_pointer_cast": lambda scope, node: checked_cast(
        scope, scope.value(node[0]), scope.type_of(node)
    ),
}
