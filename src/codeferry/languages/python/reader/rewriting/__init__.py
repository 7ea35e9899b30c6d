"""Rewrites some of Python's forms into simpler ones, before anything is indexed.

The new statements share their inner nodes with the old. The old ones are what runs as the original.
"""
