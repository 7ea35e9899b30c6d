using System;

static int[] PackPositive(int[] readings)
{
    int[] packed = new int[readings.Length];
    Array.Fill(packed, -1);
    int next = 0, i = 0;
    while (i < readings.Length)
    {
        if (readings[i++] > 0) packed[next++] = readings[i - 1];
    }
    return packed;
}
