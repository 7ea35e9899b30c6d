class Tank:
    def __init__(self, capacity: int) -> None:
        self._capacity = max(capacity, 0)
        self._level = 0

    def pour(self, amount: int) -> bool:
        if amount < 0 or amount > self._capacity - self._level:
            return False
        self._level += amount
        return True
