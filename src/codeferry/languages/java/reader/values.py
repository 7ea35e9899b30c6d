"""Literals, names, arrays, casts and type tests."""

from tree_sitter import Node

from codeferry.languages.java.library import MemberUse
from codeferry.languages.java.reader.conversions import convert, is_primitive, literal
from codeferry.languages.java.reader.facts import NONE, ClassFact, Fact, VariableFact
from codeferry.languages.java.reader.scope import Scope
from codeferry.languages.java.reader.syntax import field, first, parts, text, unparenthesised
from codeferry.languages.reading.unreadable import UnreadableError
from codeferry.pivot.expressions import (
    ArrayLiteral,
    Assign,
    Cast,
    Expression,
    FieldAccess,
    Index,
    IsInstance,
    Lambda,
    Literal,
    Local,
    NewArray,
    Operation,
    Sequence,
    TypeLiteral,
    Unsupported,
)
from codeferry.pivot.statements import Evaluate
from codeferry.pivot.types import I32, Array, Builtin, Simple, Type

_RADIXES = {"hex_integer_literal": 16, "octal_integer_literal": 8, "binary_integer_literal": 2}
# Before `::`, the grammar cannot tell the name of a variable from that of a type.
_NAMES = ("identifier", "type_identifier")
_DOTTED_NAMES = ("field_access", "scoped_type_identifier")
LITERALS = (
    *_RADIXES,
    *("decimal_integer_literal", "decimal_floating_point_literal", "hex_floating_point_literal"),
    *("character_literal", "string_literal", "true", "false"),
)


def constant(scope: Scope, node: Node, spelled: Node | None = None) -> Expression:
    """The value that javac worked out. `spelled` is the numeral, where the node has a sign too."""
    fact = scope.file.fact(node)
    if fact.constant is None:
        raise UnreadableError(f"the literal {text(node)}")
    return literal(fact.constant, scope.catalogue.type(fact.type), _RADIXES.get((spelled or node).type, 10))


def after_qualifier(scope: Scope, qualifier: Node | None, value: Expression) -> Expression:
    """What stands before a static member is evaluated, and its value dropped."""
    if qualifier is None or qualifier.type in (*_NAMES, *_DOTTED_NAMES, "this", "super"):
        return value
    return Sequence((Evaluate(scope.value(qualifier)),), value, type=value.type)


def last_word(node: Node) -> str:
    """What a name ends in, whether or not it has dots."""
    return text(node.children[-1] if node.type in _DOTTED_NAMES else node)


def _name(scope: Scope, node: Node) -> Expression:
    fact = scope.file.fact(node)
    variable = scope.catalogue.symbol(fact.symbol, VariableFact)
    if variable.kind == "local":
        return scope.variable(fact.symbol)
    return _field(scope, fact, None if "static" in variable.modifiers else scope.instance(fact.instance))


def _field_access(scope: Scope, node: Node) -> Expression:
    fact, qualifier = scope.file.fact(node), first(node)
    if last_word(node) == "this":
        return scope.instance(fact.instance)
    if "static" in scope.catalogue.symbol(fact.symbol, VariableFact).modifiers:
        return after_qualifier(scope, qualifier, _field(scope, fact, None))
    target = scope.value(qualifier)
    if isinstance(target.type, Array):
        return Operation("array.length", (target,), type=I32)
    return _field(scope, fact, target)


def _field(scope: Scope, fact: Fact, target: Expression | None) -> Expression:
    catalogue = scope.catalogue
    variable, kind = catalogue.symbol(fact.symbol, VariableFact), catalogue.type(fact.type)
    if catalogue.owner(variable).definition is not None:
        return FieldAccess(variable.id, target, type=kind)
    mapped = catalogue.library.member(
        MemberUse(catalogue.member(variable), (target,) if target else (), kind)
    )
    if isinstance(mapped, Unsupported) and variable.constant is not None:
        return literal(variable.constant, kind)
    return mapped


def _element(scope: Scope, node: Node) -> Expression:
    array, index = scope.value(field(node, "array")), scope.value(field(node, "index"), I32)
    return Index(array, index, type=scope.type_of(node))


def _new_array(scope: Scope, node: Node) -> Expression:
    kind = scope.type_of(node)
    if (items := node.child_by_field_name("value")) is not None:
        return _array_literal(scope, items, kind)
    sizes = (each for each in node.children_by_field_name("dimensions") if each.type == "dimensions_expr")
    return NewArray(tuple(scope.value(parts(size)[-1], I32) for size in sizes), type=kind)


def _array_literal(scope: Scope, node: Node, kind: Type | None = None) -> Expression:
    kind = kind or scope.type_of(node)
    if not isinstance(kind, Array):
        raise UnreadableError("the type of an array is not known")
    return ArrayLiteral(tuple(scope.value(item, kind.element) for item in parts(node)), type=kind)


def _cast(scope: Scope, node: Node) -> Expression:
    operand, target = field(node, "value"), scope.type_of(node)
    value = scope.value(operand)
    if is_primitive(target) or is_primitive(value.type) or isinstance(value, Lambda):
        return convert(value, target)
    if value.type is Simple.NULL or _is_upcast(scope, unparenthesised(operand), node):
        return value
    return Cast(value, type=target)


def _is_upcast(scope: Scope, operand: Node, cast: Node) -> bool:
    source, target = scope.file.fact(operand).type, scope.file.fact(cast).type
    if source == target or scope.catalogue.type(target) is Simple.ANY:
        return True
    narrow, wide = scope.catalogue.class_of(source), scope.catalogue.class_of(target)
    is_class = target != NONE and scope.catalogue.facts.types[target].kind == "class"
    return is_class and narrow is not None and isinstance(wide, ClassFact) and wide.id in narrow.lineage[1:]


def _instance_test(scope: Scope, node: Node) -> Expression:
    operand = field(node, "left")
    value, tested = scope.value(operand), scope.catalogue.type(scope.file.fact(node).operand)
    if (name := node.child_by_field_name("name")) is not None:
        value = _bind(scope, scope.file.fact(name).symbol, operand, value)
    elif node.child_by_field_name("pattern") is not None:
        raise UnreadableError("a record pattern")
    return IsInstance(value, tested, type=Simple.BOOL)


def _bind(scope: Scope, number: int, operand: Node, value: Expression) -> Expression:
    """A pattern's variable is a view of what was tested, which is first stored if it could change."""
    binding = scope.catalogue.symbol(number, VariableFact)
    kind = scope.catalogue.type(binding.type)
    if is_steady(scope, operand) and isinstance(value, Local) and not binding.reassigned:
        scope.aliases[number] = Cast(value, type=kind)
        return value
    shares_name = scope.catalogue.variable_names[scope.owner][binding.name] > 1
    holder = Local(scope.fresh(binding.name) if shares_name else binding.name, type=value.type)
    scope.declare(holder)
    scope.aliases[number] = Cast(holder, type=kind)
    return Assign(holder, value, type=value.type)


def is_steady(scope: Scope, node: Node) -> bool:
    """Whether evaluating it later would give the same value, and do nothing else."""
    node = unparenthesised(node)
    if node.type in LITERALS or last_word(node) in ("this", "super"):
        return True
    if node.type not in (*_NAMES, *_DOTTED_NAMES):
        return False
    variable = scope.catalogue.symbol(scope.file.fact(node).symbol, VariableFact)
    if variable.kind == "local":
        return not variable.reassigned
    fixed_holder = node.type in _NAMES or "static" in variable.modifiers
    return "final" in variable.modifiers and (fixed_holder or is_steady(scope, first(node)))


def _class_literal(scope: Scope, node: Node) -> Expression:
    number = scope.file.fact(node).operand
    kind, named = scope.catalogue.type(number), scope.catalogue.class_of(number)
    if isinstance(kind, Builtin) and named is not None and named.id == "java.nio.file.Path":
        kind = Builtin(kind.name, (Simple.ANY,))  # as a value it must differ from `File.class`
    return TypeLiteral(kind, type=scope.type_of(node))


def _this(scope: Scope, node: Node) -> Expression:
    return scope.instance()


def _null(scope: Scope, node: Node) -> Expression:
    return Literal(None, type=Simple.NULL)


def _parenthesised(scope: Scope, node: Node) -> Expression:
    return scope.value(first(node))


EXPRESSIONS = {
    **dict.fromkeys(LITERALS, constant),
    "null_literal": _null,
    "class_literal": _class_literal,
    "this": _this,
    "super": _this,
    **dict.fromkeys(_NAMES, _name),
    **dict.fromkeys(_DOTTED_NAMES, _field_access),
    "parenthesized_expression": _parenthesised,
    "array_access": _element,
    "array_creation_expression": _new_array,
    "array_initializer": _array_literal,
    "cast_expression": _cast,
    "instanceof_expression": _instance_test,
}
