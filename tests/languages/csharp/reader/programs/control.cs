using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using System.Text.RegularExpressions;
using System.Numerics;

class Program
{
    static string K(object o) => o switch
    {
        null => "null",
        int n when n < 0 => "neg",
        int n => "i" + n,
        string { Length: 0 } => "empty",
        string s => s,
        double and > 1.0 => "big",
        _ => "other"
    };
    static string G(int n) => n switch
    {
        < 0 => "a",
        0 or 1 => "b",
        >= 2 and < 5 => "c",
        _ => "d"
    };
    static IEnumerable<int> Fib()
    {
        int a = 0, b = 1;
        while (true)
        {
            yield return a;
            (a, b) = (b, a + b);
        }
    }

    public static void Main()
    {
        foreach (var o in new object[]
        {
            null,
            -1,
            2,
            "",
            "s",
            2.5,
            true
        }

        )
            Console.WriteLine(K(o));
        Console.WriteLine(G(-1) + G(1) + G(3) + G(9));
        int total = 0;
        int Fact(int n)
        {
            total++;
            return n < 2 ? 1 : n * Fact(n - 1);
        }

        Console.WriteLine(Fact(5) + " " + total);
        for (int i = 0; i < 4; i++)
        {
            switch (i)
            {
                case 0:
                case 1:
                    if (i == 0)
                        break;
                    Console.WriteLine("one");
                    continue;
                default:
                    Console.WriteLine("d");
                    break;
            }

            switch (i.ToString())
            {
                case "2":
                    if (total > 0)
                        break;
                    Console.WriteLine("x");
                    break;
                case "3":
                    Console.WriteLine("three");
                    break;
            }
        }

        Console.WriteLine(string.Join(",", Fib().Take(7)));
        using var en = Fib().GetEnumerator();
        en.MoveNext();
        en.MoveNext();
        Console.WriteLine(en.Current);
        int k = 0;
        do
        {
            k += 2;
            if (k == 2)
                continue;
        }
        while (k < 5);
        Console.WriteLine(k);
        var t = (1, "a");
        Console.WriteLine(t switch
        {
            (0, _) => "z",
            (1, var s) => s,
            _ => ""
        });
        string ns = null;
        Console.WriteLine(ns?.Length ?? -1);
        Console.WriteLine(ns is not null && ns.Length > 0);
        object ob = "q";
        Console.WriteLine((ob as string) + (ob is int) + ((string)ob).Length);
        Func<int, int> fa = Fact;
        Console.WriteLine(fa(3));
        int[] arr =
        {
            0,
            0
        };
        int ix = 0;
        arr[ix++] = ix++;
        Console.WriteLine(arr[0] + "" + ix);
    }
}
