public static partial class Support
{
    public static SortedSet<T> SortedCopy<T>(SortedSet<T> set) => new(set, set.Comparer);

    public static SortedList<TKey, TValue> SortedCopy<TKey, TValue>(SortedList<TKey, TValue> map) where TKey
        : notnull =>
        new(map, map.Comparer);

    public static SortedSet<TKey> SortedKeys<TKey, TValue>(SortedList<TKey, TValue> map) where TKey : notnull =>
        new(map.Keys, map.Comparer);

    /// <summary>The items before a bound, the nearest first.</summary>
    public static IEnumerable<T> Below<T>(SortedSet<T> set, T bound, bool inclusive) =>
        set.Min is not { } least || set.Comparer.Compare(least, bound) > 0 || !set.Any() ? []
        : set.GetViewBetween(least, bound).Reverse()
            .SkipWhile(item => !inclusive && set.Comparer.Compare(item, bound) == 0);

    public static IEnumerable<TKey> Below<TKey, TValue>(SortedList<TKey, TValue> map, TKey bound, bool inclusive)
        where TKey : notnull
    {
        for (int index = CountBelow(map, bound, inclusive) - 1; index >= 0; index--)
            yield return map.Keys[index];
    }

    /// <summary>The items after a bound, the nearest first.</summary>
    public static IEnumerable<T> Above<T>(SortedSet<T> set, T bound, bool inclusive) =>
        set.Max is not { } greatest || set.Comparer.Compare(bound, greatest) > 0 || !set.Any() ? []
        : set.GetViewBetween(bound, greatest).SkipWhile(item => !inclusive && set.Comparer.Compare(item, bound) == 0);

    public static IEnumerable<TKey> Above<TKey, TValue>(SortedList<TKey, TValue> map, TKey bound, bool inclusive)
        where TKey : notnull => map.Keys.Skip(CountBelow(map, bound, !inclusive));

    static int CountBelow<TKey, TValue>(SortedList<TKey, TValue> map, TKey bound, bool inclusive) where TKey
        : notnull =>
        Search(map.Keys, bound, map.Comparer.Compare) is var index && index < 0 ? ~index : inclusive ? index + 1
            : index;

    public static KeyValuePair<TKey, TValue>? EntryOf<TKey, TValue>(
        SortedList<TKey, TValue> map, TKey bound, bool below, bool inclusive) where TKey : notnull
    {
        int index = below ? CountBelow(map, bound, inclusive) - 1 : CountBelow(map, bound, !inclusive);
        return index < 0 ? null : EntryAt(map, index);
    }

    public static KeyValuePair<TKey, TValue>? EntryAt<TKey, TValue>(
        SortedList<TKey, TValue> map, System.Index place, bool remove = false) where TKey : notnull
    {
        int index = place.GetOffset(map.Count);
        if (index < 0 || index >= map.Count)
            return null;
        var entry = KeyValuePair.Create(map.Keys[index], map.Values[index]);
        if (remove)
            map.RemoveAt(index);
        return entry;
    }

    /// <summary>A view, which ends at the items that the set has now.</summary>
    public static SortedSet<T> Head<T>(SortedSet<T> set, T bound, bool inclusive) =>
        Below(set, bound, inclusive).Take(1).ToList() is [var last] ? set.GetViewBetween(set.Min, last)
            : new(set.Comparer);

    /// <summary>A copy.</summary>
    public static SortedList<TKey, TValue> Head<TKey, TValue>(SortedList<TKey, TValue> map, TKey bound, bool inclusive)
        where TKey : notnull => new(map.Take(CountBelow(map, bound, inclusive)).ToDictionary(), map.Comparer);

    /// <summary>A view, which ends at the items that the set has now.</summary>
    public static SortedSet<T> Tail<T>(SortedSet<T> set, T bound, bool inclusive) =>
        Above(set, bound, inclusive).Take(1).ToList() is [var first] ? set.GetViewBetween(first, set.Max)
            : new(set.Comparer);

    /// <summary>A copy.</summary>
    public static SortedList<TKey, TValue> Tail<TKey, TValue>(SortedList<TKey, TValue> map, TKey bound, bool inclusive)
        where TKey : notnull => new(map.Skip(CountBelow(map, bound, !inclusive)).ToDictionary(), map.Comparer);

    /// <summary>A copy.</summary>
    public static SortedSet<T> Descending<T>(SortedSet<T> set) => new(set,
        OrderOf(ReversedOrder<T>(set.Comparer.Compare)));

    /// <summary>A copy.</summary>
    public static SortedList<TKey, TValue> Descending<TKey, TValue>(SortedList<TKey, TValue> map) where TKey
        : notnull =>
        new(map, OrderOf(ReversedOrder<TKey>(map.Comparer.Compare)));
}
