"""Library knowledge as data: rows that read a library's members, and rows that spell operations."""
