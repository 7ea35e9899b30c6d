"""The `warnings` module."""

import sys


def warn(message):
    print(message, file=sys.stderr)
