using System;

static long ClosestBids(int[] bids)
{
    Array.Sort(bids);
    long gap = int.MaxValue;
    for (int i = bids.Length - 1; i >= 1; i--)
    {
        gap = Math.Min(gap, Math.Abs((long)bids[i] - bids[i - 1]));
    }
    return gap;
}
