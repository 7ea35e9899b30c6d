using System;
using System.Collections.Generic;
using codeferry.intrinsics;

namespace codeferry.prelude;

/// <summary>Says which values are the same, for a map, a set or a query.</summary>
public interface IEquality<T>
{
    bool Equals(T left, T right);

    int GetHashCode(T value);
}

public sealed class Equality<T> : IEquality<T>
{
    readonly Func<T, T, bool> same;
    readonly Func<T, int> hash;

    Equality(Func<T, T, bool> same, Func<T, int> hash) => (this.same, this.hash) = (same, hash);

    public bool Equals(T left, T right) => same(left, right);

    public int GetHashCode(T value) => hash(value);

    public static IEquality<U> Natural<U>() => new Equality<U>((left, right) => Pivot.Same(left, right), value => Pivot.Hash(value));

    public static IEquality<U> ByIdentity<U>() => new Equality<U>((left, right) => ReferenceEquals(left, right), value => Pivot.Identity(value));

    /// <summary>The hash suits an order that ignores case as well as one that does not.</summary>
    public static IEquality<string> OfOrder(Comparison<string> order) =>
        new Equality<string>((left, right) => order(left, right) == 0, text => text == null ? 0 : Strings.Upper(text).GetHashCode());

    public static Dictionary<K, V> Map<K, V>(IEquality<K> equality) =>
        equality == null ? new Dictionary<K, V>() : Pivot.MapBy<K, V>((left, right) => equality.Equals(left, right), key => equality.GetHashCode(key));

    public static Dictionary<K, V> MapOf<T, K, V>(IEnumerable<T> items, Func<T, K> key, Func<T, V> value, IEquality<K> equality)
    {
        var map = Map<K, V>(equality);
        foreach (T item in items)
            Maps.Add(map, key(item), value(item));
        return map;
    }

    public static Dictionary<K, V> Copy<K, V>(IDictionary<K, V> map, IEquality<K> equality) => MapOf(map, entry => entry.Key, entry => entry.Value, equality);

    public static HashSet<U> Set<U>(IEquality<U> equality) => Pivot.SetOver(Map<U, bool>(equality));

    public static HashSet<U> SetOf<U>(IEnumerable<U> items, IEquality<U> equality)
    {
        var set = Set(equality);
        foreach (U item in items)
            set.Add(item);
        return set;
    }

    public static IEnumerable<U> Distinct<U>(IEnumerable<U> items, IEquality<U> equality) => Except(items, [], equality);

    public static IEnumerable<U> Except<U>(IEnumerable<U> items, IEnumerable<U> others, IEquality<U> equality)
    {
        var seen = SetOf(others, equality);
        foreach (U item in items)
            if (seen.Add(item))
                yield return item;
    }

    public static IEnumerable<U> Intersect<U>(IEnumerable<U> items, IEnumerable<U> others, IEquality<U> equality)
    {
        var wanted = SetOf(others, equality);
        foreach (U item in items)
            if (wanted.Remove(item))
                yield return item;
    }

    public static bool Contains<U>(IEnumerable<U> items, U wanted, IEquality<U> equality)
    {
        equality ??= Natural<U>();
        foreach (U item in items)
            if (equality.Equals(item, wanted))
                return true;
        return false;
    }

    public static bool SequenceEqual<U>(ICursor<U> left, ICursor<U> right, IEquality<U> equality)
    {
        equality ??= Natural<U>();
        while (left.HasNext())
            if (!right.HasNext() || !equality.Equals(left.Next(), right.Next()))
                return false;
        return !right.HasNext();
    }

    public static IEnumerable<Grouping<K, U>> GroupBy<U, K>(IEnumerable<U> items, Func<U, K> key, IEquality<K> equality)
    {
        var groups = Map<K, Grouping<K, U>>(equality);
        foreach (U item in items)
        {
            K own = key(item);
            Maps.TryAdd(groups, own, new Grouping<K, U>(own));
            groups[own].Items.Add(item);
        }
        foreach (var group in groups.Values)
            yield return group;
    }
}
