using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using System.Text.RegularExpressions;
using System.Numerics;

class Program
{
    enum C
    {
        R,
        G,
        B
    }

    [Flags]
    enum F
    {
        None = 0,
        A = 1,
        B = 2,
        All = 3,
        Z = 8
    }

    interface IS
    {
        double Area { get; }

        string Name => "shape";
    }

    abstract class Sh : IS, IComparable<Sh>
    {
        public abstract double Area { get; }
        public virtual int Sides { get; set; } = 1;

        public int CompareTo(Sh o) => Area.CompareTo(o.Area);
        public override string ToString() => $"S{Area}";
    }

    class Sq(double s) : Sh
    {
        public override double Area => s * s;
        public override int Sides { get => 4; set => base.Sides = value; }
    }

    class Grid : IEnumerable<int>
    {
        readonly int[] v = new int[3];
        public static int Made { get; private set; }

        static Grid()
        {
            Made = 10;
        }

        public C Color { get; init; }

        public int this[int i] { get => v[i]; set => v[i] = value; }

        public event Action<int> Changed;
        public void Fire() => Changed?.Invoke(1);
        public IEnumerator<int> GetEnumerator()
        {
            foreach (var x in v)
                yield return x;
        }

        System.Collections.IEnumerator System.Collections.IEnumerable.GetEnumerator() => GetEnumerator();
    }

    struct V
    {
        public int X, Y;
        public V(int x, int y)
        {
            X = x;
            Y = y;
        }

        public static V operator +(V a, V b) => new V(a.X + b.X, a.Y + b.Y);
    }

    class H
    {
        public V Pos;
        public decimal M;
    }

    class R(string n) : IDisposable
    {
        public void Dispose() => Console.WriteLine("bye " + n);
    }

    class Bad(string m, int code) : Exception(m)
    {
        public int Code { get; } = code;
    }

    static T Big<T>(T a, T b)
        where T : IComparable<T> => a.CompareTo(b) > 0 ? a : b;
    static int Opt(int a, int b = 2, params int[] r) => a * 100 + b * 10 + r.Length;
    public static void Main()
    {
        var l = new List<Sh>
        {
            new Sq(2),
            new Sq(1)
        };
        l.Sort();
        l[0].Sides = 7;
        Console.WriteLine(string.Join(",", l) + l[0].Sides + ((IS)l[0]).Name);
        var g = new Grid
        {
            Color = C.G,
            [1] = 5
        };
        g[1]++;
        g[2] += 2;
        Console.WriteLine(g.Sum() + " " + g.Color + (int)g.Color + new Grid().Color + Grid.Made + (C.R < C.B));
        g.Fire();
        g.Changed += x => Console.WriteLine("a" + x);
        g.Changed += x => Console.WriteLine("b");
        g.Fire();
        var f = F.A | F.Z;
        Console.WriteLine(f + " " + (F)3 + " " + (F)4 + f.HasFlag(F.Z) + (f & F.B));
        var h = new H();
        h.Pos.X = 1;
        var p = h.Pos;
        p.Y = 5;
        h.Pos += new V(1, 1);
        Console.WriteLine(h.Pos.X + "" + h.Pos.Y + p.Y + h.M + p.Equals(new V(1, 5)));
        using (var r = new R("a"))
        {
            using var r2 = new R("b");
            Console.WriteLine("in");
        }

        try
        {
            throw new Bad("m", 3);
        }
        catch (Bad e)when (e.Code == 2)
        {
            Console.WriteLine("no");
        }
        catch (Exception e)
        {
            Console.WriteLine(e.Message + (e is Bad { Code: > 2 }));
        }

        Console.WriteLine(Big(1, 2) + Big("a", "b") + Opt(1) + Opt(b: 3, a: 1) + Opt(1, 2, 3, 4));
        foreach (var c in Enum.GetValues<C>())
            Console.Write(c);
        Console.WriteLine(Enum.Parse<C>("B"));
        try
        {
            throw new ArgumentNullException("x");
        }
        catch (ArgumentException e)
        {
            Console.WriteLine(e.Message);
        }
    }
}
