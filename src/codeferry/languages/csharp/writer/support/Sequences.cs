public static partial class Support
{
    public static IEnumerable<T> Counting<T>(T start, T stop) where T : INumber<T>
    {
        for (T next = start; next < stop; next++)
            yield return next;
    }

    public static IEnumerable<T> Iterate<T>(T seed, Func<T, T> step)
    {
        for (T next = seed; ; next = step(next))
            yield return next;
    }

    public static IEnumerable<T> Generate<T>(Func<T> next)
    {
        while (true)
            yield return next();
    }

    public static IEnumerable<T> Peeking<T>(IEnumerable<T> items, Action<T> action)
    {
        foreach (T item in items)
        {
            action(item);
            yield return item;
        }
    }

    public static int Counted(long count) =>
        count < 0 ? throw new ArgumentException(count.ToString()) : (int)Math.Min(count, int.MaxValue);

    public static void ForEach<T>(IEnumerable<T> items, Action<T> action)
    {
        foreach (T item in items)
            action(item);
    }

    public static void ForEach<TKey, TValue>(IDictionary<TKey, TValue> map, Action<TKey, TValue> action)
    {
        foreach (var (key, value) in map)
            action(key, value);
    }

    /// <summary>The one result, or nothing if there are no items.</summary>
    public static IEnumerable<T> Reduced<T>(IEnumerable<T> items, Func<T, T, T> combine) =>
        items.ToList() is [_, ..] some ? [some.Aggregate(combine)] : [];

    public static T Least<T>(IEnumerable<T> items, Func<T, T, int>? order = null) => FirstOf(
        Reduced(items, Lesser(order)));

    public static T Greatest<T>(IEnumerable<T> items, Func<T, T, int>? order = null) => FirstOf(
        Reduced(items, Greater(order)));

    public static TSum Total<T, TSum>(IEnumerable<T> items) where T : INumber<T> where TSum : INumber<TSum> =>
        items.Aggregate(TSum.Zero, (sum, item) => sum + TSum.CreateTruncating(item));

    /// <summary>Carries the error of each addition into the next.</summary>
    public static double CompensatedSum(IEnumerable<double> items)
    {
        double sum = 0, error = 0, plain = 0;
        foreach (double item in items)
        {
            double added = item - error, next = sum + added;
            (error, sum, plain) = (next - sum - added, next, plain + item);
        }
        return double.IsNaN(sum - error) ? plain : sum - error;
    }

    public static double? Mean<T>(IEnumerable<T> items) where T : INumber<T> =>
        items.Select(double.CreateTruncating).ToList() is [_, ..] some ? CompensatedSum(some) / some.Count : null;

    public static TResult CollectInto<T, TResult>(IEnumerable<T> items, Func<TResult> create, Action<TResult, T> add)
    {
        TResult result = create();
        ForEach(items, item => add(result, item));
        return result;
    }

    public static TResult Filled<T, TResult>(IEnumerable<T> items, Func<TResult> create) where TResult
        : ICollection<T> =>
        CollectInto(items, create, (result, item) => result.Add(item));

    public static IDictionary<TKey, TValue> NewMap<TKey, TValue>() where TKey : notnull =>
        new Dictionary<TKey, TValue>(Equality<TKey>());

    public static TMap Grouped<T, TKey, TValue, TMap>(
        IEnumerable<T> items, Func<T, TKey> key, Func<TMap> create, Func<IEnumerable<T>, TValue> finish)
        where TMap : IDictionary<TKey, TValue> =>
        CollectInto(items.GroupBy(key, Equality<TKey>()), create, (map, group) => map[group.Key] = finish(group));

    public static IDictionary<bool, TValue> Partitioned<T, TValue>(
        IEnumerable<T> items, Func<T, bool> test, Func<IEnumerable<T>, TValue> finish)
    {
        var parts = items.ToLookup(test);
        return new Dictionary<bool, TValue> { [false] = finish(parts[false]), [true] = finish(parts[true]) };
    }

    public static TMap Mapped<T, TKey, TValue, TMap>(
        IEnumerable<T> items, Func<T, TKey> key, Func<T, TValue> value, Func<TValue, TValue, TValue>? merge, Func<TMap> create)
        where TMap : IDictionary<TKey, TValue> =>
        CollectInto(items, create, (map, item) =>
            Merge(map, key(item), value(item),
                merge ?? ((_, _) => throw new InvalidOperationException("Duplicate key"))));

    /// <summary>An iterator that can be asked whether it has more, and can remove what it gave last.</summary>
    public interface IIterator<T>
    {
        bool HasNext();

        T Next();

        void Remove() => throw new NotSupportedException("remove");
    }

    public interface IIterable<T> : IEnumerable<T>
    {
        IIterator<T> Iterator();

        IEnumerator<T> IEnumerable<T>.GetEnumerator() => Remaining(Iterator()).GetEnumerator();

        System.Collections.IEnumerator System.Collections.IEnumerable.GetEnumerator() => GetEnumerator();
    }

    public static IEnumerable<T> Remaining<T>(IIterator<T> iterator)
    {
        while (iterator.HasNext())
            yield return iterator.Next();
    }

    public static IEnumerable<T> IterableOf<T>(Func<IIterator<T>> start)
    {
        foreach (T item in Remaining(start()))
            yield return item;
    }

    public static IIterator<T> IteratorOf<T>(IEnumerable<T> items) => items switch
    {
        IIterable<T> own => own.Iterator(),
        IList<T> list => new ListIterator<T>(list, 0),
        ICollection<T> collection => new ListIterator<T>([.. collection], 0, collection),
        _ => new Lookahead<T>(items.GetEnumerator()),
    };

    /// <summary>Where the list is a copy, it is the <c>origin</c> that is watched for changes.</summary>
    public sealed class ListIterator<T>(IList<T> list, int start, ICollection<T>? origin = null) : IIterator<T>
    {
        int _last = -1, _count = list.Count;

        public int Position { get; private set; } =
            start >= 0 && start <= list.Count ? start : throw new IndexOutOfRangeException();

        public bool HasNext() => Position != list.Count;

        public T Next() => Visit(Position, 1);

        public T Previous() => Visit(Position - 1, -1);

        public void Remove()
        {
            origin?.Remove(list[Last()]);
            list.RemoveAt(origin is null ? Last() : _last);
            (Position, _last, _count) = (_last, -1, _count - 1);
        }

        public void Replace(T item) => list[Last()] = item;

        public void Add(T item)
        {
            list.Insert(Position++, item);
            (_last, _count) = (-1, _count + 1);
        }

        T Visit(int index, int step)
        {
            if ((origin ?? list).Count != _count)
                throw new InvalidOperationException("Collection was modified.");
            if (index < 0 || index >= _count)
                throw new KeyNotFoundException();
            Position += step;
            return list[_last = index];
        }

        int Last() => _last >= 0 && (origin ?? list).Count == _count ? _last : throw new InvalidOperationException();
    }

    sealed class Lookahead<T>(IEnumerator<T> items) : IIterator<T>
    {
        bool? _hasNext;

        public bool HasNext() => _hasNext ??= items.MoveNext();

        public T Next()
        {
            if (!HasNext())
                throw new KeyNotFoundException();
            _hasNext = null;
            return items.Current;
        }
    }
}
