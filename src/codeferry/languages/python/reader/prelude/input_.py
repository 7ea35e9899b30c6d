"""The methods of standard input."""

import sys

from intrinsics import NewList


def read(stream) -> str:
    return sys.stdin.read()


def readline(stream) -> str:
    return sys.stdin.readline()


def readlines(stream) -> NewList:
    return sys.stdin.readlines()
