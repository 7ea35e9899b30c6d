def closest_bids(bids: list[int]) -> int:
    bids.sort()
    gap = 2**31 - 1
    for i in range(len(bids) - 1, 0, -1):
        gap = min(gap, abs(bids[i] - bids[i - 1]))
    return gap
