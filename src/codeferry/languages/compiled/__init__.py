"""What the drivers of compiled languages share: the host's end of a warm program that builds and runs."""
