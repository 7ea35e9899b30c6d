"""The Docker backend: containers of each toolchain's official image."""

from codeferry.sandbox.docker.backend import Docker

__all__ = ["Docker"]
