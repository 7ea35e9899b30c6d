using System;
using System.Collections;
using System.Collections.Generic;
using codeferry.intrinsics;

namespace codeferry.prelude;

/// <summary>The queries that the pivot's streams have no faithful form of.</summary>
public static class Linq
{
    public static int End(int start, int count) =>
        count < 0 || (long)start + count - 1 > int.MaxValue ? throw new ArgumentOutOfRangeException("count") : start + count;

    public static int Compare<T>(Comparison<T> order, T left, T right) => order(left, right);

    public static T Required<T>(T value) => value == null ? throw new InvalidOperationException("Nullable object must have a value.") : value;

    public static void Each(int start, int end, Action<int> action)
    {
        for (int index = start; index < end; index++)
            action(index);
    }

    public static IEnumerable<T> Repeat<T>(T item, int count)
    {
        var items = Lists.WithCapacity<T>(count);
        for (int index = 0; index < count; index++)
            items.Add(item);
        return items;
    }

    public static IEnumerable<T> OfType<T>(IEnumerable<object> items, Type type)
    {
        foreach (object item in items)
            if (Pivot.HasInstance(type, item))
                yield return (T)item;
    }

    public static IEnumerable<T> WhereAt<T>(IEnumerable<T> items, Func<T, int, bool> test)
    {
        int index = 0;
        foreach (T item in items)
            if (test(item, index++))
                yield return item;
    }

    public static IEnumerable<R> SelectAt<T, R>(IEnumerable<T> items, Func<T, int, R> select)
    {
        int index = 0;
        foreach (T item in items)
            yield return select(item, index++);
    }

    public static IEnumerable<R> SelectMany<T, R>(IEnumerable<T> items, Func<T, IEnumerable<R>> expand) => SelectPairs(items, expand, (item, part) => part);

    public static IEnumerable<R> SelectPairs<T, U, R>(IEnumerable<T> items, Func<T, IEnumerable<U>> expand, Func<T, U, R> select)
    {
        foreach (T item in items)
            foreach (U part in expand(item))
                yield return select(item, part);
    }

    public static IEnumerable<T> DistinctBy<T, K>(IEnumerable<T> items, Func<T, K> key)
    {
        var seen = new HashSet<K>();
        foreach (T item in items)
            if (seen.Add(key(item)))
                yield return item;
    }

    public static IEnumerable<T> Intersect<T>(IEnumerable<T> items, IEnumerable<T> others)
    {
        var wanted = new HashSet<T>(others);
        foreach (T item in items)
            if (wanted.Remove(item))
                yield return item;
    }

    public static IEnumerable<T> Except<T>(IEnumerable<T> items, IEnumerable<T> others)
    {
        var seen = new HashSet<T>(others);
        foreach (T item in items)
            if (seen.Add(item))
                yield return item;
    }

    public static IEnumerable<T> TakeLast<T>(IEnumerable<T> items, int count)
    {
        var all = new List<T>(items);
        for (int index = Math.Max(all.Count - Math.Max(count, 0), 0); index < all.Count; index++)
            yield return all[index];
    }

    public static IEnumerable<T> SkipLast<T>(IEnumerable<T> items, int count)
    {
        var all = new List<T>(items);
        for (int index = 0; index < all.Count - Math.Max(count, 0); index++)
            yield return all[index];
    }

    public static IEnumerable<T> Append<T>(IEnumerable<T> items, T last)
    {
        foreach (T item in items)
            yield return item;
        yield return last;
    }

    public static IEnumerable<T> Prepend<T>(IEnumerable<T> items, T first)
    {
        yield return first;
        foreach (T item in items)
            yield return item;
    }

    public static IEnumerable<T> OrElse<T>(IEnumerable<T> items, T otherwise)
    {
        bool isEmpty = true;
        foreach (T item in items)
        {
            isEmpty = false;
            yield return item;
        }
        if (isEmpty)
            yield return otherwise;
    }

    public static IEnumerable<T> Reverse<T>(IEnumerable<T> items)
    {
        foreach (T item in Lists.Reversed(items))
            yield return item;
    }

    public static IEnumerable<T[]> Chunk<T>(IEnumerable<T> items, int size)
    {
        if (size < 1)
            throw new ArgumentOutOfRangeException("size");
        var all = new List<T>(items);
        for (int start = 0; start < all.Count; start += Math.Min(size, all.Count))
            yield return all.GetRange(start, Math.Min(size, all.Count - start)).ToArray();
    }

    public static IEnumerable<(T, U)> Zip<T, U>(IEnumerable<T> first, IEnumerable<U> second) => ZipWith(first, second, (left, right) => (left, right));

    public static IEnumerable<R> ZipWith<T, U, R>(IEnumerable<T> first, IEnumerable<U> second, Func<T, U, R> combine)
    {
        var left = Pivot.Cursor(first);
        var right = Pivot.Cursor(second);
        while (left.HasNext() && right.HasNext())
            yield return combine(left.Next(), right.Next());
    }

    public static IEnumerable<Grouping<K, V>> GroupBy<T, K, V>(IEnumerable<T> items, Func<T, K> key, Func<T, V> value)
    {
        foreach (var group in Groups(items, key, value).Values)
            yield return group;
    }

    public static IEnumerable<R> GroupInto<T, K, R>(IEnumerable<T> items, Func<T, K> key, Func<K, IEnumerable<T>, R> summarise)
    {
        foreach (var group in Groups(items, key, item => item).Values)
            yield return summarise(group.Key, group);
    }

    public static IEnumerable<R> Join<T, U, K, R>(IEnumerable<T> outer, IEnumerable<U> inner, Func<T, K> outerKey, Func<U, K> innerKey, Func<T, U, R> combine)
    {
        var groups = Groups(inner, innerKey, item => item);
        foreach (T item in outer)
        {
            K key = outerKey(item);
            if (key != null && groups.ContainsKey(key))
                foreach (U partner in groups[key])
                    yield return combine(item, partner);
        }
    }

    static Dictionary<K, Grouping<K, V>> Groups<T, K, V>(IEnumerable<T> items, Func<T, K> keyOf, Func<T, V> value)
    {
        var groups = new Dictionary<K, Grouping<K, V>>();
        foreach (T item in items)
        {
            K key = keyOf(item);
            if (!groups.ContainsKey(key))
                groups[key] = new Grouping<K, V>(key);
            groups[key].Items.Add(value(item));
        }
        return groups;
    }

    public static bool SequenceEqual<T>(ICursor<T> left, ICursor<T> right)
    {
        while (left.HasNext())
            if (!right.HasNext() || !Pivot.Same(left.Next(), right.Next()))
                return false;
        return !right.HasNext();
    }

    public static T First<T>(ICursor<T> items) => items.HasNext() ? items.Next() : throw new InvalidOperationException("Sequence contains no elements");

    public static T FirstOr<T>(ICursor<T> items, T otherwise) => items.HasNext() ? items.Next() : otherwise;

    public static T Last<T>(ICursor<T> items) => LastOr(items, First(items));

    public static T LastOr<T>(ICursor<T> items, T last)
    {
        while (items.HasNext())
            last = items.Next();
        return last;
    }

    public static T Single<T>(ICursor<T> items)
    {
        T only = First(items);
        return items.HasNext() ? throw new InvalidOperationException("Sequence contains more than one element") : only;
    }

    public static T SingleOr<T>(ICursor<T> items, T otherwise) => items.HasNext() ? Single(items) : otherwise;

    public static T At<T>(ICursor<T> items, int index) => Reaches(items, index) ? items.Next() : throw new ArgumentOutOfRangeException("index");

    public static T AtOr<T>(ICursor<T> items, int index, T otherwise) => Reaches(items, index) ? items.Next() : otherwise;

    static bool Reaches<T>(ICursor<T> items, int index)
    {
        for (int passed = 0; passed < index && items.HasNext(); passed++)
            items.Next();
        return index >= 0 && items.HasNext();
    }

    public static T Reduce<T>(ICursor<T> items, Func<T, T, T> combine)
    {
        T result = First(items);
        while (items.HasNext())
            result = combine(result, items.Next());
        return result;
    }

    /// <summary>The greatest if `side` is 1, or the least. Only a type whose default is null may have no items.</summary>
    public static T Extreme<T>(ICursor<T> items, Comparison<T> order, int side, T zero)
    {
        T best = zero == null ? zero : First(items);
        while (items.HasNext())
        {
            T item = items.Next();
            if (item != null && (best == null || Math.Sign(order(item, best)) == side))
                best = item;
        }
        return best;
    }

    public static int SumInt32(ICursor<int> items)
    {
        int sum = 0;
        while (items.HasNext())
            sum = checked(sum + items.Next());
        return sum;
    }

    public static long SumInt64(ICursor<long> items)
    {
        long sum = 0;
        while (items.HasNext())
            sum = checked(sum + items.Next());
        return sum;
    }

    public static double SumDouble(ICursor<double> items)
    {
        double sum = 0;
        while (items.HasNext())
            sum += items.Next();
        return sum;
    }

    public static decimal SumDecimal(ICursor<decimal> items)
    {
        decimal sum = 0;
        while (items.HasNext())
            sum += items.Next();
        return sum;
    }

    public static double Average(ICursor<double> items)
    {
        double sum = First(items);
        int count = 1;
        for (; items.HasNext(); count++)
            sum += items.Next();
        return sum / count;
    }

    public static decimal AverageDecimal(ICursor<decimal> items)
    {
        decimal sum = First(items);
        int count = 1;
        for (; items.HasNext(); count++)
            sum += items.Next();
        return sum / count;
    }
}

public sealed class Grouping<K, V> : IEnumerable<V>
{
    public readonly K Key;
    public readonly List<V> Items = new();

    public Grouping(K key) => Key = key;

    public IEnumerator<V> GetEnumerator() => Items.GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
}
