using System.Collections.Generic;

static int DropTicket(List<int> queue, int ticket)
{
    if (!queue.Remove(ticket) && queue.Count > 0)
    {
        queue.RemoveAt(0);
    }
    return queue.Count;
}
