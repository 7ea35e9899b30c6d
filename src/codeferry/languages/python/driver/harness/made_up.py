"""Objects that stand in for what a case cannot or need not spell out."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NoReturn

from .bindings import Abandoned

_OF_COLLECTIONS = ("__getitem__", "__iter__", "__len__")


class Token:
    """Something opaque. It may be stored, passed and compared, and any other use voids the case."""

    def __init__(self, type_name: str) -> None:
        self.type_name = type_name

    def __bool__(self) -> bool:
        return True

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise Abandoned("void", f"The case looks inside a {self.type_name}.")

    __getattr__ = __call__ = __str__ = __format__ = __iter__ = __len__ = __getitem__ = __enter__ = _refuse
    __lt__ = __gt__ = __contains__ = __next__ = __exit__ = _refuse


class Stub:
    """The behaviour of a made-up function or object, and the calls that it has had."""

    def __init__(self, definition: Mapping[str, Any]) -> None:
        self.definition = definition
        self.calls: list[Sequence[Any]] = []
        self._answers: dict[str, Iterator[Any]] = {}

    def teach(self, method: str, answers: Iterator[Any]) -> None:
        self._answers[method] = answers

    def answer(self, method: str, arguments: Sequence[Any]) -> Any:
        match self.definition.get("behaviour", "answers"):
            case "first_argument":
                return arguments[0]
            case "ascending":
                return _order(arguments[0], arguments[1])
            case "descending":
                return _order(arguments[1], arguments[0])
        self.calls.append(arguments)
        return next(self._answers.get(method, iter(())), None)

    def function(self) -> Callable[..., Any]:
        return lambda *arguments: self.answer("", arguments)

    def instance(self, interface: type, methods: Mapping[str, str]) -> Any:
        """`methods` has the name of each abstract method, by id."""

        def method(method_id: str) -> Callable[..., Any]:
            return lambda _, *arguments: self.answer(method_id, arguments)

        def refuse(*_: object) -> NoReturn:
            raise Abandoned("void", f"The case looks inside a made-up {interface.__name__}.")

        namespace = {name: refuse for name in _OF_COLLECTIONS if hasattr(interface, name)}
        namespace |= {name: method(method_id) for method_id, name in methods.items()}
        made: Any = type(interface)(interface.__name__, (interface,), namespace)
        made.__abstractmethods__ = frozenset()
        return object.__new__(made)


def _order(left: Any, right: Any) -> int:
    return int(right < left) - int(left < right)
