"""Distilled code: a lossy text that is nearly the same for a function in any language.

It is made from a grammar's tree and the `distilling.toml` in a language's folder, with no compiler.
"""
