using System;
using System.Collections.Generic;
using System.Linq;

class Program
{
    struct Money { public decimal Amount; }

    static IEnumerable<int> Halves(int from)
    {
        try
        {
            for (; from > 0; from /= 2) yield return from;
        }
        finally
        {
            Console.WriteLine("done");
        }
    }

    static void Swap(ref uint one, ref uint other) => (one, other) = (other, one);

    static void Main()
    {
        foreach (var half in Halves(20))
        {
            if (half < 6) break;
            Console.WriteLine(half);
        }
        var numbers = new List<int> { 1, 2 };
        var doubled = numbers.Select(each => each * 2);
        numbers.Add(3);
        Console.WriteLine(string.Join(",", doubled));
        uint low = 1, high = 2;
        Swap(ref low, ref high);
        var paid = new Money { Amount = 1.50m };
        var copy = paid;
        copy.Amount *= 3;
        Console.WriteLine($"{high - low} {paid.Amount} {copy.Amount}");
    }
}
