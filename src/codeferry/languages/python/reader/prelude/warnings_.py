"""The `warnings` module."""

import sys


def warn(message, category=None, stacklevel=1):
    print(message, file=sys.stderr)
