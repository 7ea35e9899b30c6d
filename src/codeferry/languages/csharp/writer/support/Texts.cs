public static partial class Support
{
    /// <summary>The difference of the first units that differ, or else of the lengths.</summary>
    public static int CompareTexts(string first, string second)
    {
        int same = first.AsSpan().CommonPrefixLength(second);
        return same < Math.Min(first.Length, second.Length) ? first[same] - second[same] : first.Length - second.Length;
    }

    public static int CompareIgnoringCase(string first, string second) => CompareTexts(Folded(first), Folded(second));

    public static bool EqualIgnoringCase(string first, string? second) => Folded(first)
        == (second is null ? null : Folded(second));

    static string Folded(string text) => string.Concat(CodePoints(text)
        .Select(code => OfCode(LowerCode(UpperCode(code)))));

    /// <summary>Unlike ToUpperInvariant, it lets one letter become several.</summary>
    public static string UpperCase(string text) => System.Text.Ascii.IsValid(Required(text)) ? text.ToUpperInvariant()
        : string.Concat(CodePoints(text).Select(code => code switch
        {
            0xDF => "SS",
            0x149 => "\u02BCN",
            0x1F0 => "J\u030C",
            0x390 => "\u0399\u0308\u0301",
            0x3B0 => "\u03A5\u0308\u0301",
            0x587 => "\u0535\u0552",
            >= 0xFB00 and <= 0xFB06 => "FF FI FL FFI FFL ST ST".Split()[code - 0xFB00],
            _ => OfCode(UpperCode(code)),
        }));

    /// <summary>Unlike ToLowerInvariant, it knows the dotted I and the sigma that ends a word.</summary>
    public static string LowerCase(string text) => System.Text.Ascii.IsValid(Required(text)) ? text.ToLowerInvariant()
        : Regex.Replace(text.Replace("\u0130", "i\u0307"), @"(?<=[\p{Lu}\p{Ll}])\u03A3(?![\p{Lu}\p{Ll}])", "\u03C2")
            .ToLowerInvariant();

    /// <summary>Without the spaces and control characters at its ends, and no other white space.</summary>
    public static string TrimControls(string text) => Trimmed(text, unit => unit <= ' ', true, true);

    public static string Strip(string text, bool start = true, bool end = true) => Trimmed(text, IsWhitespace, start,
        end);

    static string Trimmed(string text, Func<int, bool> isBlank, bool start, bool end)
    {
        int first = 0, last = text.Length;
        while (start && first < last && isBlank(text[first]))
            first++;
        while (end && first < last && isBlank(text[last - 1]))
            last--;
        return text[first..last];
    }

    public static int IndexFrom(string text, string wanted, int start) =>
        text.IndexOf(wanted, Math.Clamp(start, 0, text.Length), StringComparison.Ordinal);

    public static int LastIndexFrom(string text, string wanted, int start) => start < 0 ? -1
        : text[..(int)Math.Min((long)start + wanted.Length, text.Length)].LastIndexOf(wanted, StringComparison.Ordinal);

    public static bool StartsWithAt(string text, string prefix, int start) =>
        start >= 0 && start <= text.Length - prefix.Length && text.AsSpan(start).StartsWith(prefix);

    public static string Repeat(string text, int count) => new StringBuilder().Insert(0, Required(text), Counted(count))
        .ToString();

    /// <summary>An empty text is found before and after every unit.</summary>
    public static string ReplaceText(string text, string old, string replacement) => old.Length > 0
        ? text.Replace(old, Required(replacement))
        : string.Concat(text.Select(unit => replacement + unit)) + replacement;

    /// <summary>Drops the empty fields at the end, unless nothing was split.</summary>
    public static string[] WithoutEmptyEnd(string[] fields) =>
        fields.Length == 1 ? fields : fields[..(Array.FindLastIndex(fields, field => field != "") + 1)];

    public static string Join<T>(string separator, IEnumerable<T> items) =>
        string.Join(Required(separator), items.Select(item => item?.ToString() ?? "null"));

    public static string JoinBetween<T>(IEnumerable<T> items, string separator, string prefix, string suffix) =>
        prefix + Join(separator, items) + suffix;

    public static string JoinLines<T>(IEnumerable<T> lines) => string.Concat(lines.Select(line => line + "\n"));

    public static Deque<string> Tokens(string text, string delimiters, bool withDelimiters)
    {
        string set = delimiters == "" ? @"^\s\S" : string.Concat(delimiters.Select(unit => $@"\u{(int)unit:X4}"));
        var pieces = Regex.Split(text, withDelimiters ? $"([{set}])" : $"[{set}]");
        return new(pieces.Where(piece => piece != ""));
    }

    public static StringBuilder ReplaceRange(StringBuilder builder, int start, int end, string text) =>
        builder.Remove(start, Math.Min(end, builder.Length) - start).Insert(start, Required(text));

    /// <summary>The halves of a pair stay in their order.</summary>
    public static StringBuilder ReverseText(StringBuilder builder)
    {
        string text = builder.ToString();
        return builder.Clear().AppendJoin("", CodePoints(text).Reverse().Select(OfCode));
    }

    public static string CharsetName(string name) => name.ToUpperInvariant().Replace("_", "-") switch
    {
        "UTF8" => "UTF-8",
        "ASCII" => "US-ASCII",
        "LATIN1" or "ISO8859-1" => "ISO-8859-1",
        ("UTF-8" or "US-ASCII" or "ISO-8859-1" or "UTF-16" or "UTF-16BE" or "UTF-16LE" or "UTF-32") and var known =>
            known,
        _ => throw new CharsetException(name),
    };

    public static string SupportedCharsetName(string name)
    {
        try
        {
            return CharsetName(name);
        }
        catch (CharsetException)
        {
            throw new EncodingException(name);
        }
    }

    /// <summary>What it cannot encode becomes a question mark, and it writes no byte order mark.</summary>
    public static Encoding EncodingNamed(string charset)
    {
        var encoding = (Encoding)(CharsetName(charset) switch
        {
            "UTF-8" => new UTF8Encoding(false),
            "UTF-16" or "UTF-16BE" or "UTF-16LE" => new UnicodeEncoding(!charset.EndsWith('E')
                || charset.EndsWith("BE"), false),
            "UTF-32" => new UTF32Encoding(true, false),
            var other => Encoding.GetEncoding(other),
        }).Clone();
        encoding.EncoderFallback = new EncoderReplacementFallback("?");
        encoding.DecoderFallback = new DecoderReplacementFallback("\uFFFD");
        return encoding;
    }

    public static sbyte[] Encoded(string text, string charset) =>
        Signed(EncodingNamed(charset).GetBytes(charset == "UTF-16" && text != "" ? "\uFEFF" + text : text));

    public static sbyte[] Signed(byte[] bytes) => Array.ConvertAll(bytes, each => (sbyte)each);

    /// <summary>The same array, which the runtime lets have either sign.</summary>
    public static byte[] Unsigned(sbyte[] bytes) => (byte[])(Array)Required(bytes);

    public static string UrlEncoded(string text, string charset) => Regex.Replace(text, @"[^\w.*-]+", found =>
        string.Concat(EncodingNamed(charset).GetBytes(found.Value).Select(each => each == ' ' ? "+" : $"%{each:X2}")),
            RegexOptions.ECMAScript);

    /// <summary>The alphabet has the last two digits, and then the padding if there is any.</summary>
    public static string ToBase64(string alphabet, sbyte[] bytes) =>
        Convert.ToBase64String(Unsigned(bytes)).Replace('+', alphabet[0]).Replace('/', alphabet[1])
            .Replace("=", alphabet[2..]);

    public static sbyte[] FromBase64(string alphabet, string text)
    {
        string digit = $@"[A-Za-z0-9\{alphabet[0]}{alphabet[1]}]";
        if (!Regex.IsMatch(text, $@"^({digit}{{4}})*({digit}{{2}}(==)?|{digit}{{3}}=?)?\z"))
            throw new ArgumentException("Illegal base64 input");
        return Signed(Convert.FromBase64String(text.Replace(alphabet[0], '+').Replace(alphabet[1], '/')
            .PadRight((text.Length + 3) & ~3, '=')));
    }

    public static IncrementalHash DigestNamed(string algorithm) =>
        algorithm.ToUpperInvariant().Replace("-", "")
            is ("MD5" or "SHA1" or "SHA256" or "SHA384" or "SHA512") and var name
            ? IncrementalHash.CreateHash(new(name))
            : throw new UnknownAlgorithmException(algorithm + " MessageDigest not available");

    public static IncrementalHash Digested(IncrementalHash digest, sbyte[] bytes)
    {
        digest.AppendData(Unsigned(bytes));
        return digest;
    }
}
