"""The methods of deques."""

from intrinsics import Iterable, op


def append(queue, item):
    op.collection.add(queue, item)


def appendleft(queue, item):
    op.deque.add_first(queue, item)


def _require_items(queue):
    if not queue:
        raise IndexError("pop from an empty deque")


def pop(queue):
    _require_items(queue)
    return op.deque.remove_last(queue)


def popleft(queue):
    _require_items(queue)
    return op.deque.remove_first(queue)


def extend(queue, items: Iterable):
    for item in list(items):
        queue.append(item)


def extendleft(queue, items: Iterable):
    for item in list(items):
        queue.appendleft(item)


def remove(queue, item):
    if not op.collection.remove(queue, item):
        raise ValueError("the value is not in the deque")


def count(queue, item):
    return list(queue).count(item)


def copy(queue):
    return op.deque.copy(queue)


def rotate(queue, steps: int = 1):
    for _ in range(steps % len(queue) if queue else 0):
        queue.appendleft(queue.pop())


def reverse(queue):
    items = list(queue)
    queue.clear()
    for item in items:
        queue.appendleft(item)


def clear(queue):
    op.collection.clear(queue)
