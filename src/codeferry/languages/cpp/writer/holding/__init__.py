"""Decides where a value is enough, and where aliasing, mutation or null call for a reference or a pointer."""
