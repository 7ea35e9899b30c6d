import math


def leftover_seconds(seconds: int, period: int) -> int:
    if int(seconds / 60) == 0:
        return seconds
    if period == 0:
        raise ZeroDivisionError
    # The remainder takes the sign of the dividend.
    return int(math.fmod(seconds, period))
