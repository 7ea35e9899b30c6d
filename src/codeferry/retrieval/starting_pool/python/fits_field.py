def fits_field(text: str | None, width: int) -> bool:
    if text is None:
        return False
    # The length is counted in UTF-16 units.
    length = len(text) + sum(char > "\uffff" for char in text)
    return text != "" and length <= width
