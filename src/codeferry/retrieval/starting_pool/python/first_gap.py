def first_gap(levels: list[int]) -> int:
    # The counter is read after the loop, so it must run one past the end.
    i = 1
    while i < len(levels):
        if levels[i] < levels[i - 1]:
            break
        i += 1
    return i
