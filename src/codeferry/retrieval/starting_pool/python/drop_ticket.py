def drop_ticket(queue: list[int], ticket: int) -> int:
    if ticket in queue:
        queue.remove(ticket)
    elif len(queue) > 0:
        del queue[0]
    return len(queue)
