public static partial class Checks
{
    public static void AreEqual(object? expected, object? actual) =>
        Assert.True(Alike(expected, actual),
            "Expected " + Support.TextOf(expected) + ", but got " + Support.TextOf(actual));

    public static void AreEqualItems(object? expected, object? actual) => Assert.True(AlikeItems(expected, actual),
        "Expected " + Support.TextOf(expected is null ? null : Items(expected)) + ", but got "
            + Support.TextOf(actual is null ? null : Items(actual)));

    public static bool Alike(object? expected, object? actual) => Support.AreEqual(expected, actual);

    public static bool AlikeItems(object? expected, object? actual) => expected is null || actual is null
        ? expected == actual
        : Support.AreEqualArrays(Items(expected).ToArray(), Items(actual).ToArray());

    public static bool IsClose(double expected, double actual, double tolerance) =>
        expected.Equals(actual) || Math.Abs(expected - actual) <= tolerance;

    public static bool AreClose(object expected, object actual, double tolerance) => Items(expected).Count
        == Items(actual).Count
        && Items(expected).Zip(Items(actual))
            .All(pair => IsClose(Convert.ToDouble(pair.First), Convert.ToDouble(pair.Second), tolerance));

    public static bool IsBetween(object value, object low, object high) =>
        Support.Compare(low, value) <= 0 && Support.Compare(value, high) <= 0;

    public static List<object?> Items(object items) => Support.ItemsOf(items);

    public static bool Has(object items, object? wanted) => items is string text ? text.Contains(wanted!.ToString()!)
        : Support.Holds(Items(Support.IsMap(items) ? items.GetType().GetProperty("Keys")!.GetValue(items)! : items),
            wanted);

    public static bool HasAll(object items, object wanted) => Items(wanted).All(each => Has(items, each));

    public static bool HasAny(object items, object wanted) => Items(wanted).Any(each => Has(items, each));

    public static bool HasOnly(object items, object wanted) => HasAll(items, wanted) && HasAll(wanted, items);

    public static bool HasInAnyOrder(object items, object wanted)
    {
        var left = Items(items);
        return Items(wanted).All(each => Support.RemoveEqual(left, each)) && left.Count == 0;
    }

    public static bool HasRun(object items, object run) => Enumerable.Range(0, Items(items).Count + 1)
        .Any(start => AlikeItems(run, Items(items).Skip(start).Take(Items(run).Count)));

    public static bool HasEntry(object map, object? key, object? value) => Support.Holds(Items(map),
        KeyValuePair.Create(key, value));

    public static bool HasDuplicates(object items) => Items(items).Distinct(Support.Equality<object?>()).Count()
        < Items(items).Count;

    public static bool IsSorted(object items) => Items(items).Zip(Items(items).Skip(1), Support.Compare)
        .All(order => order <= 0);

    public static bool IsNothing(object? items) => items is null || Items(items).Count == 0;

    /// <summary>
    /// Neither a failed assertion nor a function that was not migrated passes for the expected error.
    /// </summary>
    public static Exception Throws(Func<Exception, bool> isExpected, Action action)
    {
        var error = Xunit.Record.Exception(action);
        Assert.True(error != null, "No exception was thrown.");
        if (error is NotImplementedException || !isExpected(error!))
            System.Runtime.ExceptionServices.ExceptionDispatchInfo.Throw(error!);
        return error!;
    }

    public static T Throws<T>(Action action) where T : Exception => (T)Throws(error => error is T, action);

    /// <summary>
    /// Each source gives rows or lone values, which are cut and converted to fit a test's parameters.
    /// </summary>
    public static IEnumerable<object?[]> Rows(Type[] parameters,
        params System.Collections.IEnumerable[] sources) => sources
        .SelectMany(source => source.Cast<object?>())
        .Select(row => (row?.GetType() == typeof(object[]) || (row is object[] && parameters.Length > 1)
            ? (object?[])row : [row])
            .Zip(parameters, Fitted).ToArray());

    static object? Fitted(object? value, Type wanted) =>
        value is IConvertible && (Nullable.GetUnderlyingType(wanted) ?? wanted) is { IsPrimitive: true } number
            ? Convert.ChangeType(value, number, CultureInfo.InvariantCulture)
            : Support.Viewed(value, wanted);
}
