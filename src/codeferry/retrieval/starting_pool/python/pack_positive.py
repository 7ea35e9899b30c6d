def pack_positive(readings: list[int]) -> list[int]:
    packed = [-1] * len(readings)
    next_ = 0
    i = 0
    while i < len(readings):
        i += 1
        if readings[i - 1] > 0:
            packed[next_] = readings[i - 1]
            next_ += 1
    return packed
