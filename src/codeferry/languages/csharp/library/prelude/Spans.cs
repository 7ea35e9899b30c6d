using System;
using System.Collections;
using System.Collections.Generic;
using System.Text;
using codeferry.intrinsics;

namespace codeferry.prelude;

/// <summary>A window on an array.</summary>
public sealed class Span<T> : IEnumerable<T>
{
    public readonly T[] Items;
    public readonly int Start;
    public readonly int Length;

    public Span(T[] items) : this(items, 0, items == null ? 0 : items.Length)
    {
    }

    public Span(T[] items, int start, int length)
    {
        if (start < 0 || length < 0 || length > (items == null ? 0 : items.Length) - start)
            throw new ArgumentOutOfRangeException();
        Items = items;
        Start = start;
        Length = length;
    }

    public static Span<T> Empty => new(null);

    public bool IsEmpty => Length == 0;

    public T this[int index]
    {
        get => index >= 0 && index < Length ? Items[Start + index] : throw new IndexOutOfRangeException();
        set => Items[index >= 0 && index < Length ? Start + index : throw new IndexOutOfRangeException()] = value;
    }

    public static Span<U> Over<U>(U[] items) => new(items);

    public static Span<char> Of(string text) => new(text?.ToCharArray());

    public static string Text(Span<char> span) => span.Length == 0 ? "" : new string(span.Items, span.Start, span.Length);

    public Span<T> Slice(int start) => Slice(start, Length - start);

    public Span<T> Slice(int start, int length) =>
        start < 0 || length < 0 || length > Length - start ? throw new ArgumentOutOfRangeException() : new(Items, Start + start, length);

    public T[] ToArray() => Pivot.Slice(Items, Start, Start + Length);

    public void CopyTo(Span<T> target)
    {
        if (Length > target.Length)
            throw new ArgumentException("Destination is too short.");
        if (Length > 0)
            Pivot.Copy(Items, Start, target.Items, target.Start, Length);
    }

    public void Fill(T value)
    {
        for (int index = 0; index < Length; index++)
            Items[Start + index] = value;
    }

    public bool TryCopyTo(Span<T> target)
    {
        if (Length <= target.Length)
            CopyTo(target);
        return Length <= target.Length;
    }

    public static void Blank<U>(Span<U> span, U zero) => span.Fill(zero);

    /// <summary>Whether both are the same window on the same array.</summary>
    public static bool Same<U>(Span<U> left, Span<U> right) =>
        left.Length == right.Length && left.Start == right.Start && ReferenceEquals(left.Items, right.Items);

    public IEnumerator<T> GetEnumerator()
    {
        for (int index = 0; index < Length; index++)
            yield return Items[Start + index];
    }

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    // These stand for the extension methods.
    public static Span<U> AsSpan<U>(U[] items) => Over(items);

    public static Span<U> AsSpan<U>(U[] items, int start) => Over(items).Slice(start);

    public static Span<U> AsSpan<U>(U[] items, int start, int length) => new(items, start, length);

    public static Span<char> AsSpan(string text) => Of(text);

    public static Span<char> AsSpan(string text, int start) => Of(text).Slice(start);

    public static Span<char> AsSpan(string text, int start, int length) => Of(text).Slice(start, length);

    public static Span<U> AsMemory<U>(U[] items) => Over(items);

    public static Span<U> AsMemory<U>(U[] items, int start) => Over(items).Slice(start);

    public static Span<U> AsMemory<U>(U[] items, int start, int length) => new(items, start, length);

    public static Span<char> AsMemory(string text) => Of(text);

    public static Span<char> AsMemory(string text, int start) => Of(text).Slice(start);

    public static Span<char> AsMemory(string text, int start, int length) => Of(text).Slice(start, length);

    public static void CopyText(string text, Span<char> target) => Of(text).CopyTo(target);

    public static int IndexOfAnyExcept<U>(Span<U> span, U item)
    {
        for (int index = 0; index < span.Length; index++)
            if (!Pivot.Same(span[index], item))
                return index;
        return -1;
    }

    public static Span<char> TrimStart(Span<char> span) => span.Slice(span.Length - Text(span).TrimStart().Length);

    public static Span<char> TrimEnd(Span<char> span) => span.Slice(0, Text(span).TrimEnd().Length);

    public static void CopyTo<U>(U[] items, Span<U> target) => Over(items).CopyTo(target);

    public static bool Contains<U>(Span<U> span, U item) => IndexOf(span, item) >= 0;

    public static int IndexOf<U>(Span<U> span, U item)
    {
        for (int index = 0; index < span.Length; index++)
            if (Pivot.Same(span.Items[span.Start + index], item))
                return index;
        return -1;
    }

    public static int LastIndexOf<U>(Span<U> span, U item)
    {
        int index = span.Length - 1;
        while (index >= 0 && !Pivot.Same(span[index], item))
            index--;
        return index;
    }

    public static int IndexOfAny<U>(Span<U> span, Span<U> wanted)
    {
        for (int index = 0; index < span.Length; index++)
            if (Contains(wanted, span[index]))
                return index;
        return -1;
    }

    public static int IndexOfAny<U>(Span<U> span, U first, U second)
    {
        for (int index = 0; index < span.Length; index++)
            if (Pivot.Same(span[index], first) || Pivot.Same(span[index], second))
                return index;
        return -1;
    }

    public static bool ContainsAny<U>(Span<U> span, Span<U> wanted) => IndexOfAny(span, wanted) >= 0;

    public static bool StartsWith<U>(Span<U> span, Span<U> start)
    {
        int same = 0;
        while (same < start.Length && same < span.Length && Pivot.Same(span[same], start[same]))
            same++;
        return same == start.Length;
    }

    public static bool EndsWith<U>(Span<U> span, Span<U> end) => span.Length >= end.Length && StartsWith(span.Slice(span.Length - end.Length), end);

    public static bool SequenceEqual<U>(Span<U> left, Span<U> right) => left.Length == right.Length && StartsWith(left, right);

    public static bool Equals(Span<char> left, Span<char> right, StringComparison comparison) => Strings.Same(Text(left), Text(right), comparison);

    public static Span<char> Trim(Span<char> span) => TrimEnd(TrimStart(span));

    public static void Reverse<U>(Span<U> span)
    {
        for (int low = 0, high = span.Length - 1; low < high; low++, high--)
            (span[low], span[high]) = (span[high], span[low]);
    }
}

/// <summary>A place in a sequence, counted from one of its ends.</summary>
public sealed record Place(int Value, bool IsFromEnd)
{
    public static Place Default => new(0, false);

    public int GetOffset(int length) => IsFromEnd ? length - Value : Value;

    public override string ToString() => IsFromEnd ? $"^{Value}" : Value.ToString();
}

public sealed record Stretch(Place Start, Place End)
{
    public static Stretch Default => new(Place.Default, Place.Default);

    public override string ToString() => $"{Start}..{End}";
}
