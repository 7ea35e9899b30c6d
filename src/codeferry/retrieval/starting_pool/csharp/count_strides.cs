static int CountStrides(short distance)
{
    int strides = 0;
    for (int step = 1; step * step <= distance; step *= 2)
    {
        if ((distance & step) != 0) continue;
        strides++;
    }
    return strides;
}
