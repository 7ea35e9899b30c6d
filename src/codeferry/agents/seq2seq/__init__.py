"""The decompiler that `codeferry train` makes. Only `network` and `decompiler` import PyTorch."""
