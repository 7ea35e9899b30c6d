import re


def parse_port(text: str, fallback: int) -> int:
    if not re.fullmatch("[0-9]+", text):
        return fallback
    port = int(text)
    return port if port < 2**15 else fallback
