"""The values that every package shares."""
