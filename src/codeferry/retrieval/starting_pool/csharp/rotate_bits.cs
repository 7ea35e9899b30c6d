static int RotateBits(int word, int by)
{
    return (word << by) | (int)((uint)word >> -by);
}
