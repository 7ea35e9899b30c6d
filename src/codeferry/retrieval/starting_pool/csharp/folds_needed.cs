static int FoldsNeeded(int length, int limit)
{
    if (length <= 1 || length <= limit) return 0;
    return 1 + FoldsNeeded(length - (length >> 1), limit);
}
