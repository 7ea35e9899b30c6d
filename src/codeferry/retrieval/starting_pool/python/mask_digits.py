def mask_digits(text: str) -> str:
    masked = ""
    for c in text:
        if c >= "0" and c <= "9":
            masked += "#"
        else:
            masked += c
    return masked
