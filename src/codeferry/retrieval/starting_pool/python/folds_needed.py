def folds_needed(length: int, limit: int) -> int:
    if length <= 1 or length <= limit:
        return 0
    return 1 + folds_needed(length - (length >> 1), limit)
