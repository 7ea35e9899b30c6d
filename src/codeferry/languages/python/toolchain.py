"""The programs that Python needs."""

import sys

from codeferry.sandbox.protocol import Toolchain

CPYTHON = Toolchain(
    name="python",
    image="python:3.11-slim",
    programs=("python3",),
    conda_packages=("python 3.11.*",),
    probe=("python3", "--version"),
    accepts=r"Python 3\.(1[1-9]|[2-9]\d)",
    folders=(f"{sys.base_prefix}/bin",),
)
