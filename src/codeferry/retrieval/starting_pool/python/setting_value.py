def setting_value(line: str) -> str | None:
    at = line.find("=")
    if at == -1 or line.startswith("#"):
        return None
    # Trimming removes control characters and the space, and no other white space.
    return line[at + 1 :].strip("".join(map(chr, range(33))))
