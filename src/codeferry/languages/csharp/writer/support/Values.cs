public static partial class Support
{
    public static T NotMigrated<T>(string reason) => throw new NotImplementedException(reason);

    public static T Required<T>(T value, string? message = null) => value ?? throw new NullReferenceException(message);

    public static T Required<T>(T? value, string? message = null) where T : struct =>
        value ?? throw new NullReferenceException(message);

    public static T RequiredLazily<T>(T value, Func<string> message) =>
        value ?? throw new NullReferenceException(message());

    /// <summary>What a variable held before an assignment, which is the second argument.</summary>
    public static T Before<T>(T old, T assigned) => old;

    /// <summary>Identity, under which a number or a text is the same as any that equals it.</summary>
    public static bool AreSame(object? first, object? second) =>
        first is ValueType or string ? first.Equals(second) : ReferenceEquals(first, second);

    /// <summary>Collections are equal by their items, NaN equals itself, and 0.0 is not -0.0.</summary>
    public static bool AreEqual(object? first, object? second) => (first, second) switch
    {
        (null, _) or (_, null) => first == second,
        (double left, double right) => left.Equals(right) && (left != 0 || 1 / left == 1 / right),
        (FileInfo, FileInfo) => first.ToString() == second.ToString(),
        (string or Array, _) => first.Equals(second),
        _ when PartsOf(first) is { } pair => PartsOf(second)
            is { } other && pair.Zip(other, AreEqual).All(same => same),
        _ => IsCollection(first) && !Overrides(first, nameof(Equals)) ? HaveEqualItems(first, second)
            : first.Equals(second),
    };

    public static bool HaveEqualItems(object first, object? second)
    {
        bool isUnordered = IsSet(first) || IsMap(first);
        if (second is null || !(isUnordered ? IsSet(first) == IsSet(second) && IsMap(first) == IsMap(second)
            : IsList(second)))
            return first == second;
        List<object?> left = ItemsOf(first), right = ItemsOf(second);
        return left.Count == right.Count && (isUnordered
            ? left.ToHashSet(Equality<object?>()).SetEquals(right)
            : left.Zip(right, AreEqual).All(same => same));
    }

    public static bool AreEqualArrays(object? first, object? second) => first is Array left && second is Array right
        ? left.Length == right.Length && ItemsOf(left).Zip(ItemsOf(right), AreEqualArrays).All(same => same)
        : AreEqual(first, second);

    public static IEqualityComparer<T> Equality<T>() =>
        EqualityComparer<T>.Create((left, right) => AreEqual(left, right), value => HashOf(value));

    public static IEqualityComparer<T> Identity<T>() =>
        EqualityComparer<T>.Create((left, right) => AreSame(left, right),
            value => value is ValueType or string ? value.GetHashCode() : RuntimeHelpers.GetHashCode(value));

    /// <summary>A hash code that is the same in every run.</summary>
    public static int HashOf(object? value) => value switch
    {
        null => 0,
        string text => TextHash(text),
        FileInfo => TextHash(value.ToString()!),
        bool flag => flag ? 1231 : 1237,
        char or sbyte or short => Convert.ToInt32(value),
        double number => BitsOf(number).GetHashCode(),
        float number => BitsOf(number),
        Array or int or long => value.GetHashCode(),
        _ when PartsOf(value) is { } pair => HashOf(pair[0]) ^ HashOf(pair[1]),
        _ => IsCollection(value) && !Overrides(value, nameof(GetHashCode)) ? HashOfItems(value) : value.GetHashCode(),
    };

    public static int HashOfItems(object items) => IsSet(items) || IsMap(items)
        ? ItemsOf(items).Aggregate(0, (hash, item) => hash + HashOf(item))
        : ItemsOf(items).Aggregate(1, (hash, item) => 31 * hash + HashOf(item));

    public static int ArrayHash(Array? items) => items is null ? 0
        : ItemsOf(items).Aggregate(1, (hash, item) => 31 * hash
            + (item is Array inner ? ArrayHash(inner) : HashOf(item)));

    public static int TextHash(string text)
    {
        int hash = 0;
        foreach (char unit in text)
            hash = 31 * hash + unit;
        return hash;
    }

    /// <summary>A value in words: null, true, 1.0E10, [a, b], {key=value}.</summary>
    public static string TextOf(object? value, object? libraryNames = null) => value switch
    {
        null => "null",
        string text => text,
        bool flag => Shown(flag),
        double number => Shown(number),
        float number => Shown(number),
        Type type => "class " + NameOf(type, libraryNames),
        DateOnly date => date.ToString("O"),
        Exception error when !Overrides(error, nameof(ToString)) => ErrorText(error, libraryNames),
        _ when PartsOf(value) is { } pair => TextOf(pair[0]) + "=" + TextOf(pair[1]),
        _ => IsCollection(value) && !Overrides(value, nameof(ToString)) ? ItemsText(value) : value.ToString() ?? "null",
    };

    public static string? TextOr(object? value, string? otherwise) => value is null ? otherwise : TextOf(value);

    public static string ItemsText(object items) =>
        string.Format(IsMap(items) ? "{{{0}}}" : "[{0}]",
            string.Join(", ", ItemsOf(items).Select(item => TextOf(item))));

    public static string ArrayText(Array? items) => items is null ? "null"
        : "[" + string.Join(", ", ItemsOf(items).Select(item => item is Array inner ? ArrayText(inner) : TextOf(item)))
            + "]";

    public static string OptionalText(object? value, string title) =>
        value is null ? title + ".empty" : title + "[" + TextOf(value) + "]";

    public static string DefaultText(object value) => NameOf(value.GetType()) + "@" + value.GetHashCode().ToString("x");

    public static string Shown(bool value) => value ? "true" : "false";

    public static string Shown(double value) => ShownFloat(value, Digits(value));

    public static string Shown(float value) =>
        ShownFloat(value, WholeDigits(value, 26) ?? value.ToString("R", CultureInfo.InvariantCulture));

    /// <summary>Enough digits to tell a number from its neighbours.</summary>
    static string Digits(double value) => WholeDigits(value, 55)
        ?? value.ToString(Math.Abs(value) == double.Epsilon ? "E1" : "R", CultureInfo.InvariantCulture);

    /// <summary>A large whole number keeps all the digits that so many bits carry.</summary>
    static string? WholeDigits(double value, int bits)
    {
        if (Math.Abs(value) is not (>= 1e7 and < long.MaxValue) || value % 1 != 0)
            return null;
        ulong whole = (ulong)Math.Abs(value), unit = 1;
        while (unit * 10 <= 1UL << Math.Max(Math.ILogB(value) + 1 - bits, 0))
            unit *= 10;
        return ((whole + unit / 2) / unit * unit).ToString();
    }

    /// <summary>With at least one decimal, and with an exponent outside 0.001 to 10,000,000.</summary>
    static string ShownFloat(double value, string shortest)
    {
        if (!double.IsFinite(value))
            return double.IsNaN(value) ? "NaN" : value > 0 ? "Infinity" : "-Infinity";
        string[] parts = shortest.TrimStart('-').Split('E');
        string sign = double.IsNegative(value) ? "-" : "", all = parts[0].Replace(".", ""), digits = all.Trim('0');
        int whole = parts[0].Split('.')[0].Length + (parts.Length > 1 ? int.Parse(parts[1]) : 0);
        int point = digits == "" ? 1 : whole - (all.Length - all.TrimStart('0').Length);
        if (point is < -2 or > 7)
            return sign + digits[0] + "." + digits[1..].PadRight(1, '0') + "E" + (point - 1);
        return point <= 0 ? sign + "0." + new string('0', -point) + digits
            : sign + digits.PadRight(point + 1, '0').Insert(point, ".");
    }

    /// <summary>The natural order: text by its UTF-16 units, -0.0 before 0.0, and NaN last.</summary>
    public static int Compare(object? first, object? second) => (first, second) switch
    {
        (null, _) or (_, null) => throw new NullReferenceException(),
        (string left, _) => CompareTexts(left, (string)second),
        (double left, _) => CompareFloats(left, (double)second),
        (float left, _) => CompareFloats(left, (float)second),
        (IComparable left, _) when first is not ValueType
            || first.GetType() == second.GetType() => left.CompareTo(second),
        _ when PartsOf(first) is { } pair && PartsOf(second) is { } other => CompareArrays(pair, other),
        _ when IsList(first) && IsList(second) => CompareArrays([.. ItemsOf(first)], [.. ItemsOf(second)]),
        _ => Implemented(first.GetType(), typeof(IComparable<>))
            is { } order && order.GenericTypeArguments[0].IsInstanceOfType(second)
            ? (int)order.GetMethod("CompareTo")!.Invoke(first, BindingFlags.DoNotWrapExceptions, null, [second], null)!
            : throw new InvalidCastException(first.GetType().Name + " has no order with " + second.GetType().Name),
    };

    static int CompareArrays(object?[] first, object?[] second) => CompareArrays<object?>(first, second);

    public static int CompareArrays<T>(T[] first, T[] second) =>
        first.Zip(second, (left, right) => Compare(left, right))
            .FirstOrDefault(order => order != 0, first.Length - second.Length);

    public static int CompareBy<T>(T first, T second, Func<T, T, int> order) =>
        AreSame(first, second) ? 0 : order(first, second);

    public static bool IsNumber(object? value) =>
        value is sbyte or byte or short or ushort or int or uint or long or ulong or float or double or BigInteger
        || value?.GetType().Name == "BigDecimal";

    public static bool IsComparable(object? value) =>
        value is IComparable || Implemented(value?.GetType(), typeof(IComparable<>)) != null;

    public static bool IsIterable(object? value) => value is System.Collections.IEnumerable and not (string or Array)
        && !IsMap(value);

    public static bool IsCollection(object? value) =>
        value is not Array && Implemented(value?.GetType(), typeof(ICollection<>)) != null;

    public static bool IsList(object? value) => value is not Array
        && Implemented(value?.GetType(), typeof(IList<>)) != null;

    public static bool IsSet(object? value) => Implemented(value?.GetType(), typeof(ISet<>)) != null;

    public static bool IsMap(object? value) => Implemented(value?.GetType(), typeof(IDictionary<,>)) != null;

    static Type? Implemented(Type? type, Type definition) => type is null ? null
        : Array.Find([type, .. type.GetInterfaces()],
            each => each.IsGenericType && each.GetGenericTypeDefinition() == definition);

    /// <summary>Whether a class outside the framework has its own version of a method of all objects.</summary>
    static bool Overrides(object value, string method) =>
        value.GetType().GetMethod(method, method == nameof(Equals) ? [typeof(object)] : [])!.DeclaringType!.Assembly
        != typeof(object).Assembly;

    public static List<object?> ItemsOf(object items) => [.. ((System.Collections.IEnumerable)items).Cast<object?>()];

    /// <summary>The key and the value of an entry, and null for anything else.</summary>
    static object?[]? PartsOf(object value) => value.GetType() is { Name: "KeyValuePair`2" } pair
        ? [pair.GetProperty("Key")!.GetValue(value), pair.GetProperty("Value")!.GetValue(value)]
        : null;
}
