def unmatched_orders(orders: list[int]) -> int:
    unmatched = 0
    for i in range(len(orders)):
        for j in range(i + 1, len(orders)):
            if orders[i] == orders[j]:
                break
        else:
            unmatched += 1
    return unmatched
