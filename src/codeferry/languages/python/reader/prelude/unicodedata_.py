"""The `unicodedata` module."""

from intrinsics import op


def normalize(form: str, text: str) -> str:
    return op.text.normalise(text, form)


def category(character: str) -> str:
    if ord(character) > 0xFFFF:
        raise NotImplementedError("the category of a character beyond the basic plane")
    start = 2 * op.char.category(op.text.char_at(character, 0))
    return "CnLuLlLtLmLoMnMeMcNdNlNoZsZlZpCcCf--CoCsPdPsPePcPoSmScSkSoPiPf"[start : start + 2]
