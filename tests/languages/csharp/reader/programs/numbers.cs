using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using System.Text.RegularExpressions;
using System.Numerics;

class Program
{
    public static void Main()
    {
        int a = -7;
        Console.WriteLine(a / 2 + " " + a % 2 + " " + (a >> 1) + " " + (a >>> 28) + " " + (uint)a + " " + (byte)a + " " + (ulong)a + " " + (1 << a));
        byte b = 250;
        b += 10;
        b++;
        Console.WriteLine(b);
        sbyte sb = (sbyte)200u.GetHashCode();
        Console.WriteLine(sb);
        ulong h = 14695981039346656037;
        h *= 1099511628211;
        Console.WriteLine(h + " " + (h >> 3) + " " + h % 10);
        uint u = 5;
        try
        {
            Console.WriteLine(checked(u - 6));
        }
        catch (OverflowException)
        {
            Console.WriteLine("ov");
        }

        double big = 1e20;
        Console.WriteLine((int)big + " " + (uint)-big + " " + (long)big);
        int? n = null, m = 3;
        Console.WriteLine((n + m) + "|" + (m * 2) + (n < m) + (n == null) + (n ?? -1) + m.Value + n.HasValue + n.GetValueOrDefault() + (m == 3));
        n ??= 4;
        n++;
        Console.WriteLine(n);
        Console.WriteLine(Math.Round(2.345, 2) + " " + Math.Round(2.5) + Math.Truncate(-2.7) + Math.Clamp(9, 0, 5) + Math.Sign(-2.0) + Math.Max(1L, 2) + Math.Pow(2, 10) + Math.Abs(-3));
        var bi = BigInteger.Pow(3, 50);
        Console.WriteLine(bi / 7 + " " + (-bi % 7) + " " + (bi > 5) + (int)(bi % 100));
        var r = new Random(42);
        Console.WriteLine(r.Next() + " " + r.Next(10) + " " + r.NextDouble());
        char c = 'a';
        c++;
        c += (char)1;
        Console.WriteLine(c);
        decimal d = 1.10m;
        d += 2;
        d *= 1.5m;
        d++;
        Console.WriteLine(d + " " + (int)d + " " + (double)d + " " + d % 2 + " " + (d > 3) + Math.Floor(-d));
        float fl = 0;
        for (int i = 0; i < 10; i++)
            fl += 0.1f;
        Console.WriteLine(fl);
        long l = int.MaxValue;
        l++;
        Console.WriteLine(l + " " + unchecked((int)l));
    }
}
