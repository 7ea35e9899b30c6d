class Seat:
    def __init__(self, row: int) -> None:
        self._row = row

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Seat) and other._row == self._row

    def __str__(self) -> str:
        return f"Seat {self._row}"
