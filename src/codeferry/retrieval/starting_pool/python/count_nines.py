def count_nines(number: int) -> int:
    count = 0
    while number > 0:
        if number % 10 == 9:
            count += 1
        number //= 10
    return count
