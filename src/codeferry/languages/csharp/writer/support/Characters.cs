public static partial class Support
{
    public static UnicodeCategory CategoryOf(int code) =>
        code is >= 0 and <= 0x10FFFF ? CharUnicodeInfo.GetUnicodeCategory(code) : UnicodeCategory.OtherNotAssigned;

    /// <summary>
    /// The number that the original's library gives to each category, in the order of UnicodeCategory.
    /// </summary>
    public static int CategoryNumber(int code) =>
        new[] { 1, 2, 3, 4, 5, 6, 8, 7, 9, 10, 11, 12, 13, 14, 15, 16, 19, 18, 23, 20, 21, 22, 29, 30, 24, 25, 26, 27,
            28, 0 }[(int)CategoryOf(code)];

    public static bool IsLetterOrDigit(int code) =>
        CategoryOf(code) is <= UnicodeCategory.OtherLetter or UnicodeCategory.DecimalDigitNumber;

    public static bool IsUpperCase(int code) =>
        CategoryOf(code) == UnicodeCategory.UppercaseLetter
            || code is (>= 0x2160 and <= 0x216F) or (>= 0x24B6 and <= 0x24CF);

    public static bool IsLowerCase(int code) => CategoryOf(code) == UnicodeCategory.LowercaseLetter
        || code is 0xAA or 0xBA or (>= 0x2B0 and <= 0x2B8) or (>= 0x2170 and <= 0x217F) or (>= 0x24D0 and <= 0x24E9);

    public static bool IsAlphabetic(int code) =>
        CategoryOf(code) is <= UnicodeCategory.OtherLetter or UnicodeCategory.LetterNumber || IsUpperCase(code)
            || IsLowerCase(code);

    public static bool IsSeparator(int code) =>
        CategoryOf(code) is >= UnicodeCategory.SpaceSeparator and <= UnicodeCategory.ParagraphSeparator;

    /// <summary>
    /// Unlike char.IsWhiteSpace, it has the separators of ASCII, and not the spaces that forbid a break.
    /// </summary>
    public static bool IsWhitespace(int code) =>
        code is (>= '\t' and <= '\r') or (>= 0x1C and <= 0x1F)
            || (IsSeparator(code) && code is not (0xA0 or 0x2007 or 0x202F));

    public static bool IsIgnorable(int code) =>
        CategoryOf(code) == UnicodeCategory.Format
            || (CategoryOf(code) == UnicodeCategory.Control && !IsWhitespace(code));

    public static bool StartsIdentifier(int code) => CategoryOf(code) is <= UnicodeCategory.OtherLetter
        or UnicodeCategory.LetterNumber or UnicodeCategory.CurrencySymbol or UnicodeCategory.ConnectorPunctuation;

    public static bool ContinuesIdentifier(int code) => StartsIdentifier(code) || IsIgnorable(code) || CategoryOf(code)
        is UnicodeCategory.DecimalDigitNumber or UnicodeCategory.SpacingCombiningMark or UnicodeCategory.NonSpacingMark;

    public static int UpperCode(int code) => code switch
    {
        0x131 => 'I',
        0x17F => 'S',
        0xB5 => 0x39C,
        _ => Rune.IsValid(code) ? Rune.ToUpperInvariant(new(code)).Value : code,
    };

    public static int LowerCode(int code) => code == 0x130 ? 'i' : Rune.IsValid(code)
        ? Rune.ToLowerInvariant(new(code)).Value : code;

    public static int TitleCode(int code) =>
        code is >= 0x1C4 and <= 0x1CC ? code - (code - 0x1C4) % 3 + 1 : code is >= 0x1F1 and <= 0x1F3 ? 0x1F2
            : UpperCode(code);

    /// <summary>The value of a decimal digit of any script, or of a Latin letter, and else -1.</summary>
    public static int DigitOf(int code, int radix)
    {
        int letter = (code is >= 0xFF21 and <= 0xFF5A ? code - 0xFEE0 : code) | 0x20;
        int value = letter is >= 'a' and <= 'z' ? letter - 'a' + 10
            : CategoryOf(code) == UnicodeCategory.DecimalDigitNumber ? (int)Rune.GetNumericValue(new(code)) : -1;
        return radix is >= 2 and <= 36 && value < radix ? value : -1;
    }

    public static int NumericValue(int code) => DigitOf(code, 36) is var digit and >= 0 ? digit
        : !Rune.IsValid(code) ? -1 : Rune.GetNumericValue(new(code)) is var value && value % 1 == 0 ? (int)value : -2;

    public static char ForDigit(int digit, int radix) =>
        digit < 0 || digit >= radix || radix is < 2 or > 36 ? '\0'
            : (char)(digit < 10 ? '0' + digit : 'a' + digit - 10);

    public static string OfCode(int code) => code is >= 0 and <= 0xFFFF ? ((char)code).ToString()
        : Rune.IsValid(code) ? char.ConvertFromUtf32(code)
            : throw new ArgumentException($"Not a valid Unicode code point: 0x{code:X}");

    /// <summary>Half of a pair that stands alone is a code point too.</summary>
    public static int CodePointAt(string text, int index) =>
        char.IsSurrogatePair(text, index) ? char.ConvertToUtf32(text, index) : text[index];

    public static int CodePointBefore(string text, int index) =>
        index > 1 && char.IsSurrogatePair(text, index - 2) ? char.ConvertToUtf32(text, index - 2) : text[index - 1];

    public static IEnumerable<int> Codes(string text) => text.Select(unit => (int)unit);

    public static IEnumerable<int> CodePoints(string text)
    {
        for (int index = 0; index < text.Length; index += char.IsSurrogatePair(text, index) ? 2 : 1)
            yield return CodePointAt(text, index);
    }

    /// <summary>The index that lies some code points away from another.</summary>
    public static int Advance(string text, int index, int points)
    {
        if (index < 0 || index > text.Length)
            throw new IndexOutOfRangeException();
        for (; points > 0; points--)
            index += CodePointAt(text, index) > 0xFFFF ? 2 : 1;
        for (; points < 0; points++)
            index -= CodePointBefore(text, index) > 0xFFFF ? 2 : 1;
        return index;
    }
}
