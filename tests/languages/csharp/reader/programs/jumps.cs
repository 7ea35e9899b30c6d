using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;

class Program
{
    static string Cases(int n)
    {
        string trail = "";
        switch (n)
        {
            case 0: trail += "zero "; goto case 2;
            case 1: trail += "one "; if (trail.Length > 2) goto default; break;
            case 2: trail += "two "; goto case 1;
            default: trail += "rest"; break;
        }
        return trail;
    }

    static int Search(int[][] grid, int wanted)
    {
        int steps = 0, attempts = 0;
    again:
        attempts++;
        foreach (var row in grid)
        {
            int seen = 0;
            foreach (int cell in row)
            {
                if (cell < 0) continue;
                steps += ++seen;
                if (cell == wanted) goto found;
            }
        }
        if (attempts < 2) goto again;
        return -steps;
    found:
        return steps;
    }

    static int Retry()
    {
        int total = 0;
        for (int i = 0; i < 5; i++)
        {
            int k = i;
        halve:
            if (k == 3) continue;
            if (k == 4) break;
            total += k;
            if (k > 0) { k /= 2; goto halve; }
        }
        return total;
    }

    static async Task<int> Twice(int n, CancellationToken token = default)
    {
        await Task.Delay(1, token).ConfigureAwait(false);
        token.ThrowIfCancellationRequested();
        return n < 0 ? throw new ArgumentException("negative", nameof(n)) : 2 * n;
    }

    static Task Say(string text)
    {
        Console.WriteLine(text);
        return Task.CompletedTask;
    }

    static string Shape(int[] items) => items switch { [] => "none", [var only] => $"one {only}", [1, .. var rest, 9] => $"{rest.Length} between", _ => "other" };

    class Size
    {
        public void Deconstruct(out int width, out string unit) { width = 3; unit = "cm"; }
    }

    class Named(string name)
    {
        public string Name = name;
    }

    class Guarded : Named
    {
        public Guarded(string name) : base(name ?? throw new ArgumentNullException(nameof(name))) { }
    }

    record Point(int X, int Y);

    class Slot<T>
    {
        T held;
        public T Held => held;
        public void Put(T value) => held = value;
        public bool TryTake(out T value) { value = default; return false; }
    }

    static T FirstOrNothing<T>(List<T> items) => items.Count > 0 ? items[0] : default(T);

    static async Task Main()
    {
        Console.WriteLine(string.Join("|", new[] { 0, 1, 2, 3 }.Select(Cases)));
        int[][] grid = { new[] { 1, -1, 2 }, new[] { 3, 4 } };
        Console.WriteLine($"{Search(grid, 3)} {Search(grid, 7)} {Retry()}");
        await Say($"{await Twice(4)} {Twice(5).Result} {await Task.Run(() => 7)}");
        try { await Twice(-1); } catch (ArgumentException error) { await Say(error.ParamName); }
        Console.WriteLine($"{Shape(new int[0])}, {Shape(new[] { 4 })}, {Shape(new[] { 1, 2, 3, 9 })}, {Shape(new[] { 2, 9 })}");
        var (width, unit) = new Size();
        Console.WriteLine(width + unit + new Point(1, 2) + (new Point(1, 2) == new Point(1, 2)) + new Point(5, 6).Y);
        var slot = new Slot<int>();
        slot.TryTake(out int taken);
        Console.WriteLine(slot.Held + 1 + taken + FirstOrNothing(new List<int>()) + " " + FirstOrNothing(new List<bool>()));
        Range middle = 1..^1;
        Index last = ^1;
        Console.WriteLine(new Guarded("hello").Name[middle] + grid[0][middle].Length + grid[last][last] + middle);
        int count = 0;
        Console.WriteLine(Interlocked.Increment(ref count) + Math.DivRem(17, 5, out int left) * 10 + left * 100 + count * 1000);
    }
}
