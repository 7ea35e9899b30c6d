"""The `math` module, which raises where other languages give NaN."""

from intrinsics import Iterable, Number, Position, op, static

pi = op.math.pi()
e = op.math.e()
tau = 6.283185307179586
inf = float("inf")
nan = float("nan")


def _within(is_defined, result: float) -> float:
    if not is_defined:
        raise ValueError("math domain error")
    return result


def _finite(result: float, given: float) -> float:
    if op.float.is_infinite(result) and op.float.is_finite(given):
        raise OverflowError("math range error")
    return result


def sqrt(x: float) -> float:
    return _within(not x < 0, op.math.sqrt(x))


def log(x: float, base: float = None) -> float:
    return _within(not x <= 0, op.math.log(x)) if base is None else log(x) / log(base)


def log10(x: float) -> float:
    return _within(not x <= 0, op.math.log10(x))


def log2(x: float) -> float:
    """Exact for a power of two, as Python's is."""
    near = log(x) / log(2)
    whole = op.float.round_even(near)
    return whole if op.math.power(2, whole) == x else near


def exp(x: float) -> float:
    return _finite(op.math.exp(x), x)


def pow(x: float, y: float) -> float:
    is_undefined = (x < 0 and op.float.is_finite(x) and op.float.is_finite(y) and op.float.floor(y) != y) or (
        x == 0 and y < 0
    )
    return x**y if not is_undefined else _within(False, x)


def sin(x: float) -> float:
    return _within(not isinf(x), op.math.sin(x))


def cos(x: float) -> float:
    return _within(not isinf(x), op.math.cos(x))


def tan(x: float) -> float:
    return _within(not isinf(x), op.math.tan(x))


def asin(x: float) -> float:
    return _within(not fabs(x) > 1, op.math.asin(x))


def acos(x: float) -> float:
    return _within(not fabs(x) > 1, op.math.acos(x))


def atan(x: float) -> float:
    return op.math.atan(x)


def atan2(y: float, x: float) -> float:
    return op.math.atan2(y, x)


def hypot(x: float, y: float) -> float:
    return op.math.hypot(x, y)


def radians(x: float) -> float:
    return x * (pi / 180)


def degrees(x: float) -> float:
    return x * (180 / pi)


def fabs(x: float) -> float:
    return op.float.abs(x)


def copysign(x: float, y: float) -> float:
    return op.float.copy_sign(x, y)


def fmod(x: float, y: float) -> float:
    return _within(y != 0, static.remainder(x, y))


def isnan(x: float) -> bool:
    return op.float.is_nan(x)


def isinf(x: float) -> bool:
    return op.float.is_infinite(x)


def isfinite(x: float) -> bool:
    return op.float.is_finite(x)


def isclose(a: float, b: float, rel_tol: float = 1e-9, abs_tol: float = 0.0) -> bool:
    return a == b or fabs(a - b) <= max(rel_tol * max(fabs(a), fabs(b)), abs_tol)


def floor(x: Number):
    return x if static.has(x, "INTEGER") else int(op.float.floor(x))


def ceil(x: Number):
    return x if static.has(x, "INTEGER") else int(op.float.ceiling(x))


def trunc(x: Number):
    return int(x)


def gcd(a: int, b: int):
    first, second = abs(a), abs(b)
    while second != 0:
        first, second = second, first % second
    return first


def lcm(a: int, b: int):
    return 0 if a == 0 or b == 0 else abs(a // gcd(a, b) * b)


def isqrt(n: int):
    if n < 0:
        raise ValueError("isqrt() argument must be nonnegative")
    return static.like(op.big.sqrt(n), n)


def perm(n: int, k: int):
    if n < 0 or k < 0:
        raise ValueError("the arguments must not be negative")
    product = static.unbounded(1)
    for factor in range(n - k + 1, n + 1):
        product *= max(factor, 0)
    return product


def factorial(n: Position):
    return perm(n, n)


def comb(n: int, k: int):
    if n < 0 or k < 0:
        raise ValueError("the arguments must not be negative")
    ways = static.unbounded(0 if k > n else 1)
    for taken in range(min(k, n - k)):
        ways = ways * (n - taken) // (taken + 1)
    return ways


def fsum(terms: Iterable) -> float:
    total = op.decimal.of(0)
    for term in terms:
        total = op.decimal.add(total, op.decimal.of_float(term))
    return op.float.parse(op.decimal.plain_text(total))


def prod(factors: Iterable):
    product = static.unbounded(1)
    for factor in factors:
        product *= factor
    return product
