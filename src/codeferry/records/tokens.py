"""The size of a text to a language model."""

BYTES_A_TOKEN = 3.5


def tokens_in(text: str) -> int:
    """An estimate that suits code under the usual tokenisers, and needs none of them."""
    return int(len(text.encode(errors="replace")) / BYTES_A_TOKEN) + 1
