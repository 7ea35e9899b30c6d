"""The experiments of the CAST paper, on public data sets, through the calls that users make."""
