"""The bubblewrap backend: Linux namespaces around the machine's own toolchains."""

from codeferry.sandbox.bubblewrap.backend import Bubblewrap

__all__ = ["Bubblewrap"]
