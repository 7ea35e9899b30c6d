"""Passes that remove from a body what a target language lacks, and analyses that writers share."""
