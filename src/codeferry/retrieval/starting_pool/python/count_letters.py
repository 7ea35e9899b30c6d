def count_letters(text: str) -> list[int]:
    counts = [0] * 26
    for i in range(len(text)):
        c = text[i]
        if c >= "a" and c <= "z":
            counts[ord(c) - ord("a")] += 1
    return counts
