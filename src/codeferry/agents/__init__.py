"""Translators, their prompts, access to models, and the retry loop."""
