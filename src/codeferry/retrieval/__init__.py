"""Choosing the examples that a prompt shows: fingerprints, selectors and the two pools."""
