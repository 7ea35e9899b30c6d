"""The `heapq` module. Equal items come out in Python's order, since the list is kept in the same way."""

from intrinsics import Iterable, NewList, Position, static


def _raise_item(heap, top: Position, position: Position):
    item = heap[position]
    while position > top and item < heap[(position - 1) // 2]:
        heap[position] = heap[(position - 1) // 2]
        position = (position - 1) // 2
    heap[position] = item


def _sink_item(heap, top: Position):
    """To the very bottom, and then back up to where it belongs."""
    item = heap[top]
    position = top
    while 2 * position + 1 < len(heap):
        child = static.as_(2 * position + 1, "I32")
        if child + 1 < len(heap) and not heap[child] < heap[child + 1]:
            child += 1
        heap[position] = heap[child]
        position = child
    heap[position] = item
    _raise_item(heap, top, position)


def heappush(heap: list, item):
    heap.append(item)
    _raise_item(heap, 0, len(heap) - 1)


def heapreplace(heap: list, item):
    least = heap[0]
    heap[0] = item
    _sink_item(heap, 0)
    return least


def heappop(heap: list):
    last = heap.pop()
    return heapreplace(heap, last) if heap else last


def heappushpop(heap: list, item):
    return heapreplace(heap, item) if heap and heap[0] < item else item


def heapify(items: list):
    for position in range(len(items) // 2 - 1, -1, -1):
        _sink_item(items, position)


def nsmallest(count: int, items: Iterable, key=None) -> NewList:
    return sorted(items, key=key)[: max(count, 0)]


def nlargest(count: int, items: Iterable, key=None) -> NewList:
    return sorted(items, key=key, reverse=True)[: max(count, 0)]
