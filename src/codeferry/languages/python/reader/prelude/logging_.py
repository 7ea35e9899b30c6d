"""The `logging` module as it is before it is configured: warnings and errors go to standard error."""

import sys


class Logger:
    def __init__(self, name: str = "root"):
        self.name = name


getLogger = Logger


def Logger_debug(logger, message, *arguments):
    return None


Logger_info = Logger_debug


def Logger_warning(logger, message, first=None, second=None, third=None):
    print(_filled(_filled(_filled(str(message), first), second), third), file=sys.stderr)


Logger_error = Logger_warning
Logger_critical = Logger_warning


def _filled(template: str, value) -> str:
    before, mark, after = template.partition("%")
    if value is None or not mark:
        return template
    return before + (repr(value) if after.startswith("r") else str(value)) + after[1:]
