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
        Console.WriteLine(1e16 + " " + 1e17 + " " + 1e8f + " " + 1e9f + " " + "b".CompareTo("Z") + " " + 1.0 + " " + 0.1f + " " + 1e15 + " " + 1e14 + " " + 1e-5 + " " + 0.0001 + " " + (0.1 + 0.2) + " " + 123456789012345678.0 + " " + 1e7f + " " + (-0.0) + " " + 1.0 / 0 + " " + double.NaN + " " + 1m / 3 + " " + 2.50m * 2 + " " + 10m / 4 + " " + (decimal)0.1 + " " + 1234567.9f + " " + 12345678f);
        Console.WriteLine($"{2.5:F0} {3.5:F0} {0.125:F2} {2.675:F2} {-0.001:F2} {1234.5:N1} {0.256:P1} {12345.678:E2} {255:x} {5:D3} {1234.5678:0.00} {0.5:#.##} {1234567:#,##0} {5:B4} {2.5m:F0} {12.3456:G3} {1.5:C} {0.07:0%} {5551234:###-####}");
        object o = true;
        Console.WriteLine(o);
        o = 1.5;
        Console.WriteLine(o);
        Console.WriteLine(new { A = 1, B = "x" });
        Console.WriteLine((1, "a", 2.0));
        Console.WriteLine(new KeyValuePair<string, int>("k", 1));
        Console.WriteLine('a' + 1);
        Console.WriteLine((char)('a' + 1));
        Console.WriteLine("x" + 'a' + 1 + null);
        string f = "{0,5}|{1:F1}";
        Console.WriteLine(string.Format(f, 1, 2.25));
        var sb = new StringBuilder();
        sb.Append($"{1, 3}{true}").AppendLine("x").AppendFormat("{0}-{1}", 1, 2.0).Insert(0, 'c').Replace("x", "yy");
        sb[0] = 'd';
        sb.Length--;
        Console.WriteLine(sb);
        Console.WriteLine(string.Join(",", 1, true, null, 2.0));
        Console.WriteLine(string.Join("", new List<char> { 'a', 'b' }) + string.Concat(new[] { 1, 2 }));
    }
}
