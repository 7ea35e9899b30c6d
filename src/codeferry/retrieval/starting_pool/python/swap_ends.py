def swap_ends(cards: list[int]) -> list[int]:
    before = cards.copy()
    i, j = 0, len(cards) - 1
    while i < j:
        cards[i], cards[j] = cards[j], cards[i]
        i += 2
        j -= 1
    return before
