using System;

static void PrintCountdown(sbyte from)
{
    for (int i = from; i > 0; i -= 3)
    {
        Console.Write(i + " ");
    }
    Console.WriteLine("Go");
}
