"""Translates function bodies. Each pass over them also teaches the cells, until nothing changes."""
