def permissions(level: int) -> str:
    rights = ""
    if level in (2, 1):
        if level == 2:
            rights += "w"
        rights += "r"
    else:
        rights = "-"
    return rights
