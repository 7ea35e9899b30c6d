def repeated_codes(codes: list[int]) -> int:
    seen: dict[int, int] = {}
    for i in range(len(codes)):
        if codes[i] in seen:
            seen[codes[i]] = seen[codes[i]] + 1
        else:
            seen[codes[i]] = 1
    repeated = 0
    for value in seen.values():
        if value > 1:
            repeated += 1
    return repeated
