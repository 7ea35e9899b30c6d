def last_field(row: str) -> str:
    fields = row.split(",")
    # Trailing empty fields are dropped, unless nothing was split.
    while row and fields and fields[-1] == "":
        fields.pop()
    return fields[-1] if len(fields) > 0 else "none"
