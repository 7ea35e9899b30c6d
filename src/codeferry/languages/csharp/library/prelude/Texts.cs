using System;
using System.Numerics;
using System.Text;
using codeferry.intrinsics;

namespace codeferry.prelude;

public static class Texts
{
    public static string Real(double value) => double.IsFinite(value) ? Shortest(Pivot.Numeral(value), 17) : Pivot.Numeral(value);

    public static string Single(float value) => float.IsFinite(value) ? Shortest(Pivot.SingleNumeral(value), 9) : Pivot.SingleNumeral(value);

    public static string Any(object value) => value switch
    {
        null => "",
        bool truth => truth ? "True" : "False",
        double real => Real(real),
        float single => Single(single),
        _ => Pivot.Text(value),
    };

    /// <summary>The digits of the pivot's numeral, with an exponent only where .NET shows one.</summary>
    static string Shortest(string numeral, int precision)
    {
        string sign = numeral.StartsWith('-') ? "-" : "";
        int mark = numeral.IndexOf('E');
        string mantissa = mark < 0 ? numeral.Substring(sign.Length) : numeral.Substring(sign.Length, mark - sign.Length);
        string padded = mantissa.Replace(".", "");
        string digits = padded.TrimStart('0');
        int point = mantissa.IndexOf('.') - (padded.Length - digits.Length) + (mark < 0 ? 0 : (int)Pivot.ParseWhole(numeral.Substring(mark + 1), 10));
        return sign + General(digits.TrimEnd('0'), point, precision);
    }

    /// <summary>`point` says after how many of the digits the decimal point stands.</summary>
    public static string General(string digits, int point, int precision)
    {
        if (digits.Length == 0)
            return "0";
        if (point > precision || point < -3)
            return (digits.Length > 1 ? digits.Insert(1, ".") : digits) + Exponent("E", point - 1, 2);
        if (point <= 0)
            return "0." + new string('0', -point) + digits;
        return point >= digits.Length ? digits.PadRight(point, '0') : digits.Insert(point, ".");
    }

    public static string Exponent(string letter, int power, int width) => letter + (power < 0 ? "-" : "+") + Math.Abs(power).ToString().PadLeft(width, '0');

    public static string Named(long value, long[] values, string[] names)
    {
        int index = Array.IndexOf(values, value);
        return index < 0 ? value.ToString() : names[index];
    }

    /// <summary>`values` ascend.</summary>
    public static string Flags(long value, long[] values, string[] names)
    {
        string shown = "";
        long rest = value;
        for (int index = values.Length - 1; index >= 0; index--)
        {
            if (values[index] != 0 && (rest & values[index]) == values[index])
            {
                shown = shown == "" ? names[index] : $"{names[index]}, {shown}";
                rest -= values[index];
            }
        }
        return rest == 0 && value != 0 ? shown : Named(value, values, names);
    }

    public static string Blaming(string message, string parameter) => string.IsNullOrEmpty(parameter) ? message : $"{message} (Parameter '{parameter}')";

    /// <summary>The parameter that such a message names.</summary>
    public static string Blamed(string message)
    {
        const string Opening = " (Parameter '";
        int start = message == null ? -1 : message.LastIndexOf(Opening);
        return start < 0 ? null : message.Substring(start + Opening.Length, message.IndexOf("')", start) - start - Opening.Length);
    }

    public static string BlamingValue(string message, string parameter, string value) => $"{Blaming(message, parameter)}\nActual value was {value}.";
}
