using System;
using System.Numerics;
using System.Text;
using codeferry.intrinsics;

namespace codeferry.prelude;

/// <summary>Standard and custom numeric formats, and composite ones, in the invariant culture.</summary>
public static class Formats
{
    public static string Whole(BigInteger value, int bits, string format)
    {
        char letter = IsStandard(format) ? format[0] : ' ';
        if (letter is 'D' or 'd')
            return (value < 0 ? "-" : "") + Pivot.Digits(BigInteger.Abs(value), 10).PadLeft(Precision(format, 0), '0');
        if (letter is not ('X' or 'x' or 'B' or 'b'))
            return Exact((decimal)value, format);
        string digits = Pivot.Digits(value < 0 ? value + (BigInteger.One << bits) : value, letter is 'X' or 'x' ? 16 : 2);
        return (letter == 'X' ? digits.ToUpperInvariant() : digits).PadLeft(Precision(format, 0), '0');
    }

    public static string Real(double value, int bits, string format)
    {
        if (!double.IsFinite(value) || (format ?? "") is "" or "R" or "r" or "G" or "g")
            return bits == 32 ? Texts.Single((float)value) : Texts.Real(value);
        decimal size = Pivot.Exactly(Math.Abs(value));
        bool isNegative = Math.CopySign(1, value) < 0;
        if (!IsStandard(format))
            return Custom(Decimals.Significant(size, bits == 32 ? 7 : 15), isNegative, format, true);
        return Signed(Standard(size, format, true), isNegative, format);
    }

    public static string Exact(decimal value, string format)
    {
        if ((format ?? "") is "" or "G" or "g")
            return Decimals.Text(value);
        if (!IsStandard(format))
            return Custom(Math.Abs(value), value < 0, format, false);
        string shown = Standard(Math.Abs(value), format, false);
        return Signed(shown, value < 0 && shown.IndexOfAny("123456789".ToCharArray()) >= 0, format);
    }

    public static string Any(object value, string format) => value switch
    {
        bool truth => Texts.Any(truth),
        int small => Whole(small, 32, format),
        long large => Whole(large, 64, format),
        double real => Real(real, 64, format),
        decimal exact => Exact(exact, format),
        _ => Texts.Any(value),
    };

    public static string Composite(string template, object[] arguments)
    {
        var result = new StringBuilder();
        for (int index = 0; index < template.Length; index++)
        {
            char unit = template[index];
            if (unit is not ('{' or '}') || (index + 1 < template.Length && template[index + 1] == unit))
            {
                result.Append(unit);
                index += unit is '{' or '}' ? 1 : 0;
                continue;
            }
            int end = template.IndexOf('}', index);
            if (unit == '}' || end < 0)
                throw Numbers.Malformed(template);
            result.Append(Hole(template.Substring(index + 1, end - index - 1), arguments));
            index = end;
        }
        return result.ToString();
    }

    static string Hole(string hole, object[] arguments)
    {
        string[] halves = hole.Split(':', 2);
        string[] place = halves[0].Split(',');
        int position = int.Parse(place[0]);
        if (position < 0 || position >= arguments.Length)
            throw Numbers.Malformed(hole);
        string text = halves.Length > 1 ? Any(arguments[position], halves[1]) : Texts.Any(arguments[position]);
        int width = place.Length > 1 ? int.Parse(place[1]) : 0;
        return width < 0 ? text.PadRight(-width) : text.PadLeft(width);
    }

    static bool IsStandard(string format) => !string.IsNullOrEmpty(format) && char.IsAsciiLetter(format[0]) && Strings.TrimEnd(format, "0123456789").Length == 1;

    static int Precision(string format, int usual) => format.Length > 1 ? (int)Pivot.ParseWhole(format.Substring(1), 10) : usual;

    static string Signed(string shown, bool isNegative, string format) => !isNegative ? shown : format[0] is 'C' or 'c' ? $"({shown})" : "-" + shown;

    /// <summary>A float's exact halves go to the even digit, and those of other numbers away from zero.</summary>
    static decimal Rounded(decimal size, int places, bool isReal) => isReal ? Pivot.HalfEven(size, places) : Pivot.HalfUp(size, places);

    static string Standard(decimal size, string format, bool isReal)
    {
        switch (char.ToUpperInvariant(format[0]))
        {
            case 'F':
                return Pivot.PlainText(Rounded(size, Precision(format, 2), isReal));
            case 'N':
                return Grouped(Pivot.PlainText(Rounded(size, Precision(format, 2), isReal)));
            case 'C':
                return "\u00a4" + Grouped(Pivot.PlainText(Rounded(size, Precision(format, 2), isReal)));
            case 'P':
                return Grouped(Pivot.PlainText(Rounded(Pivot.Shifted(size, 2), Precision(format, 2), isReal))) + " %";
            case 'E' or 'G':
                return Scientific(size, format, isReal);
            default:
                throw new FormatException("Format specifier was invalid.");
        }
    }

    static string Scientific(decimal size, string format, bool isReal)
    {
        bool isGeneral = format[0] is 'G' or 'g';
        int count = isGeneral ? Precision(format, 0) : Precision(format, 6) + 1;
        decimal rounded = Rounded(size, Pivot.Scale(size) - Pivot.Precision(size) + count, isReal);
        string digits = Pivot.Digits(Pivot.Unscaled(rounded), 10);
        int point = size == 0 ? 1 : digits.Length - Pivot.Scale(rounded);
        if (isGeneral)
            return Texts.General(digits.TrimEnd('0'), point, count).Replace('E', format[0] == 'g' ? 'e' : 'E');
        digits = digits.PadRight(count, '0').Substring(0, count);
        return (count > 1 ? digits.Insert(1, ".") : digits) + Texts.Exponent(format.Substring(0, 1), point - 1, 3);
    }

    static string Grouped(string numeral)
    {
        for (int place = (numeral.Contains('.') ? numeral.IndexOf('.') : numeral.Length) - 3; place > 0; place -= 3)
            numeral = numeral.Insert(place, ",");
        return numeral;
    }

    /// <summary>Sections for positive, negative and zero values are parted by semicolons.</summary>
    static string Custom(decimal size, bool isNegative, string format, bool isReal)
    {
        string[] sections = format.Split(';');
        bool hasOwnSign = isNegative && sections.Length > 1 && sections[1] != "";
        var picture = new Picture(sections[hasOwnSign ? 1 : 0]);
        if (picture.Rounded(size) != 0)
            return (isNegative && !hasOwnSign ? "-" : "") + picture.Show(size);
        string zero = new Picture(sections[sections.Length > 2 && sections[2] != "" ? 2 : 0]).Show(0);
        return isNegative && isReal && sections.Length == 1 && zero != "" ? "-" + zero : zero;
    }
}

/// <summary>One section of a custom format, such as `#,##0.00`.</summary>
public sealed class Picture
{
    // The text before each place for a digit and before the point, and then the text after them all.
    readonly System.Collections.Generic.List<string> gaps = [""];
    string places = "";
    bool groups;
    int shift;

    public Picture(string section)
    {
        for (int index = 0; index < section.Length; index++)
        {
            char unit = section[index];
            if (unit is '0' or '#' || (unit == '.' && !places.Contains('.')))
            {
                places += unit;
                gaps.Add("");
            }
            else if (unit == ',')
            {
                bool scales = index + 1 == section.Length || section.Substring(index).TrimStart(',').IndexOfAny(['0', '#']) != 0;
                bool counts = places != "" && !places.Contains('.');
                groups |= counts && !scales;
                shift -= counts && scales ? 3 : 0;
            }
            else
                index = AddText(section, index);
        }
    }

    string Whole => places.Split('.')[0];

    string Fraction => places.Contains('.') ? places.Split('.')[1] : "";

    /// <summary>Takes the text that starts at an index, and gives the index of its last unit.</summary>
    int AddText(string section, int index)
    {
        char unit = section[index];
        if (unit is 'E' or 'e' && section.Substring(index + 1).TrimStart('+', '-').StartsWith('0'))
            throw new NotSupportedException("not migrated: an exponent in a custom format");
        bool isQuote = unit is '\'' or '"';
        int end = isQuote ? (section + unit).IndexOf(unit, index + 1) : unit == '\\' ? Math.Min(index + 1, section.Length - 1) : index;
        shift += unit == '%' ? 2 : 0;
        gaps[gaps.Count - 1] += isQuote ? section.Substring(index + 1, end - index - 1) : unit == '.' ? "" : section.Substring(end, 1);
        return end;
    }

    public decimal Rounded(decimal size) => Pivot.HalfUp(Pivot.Shifted(size, shift), Fraction.Length);

    public string Show(decimal size)
    {
        string[] halves = Pivot.PlainText(Rounded(size)).Split('.');
        string whole = halves[0].TrimStart('0').PadLeft(Whole.TrimStart('#').Length, '0');
        string fraction = (halves.Length > 1 ? halves[1].TrimEnd('0') : "").PadRight(Fraction.TrimEnd('#').Length, '0');
        var shown = new StringBuilder(gaps[0]);
        for (int left = places == "" ? 0 : Math.Max(whole.Length, Whole.Length); left > 0; left--)
        {
            if (left <= whole.Length)
                shown.Append(whole[whole.Length - left]).Append(groups && left % 3 == 1 && left > 1 ? "," : "");
            if (left <= Whole.Length)
                shown.Append(gaps[Whole.Length - left + 1]);
        }
        for (int place = 0; place < places.Length - Whole.Length; place++)
            shown.Append(fraction != "" && place <= fraction.Length ? ("." + fraction).Substring(place, 1) : "").Append(gaps[Whole.Length + place + 1]);
        return shown.ToString();
    }
}
