using System;
using System.Collections;
using System.Collections.Generic;
using codeferry.intrinsics;

namespace codeferry.prelude;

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

    public Link<T> AddBefore(LinkedListNode<T> link, T value) => Between(Pivot.As<Link<T>>(link).Previous, new Link<T>(value), Pivot.As<Link<T>>(link));

    public Link<T> AddAfter(LinkedListNode<T> link, T value) => Between(Pivot.As<Link<T>>(link), new Link<T>(value), Pivot.As<Link<T>>(link).Next);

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
