global using Node = System.Collections.Generic.Dictionary<string, object?>;
using System.Globalization;
using System.Numerics;
using System.Runtime.InteropServices;
using System.Text.Json;

namespace Codeferry.Values;

/// <summary>Numbers, characters and text, both ways.</summary>
static class Scalars
{
    public static Node Tagged(string tag) => new() { ["$"] = tag };

    /// <summary>
    /// Null for what is no scalar. An integer carries its width unless its place is `declared` to have it.
    /// </summary>
    public static object? Encode(object value, Type declared) => value switch
    {
        int or bool => value,
        string text => Text(text),
        char unit => new Node { ["$"] = "char", ["code"] = (int)unit },
        double number => Real(number, 64),
        float number => Real(number, 32),
        Enum => Encode(Convert.ChangeType(value, Enum.GetUnderlyingType(value.GetType())),
            Enum.GetUnderlyingType(value.GetType())),
        BigInteger large => Sized(JsonSerializer.Deserialize<JsonElement>(large.ToString()), 0, declared),
        sbyte or byte or short or ushort or uint or long or ulong => Sized(value, 8 * Marshal.SizeOf(value), declared),
        _ => null,
    };

    public static object Integer(string digits, int bits, Type wanted)
    {
        var number = BigInteger.Parse(digits);
        if (wanted.IsEnum)
            return Enum.ToObject(wanted, (long)number);
        if (wanted == typeof(char))
            return (char)number;
        if (wanted.IsPrimitive || wanted == typeof(decimal))
            return Convert.ChangeType(digits, wanted);
        return wanted == typeof(BigInteger) || bits == 0 || number.GetBitLength() > 63 ? number
            : bits == 64 || number.GetBitLength() > 31 ? (long)number
            : bits == 16 && number.GetBitLength() < 16 ? (short)number
            : bits == 8 && number.GetBitLength() < 8 ? (sbyte)number : (object)(int)number;
    }

    public static object Real(string text, int bits, Type wanted)
    {
        double number = double.Parse(text.Replace("inf", "Infinity"), CultureInfo.InvariantCulture);
        return wanted == typeof(decimal) ? (decimal)number
            : wanted == typeof(float) || bits == 32 && wanted != typeof(double) ? (float)number : (object)number;
    }

    public static object Text(string text, Type wanted) =>
        wanted == typeof(char) && text.Length == 1 ? text[0] : wanted == typeof(char[]) ? text.ToCharArray() : text;

    static object Text(string text)
    {
        for (int index = 0; index < text.Length; index++)
        {
            if (char.IsSurrogate(text[index]) && !char.IsSurrogatePair(text, index++))
                return new Node { ["$"] = "units", ["units"] = text.Select(unit => (int)unit).ToList() };
        }
        return text;
    }

    static object Sized(object number, int bits, Type declared) =>
        declared.IsValueType ? number : new Node { ["$"] = "sized", ["number"] = number, ["bits"] = bits };

    static Node Real(double number, int bits) =>
        new() { ["$"] = "real", ["text"] = number.ToString("R").ToLowerInvariant().Replace("infinity", "inf"),
            ["bits"] = bits };
}
