def checksum(values: list[int]) -> int:
    hash_ = 17
    for value in values:
        # Wraps around at 32 bits.
        hash_ = (hash_ * 31 + value + 2**31) % 2**32 - 2**31
    return hash_
