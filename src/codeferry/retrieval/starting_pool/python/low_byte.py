def low_byte(value: int, inverted: bool) -> int:
    return ((~value if inverted else value) + 128) % 256 - 128
