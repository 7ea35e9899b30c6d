def describe(name: str | None, count: int, open_: bool) -> str:
    return f"{'null' if name is None else name}: {count:03d} {'true' if open_ else 'false'}"
