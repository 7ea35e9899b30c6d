public static partial class Support
{
    /// <summary>
    /// Rewrites a pattern for Regex, whose classes, line ends, quantifiers and numbering of groups differ. The flags are
    /// 1 for Unix lines, 2 to ignore case, 4 for comments, 8 for many lines, 16 for a literal, 32 to let a dot match all,
    /// and 256 for Unicode classes.
    /// </summary>
    sealed class PatternRewriter(string source, int flags)
    {
        const string Pair = @"[\uD800-\uDBFF][\uDC00-\uDFFF]", Vertical = @"\n-\r\x85\u2028\u2029";
        const string Token = @"\\[pP](?:\{.*?\}|.)|\\x\{.*?\}|\\x..|\\u....|\\0[0-7]{1,3}|\\c.|\\k<\w+>|\\.|&&|\[\^?"
            + @"|\(\?[a-zA-Z]*-?[a-zA-Z]*[:)]|\(\?<\w+>|\(\?<?[=!>]|\{[0-9]+,?[0-9]*\}|" + Pair + "|.";

        readonly Dictionary<string, int> _names = [];
        readonly Stack<string> _tokens = [];
        int _groups;

        public (Regex, Dictionary<string, int>) Compile()
        {
            string unquoted = Regex.Replace(Has(16) ? Pattern.Quote(source) : source, @"\\Q(.*?)(?:\\E|\z)|\\.",
                found =>
                found.Groups[1].Success ? string.Concat(CodePoints(found.Groups[1].Value)
                    .Select(code => $@"\x{{{code:X}}}")) : found.Value,
                RegexOptions.Singleline);
            foreach (var token in Regex.Matches(unquoted, Token, RegexOptions.Singleline).Reverse())
                _tokens.Push(token.Value);
            try
            {
                string body = (Has(2) ? "(?i)" : "") + Alternatives();
                return _tokens.Count == 0 ? (new(body, RegexOptions.CultureInvariant), _names)
                    : throw Fault("Unmatched closing ')'");
            }
            catch (Exception failure) when (failure is RegexParseException or FormatException or KeyNotFoundException)
            {
                throw Fault(failure.Message);
            }
        }

        bool Has(int flag) => (flags & flag) != 0;

        PatternException Fault(string message) => new(message + " in " + source);

        string Alternatives()
        {
            var (outer, pieces) = (flags, new List<string>());
            while (_tokens.TryPeek(out string? token) && token != ")" && _tokens.Pop() != null)
            {
                if (Has(4) && (token == "#" || string.IsNullOrWhiteSpace(token)))
                {
                    while (token == "#" && _tokens.TryPop(out string? skipped) && skipped != "\n") { }
                }
                else if (token is "*" or "+" or "?" or ['{', _, ..] && pieces.Count > 0)
                {
                    string mode = _tokens.TryPeek(out string? next) && next is "+" or "?" ? _tokens.Pop() : "";
                    pieces[^1] = mode == "+" ? $"(?>{pieces[^1]}{token})" : pieces[^1] + token + mode;
                }
                else
                {
                    pieces.Add(Atom(token));
                }
            }
            flags = outer;
            return string.Concat(pieces);
        }

        string Atom(string token)
        {
            string ends = Has(1) ? @"\n" : @"\n\r\x85\u2028\u2029";
            string atLastEnd = Has(1) ? @"(?=\n?\z)" : $@"(?=(?:\r\n|[{ends}])?\z)(?!(?<=\r)\n)";
            return token switch
            {
                ['(', ..] => Parenthesised(token),
                ['[', ..] => Bracketed(token),
                "{" or @"\" => throw Fault("Unexpected " + token),
                "." => Except(Has(32) ? @"[^\s\S]" : $"[{ends}]"),
                "^" => Has(8) ? $@"(?<![^{ends}])(?!\z|(?<=\r)\n)" : @"\A",
                "$" when Has(8) => $@"(?![^{ends}]|(?<=\r)\n)",
                "$" or @"\Z" => atLastEnd,
                @"\R" => $@"(?:\r\n|[{Vertical}])",
                ['\\', 'k', ..] => $@"\k<{_names[token[3..^1]]}>",
                ['\\', 'A' or 'b' or 'B' or 'G' or 'z' or (>= '1' and <= '9')] => token,
                ['\\', ..] => Escaped(token),
                _ => token.Length == 2 && token != "&&" ? $"(?:{token})" : token,
            };
        }

        string Parenthesised(string opening)
        {
            int outer = flags;
            if (opening is [_, '?', .., ':' or ')'])
            {
                string[] sides = opening[2..^1].Split('-');
                for (int side = 0; side < sides.Length; side++)
                {
                    foreach (int bit in sides[side].Select(letter => "dixm suxU".LastIndexOf(letter) switch { 7 => 2,
                        var place => place }))
                        flags = bit < 0 ? throw Fault("Unknown inline modifier") : side == 0 ? flags | 1 << bit
                            : flags & ~(1 << bit);
                }
                opening = (Has(2) ? "(?i" : "(?-i") + opening[^1];
                if (opening[^1] == ')')
                    return opening;
            }
            else if (opening == "(" || (opening.Length > 4 && opening[2] == '<'))
            {
                _names[opening.Trim('(', '?', '<', '>')] = ++_groups;
                opening = "(";
            }
            string body = Alternatives();
            flags = outer;
            return _tokens.TryPop(out _) ? opening + body + ")" : throw Fault("Unclosed group");
        }

        /// <summary>A class becomes alternatives, and an intersection a lookahead.</summary>
        string Bracketed(string opening)
        {
            var (required, members) = ("", new List<string>());
            while ((_tokens.TryPop(out string? token) ? token : throw Fault("Unclosed character class")) != "]"
                || members.Count == 0)
            {
                if (token == "&&")
                    (required, members) = ($"{required}(?={string.Join('|', members)})", []);
                else if (token[0] is '(' or '{' && token.Length > 1)
                    Enumerable.Reverse(token).ToList().ForEach(unit => _tokens.Push(unit.ToString()));
                else if (token[0] == '[')
                    members.Add(Bracketed(token));
                else if (CodeOf(token) is { } first && _tokens.Take(2).ToList() is ["-", var end] && end != "]"
                    && CodeOf(end) is { } last)
                    members.Add(_tokens.Pop() + _tokens.Pop() != "" && first <= last ? Between(first, last)
                        : throw Fault("Illegal character range"));
                else if (!Has(4) || !string.IsNullOrWhiteSpace(token))
                    members.Add(Escaped(token));
            }
            string whole = $"(?:{required}(?:{string.Join('|', members)}))";
            return opening == "[^" ? Except(whole) : $"(?>{whole})";
        }

        string Escaped(string token)
        {
            if (CodeOf(token) is { } code)
                return Between(code, code);
            string name = token.Length > 2 ? token[2..].Trim('{', '}') : token[1..].ToLowerInvariant();
            string members = name switch
            {
                "d" or "Digit" => Has(256) ? @"\d" : "0-9",
                "w" => Has(256) ? @"\w" : "a-zA-Z0-9_",
                "s" or "Space" => Has(256) ? @"\s" : @" \t-\r",
                "h" => @" \t\xA0\u1680\u180E\u2000-\u200A\u202F\u205F\u3000",
                "v" => Vertical,
                "ASCII" => @"\x00-\x7F",
                "Alnum" => "a-zA-Z0-9",
                "Alpha" => "a-zA-Z",
                "Blank" => @" \t",
                "Cntrl" => @"\x00-\x1F\x7F",
                "Graph" => "!-~",
                "Lower" => "a-z",
                "Print" => " -~",
                "Punct" => @"!-/:-@\[-`{-~",
                "Upper" => "A-Z",
                "XDigit" => "0-9a-fA-F",
                "IsAlphabetic" or "IsLetter" => @"\p{L}",
                ['I', 'n', .. var block] => $@"\p{{Is{block}}}",
                _ => token.Length > 2 ? $@"\p{{{name.Replace("Is", "")}}}" : throw Fault("Illegal escape sequence"),
            };
            return char.IsUpper(token[1]) ? Except($"[{members}]") : $"[{members}]";
        }

        /// <summary>Null for a token that stands for a set of characters.</summary>
        static int? CodeOf(string token) => token switch
        {
            ['\\', 'x' or 'u', _, ..] => Convert.ToInt32(token[2..].Trim('{', '}'), 16),
            ['\\', '0', _, ..] => Convert.ToInt32(token[2..], 8),
            ['\\', 'c', var letter] => letter ^ 64,
            ['\\', var letter] when "tnrfae".IndexOf(letter) is var place and >= 0 => "\t\n\r\f\a\u001B"[place],
            ['\\', var sign, ..] => char.IsAsciiLetter(sign) ? null : sign,
            _ => CodePointAt(token, 0),
        };

        static string Between(int first, int last)
        {
            string Units(int code) => string.Concat(OfCode(code).Select(unit => $@"\u{(int)unit:X4}"));
            if (first == last || last <= 0xFFFF)
                return first == last ? $"(?:{Units(first)})" : $"[{Units(first)}-{Units(last)}]";
            string low = OfCode(Math.Max(first, 0x10000)), high = OfCode(last);
            string beyond = $@"(?=[{low[0]}-{high[0]}])(?!{low[0]}[^{low[1]}-\uDFFF]|{high[0]}[^\uDC00-{high[1]}]){Pair}";
            return first > 0xFFFF ? $"(?:{beyond})" : $"(?:{beyond}|{Between(first, 0xFFFF)})";
        }

        /// <summary>Any code point that something else does not match.</summary>
        static string Except(string members) => $@"(?:(?!{members})(?>{Pair}|[\s\S]))";
    }
}
