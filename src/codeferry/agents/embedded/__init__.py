"""A small language model that runs on the CPU, from wheels alone."""

# Replies that are written at once.
LANES = 4
