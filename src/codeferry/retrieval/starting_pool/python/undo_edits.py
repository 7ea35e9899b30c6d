def undo_edits(edits: list[int]) -> int:
    kept: list[int] = []
    for edit in edits:
        if edit >= 0:
            kept.append(edit)
        elif len(kept) > 0:
            kept.pop()
    return -1 if len(kept) == 0 else kept[-1]
