"""A flow-sensitive analysis of numbers and references, which finds the checks that cannot matter."""
