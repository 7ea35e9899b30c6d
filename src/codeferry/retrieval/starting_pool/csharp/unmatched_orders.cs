static int UnmatchedOrders(int[] orders)
{
    int unmatched = 0;
    for (int i = 0; i < orders.Length; i++)
    {
        bool matched = false;
        for (int j = i + 1; j < orders.Length && !matched; j++)
        {
            matched = orders[i] == orders[j];
        }
        if (!matched) unmatched++;
    }
    return unmatched;
}
