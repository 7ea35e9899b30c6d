using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using System.Text.RegularExpressions;
using System.Numerics;

class Program
{
    record E(string D, string N, int S);
    public static void Main()
    {
        var es = new[]
        {
            new E("x", "a", 10),
            new E("y", "b", 25),
            new E("x", "c", 30)
        };
        Console.WriteLine(string.Join(";", from e in es
            where e.S > 5
            let k = e.S * 2
            orderby e.D descending, k
            select $"{e.N}{k}"));
        Console.WriteLine(string.Join(";", es.GroupBy(e => e.D).Select(g => new { g.Key, T = g.Sum(e => e.S) }).OrderBy(z => z.T)));
        Console.WriteLine(es.Average(e => e.S) + " " + es.Max(e => e.S) + es.MinBy(e => e.S) + es.Any() + es.All(e => e.S > 9) + es.Count(e => e.D == "x") + es.Last().N + es.FirstOrDefault(e => e.S > 99)?.N);
        Console.WriteLine(string.Join("", Enumerable.Range(1, 5).Select((v, i) => v * i).Skip(1).TakeWhile(v => v < 15).Zip("abc", (n, c) => $"{n}{c}")));
        Console.WriteLine(es.ToDictionary(e => e.N, e => e.S)["b"] + es.Select(e => e.N).Aggregate((a, b) => b + a) + es.SelectMany(e => e.N + e.D).Distinct().Count());
        try
        {
            new int[0].Max();
        }
        catch (InvalidOperationException)
        {
            Console.WriteLine("none");
        }

        for (int i = 0; i < 2; i++)
            Console.WriteLine(es.Count(e => e.S > i * 20));
        Console.WriteLine(Enumerable.Repeat(0, 2).Concat(new[] { 1 }).SequenceEqual(new[] { 0, 0, 1 }));
        Console.WriteLine(es[0] with { S = 1 } == new E("x", "a", 1));
        var(dd, nn, _) = es[1];
        Console.WriteLine(dd + nn);
    }
}
