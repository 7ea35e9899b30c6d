"""Brings pytest's and unittest's many forms down to one: test classes with `assert` and `with raises`."""
