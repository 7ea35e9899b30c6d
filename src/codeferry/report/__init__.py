"""Renders what the store holds, for people and for programs."""
