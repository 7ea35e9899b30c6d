def column_name(column: int) -> str:
    if column < 0:
        raise ValueError(f"negative column: {column}")
    name = ""
    while True:
        name = chr(ord("A") + column % 26) + name
        column = column // 26 - 1
        if not column >= 0:
            break
    return name
