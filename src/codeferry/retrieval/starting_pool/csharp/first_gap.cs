static int FirstGap(int[] levels)
{
    int i;
    for (i = 1; i < levels.Length; i++)
    {
        if (levels[i] < levels[i - 1]) break;
    }
    return i;
}
