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
        var s = " Héllo, wörld ß ";
        Console.WriteLine(s.Trim().ToUpper() + s.TrimEnd().Length + s.IndexOf('o', 2) + s.Trim(' ', 'ß') + s[^2] + s[1..3] + s.PadLeft(18, '*') + s.Replace("l", "") + s.Contains("WÖ", StringComparison.OrdinalIgnoreCase) + new string ('x', 2) + new string (s.Reverse().ToArray()) + s.Insert(1, "_").Remove(5));
        Console.WriteLine(string.Compare("a", "B") + " " + "a".CompareTo("a") + string.IsNullOrWhiteSpace("\u00a0") + char.IsPunctuation('!') + s.Count(char.IsLetter));
        Console.WriteLine(string.Join("|", "a,,b , c".Split(',', StringSplitOptions.RemoveEmptyEntries | StringSplitOptions.TrimEntries)));
        foreach (var t in new[]
        {
            " 12 ",
            "+3",
            "1,000",
            "1e2",
            "",
            "9999999999"
        }

        )
            Console.WriteLine(int.TryParse(t, out var n) + " " + n + " " + double.TryParse(t, out var d) + d);
        try
        {
            int.Parse("x");
        }
        catch (FormatException e)
        {
            Console.WriteLine(e.Message);
        }

        try
        {
            int.Parse("9999999999");
        }
        catch (OverflowException)
        {
            Console.WriteLine("ov");
        }

        Console.WriteLine(Convert.ToString(-5, 2) + Convert.ToInt32("ff", 16) + Convert.ToString(255, 16));
        var m = Regex.Match("k=12;j=3", @"(?<n>\w)=(\d+)");
        Console.WriteLine(m.Groups["n"].Value + m.Index + m.NextMatch().Value + Regex.Replace("a1b22", @"\d+", "<$&>") + Regex.Matches("aXa", "a").Count + string.Join("|", Regex.Split("a1b", @"(\d)")));
        foreach (Match x in Regex.Matches("1 22", @"\d+"))
            Console.WriteLine(x.Value);
        Console.WriteLine(Encoding.UTF8.GetBytes("é")[0] + " " + "😀".Length);
    }
}
