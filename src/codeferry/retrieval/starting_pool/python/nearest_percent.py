import math


def nearest_percent(part: int, whole: int) -> int:
    if whole <= 0:
        return -1
    share = 100.0 * part / whole
    # Halves round up, not to even.
    return math.floor(share + 0.5)
