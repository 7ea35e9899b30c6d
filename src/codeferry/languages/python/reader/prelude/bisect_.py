"""The `bisect` module."""

from intrinsics import Length, Position


def bisect_left(a: list, x, lo: Position = 0, hi: Position = None) -> Length:
    end = len(a) if hi is None else hi
    while lo < end:
        middle = lo + (end - lo) // 2
        if a[middle] < x:
            lo = middle + 1
        else:
            end = middle
    return lo


def bisect_right(a: list, x, lo: Position = 0, hi: Position = None) -> Length:
    end = len(a) if hi is None else hi
    while lo < end:
        middle = lo + (end - lo) // 2
        if x < a[middle]:
            end = middle
        else:
            lo = middle + 1
    return lo


bisect = bisect_right


def insort_left(a: list, x):
    a.insert(bisect_left(a, x), x)


def insort_right(a: list, x):
    a.insert(bisect_right(a, x), x)


insort = insort_right
