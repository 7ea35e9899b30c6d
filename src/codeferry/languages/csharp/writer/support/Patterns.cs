public static partial class Support
{
    public static Matcher MatcherOf(string text, Pattern pattern) => new(pattern, text);

    /// <summary>A regular expression in the original's dialect.</summary>
    public sealed class Pattern
    {
        static readonly System.Collections.Concurrent.ConcurrentDictionary<(string, int),
            (Regex, Dictionary<string, int>)> Known = [];

        readonly Dictionary<string, int> _names;

        public Pattern(string source, int flags = 0)
        {
            if (Known.Count > 1000)
                Known.Clear();
            (Source, Flags) = (Required(source), flags);
            (Compiled, _names) = Known.GetOrAdd((source, flags), _ => new PatternRewriter(source, flags).Compile());
        }

        public string Source { get; }

        public int Flags { get; }

        public Regex Compiled { get; }

        public int GroupCount => Compiled.GetGroupNumbers().Length - 1;

        public static string Quote(string text) => @"\Q" + text.Replace(@"\E", @"\E\\E\Q") + @"\E";

        public int GroupNumber(string name) =>
            _names.TryGetValue(name, out int number) ? number
                : throw new ArgumentException($"No group with name <{name}>");

        public bool IsFoundIn(string text) => Compiled.IsMatch(text);

        public bool IsAllOf(string text) => new Matcher(this, text).Matches();

        public override string ToString() => Source;
    }

    /// <summary>Searches one text for a pattern, and remembers the last match.</summary>
    public sealed class Matcher(Pattern pattern, string text)
    {
        string _text = Required(text);
        int _start, _end = text.Length, _next, _appended;
        Match? _match;

        public Pattern Pattern => pattern;

        public static string Quote(string text) => text.Replace(@"\", @"\\").Replace("$", @"\$");

        public bool Matches() => Remember(Regex.Match(Region(), $@"\A(?:{pattern.Compiled})\z"));

        public bool LookingAt() => Remember(Regex.Match(Region(), $@"\A(?:{pattern.Compiled})"));

        public bool Find() => Remember(_next > _end - _start ? Match.Empty : pattern.Compiled.Match(Region(), _next));

        public bool Find(int start)
        {
            Reset()._next = start >= 0 && start <= _text.Length ? start
                : throw new IndexOutOfRangeException("Illegal start index");
            return Find();
        }

        public string? Group(object group) => Found(group) is { Success: true } found ? found.Value : null;

        public int Start(object group) => Found(group) is { Success: true } found ? _start + found.Index : -1;

        public int End(object group) => Found(group)
            is { Success: true } found ? _start + found.Index + found.Length : -1;

        public Matcher Reset(string? other = null)
        {
            _text = other ?? _text;
            return Limit(0, _text.Length);
        }

        public Matcher Limit(int start, int end)
        {
            if (start < 0 || start > end || end > _text.Length)
                throw new IndexOutOfRangeException();
            (_start, _end, _next, _appended, _match) = (start, end, 0, 0, null);
            return this;
        }

        public IEnumerable<Matcher> Results()
        {
            while (Find())
                yield return (Matcher)MemberwiseClone();
        }

        public string ReplaceAll(string replacement) => ReplaceAll(_ => replacement);

        public string ReplaceAll(Func<Matcher, string> replacement) => Replace(replacement, int.MaxValue);

        public string ReplaceFirst(string replacement) => ReplaceFirst(_ => replacement);

        public string ReplaceFirst(Func<Matcher, string> replacement) => Replace(replacement, 1);

        public Matcher AppendReplacement(StringBuilder builder, string replacement)
        {
            builder.Append(_text, _appended, Start(0) - _appended);
            builder.Append(Regex.Replace(replacement, @"\\(.)|\$\{(\w+)\}|\$([0-9]+)|[\\$]", Substitution,
                RegexOptions.Singleline));
            _appended = End(0);
            return this;
        }

        public StringBuilder AppendTail(StringBuilder builder) => builder.Append(_text.AsSpan(_appended));

        /// <summary>A limit of zero drops the empty fields at the end, and one below zero keeps them.</summary>
        public string[] Split(int limit)
        {
            List<string> fields = [];
            int start = 0;
            while ((limit <= 0 || fields.Count < limit - 1) && Find())
            {
                if (End(0) > 0)
                    fields.Add(_text[start..Start(0)]);
                start = End(0);
            }
            fields.Add(_text[start..]);
            return limit == 0 ? WithoutEmptyEnd([.. fields]) : [.. fields];
        }

        string Region() => _text[_start.._end];

        bool Remember(Match match)
        {
            _match = match.Success ? match : null;
            _next = match.Success ? match.Index + Math.Max(match.Length, 1) : _next;
            return match.Success;
        }

        System.Text.RegularExpressions.Group Found(object group)
        {
            var groups = _match?.Groups ?? throw new InvalidOperationException("No match found");
            int number = group is string name ? pattern.GroupNumber(name) : (int)group;
            return number >= 0 && number < groups.Count ? groups[number]
                : throw new IndexOutOfRangeException($"No group {number}");
        }

        string Replace(Func<Matcher, string> replacement, int most)
        {
            var builder = new StringBuilder();
            for (Reset(); most > 0 && Find(); most--)
                AppendReplacement(builder, replacement(this));
            return AppendTail(builder).ToString();
        }

        string Substitution(Match piece)
        {
            if (piece.Groups[1].Success || piece.Groups[2].Success)
                return piece.Groups[1].Success ? piece.Groups[1].Value : Group(piece.Groups[2].Value) ?? "";
            string digits = piece.Groups[3].Success ? piece.Groups[3].Value
                : throw new ArgumentException("Illegal group reference");
            int length = 1;
            while (length < digits.Length && int.Parse(digits[..(length + 1)]) <= pattern.GroupCount)
                length++;
            return Group(int.Parse(digits[..length])) + digits[length..];
        }
    }
}
