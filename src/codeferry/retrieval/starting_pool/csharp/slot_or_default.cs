using System;

static int SlotOrDefault(int[] slots, int index)
{
    try
    {
        return slots[index];
    }
    catch (IndexOutOfRangeException)
    {
        return int.MinValue;
    }
}
