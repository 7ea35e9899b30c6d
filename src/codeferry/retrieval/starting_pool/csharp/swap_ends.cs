static int[] SwapEnds(int[] cards)
{
    int[] before = (int[])cards.Clone();
    for (int i = 0, j = cards.Length - 1; i < j; i += 2, j--)
    {
        (cards[i], cards[j]) = (cards[j], cards[i]);
    }
    return before;
}
