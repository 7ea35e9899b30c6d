"""Lets `python -m codeferry` stand for `codeferry`."""

from codeferry.cli import main

main()
