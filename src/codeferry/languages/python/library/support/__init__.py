"""Support code for migrated projects. Each top-level name is unique, and is copied out only when used."""
