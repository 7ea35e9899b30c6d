import math


def diagonal(width: int, height: int) -> float:
    squares = math.pow(width, 2) + math.pow(height, 2)
    return max(1.0, math.sqrt(squares))
