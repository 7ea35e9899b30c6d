"""A small language model that runs on the CPU, from wheels alone."""
