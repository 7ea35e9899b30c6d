"""The steps of a migration as plain functions, which every command and flow calls."""
