using System;
using System.Collections.Generic;
using System.Text;
using codeferry.intrinsics;

namespace codeferry.prelude;

public static class Chars
{
    public static bool IsWhiteSpace(char unit) => unit == ' ' || (unit >= '\t' && unit <= '\r') || unit == '\u0085' || (unit > '\u0085' && char.IsSeparator(unit));

    // The pivot numbers categories as Java does.
    public static bool IsPunctuation(char unit) => Pivot.Category(unit) is (>= 20 and <= 24) or 29 or 30;

    public static bool IsSymbol(char unit) => Pivot.Category(unit) is >= 25 and <= 28;

    public static bool IsNumber(char unit) => Pivot.Category(unit) is >= 9 and <= 11;

    /// <summary>.NET's number for each of the pivot's categories.</summary>
    public static int Category(char unit) =>
        new[] { 29, 0, 1, 2, 3, 4, 5, 7, 6, 8, 9, 10, 11, 12, 13, 14, 15, 29, 17, 16, 19, 20, 21, 18, 24, 25, 26, 27, 28, 22, 23 }[Pivot.Category(unit)];

    public static bool IsAsciiDigit(char unit) => unit >= '0' && unit <= '9';

    public static bool IsAsciiLetter(char unit) => unit is (>= 'a' and <= 'z') or (>= 'A' and <= 'Z');

    public static bool IsAsciiLetterOrDigit(char unit) => IsAsciiLetter(unit) || IsAsciiDigit(unit);

    public static bool IsAsciiHexDigit(char unit) => IsAsciiDigit(unit) || unit is (>= 'a' and <= 'f') or (>= 'A' and <= 'F');

    /// <summary>The invariant culture keeps the dotless i and the long s out of ASCII.</summary>
    public static char Upper(char unit) => unit is '\u0131' or '\u017f' ? unit : Pivot.Upper(unit);

    public static char Lower(char unit) => unit == '\u0130' ? unit : Pivot.Lower(unit);
}

public static class Strings
{
    public static string Repeated(char unit, int count) => count < 0 ? throw new ArgumentOutOfRangeException("count") : Pivot.Repeat(unit.ToString(), count);

    public static string Remove(string text, int start, int count) =>
        count < 0 ? throw new ArgumentOutOfRangeException("count") : text.Substring(0, start) + text.Substring(start + count);

    public static string Insert(string text, int start, string part) => text.Substring(0, start) + part.ToString() + text.Substring(start);

    public static string Replace(string text, string old, string replacement) =>
        old.Length == 0 ? throw new ArgumentException("The value cannot be an empty string.", "oldValue") : Pivot.Replace(text, old, replacement ?? "");

    public static string PadLeft(string text, int width, char filler) => Padding(text, width, filler) + text;

    public static string PadRight(string text, int width, char filler) => text + Padding(text, width, filler);

    static string Padding(string text, int width, char filler) => Repeated(filler, width < 0 ? width : Math.Max(width - text.Length, 0));

    public static bool IsBlank(string text) => text == null || Trim(text).Length == 0;

    public static string Trim(string text) => TrimEnd(TrimStart(text, null), null);

    public static string TrimOf(string text, string units) => TrimEnd(TrimStart(text, units), units);

    public static char Only(string text) => text.Length == 1 ? text[0] : throw new FormatException("String must be exactly one character long.");

    /// <summary>At most `count` units.</summary>
    public static string Part(string text, int start, int count) => text?.Substring(start, Math.Min(count, text.Length - start));

    public static string ReplaceFolded(string text, string old, string replacement, StringComparison comparison)
    {
        RequireSome(old, "oldValue");
        string[] parts = Folded(text, comparison).Split(Folded(old, comparison));
        var result = new StringBuilder(text.Substring(0, parts[0].Length));
        for (int index = 1, start = parts[0].Length + old.Length; index < parts.Length; start += parts[index++].Length + old.Length)
            result.Append(replacement).Append(text.Substring(start, parts[index].Length));
        return result.ToString();
    }

    public static int IndexWithin(string text, string part, int start, int count)
    {
        int found = text.Substring(start, count).IndexOf(part);
        return found < 0 ? found : start + found;
    }

    public static int LastIndexOfAny(string text, char[] wanted)
    {
        int index = text.Length - 1;
        while (index >= 0 && Array.IndexOf(wanted, text[index]) < 0)
            index--;
        return index;
    }

    public static void RequireSome(string text, string name)
    {
        if (text.Length == 0)
            throw new ArgumentException("The value cannot be an empty string.", name);
    }

    /// <summary>One unit for another, so the length never changes.</summary>
    public static string Upper(string text)
    {
        char[] units = text.ToCharArray();
        for (int index = 0; index < units.Length; index++)
            units[index] = Chars.Upper(units[index]);
        return new string(units);
    }

    public static string Lower(string text)
    {
        char[] units = text.ToCharArray();
        for (int index = 0; index < units.Length; index++)
            units[index] = Chars.Lower(units[index]);
        return new string(units);
    }

    /// <summary>The comparisons with odd numbers ignore case.</summary>
    public static string Folded(string text, StringComparison comparison) => (int)comparison % 2 == 1 && text != null ? Upper(text) : text;

    public static string Cased(string text, System.Globalization.CompareOptions options) =>
        (options & (System.Globalization.CompareOptions.IgnoreCase | System.Globalization.CompareOptions.OrdinalIgnoreCase)) != 0 && text != null ? Upper(text) : text;

    public static bool Ties(Comparison<string> order, string left, string right) => order(left, right) == 0;

    public static bool Same(string left, string right, StringComparison comparison) => Folded(left, comparison) == Folded(right, comparison);

    public static int Compare(string left, string right, StringComparison comparison)
    {
        if (left == null || right == null)
            return left == right ? 0 : left == null ? -1 : 1;
        // An ordinal comparison reads the first unit and then pairs, and so may meet the zero that ends the shorter text.
        int shared = Math.Min(left.Length, right.Length);
        if (comparison == StringComparison.Ordinal && left.Length != right.Length && (shared == 0 || shared % 2 == 1))
            return Pivot.Compare(left + "\0", right + "\0");
        return Pivot.Compare(Folded(left, comparison), Folded(right, comparison));
    }

    public static Comparison<string> OrderIgnoringCase() => (left, right) => Compare(left, right, StringComparison.OrdinalIgnoreCase);

    public static int IndexFrom(string text, string part, int start) =>
        start < 0 || start > text.Length ? throw new ArgumentOutOfRangeException("startIndex") : Pivot.IndexFrom(text, part, start);

    public static int LastIndexFrom(string text, char unit, int start) =>
        text.Length > 0 && (start < 0 || start >= text.Length) ? throw new ArgumentOutOfRangeException("startIndex") : Pivot.LastIndexFrom(text, unit.ToString(), start);

    public static int IndexOfAny(string text, char[] wanted, int start)
    {
        string rest = text.Substring(start);
        for (int index = 0; index < rest.Length; index++)
            if (Array.IndexOf(wanted, rest[index]) >= 0)
                return start + index;
        return -1;
    }

    /// <summary>Without `units`, it removes white space.</summary>
    public static string TrimStart(string text, string units)
    {
        int start = 0;
        while (start < text.Length && IsAmong(text[start], units))
            start++;
        return text.Substring(start);
    }

    public static string TrimEnd(string text, string units)
    {
        int end = text.Length;
        while (end > 0 && IsAmong(text[end - 1], units))
            end--;
        return text.Substring(0, end);
    }

    static bool IsAmong(char unit, string units) => string.IsNullOrEmpty(units) ? Chars.IsWhiteSpace(unit) : units.Contains(unit);

    public static string[] SplitAt(string text, string separator, int count, StringSplitOptions options) => Split(text, [separator], count, options);

    public static string[] SplitAtChars(string text, char[] separators, int count, StringSplitOptions options) =>
        Split(text, separators == null ? null : Array.ConvertAll(separators, unit => unit.ToString()), count, options);

    /// <summary>Without separators, it splits at white space.</summary>
    public static string[] Split(string text, string[] separators, int count, StringSplitOptions options)
    {
        var parts = Lists.WithCapacity<string>(count);
        bool skipsEmpty = (options & StringSplitOptions.RemoveEmptyEntries) != 0;
        bool trims = (options & StringSplitOptions.TrimEntries) != 0;
        int start = 0;
        for (int index = 0; index < text.Length && count > 1; index++)
        {
            int width = SeparatorWidth(text, index, separators);
            if (width == 0)
                continue;
            string part = trims ? text.Substring(start, index - start).Trim() : text.Substring(start, index - start);
            if (part.Length > 0 || !skipsEmpty)
            {
                if (parts.Count == count - 1)
                    break;
                parts.Add(part);
            }
            start = index + width;
            index = start - 1;
        }
        string last = trims ? text.Substring(start).Trim() : text.Substring(start);
        if (count > 0 && (last.Length > 0 || !skipsEmpty))
            parts.Add(last);
        return parts.ToArray();
    }

    static int SeparatorWidth(string text, int index, string[] separators)
    {
        if (separators == null || separators.Length == 0)
            return Chars.IsWhiteSpace(text[index]) ? 1 : 0;
        foreach (string separator in separators)
            if (!string.IsNullOrEmpty(separator) && Pivot.StartsAt(text, separator, index))
                return separator.Length;
        return 0;
    }
}

public static class Builders
{
    public static StringBuilder Remove(StringBuilder builder, int start, int count) =>
        count < 0 || count > builder.Length - start ? throw new ArgumentOutOfRangeException("length") : Pivot.Splice(builder, start, start + count, "");

    public static StringBuilder Replace(StringBuilder builder, string old, string replacement) =>
        Pivot.Splice(builder, 0, builder.Length, Strings.Replace(builder.ToString(), old, replacement));

    public static StringBuilder Clear(StringBuilder builder)
    {
        builder.Length = 0;
        return builder;
    }

    public static void CopyTo(StringBuilder builder, int start, Span<char> target, int count) => Span<char>.Of(builder.ToString(start, count)).CopyTo(target);
}

/// <summary>The pivot's operations take signed bytes.</summary>
public static class Bytes
{
    public static sbyte[] Signed(byte[] bytes)
    {
        var signed = new sbyte[bytes.Length];
        for (int index = 0; index < bytes.Length; index++)
            signed[index] = (sbyte)bytes[index];
        return signed;
    }

    public static byte[] Unsigned(sbyte[] signed)
    {
        var bytes = new byte[signed.Length];
        for (int index = 0; index < signed.Length; index++)
            bytes[index] = (byte)signed[index];
        return bytes;
    }

    /// <summary>The least significant byte comes first.</summary>
    public static long Read(byte[] bytes, int start, int count)
    {
        if (start >= 0 && start < bytes.Length && count > bytes.Length - start)
            throw new ArgumentException("The array is too short.");
        long value = 0;
        for (int index = 0; index < count; index++)
            value |= (long)bytes[start + index] << 8 * index;
        return value;
    }

    public static int ReadInt32(byte[] bytes, int start) => (int)Read(bytes, start, 4);

    public static byte[] Of(long value, int count)
    {
        var bytes = new byte[count];
        for (int index = 0; index < count; index++)
            bytes[index] = (byte)(value >> 8 * index);
        return bytes;
    }

    public static byte[] FromHex(string digits)
    {
        var bytes = digits.Length % 2 == 0 ? new byte[digits.Length / 2] : throw Numbers.Malformed(digits);
        for (int index = 0; index < digits.Length; index++)
        {
            int digit = "0123456789ABCDEF".IndexOf(Chars.Upper(digits[index]));
            bytes[index / 2] = digit < 0 ? throw Numbers.Malformed(digits) : (byte)(bytes[index / 2] * 16 + digit);
        }
        return bytes;
    }

    public static string Dashed(byte[] bytes) => string.Join("-", Array.ConvertAll(bytes, each => Hex([each])));

    public static string Hex(byte[] bytes)
    {
        var digits = new StringBuilder();
        foreach (byte each in bytes)
            digits.Append("0123456789ABCDEF"[each >> 4]).Append("0123456789ABCDEF"[each & 15]);
        return digits.ToString();
    }
}
