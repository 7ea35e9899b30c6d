"""Making scripts for the original to answer."""
