"""Making, replaying, comparing and shrinking cases, for any language."""
