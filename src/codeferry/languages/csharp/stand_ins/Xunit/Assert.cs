using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using System.Threading.Tasks;
using Codeferry.StandIns;
using static Codeferry.StandIns.Checks;

namespace Xunit;

public class Assert
{
    public static void Fail(string message = null) => That(false, "no failure", null, message);
    public static void Skip(string reason) => throw new TestSkipped(reason);
    public static void True(bool? condition, string userMessage = null) =>
        That(condition == true, "true", condition, userMessage);
    public static void False(bool? condition, string userMessage = null) =>
        That(condition == false, "false", condition, userMessage);
    public static void Null(object value) => That(value is null, "null", value);
    public static void NotNull(object value) => That(value is not null, "a value", value);
    public static void Same(object expected, object actual) =>
        That(ReferenceEquals(expected, actual), "the same object", actual);
    public static void NotSame(object expected, object actual) =>
        That(!ReferenceEquals(expected, actual), "another object", actual);

    public static void Equal<T>(T expected, T actual) => AreEqual(true, expected, actual);
    public static void Equal<T>(IEnumerable<T> expected, IEnumerable<T> actual) => AreEqual(true, expected, actual);
    public static void Equal<T>(T expected, T actual, IEqualityComparer<T> comparer) =>
        That(comparer.Equals(expected, actual), Shown(expected), actual);
    public static void Equal(double expected, double actual, int precision) =>
        Equal(Math.Round(expected, precision), Math.Round(actual, precision));
    public static void Equal(decimal expected, decimal actual, int precision) =>
        Equal(Math.Round(expected, precision), Math.Round(actual, precision));
    public static void Equal(double expected, double actual, double tolerance) =>
        That(Near(expected, actual, tolerance), Shown(expected), actual);
    public static void Equal(string expected, string actual, bool ignoreCase = false) =>
        That(string.Equals(expected, actual,
            ignoreCase ? StringComparison.OrdinalIgnoreCase : StringComparison.Ordinal), Shown(expected), actual);
    public static void NotEqual<T>(T expected, T actual) => AreEqual(false, expected, actual);
    public static void NotEqual<T>(IEnumerable<T> expected, IEnumerable<T> actual) => AreEqual(false, expected, actual);
    public static void StrictEqual<T>(T expected, T actual) => Equal(expected, actual, EqualityComparer<T>.Default);
    public static void Equivalent(object expected, object actual) =>
        That(Checks.Equivalent(actual, expected), Shown(expected), actual);
    public static void InRange<T>(T actual, T low, T high) where T : IComparable =>
        That(Compare(low, actual) <= 0 && Compare(actual, high) <= 0, $"{low} to {high}", actual);

    public static void Contains(string expectedSubstring, string actualString) =>
        That(actualString?.Contains(expectedSubstring) == true, $"to hold {expectedSubstring}", actualString);
    public static void DoesNotContain(string expectedSubstring, string actualString) =>
        That(actualString?.Contains(expectedSubstring) != true, $"to lack {expectedSubstring}", actualString);
    public static void StartsWith(string expectedStartString, string actualString) =>
        That(actualString?.StartsWith(expectedStartString, StringComparison.Ordinal) == true,
            $"to start with {expectedStartString}", actualString);
    public static void EndsWith(string expectedEndString, string actualString) =>
        That(actualString?.EndsWith(expectedEndString, StringComparison.Ordinal) == true,
            $"to end with {expectedEndString}", actualString);
    public static void Matches(string expectedRegexPattern, string actualString) =>
        That(Regex.IsMatch(actualString, expectedRegexPattern), $"to match {expectedRegexPattern}", actualString);
    public static void DoesNotMatch(string pattern, string actualString) =>
        That(!Regex.IsMatch(actualString, pattern), $"not to match {pattern}", actualString);

    public static void Contains<T>(T expected, IEnumerable<T> collection) =>
        That(Has(collection, expected), $"to hold {Shown(expected)}", collection);
    public static void Contains<T>(IEnumerable<T> collection, Predicate<T> filter) =>
        That(collection.Any(filter.Invoke), "a match", collection);
    public static void DoesNotContain<T>(T expected, IEnumerable<T> collection) =>
        That(!Has(collection, expected), $"to lack {Shown(expected)}", collection);
    public static void DoesNotContain<T>(IEnumerable<T> collection, Predicate<T> filter) =>
        That(!collection.Any(filter.Invoke), "no match", collection);
    public static void Empty(IEnumerable collection) => That(Items(collection).Count == 0, "no items", collection);
    public static void NotEmpty(IEnumerable collection) => That(Items(collection).Count > 0, "items", collection);
    public static void All<T>(IEnumerable<T> collection, Action<T> action) => collection.ToList().ForEach(action);

    public static T Single<T>(IEnumerable<T> collection)
    {
        var items = collection.ToList();
        That(items.Count == 1, "one item", items);
        return items[0];
    }

    public static void Collection<T>(IEnumerable<T> collection, params Action<T>[] elementInspectors)
    {
        var items = collection.ToList();
        That(items.Count == elementInspectors.Length, $"{elementInspectors.Length} items", items);
        foreach (var (item, inspect) in items.Zip(elementInspectors))
            inspect(item);
    }

    public static T IsType<T>(object value)
    {
        That(value?.GetType() == typeof(T), typeof(T).Name, value?.GetType().Name);
        return (T)value;
    }

    public static T IsAssignableFrom<T>(object value)
    {
        That(value is T, typeof(T).Name, value?.GetType().Name);
        return (T)value;
    }

    public static void IsType(Type type, object value) => That(value?.GetType() == type, type.Name, value);

    public static T IsNotType<T>(object value)
    {
        That(value?.GetType() != typeof(T), $"no {typeof(T).Name}", value);
        return default;
    }

    public static Exception Throws(Type exceptionType, Action testCode) => Checks.Throws(exceptionType, true, testCode);
    public static T Throws<T>(Action testCode) where T : Exception => (T)Throws(typeof(T), testCode);
    public static T Throws<T>(Func<object> testCode) where T : Exception => Throws<T>(() => { testCode(); });
    public static T Throws<T>(string paramName, Func<object> testCode) where T : ArgumentException =>
        Throws<T>(paramName, () => { testCode(); });
    public static T ThrowsAny<T>(Action testCode) where T : Exception => (T)Checks.Throws(typeof(T), false, testCode);
    public static T ThrowsAny<T>(Func<object> testCode) where T : Exception => ThrowsAny<T>(() => { testCode(); });
    public static Task<T> ThrowsAsync<T>(Func<Task> testCode) where T : Exception =>
        Task.FromResult(Throws<T>(() => testCode().GetAwaiter().GetResult()));

    public static T Throws<T>(string paramName, Action testCode) where T : ArgumentException
    {
        T thrown = Throws<T>(testCode);
        Equal(paramName, thrown.ParamName);
        return thrown;
    }

    /// <summary>Numbers of two types differ in xUnit, even when they are passed as objects.</summary>
    static void AreEqual(bool wanted, object expected, object actual)
    {
        bool unlike = expected is ValueType && actual is ValueType && expected.GetType() != actual.GetType();
        That((!unlike && Checks.Equal(expected, actual)) == wanted, (wanted ? "" : "not ") + Shown(expected), actual);
    }
}

public static class Record
{
    public static Exception Exception(Action testCode) => Thrown(testCode);
    public static Exception Exception(Func<object> testCode) => Thrown(() => testCode());
}
