"""Helpers that are copied among the tests of a migrated project that uses them."""
