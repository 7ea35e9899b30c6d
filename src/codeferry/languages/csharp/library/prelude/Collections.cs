using System;
using System.Collections;
using System.Collections.Generic;
using codeferry.intrinsics;

namespace codeferry.prelude;

public static class Lists
{
    public static List<T> WithCapacity<T>(int capacity) => capacity < 0 ? throw new ArgumentOutOfRangeException("capacity") : new List<T>();

    /// <summary>A live view of `count` items.</summary>
    public static List<T> Range<T>(IList<T> items, int start, int count)
    {
        if (start < 0 || count < 0)
            throw new ArgumentOutOfRangeException(start < 0 ? "index" : "count");
        if (items.Count - start < count)
            throw new ArgumentException("The range goes beyond the end.");
        return Pivot.View(items, start, start + count);
    }

    public static List<T> Reversed<T>(IEnumerable<T> items)
    {
        var reversed = new List<T>(items);
        reversed.Reverse();
        return reversed;
    }

    public static int RemoveAll<T>(ICollection<T> items, Predicate<T> test)
    {
        int before = items.Count;
        Pivot.RemoveIf(items, test);
        return before - items.Count;
    }

    public static int FindIndex<T>(IList<T> items, Predicate<T> test)
    {
        for (int index = 0; index < items.Count; index++)
            if (test(items[index]))
                return index;
        return -1;
    }

    public static int FindLastIndex<T>(IList<T> items, Predicate<T> test)
    {
        for (int index = items.Count - 1; index >= 0; index--)
            if (test(items[index]))
                return index;
        return -1;
    }

    public static bool SameItems<T>(ISet<T> items, IEnumerable<T> others)
    {
        var distinct = new HashSet<T>(others);
        return distinct.Count == items.Count && items.IsSupersetOf(distinct);
    }

    public static T Dequeue<T>(Queue<T> items) => items.Count == 0 ? throw new InvalidOperationException("Queue empty.") : Pivot.RemoveFirst(items);

    public static T Front<T>(Queue<T> items) => items.Count == 0 ? throw new InvalidOperationException("Queue empty.") : Pivot.First(items);

    public static T Pop<T>(Stack<T> items) => items.Count == 0 ? throw new InvalidOperationException("Stack empty.") : Pivot.Pop(items);

    public static T Top<T>(Stack<T> items) => items.Count == 0 ? throw new InvalidOperationException("Stack empty.") : Pivot.Top(items);
}

public static class Maps
{
    public static void Add<K, V>(IDictionary<K, V> map, K key, V value)
    {
        if (!TryAdd(map, key, value))
            throw new ArgumentException("An item with the same key has already been added. Key: " + key);
    }

    public static bool TryAdd<K, V>(IDictionary<K, V> map, K key, V value)
    {
        if (key == null)
            throw new ArgumentNullException("key");
        if (map.ContainsKey(key))
            return false;
        map[key] = value;
        return true;
    }

    public static bool Remove<K, V>(IDictionary<K, V> map, K key)
    {
        bool present = map.ContainsKey(key);
        Pivot.Remove(map, key);
        return present;
    }

    public static Dictionary<K, V> Of<T, K, V>(IEnumerable<T> items, Func<T, K> key, Func<T, V> value)
    {
        var map = new Dictionary<K, V>();
        foreach (T item in items)
            Add(map, key(item), value(item));
        return map;
    }
}

/// <summary>Arrays of several dimensions, which are arrays of arrays here.</summary>
public static class Grids
{
    public static int Length(object[] grid, int dimension) =>
        dimension == 0 || grid.Length == 0 ? grid.Length : dimension == 1 ? Pivot.Length(grid[0]) : Length((object[])grid[0], dimension - 1);

    public static int Last(object[] grid, int dimension) => Length(grid, dimension) - 1;

    public static int Size(object[] grid, int rank)
    {
        int size = 1;
        for (int dimension = 0; dimension < rank; dimension++)
            size *= Length(grid, dimension);
        return size;
    }
}

/// <summary>.NET's way to walk a sequence, which also serves as a plain iterator.</summary>
public abstract class Enumerator<T> : ICursor<T>, IDisposable
{
    bool lookedAhead;
    bool hasMore;

    public abstract T Current { get; }

    public abstract bool MoveNext();

    public virtual void Reset() => throw new NotSupportedException();

    public virtual void Dispose()
    {
    }

    public bool HasNext()
    {
        if (!lookedAhead)
            hasMore = MoveNext();
        lookedAhead = true;
        return hasMore;
    }

    public T Next()
    {
        if (!HasNext())
            throw new InvalidOperationException("Enumeration already finished.");
        lookedAhead = false;
        return Current;
    }
}

public sealed class Enumerators<T> : Enumerator<T>
{
    readonly ICursor<T> items;
    T current;

    Enumerators(ICursor<T> items) => this.items = items;

    public override T Current => current;

    public static Enumerator<U> Over<U>(IEnumerable<U> items) => new Enumerators<U>(Pivot.Cursor(items));

    public override bool MoveNext()
    {
        if (!items.HasNext())
            return false;
        current = items.Next();
        return true;
    }
}

/// <summary>A heap with four children to a node, which decides the order of equal priorities.</summary>
public sealed class PriorityQueue<T, P>
{
    readonly List<(T Item, P Priority)> nodes = new();
    readonly Comparison<P> order;

    PriorityQueue(Comparison<P> order) => this.order = order;

    public int Count => nodes.Count;

    public static PriorityQueue<U, Q> Ordered<U, Q>(Comparison<Q> order) => new(order);

    public void Clear() => nodes.Clear();

    public T Peek() => nodes.Count == 0 ? throw new InvalidOperationException("Queue empty.") : nodes[0].Item;

    public void Enqueue(T item, P priority)
    {
        int place = nodes.Count;
        nodes.Add((item, priority));
        for (; place > 0 && order(priority, nodes[(place - 1) / 4].Priority) < 0; place = (place - 1) / 4)
            nodes[place] = nodes[(place - 1) / 4];
        nodes[place] = (item, priority);
    }

    public T Dequeue()
    {
        T first = Peek();
        var moved = nodes[nodes.Count - 1];
        nodes.RemoveAt(nodes.Count - 1);
        int place = 0;
        while (4 * place + 1 < nodes.Count)
        {
            int least = 4 * place + 1;
            for (int child = least + 1; child <= 4 * place + 4 && child < nodes.Count; child++)
                if (order(nodes[child].Priority, nodes[least].Priority) < 0)
                    least = child;
            if (order(moved.Priority, nodes[least].Priority) <= 0)
                break;
            nodes[place] = nodes[least];
            place = least;
        }
        if (nodes.Count > 0)
            nodes[place] = moved;
        return first;
    }
}

public sealed class Link<T>
{
    public T Value;
    public Link<T> Next;
    public Link<T> Previous;

    public Link(T value) => Value = value;

    public void set_Value(T value) => Value = value;
}

/// <summary>A doubly linked list whose links can be held.</summary>
public sealed class Chain<T> : IEnumerable<T>
{
    public Link<T> First;
    public Link<T> Last;
    public int Count;

    public Chain()
    {
    }

    public Chain(IEnumerable<T> items)
    {
        foreach (T item in items)
            AddLast(item);
    }

    public Link<T> AddFirst(T value) => Between(null, new Link<T>(value), First);

    public Link<T> AddLast(T value) => Between(Last, new Link<T>(value), null);

    public void AddFirst(LinkedListNode<T> link) => Between(null, Pivot.As<Link<T>>(link), First);

    public void AddLast(LinkedListNode<T> link) => Between(Last, Pivot.As<Link<T>>(link), null);

    public void RemoveFirst() => Unlink(First);

    public void RemoveLast() => Unlink(Last);

    public void Remove(LinkedListNode<T> link) => Unlink(Pivot.As<Link<T>>(link));

    public bool Contains(T value) => Find(value) != null;

    public bool Remove(T value)
    {
        Link<T> found = Find(value);
        if (found != null)
            Unlink(found);
        return found != null;
    }

    public Link<T> Find(T value)
    {
        Link<T> link = First;
        while (link != null && !Pivot.Same(link.Value, value))
            link = link.Next;
        return link;
    }

    public void Clear()
    {
        First = Last = null;
        Count = 0;
    }

    public IEnumerator<T> GetEnumerator()
    {
        for (Link<T> link = First; link != null; link = link.Next)
            yield return link.Value;
    }

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    Link<T> Between(Link<T> before, Link<T> link, Link<T> after)
    {
        Join(before, link);
        Join(link, after);
        Count++;
        return link;
    }

    void Unlink(Link<T> link)
    {
        if (link == null)
            throw new InvalidOperationException("The LinkedList is empty.");
        Join(link.Previous, link.Next);
        link.Previous = link.Next = null;
        Count--;
    }

    void Join(Link<T> before, Link<T> after)
    {
        if (before == null)
            First = after;
        else
            before.Next = after;
        if (after == null)
            Last = before;
        else
            after.Previous = before;
    }
}
