using System;
using System.Collections.Generic;

class Part
{
    protected static int Made(string what)
    {
        Console.WriteLine(what);
        return what.Length;
    }

    public int Size = Made("part");

    public Part() => Size += Extra();

    protected virtual int Extra() => 0;
}

class Wheel : Part
{
    int spokes = Made("wheel");

    protected override int Extra() => spokes;
}

class Program
{
    static IEnumerable<int> Counted(string name)
    {
        try
        {
            for (int i = 0; i < 3; i++)
                yield return i;
        }
        finally
        {
            Console.WriteLine(name + " closed");
        }
    }

    static IEnumerable<int> Doubled()
    {
        foreach (int each in Counted("inner"))
            yield return 2 * each;
    }

    static void Main()
    {
        Console.WriteLine(new Wheel().Size);
        foreach (int each in Doubled())
            if (each > 0)
                break;
        foreach (int each in Counted("whole"))
            Console.Write(each);
    }
}
