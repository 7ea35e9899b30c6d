def first_visits(pages: list[int]) -> list[int]:
    seen: set[int] = set()
    visits: list[int] = []
    for page in pages:
        if page not in seen:
            seen.add(page)
            visits.append(page)
    return visits
