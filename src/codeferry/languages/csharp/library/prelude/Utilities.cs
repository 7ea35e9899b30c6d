using System;
using System.Collections;
using System.Collections.Generic;
using codeferry.intrinsics;

namespace codeferry.prelude;

public sealed class BitArray : IEnumerable<bool>
{
    readonly bool[] bits;

    public BitArray(int length) : this(length, false)
    {
    }

    public BitArray(int length, bool value)
    {
        bits = length < 0 ? throw new ArgumentOutOfRangeException("length") : new bool[length];
        SetAll(value);
    }

    public BitArray(bool[] values) => bits = (bool[])values.Clone();

    public int Length => bits.Length;
    public int Count => bits.Length;

    public bool this[int index]
    {
        get => bits[index];
        set => bits[index] = value;
    }

    public bool Get(int index) => bits[index];
    public void Set(int index, bool value) => bits[index] = value;
    public void SetAll(bool value) => Array.Fill(bits, value);
    public BitArray Not() => Combined(this, (own, other) => !own);
    public BitArray And(BitArray other) => Combined(other, (left, right) => left && right);
    public BitArray Or(BitArray other) => Combined(other, (left, right) => left || right);
    public BitArray Xor(BitArray other) => Combined(other, (left, right) => left != right);

    BitArray Combined(BitArray other, Func<bool, bool, bool> combine)
    {
        if (other.Length != Length)
            throw new ArgumentException("Array lengths must be the same.");
        for (int index = 0; index < Length; index++)
            bits[index] = combine(bits[index], other.bits[index]);
        return this;
    }

    public IEnumerator<bool> GetEnumerator() => ((IEnumerable<bool>)bits).GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
}

public sealed class Lookup<K, V> : IEnumerable<Grouping<K, V>>
{
    readonly Dictionary<K, Grouping<K, V>> groups = new();

    public int Count => groups.Count;

    public IEnumerable<V> this[K key] => groups.ContainsKey(key) ? groups[key].Items : new List<V>();

    public static Lookup<Q, W> Of<T, Q, W>(IEnumerable<T> items, Func<T, Q> key, Func<T, W> value)
    {
        var lookup = new Lookup<Q, W>();
        foreach (var group in Linq.GroupBy(items, key, value))
            lookup.groups[group.Key] = group;
        return lookup;
    }

    public bool Contains(K key) => groups.ContainsKey(key);

    public IEnumerator<Grouping<K, V>> GetEnumerator() => ((IEnumerable<Grouping<K, V>>)groups.Values).GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
}

public static class Enums
{
    /// <summary>The place of a name, or of a number in digits. It is negative if there is none.</summary>
    public static int Find(string[] names, long[] values, string text, bool ignoresCase)
    {
        string name = (text ?? "").Trim();
        for (int index = 0; index < names.Length; index++)
            if (names[index] == name || (ignoresCase && Strings.Upper(names[index]) == Strings.Upper(name)))
                return index;
        int numbered = Numbers.IsInt64(name) ? Array.IndexOf(values, long.Parse(name)) : -1;
        if (numbered < 0 && (Numbers.IsInt64(name) || name.Contains(',')))
            throw new NotSupportedException("Reading a value that no one member has is not migrated.");
        return numbered;
    }

    public static int Required(string[] names, long[] values, string text, bool ignoresCase)
    {
        int found = Find(names, values, text.ToString(), ignoresCase);
        return found < 0 ? throw new ArgumentException($"Requested value '{text}' was not found.") : found;
    }
}

public static class Guards
{
    public static void NotBelow(double value, double least, string name)
    {
        if (value < least)
            throw new ArgumentOutOfRangeException(name);
    }

    public static void Above(double value, double bound, string name)
    {
        if (value <= bound)
            throw new ArgumentOutOfRangeException(name);
    }

    public static void NotBlank(string text, string name)
    {
        if (Strings.IsBlank(text.ToString()))
            throw new ArgumentException("The value cannot be an empty string or composed entirely of whitespace.", name);
    }
}

/// <summary>The arguments of a test that runs for several rows.</summary>
public static class Rows
{
    public static object[] Of(object item) => item is object[] row ? row : [item];

    public static object[] With(object[] row, object last)
    {
        var longer = new object[row.Length + 1];
        for (int index = 0; index < row.Length; index++)
            longer[index] = row[index];
        longer[row.Length] = last;
        return longer;
    }
}
