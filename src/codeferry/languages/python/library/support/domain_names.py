"""International domain names in ASCII, after RFC 3490."""

import re
import stringprep
from encodings.idna import nameprep

_LABEL_DOTS = "[.\u3002\uff0e\uff61]"


def domain_to_ascii(name: str, flags: int = 0) -> str:
    """The flags are 1 to allow characters that Unicode 3.2 lacks, and 2 for the rules of host names."""
    if re.fullmatch(_LABEL_DOTS, name):
        return "."
    *labels, last = re.split(_LABEL_DOTS, name)
    return ".".join([*(_ascii_label(each, flags) for each in labels), last and _ascii_label(last, flags)])


def domain_to_unicode(name: str, flags: int = 0) -> str:
    return ".".join(_unicode_label(each, flags) for each in re.split(_LABEL_DOTS, name))


def _ascii_label(label: str, flags: int) -> str:
    if not label.isascii():
        if not flags & 1 and any(map(stringprep.in_table_a1, label)):
            raise ValueError(f"An unassigned code point was found in the input {label}")
        label = nameprep(label)
    if not label:
        raise ValueError("Empty label is not a legal name")
    if flags & 2 and re.search("[^-a-zA-Z0-9\x80-\U0010ffff]", label):
        raise ValueError("Contains non-LDH ASCII characters")
    if flags & 2 and label != label.strip("-"):
        raise ValueError("Has leading or trailing hyphen")
    if not label.isascii() and label.startswith("xn--"):
        raise ValueError("The input starts with the ACE Prefix")
    encoded = label if label.isascii() else "xn--" + label.encode("punycode").decode()
    if len(encoded) > 63:
        raise ValueError("The label in the input is too long")
    return encoded


def _unicode_label(label: str, flags: int) -> str:
    """A label that is no faithful encoding stays as it is."""
    try:
        decoded = label[4:].encode().decode("punycode")
        return decoded if _ascii_label(decoded, flags).lower() == label.lower() else label
    except ValueError:
        return label
