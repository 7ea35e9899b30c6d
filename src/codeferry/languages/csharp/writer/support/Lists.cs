public static partial class Support
{
    public static T[][] Grid<T>(int rows, int columns)
    {
        var grid = new T[rows][];
        _ = checked((uint)columns);
        for (int row = 0; row < rows; row++)
            grid[row] = new T[columns];
        return grid;
    }

    public static T[][][] Grid<T>(int layers, int rows, int columns) =>
        Array.ConvertAll(new int[layers], _ => Grid<T>(rows, columns));

    public static T[][][][] Grid<T>(int blocks, int layers, int rows, int columns) =>
        Array.ConvertAll(new int[blocks], _ => Grid<T>(layers, rows, columns));

    public static T[] Part<T>(T[] items, int start, int count) => Required(items).AsSpan(start, count).ToArray();

    public static T[] Slice<T>(T[] items, int start, int end) => RangeOf(items, start, end).ToArray();

    public static Span<T> RangeOf<T>(T[] items, int start, int end) =>
        start > end ? throw new ArgumentException($"{start} > {end}") : Required(items).AsSpan(start, end - start);

    public static void CopyInto<T>(T[] source, int start, T[] target, int targetStart, int count)
    {
        if (count > source.Length - (long)start || count > target.Length - (long)targetStart)
            throw new IndexOutOfRangeException();
        Array.Copy(source, start, target, targetStart, count);
    }

    public static void Store<T>(IList<T> source, IList<T> target, int start)
    {
        if (start < 0 || source.Count > target.Count - start)
            throw new IndexOutOfRangeException();
        for (int index = 0; index < source.Count; index++)
            target[start + index] = source[index];
    }

    public static T[] Resized<T>(T[] items, int length)
    {
        var resized = new T[length];
        Array.Copy(items, resized, Math.Min(items.Length, length));
        return resized;
    }

    public static T[] PaddedSlice<T>(T[] items, int start, int end) =>
        start > end ? throw new ArgumentException($"{start} > {end}") : Resized(items[start..], end - start);

    public static void Fill<T>(IList<T> items, T value) => FillBy(items, _ => value);

    public static void FillBy<T>(IList<T> items, Func<int, T> value)
    {
        for (int index = 0; index < items.Count; index++)
            items[index] = value(index);
    }

    public static void ReplaceEach<T>(IList<T> items, Func<T, T> change) => FillBy(items,
        index => change(items[index]));

    public static IEnumerable<T> ByIndex<T>(IList<T> items)
    {
        for (int index = 0; index < items.Count; index++)
            yield return items[index];
    }

    /// <summary>Keeps equal items in their order, which the sorts of List and Array do not.</summary>
    public static void Sort<T>(IList<T> items, Func<T, T, int>? order = null)
    {
        try
        {
            Store([.. items.Order(OrderOf(order))], items, 0);
        }
        catch (InvalidOperationException failure) when (failure.InnerException is { } cause)
        {
            System.Runtime.ExceptionServices.ExceptionDispatchInfo.Throw(cause);
        }
    }

    public static void SortRange<T>(IList<T> items, int start, int end, Func<T, T, int>? order = null) =>
        Sort(SubList(items, start, end), order);

    /// <summary>The position of an item in a sorted list, or the complement of where it would go.</summary>
    public static int Search<T>(IList<T> items, T wanted, Func<T, T, int>? order, int start = 0, int? end = null)
    {
        order ??= NaturalOrder<T>();
        int low = start, high = (end ?? items.Count) - 1;
        while (low <= high)
        {
            int middle = (low + high) >>> 1, side = order(items[middle], wanted);
            if (side == 0)
                return middle;
            (low, high) = side < 0 ? (middle + 1, high) : (low, middle - 1);
        }
        return ~low;
    }

    public static void Swap<T>(IList<T> items, int first, int second) =>
        (items[first], items[second]) = (items[second], items[first]);

    public static void ReverseInPlace<T>(IList<T> items) => Store([.. Enumerable.Reverse(items)], items, 0);

    public static void Rotate<T>(IList<T> items, int distance)
    {
        int kept = items.Count == 0 ? 0 : items.Count - FloorModulo(distance, items.Count);
        Store([.. items.Skip(kept), .. items.Take(kept)], items, 0);
    }

    public static void Shuffle<T>(IList<T> items) => Store([.. items.OrderBy(_ => System.Random.Shared.Next())], items,
        0);

    public static T Exchange<T>(IList<T> items, int index, T item)
    {
        T old = items[index];
        items[index] = item;
        return old;
    }

    public static T TakeAt<T>(IList<T> items, int index)
    {
        T item = items[index];
        items.RemoveAt(index);
        return item;
    }

    public static bool InsertAll<T>(IList<T> items, int index, IEnumerable<T> added)
    {
        var copy = index >= 0 && index <= items.Count ? added.ToList() : throw new IndexOutOfRangeException();
        copy.ForEach(item => items.Insert(index++, item));
        return copy.Count > 0;
    }

    public static int PositionOf<T>(IEnumerable<T> items, object? wanted) =>
        items.ToList().FindIndex(item => AreEqual(wanted, item));

    public static int LastPositionOf<T>(IEnumerable<T> items, object? wanted) =>
        items.ToList().FindLastIndex(item => AreEqual(wanted, item));

    public static bool RemoveLastEqual<T>(IList<T> items, object? wanted) => RemoveFound(items,
        LastPositionOf(items, wanted));

    static bool RemoveFound<T>(IList<T> items, int index)
    {
        if (index >= 0)
            items.RemoveAt(index);
        return index >= 0;
    }

    public static T Push<T>(IList<T> stack, T item)
    {
        stack.Add(item);
        return item;
    }

    public static T Top<T>(IList<T> stack) => stack.Count > 0 ? stack[^1] : throw new EmptyStackException();

    public static T Pop<T>(IList<T> stack) => stack.Count > 0 ? TakeAt(stack, stack.Count - 1)
        : throw new EmptyStackException();

    public static int DepthOf<T>(IList<T> stack, object? wanted) =>
        LastPositionOf(stack, wanted) is var index and >= 0 ? stack.Count - index : -1;

    public static IList<T> ListOf<T>(IEnumerable<T> items) => items.Select(item => Required(item)).ToList()
        .AsReadOnly();

    public static IList<T> Repeated<T>(int count, T item) => Enumerable.Repeat(item, Counted(count)).ToList()
        .AsReadOnly();

    /// <summary>A list of fixed size, through which the array changes.</summary>
    public static IList<T> ListOver<T>(params T[] items) => new ListView<T>(items, 0, items.Length);

    public static IList<T> SubList<T>(IList<T> items, int start, int end) =>
        start < 0 || end > items.Count ? throw new IndexOutOfRangeException()
        : start > end ? throw new ArgumentException($"{start} > {end}") : new ListView<T>(items, start, end - start);

    sealed class ListView<T>(IList<T> items, int start, int count) : ListBase<T>
    {
        public override int Count => count;

        public override T At(int index) => items[start + Checked(index)];

        public override void Put(int index, T item) => items[start + Checked(index)] = item;

        public override void Insert(int index, T item)
        {
            items.Insert(start + Checked(index, room: 1), item);
            count++;
        }

        public override void RemoveAt(int index)
        {
            items.RemoveAt(start + Checked(index));
            count--;
        }
    }

    /// <summary>A list that adds and removes at both ends in constant time.</summary>
    public class Deque<T> : ListBase<T>
    {
        T[] _ring = new T[8];
        int _head, _count;

        public Deque() { }

        public Deque(IEnumerable<T> items) => ForEach(items, Add);

        public override int Count => _count;

        public override T At(int index) => Cell(Checked(index));

        public override void Put(int index, T item) => Cell(Checked(index)) = item;

        public override void Insert(int index, T item)
        {
            Checked(index, room: 1);
            if (_count == _ring.Length)
                (_ring, _head) = ([.. this, .. new T[_count]], 0);
            _head -= index == 0 ? 1 : 0;
            for (int place = _count++; index > 0 && place > index; place--)
                Cell(place) = Cell(place - 1);
            Cell(index) = item;
        }

        public override void RemoveAt(int index)
        {
            for (int place = Checked(index); index > 0 && place < _count - 1; place++)
                Cell(place) = Cell(place + 1);
            Cell(index == 0 ? 0 : _count - 1) = default!;
            (_head, _count) = (index == 0 ? _head + 1 : _head, _count - 1);
        }

        ref T Cell(int index) => ref _ring[(_head + index) & (_ring.Length - 1)];
    }

    /// <summary>A list made of its size and its items. It is read-only unless more is overridden.</summary>
    public abstract class ListBase<T> : CollectionBase<T>, IList<T>
    {
        public T this[int index]
        {
            get => At(index);
            set => Put(index, value);
        }

        public abstract T At(int index);

        public virtual void Put(int index, T item) => throw new NotSupportedException();

        public virtual void Insert(int index, T item) => throw new NotSupportedException();

        public virtual void RemoveAt(int index) => throw new NotSupportedException();

        public int IndexOf(T item) => this.TakeWhile(each => !AreEqual(item, each)).Count() is var index
            && index < Count ? index : -1;

        public override void Add(T item) => Insert(Count, item);

        public override bool Remove(T item) => RemoveFound(this, IndexOf(item));

        public override void Clear()
        {
            while (Count > 0)
                RemoveAt(Count - 1);
        }

        public override IEnumerator<T> GetEnumerator()
        {
            for (int index = 0, count = Count; index != Count; index++)
                yield return Count == count ? At(index)
                    : throw new InvalidOperationException("Collection was modified.");
        }

        protected int Checked(int index, int room = 0) =>
            index >= 0 && index < Count + room ? index : throw new IndexOutOfRangeException();
    }
}
