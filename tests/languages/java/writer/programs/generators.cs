using System;
using System.Collections.Generic;

class Program
{
    static IEnumerable<int> Steps(int limit)
    {
        Console.WriteLine("started");
        for (int i = 0; ; i++)
        {
            if (i == 1) continue;
            if (i % 2 == 0) yield return i;
            else yield return -i;
            if (--limit == 0) yield break;
        }
    }

    static T[] Twice<T>(T[] items)
    {
        var both = new T[items.Length * 2];
        for (int i = 0; i < both.Length; i++) both[i] = items[i % items.Length];
        return both;
    }

    static void Main()
    {
        var steps = Steps(3);
        Console.WriteLine("made");
        foreach (int step in steps) Console.WriteLine(step);
        Console.WriteLine(new string(Twice(new[] { 'a', 'b' })));
        uint hash = 4000000000;
        byte small = 200;
        hash += 500000000;
        small += 100;
        Console.WriteLine(hash + " " + small);
    }
}
