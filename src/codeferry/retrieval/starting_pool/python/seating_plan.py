def seating_plan(rows: int, seats: int) -> list[list[int]] | None:
    if rows < 0 or seats < 0:
        return None
    plan = [[0] * (seats + 1) for _ in range(rows + 1)]
    for i in range(rows + 1):
        for j in range(seats + 1):
            if i == 0 or j == 0:
                plan[i][j] = 1
            else:
                plan[i][j] = (plan[i - 1][j] + 2 * plan[i][j - 1]) % 97
    return plan
