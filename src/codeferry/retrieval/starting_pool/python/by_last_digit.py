def by_last_digit(numbers: list[int]) -> list[int]:
    return sorted((n for n in numbers if n > 0), key=lambda n: -(n % 10))
