def slot_or_default(slots: list[int], index: int) -> int:
    # A negative index must not count from the end.
    if 0 <= index < len(slots):
        return slots[index]
    return -(2**31)
