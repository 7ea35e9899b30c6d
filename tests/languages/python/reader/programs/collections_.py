import heapq
from bisect import bisect_left
from collections import Counter, defaultdict, deque
from itertools import accumulate, combinations, permutations
from operator import itemgetter

grid = [[0] * 3 for _ in range(2)]
grid[-1][-1] = 5
row = [3, 1, 2]
row[0], row[2] = row[2], row[0]
first, *rest = row
print(grid, row, first, rest, row[::-1], row[1:99], sorted(row, reverse=True), sum(row), 2 in row)

groups = defaultdict(list)
for position, word in enumerate(["fig", "kiwi", "pea"], 1):
    groups[len(word)].append((word, position))
print(dict(groups), Counter("banana").most_common(2), {k: v * 2 for k, v in zip("ab", [1, 2])})  # noqa: B905

heap = []
for pair in [(2, "b"), (1, "z"), (2, "a")]:
    heapq.heappush(heap, pair)
print([heapq.heappop(heap) for _ in range(3)], bisect_left([1, 3, 5], 4))

queue, seen = deque([1]), {1}
while queue:
    node = queue.popleft()
    for following in (node * 2, node * 3):
        if following < 7 and following not in seen:
            seen.add(following)
            queue.append(following)
print(sorted(seen - {2}), list(accumulate(row)), list(combinations(row, 2)), len(list(permutations("abc"))))
print(sorted([(2, "a"), (1, "b"), (1, "a")], key=itemgetter(-1, 0)))
print(max(["aa", "b", "cc"], key=len), any(x > 2 for x in row), all(row), {"a": 1}.get("b"))
