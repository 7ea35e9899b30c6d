def print_countdown(from_: int) -> None:
    for i in range(from_, 0, -3):
        print(f"{i} ", end="")
    print("Go")
