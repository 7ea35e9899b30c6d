"""Reads tests written with GoogleTest, Catch2 and doctest, and programs that check themselves."""
