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
        var t = "abcdefghijklmnopq";
        for (int n = 0; n < 16; n++)
            Console.WriteLine(string.CompareOrdinal(t[..n], t[..(n + 2)]) + " " + string.Compare(t[..(n + 1)], t[..n], StringComparison.Ordinal) + " " + t[..n].CompareTo(t) + " " + string.Compare(t[..n], t, true) + " " + string.Compare(t[..n], t, StringComparison.OrdinalIgnoreCase));
    }
}
