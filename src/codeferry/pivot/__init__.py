"""The language-neutral typed tree, and the passes over it."""
