import functools
import itertools
from collections import namedtuple
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, IntEnum, auto


class Colour(Enum):
    RED = auto()
    BLUE = auto()


class Level(IntEnum):
    LOW = 1
    HIGH = 5


print(
    Colour.RED, Colour(2).name, Colour["RED"].value, [each for each in Colour], Level.HIGH > 2, Level.LOW + 1
)
Point = namedtuple("Point", "x y")


@dataclass(order=True)
class Size:
    width: int
    height: int


def name(shape):
    match shape:
        case 0 | 1:
            return "bit"
        case [first, *rest] if first > 0:
            return f"{first} and {len(rest)}"
        case Size(width, 0):
            return f"line {width}"
        case str(text):
            return text
        case _:
            return "other"


x, y = Point(1, 2)
print(
    name(1),
    name([3, 4]),
    name(Size(2, 0)),
    name("s"),
    name(7),
    x + y,
    Point(3, 4)[1],
    Size(1, 2) < Size(1, 3),
)


def _logged(function):
    @functools.wraps(function)
    def wrapper(*args, **kwargs):
        result = function(*args, **kwargs)
        print(function.__name__, args, result)
        return result

    return wrapper


def _at_least(floor):
    def decorate(function):
        def wrapper(number):
            if number < floor:
                raise ValueError("too small")
            return function(number)

        return wrapper

    return decorate


@_logged
def area(width, height):
    return width * height


@_at_least(1)
def half(number):
    return number // 2


with suppress(ValueError):
    print(area(2, 3), half(4))
    half(0)


class Animal:
    sound = "..."
    age = 0

    @classmethod
    def born(cls):
        return cls()

    def older(self):
        made = type(self)()
        made.age = self.age + 1
        self.age += 0
        return made

    def __str__(self):
        return f"{type(self).__name__} {self.sound} {self.age}"


class Dog(Animal):
    sound = "woof"


class Quiet:
    def __enter__(self):
        print("in")
        return 3

    def __exit__(self, kind, error, trace):
        print("out", kind is None)
        return True


with Quiet() as count:
    print(Animal.born(), Dog.born().older(), count)
    raise KeyError("lost")


def squares():
    number = 0
    while True:
        yield number * number
        number += 1


stream, letters = squares(), iter("ab")
print(
    next(stream),
    next(stream),
    list(itertools.islice(stream, 2)),
    next(letters),
    list(letters),
    next(letters, "end"),
)
print(next((each for each in range(9) if each > 3), None), list(zip("xy", itertools.count(1))))
steps = []
for step in range(3):
    steps.append(lambda number: number + step)
converters = {"n": int, "s": str}
print([each(1) for each in steps], converters["n"]("4") + 1, converters["s"] == str)
