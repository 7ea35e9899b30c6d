public static partial class Support
{
    /// <summary>A format string in the manner of printf, with numbers as the invariant culture has them.</summary>
    public static string Printf(string template, params object?[]? arguments)
    {
        int next = 0, place = -1;
        return Regex.Replace(template, @"%(?:([0-9]+)\$)?([-#+ 0,(<]*)([0-9]*)(?:\.([0-9]+))?(.?)", found =>
        {
            string flags = found.Groups[2].Value, letter = found.Groups[5].Value, kind = letter.ToLowerInvariant();
            int width = int.Parse("0" + found.Groups[3].Value);
            int? precision = found.Groups[4].Success ? int.Parse(found.Groups[4].Value) : null;
            if (!IsSpecifier(letter, flags.Replace("<", ""), width, precision))
                throw new FormatStringException(found.Value);
            if (kind is not ("%" or "n") && !flags.Contains('<'))
                place = found.Groups[1].Success ? int.Parse(found.Groups[1].Value) - 1 : next++;
            string text = kind == "%" ? "%" : kind == "n" ? "\n"
                : place >= 0 && place < (arguments?.Length ?? int.MaxValue)
                    ? Formatted(arguments?[place], kind[0], flags, width, precision)
                : throw new FormatStringException($"Format specifier '{found.Value}'");
            text = letter == kind ? text : UpperCase(text);
            return flags.Contains('-') ? text.PadRight(width) : text.PadLeft(width);
        }, RegexOptions.Singleline);
    }

    /// <summary>With the name that HTML 4 has for a character in place of each that has one.</summary>
    public static string? WithHtmlEntities(string? text) =>
        text is null ? null : string.Concat(
            text.Select(unit => HtmlEntities.GetValueOrDefault(unit) ?? unit.ToString()));

    static readonly Dictionary<char, string> HtmlEntities = """
        quot amp lt gt nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg
        plusmn sup2 sup3 acute micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 iquest Agrave Aacute
        Acirc Atilde Auml Aring AElig Ccedil Egrave Eacute Ecirc Euml Igrave Iacute Icirc Iuml ETH Ntilde Ograve
        Oacute Ocirc Otilde Ouml times Oslash Ugrave Uacute Ucirc Uuml Yacute THORN szlig agrave aacute acirc
        atilde auml aring aelig ccedil egrave eacute ecirc euml igrave iacute icirc iuml eth ntilde ograve
        oacute ocirc otilde ouml divide oslash ugrave uacute ucirc uuml yacute thorn yuml OElig oelig Scaron
        scaron Yuml fnof circ tilde Alpha Beta Gamma Delta Epsilon Zeta Eta Theta Iota Kappa Lambda Mu Nu Xi
        Omicron Pi Rho Sigma Tau Upsilon Phi Chi Psi Omega alpha beta gamma delta epsilon zeta eta theta iota
        kappa lambda mu nu xi omicron pi rho sigmaf sigma tau upsilon phi chi psi omega thetasym upsih piv ensp
        emsp thinsp zwnj zwj lrm rlm ndash mdash lsquo rsquo sbquo ldquo rdquo bdquo dagger Dagger bull hellip
        permil prime Prime lsaquo rsaquo oline frasl euro image weierp real trade alefsym larr uarr rarr darr
        harr crarr lArr uArr rArr dArr hArr forall part exist empty nabla isin notin ni prod sum minus lowast
        radic prop infin ang and or cap cup int there4 sim cong asymp ne equiv le ge sub sup nsub sube supe
        oplus otimes perp sdot lceil rceil lfloor rfloor lang rang loz spades clubs hearts diams
        """.Split().Select(name => $"&{name};").ToDictionary(entity => System.Net.WebUtility.HtmlDecode(entity)[0]);

    static bool IsSpecifier(string letter, string flags, int width, int? precision)
    {
        string? allowed = letter switch
        {
            "b" or "B" or "c" or "C" or "h" or "H" or "s" or "S" or "%" => "-",
            "o" or "x" or "X" => "-#0",
            "d" or "g" or "G" => "-+ 0,(",
            "e" or "E" => "-#+ 0(",
            "f" => "-#+ 0,(",
            "n" => "",
            _ => null,
        };
        bool clashes = "-0".All(flags.Contains) || "+ ".All(flags.Contains) || (width == 0 && "-0".Any(flags.Contains));
        return allowed != null && flags.Intersect(allowed).Count() == flags.Length && !clashes
            && (precision is null || !"cCdoxXn%".Contains(letter));
    }

    static string Formatted(object? value, char kind, string flags, int width, int? precision)
    {
        string Cut(string text) => text[..Math.Min(text.Length, precision ?? int.MaxValue)];
        return (kind, value) switch
        {
            ('b', _) => Cut(Shown(value is not (null or false))),
            ('s', _) or (_, null) => Cut(TextOf(value)),
            ('h', _) => Cut(HashOf(value).ToString("x")),
            ('c', char or int or short or sbyte) => OfCode(Convert.ToInt32(value)),
            ('d', sbyte or byte or short or ushort or int or uint or long or ulong or BigInteger) =>
                WithSign(value.ToString()!.TrimStart('-'), value.ToString()![0] == '-', flags, width),
            ('o' or 'x', sbyte or byte or short or ushort or int or uint or long or ulong or BigInteger) =>
                FormattedBits(value, kind, flags, width),
            ('e' or 'f' or 'g', double or float) when Convert.ToDouble(value) is var number => !double.IsFinite(number)
                ? (double.IsNaN(number) ? "NaN" : WithSign("Infinity", number < 0, flags, 0))
                : WithSign(FormattedReal(ShortestDecimal(number), kind, precision ?? 6), double.IsNegative(number),
                    flags, width),
            ('e' or 'f' or 'g', BigDecimal exact) =>
                WithSign(FormattedReal(exact.Magnitude(), kind, precision ?? 6), exact.Unscaled.Sign < 0, flags, width),
            _ => throw new FormatStringException($"{kind} != {value.GetType().Name}"),
        };
    }

    static string FormattedBits(object value, char kind, string flags, int width)
    {
        var bits = value as BigInteger? ?? BigInteger.Parse("0" + ((System.IFormattable)value).ToString("x", null),
            NumberStyles.HexNumber);
        string prefix = !flags.Contains('#') ? "" : kind == 'x' ? "0x" : "0";
        return prefix + InRadix(bits, kind == 'x' ? 16 : 8)
            .PadLeft(flags.Contains('0') ? Math.Max(width - prefix.Length, 0) : 0, '0');
    }

    static string FormattedReal(BigDecimal size, char kind, int precision)
    {
        if (kind != 'f')
        {
            int digits = kind == 'e' ? precision + 1 : Math.Max(precision, 1);
            size = size.Rounded(new(digits, RoundingMode.HalfUp));
            int exponent = size.Unscaled.IsZero ? 0 : size.Precision - 1 - size.Scale;
            if (kind == 'e' || exponent < -4 || exponent >= digits)
                return FormattedReal(size.TimesTenTo(-exponent), 'f', digits - 1) + "e" + exponent.ToString("+00;-00");
            precision = digits - 1 - exponent;
        }
        return size.Rescaled(precision, RoundingMode.HalfUp).ToPlainString();
    }

    static string WithSign(string digits, bool isNegative, string flags, int width)
    {
        string before = !isNegative ? string.Concat(flags.Intersect("+ ")) : flags.Contains('(') ? "(" : "-";
        string after = before == "(" ? ")" : "";
        int room = flags.Contains('0') ? Math.Max(width - before.Length - after.Length, 0) : 0;
        return before + (flags.Contains(',') ? WithCommas(digits) : digits).PadLeft(room, '0') + after;
    }
}
