def rotate_bits(word: int, by: int) -> int:
    unsigned = word & 0xFFFFFFFF
    rotated = (unsigned << (by & 31)) | (unsigned >> (-by & 31))
    return (rotated + 2**31) % 2**32 - 2**31
