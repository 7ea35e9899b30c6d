import math


def saturate(reading: float) -> int:
    if math.isnan(reading):
        return 0
    return int(max(-(2**31), min(2**31 - 1, reading)))
