using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

class Program
{
    enum Suit { Clubs, Hearts }

    enum Status { Ok = 200, Gone = 410 }

    class ByTens : IEqualityComparer<int>
    {
        public bool Equals(int left, int right) => left / 10 == right / 10;
        public int GetHashCode(int value) => value / 10;
    }

    class ByLength : Comparer<string>
    {
        public override int Compare(string left, string right) => left.Length - right.Length;
    }

    static bool Same<T>(T left, T right, IEqualityComparer<T> comparer = null) => (comparer ?? EqualityComparer<T>.Default).Equals(left, right);

    static void Main()
    {
        var ages = new Dictionary<string, int>(StringComparer.OrdinalIgnoreCase) { ["Bo"] = 1, ["al"] = 2 };
        ages["BO"] += 5;
        ages.Remove("nobody");
        Console.WriteLine(string.Join(",", ages.Select(each => each.Key + each.Value)) + ages.TryGetValue("AL", out int age) + age);
        var tens = new HashSet<int>(new[] { 31, 12, 35 }, new ByTens());
        Console.WriteLine($"{string.Join(",", tens)} {tens.Add(19)} {tens.Contains(30)} {Same(1, 2)} {Same(1, 2, new ByTens())}");
        string[] words = { "a", "B", "A", "ccc", "bb" };
        Console.WriteLine(string.Join("", words.Distinct(StringComparer.OrdinalIgnoreCase)) + words.Contains("BB", StringComparer.OrdinalIgnoreCase));
        Console.WriteLine(string.Join("", words.OrderBy(each => each, new ByLength())) + Comparer<int>.Default.Compare(1, 2) + words.ToLookup(each => each.Length)[1].Count());
        Console.WriteLine($"{Enum.IsDefined(typeof(Status), 410)} {Enum.IsDefined(typeof(Suit), "Spades")} {string.Join("", Enum.GetNames<Status>())}");
        Console.WriteLine($"{Enum.TryParse("hearts", true, out Suit suit)} {suit} {(Status)Enum.Parse(typeof(Status), "Gone")} {Enum.GetValues<Suit>().Length}");
        var bits = new BitArray(3) { [1] = true };
        Console.WriteLine($"{bits.Not()[0]} {"aXbxc".Replace("x", "-", StringComparison.OrdinalIgnoreCase)} {"Hello".AsSpan(1).StartsWith("EL", StringComparison.OrdinalIgnoreCase)}");
        Console.WriteLine($"{int.Parse("x42".AsSpan(1))} {double.TryParse("1e3", NumberStyles.Number, CultureInfo.InvariantCulture, out _)} {char.GetUnicodeCategory('-')}");
        Console.WriteLine(BitConverter.ToString(Convert.FromHexString("0aFf")) + Convert.ToBase64String(new byte[] { 250, 1 }) + char.ConvertToUtf32('\ud83d', '\ude00'));
    }
}
