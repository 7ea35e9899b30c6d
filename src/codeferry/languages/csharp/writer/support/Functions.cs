public static partial class Support
{
    public static T Itself<T>(T value) => value;

    public static Func<T, TResult> Composed<T, TMiddle, TResult>(
        Func<T, TMiddle> first, Func<TMiddle, TResult> second) =>
        value => second(first(value));

    public static Func<T, bool> Negation<T>(Func<T, bool> test) => value => !test(value);

    public static Func<T, bool> Both<T>(Func<T, bool> first, Func<T, bool> second) => value => first(value)
        && second(value);

    public static Func<T, bool> Either<T>(Func<T, bool> first, Func<T, bool> second) => value => first(value)
        || second(value);

    public static Func<T, bool> EqualTo<T>(T wanted) => value => AreEqual(wanted, value);

    public static Func<T, T, int> NaturalOrder<T>() =>
        typeof(T).IsPrimitive && default(T) is not (double or float) ? Comparer<T>.Default.Compare
            : (left, right) => left is IComparable<T> own and not (string or ValueType) ? own.CompareTo(right)
                : Compare(left, right);

    /// <summary>Null stands for the natural order.</summary>
    public static IComparer<T> OrderOf<T>(Func<T, T, int>? order = null) =>
        Comparer<T>.Create((order ?? NaturalOrder<T>()).Invoke);

    public static Func<T, T, int> ReversedOrder<T>(Func<T, T, int>? order)
    {
        order ??= NaturalOrder<T>();
        return (left, right) => order(right, left);
    }

    public static Func<T, T, int> Comparing<T, TKey>(Func<T, TKey> key, Func<TKey, TKey, int>? order = null)
    {
        order ??= NaturalOrder<TKey>();
        return (left, right) => order(key(left), key(right));
    }

    public static Func<T, T, int> ThenComparing<T>(Func<T, T, int> first, Func<T, T, int> second) =>
        (left, right) => first(left, right) is var order and not 0 ? order : second(left, right);

    public static Func<T, T, int> PlacingNulls<T>(Func<T, T, int>? order, int side) => (left, right) =>
        left is null ? (right is null ? 0 : side) : right is null ? -side : order?.Invoke(left, right) ?? 0;

    public static Func<T, T, T> Lesser<T>(Func<T, T, int>? order = null)
    {
        order ??= NaturalOrder<T>();
        return (left, right) => order(left, right) <= 0 ? left : right;
    }

    public static Func<T, T, T> Greater<T>(Func<T, T, int>? order = null)
    {
        order ??= NaturalOrder<T>();
        return (left, right) => order(left, right) >= 0 ? left : right;
    }

    public static T Present<T>(T value, Func<Exception>? otherwise = null) =>
        value ?? throw otherwise?.Invoke() ?? new KeyNotFoundException("No value present");

    public static T Present<T>(T? value, Func<Exception>? otherwise = null) where T : struct =>
        value ?? throw otherwise?.Invoke() ?? new KeyNotFoundException("No value present");

    public static T OrElse<T>(T value, T otherwise) => value ?? otherwise;

    public static T OrElse<T>(T? value, T otherwise) where T : struct => value ?? otherwise;

    public static T OrElseGet<T>(T value, Func<T> otherwise) => value ?? otherwise();

    public static T OrElseGet<T>(T? value, Func<T> otherwise) where T : struct => value ?? otherwise();

    public static IEnumerable<T> Maybe<T>(T value) => value is null ? [] : [value];

    public static IEnumerable<T> Maybe<T>(T? value) where T : struct => value is { } present ? [present] : [];

    public static void IfPresent<T>(T value, Action<T> action, Action? otherwise = null)
    {
        if (value is not null)
            action(value);
        else
            otherwise?.Invoke();
    }

    public static void IfPresent<T>(T? value, Action<T> action, Action? otherwise = null) where T : struct
    {
        if (value is { } present)
            action(present);
        else
            otherwise?.Invoke();
    }
}
