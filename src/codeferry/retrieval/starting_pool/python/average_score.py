def average_score(scores: list[int]) -> int:
    total = 0
    for i in range(len(scores)):
        total += scores[i]
    return 0 if len(scores) == 0 else int(total / len(scores))
