using System;
using System.Collections;
using System.Collections.Generic;
using System.Threading.Tasks;
using Codeferry.StandIns;
using static Codeferry.StandIns.Checks;

namespace Microsoft.VisualStudio.TestTools.UnitTesting;

public class AssertFailedException(string message) : AssertionFailure(message);

public static class Assert
{
    public static void Fail(string message = null, params object[] args) => That(false, "no failure", null, message);
    public static void Inconclusive(string message = "", params object[] args) => throw new TestSkipped(message);
    public static void IsTrue(bool? condition, string message = null, params object[] args) =>
        That(condition == true, "true", condition, message);
    public static void IsFalse(bool? condition, string message = null, params object[] args) =>
        That(condition == false, "false", condition, message);
    public static void IsNull(object value, string message = null, params object[] args) =>
        That(value is null, "null", value, message);
    public static void IsNotNull(object value, string message = null, params object[] args) =>
        That(value is not null, "a value", value, message);
    public static void AreEqual<T>(T expected, T actual, string message = null, params object[] args) =>
        That(Equals(expected, actual), Shown(expected), actual, message);
    public static void AreEqual(object expected, object actual, string message = null, params object[] args) =>
        AreEqual<object>(expected, actual, message);
    public static void AreEqual(double expected, double actual, double delta, string message = null,
        params object[] args) =>
        That(Near(expected, actual, delta), Shown(expected), actual, message);
    public static void AreNotEqual(object unexpected, object actual, string message = null, params object[] args) =>
        That(!Equals(unexpected, actual), "another value", actual, message);
    public static void AreSame(object expected, object actual, string message = null, params object[] args) =>
        That(ReferenceEquals(expected, actual), "the same object", actual, message);
    public static void AreNotSame(object unexpected, object actual, string message = null, params object[] args) =>
        That(!ReferenceEquals(unexpected, actual), "another object", actual, message);
    public static void IsInstanceOfType(object value, Type type, string message = null, params object[] args) =>
        That(type.IsInstanceOfType(value), type.Name, value, message);

    public static void HasCount(int count, IEnumerable items, string message = null) =>
        That(Items(items).Count == count, $"{count} items", items, message);
    public static void IsEmpty(IEnumerable items, string message = null) => HasCount(0, items, message);
    public static void IsNotEmpty(IEnumerable items, string message = null) =>
        That(Items(items).Count > 0, "some items", items, message);
    public static void Contains(string part, string value, string message = null) =>
        That(value.Contains(part), $"to hold {part}", value, message);
    public static void Contains<T>(T item, IEnumerable<T> items, string message = null) =>
        CollectionAssert.Contains(items, item, message);
    public static void IsGreaterThan<T>(T bound, T value, string message = null) =>
        That(Compare(value, bound) > 0, $"more than {bound}", value, message);
    public static void IsGreaterThanOrEqualTo<T>(T bound, T value, string message = null) =>
        That(Compare(value, bound) >= 0, $"at least {bound}", value, message);
    public static void IsLessThan<T>(T bound, T value, string message = null) =>
        That(Compare(value, bound) < 0, $"less than {bound}", value, message);
    public static void IsLessThanOrEqualTo<T>(T bound, T value, string message = null) =>
        That(Compare(value, bound) <= 0, $"at most {bound}", value, message);

    public static T IsInstanceOfType<T>(object value, string message = null, params object[] args)
    {
        IsInstanceOfType(value, typeof(T), message);
        return (T)value;
    }

    public static T Throws<T>(Action action, string message = null, params object[] args) where T : Exception =>
        (T)Checks.Throws(typeof(T), false, action);
    public static T ThrowsExactly<T>(Action action, string message = null, params object[] args) where T : Exception =>
        (T)Checks.Throws(typeof(T), true, action);
    public static T ThrowsException<T>(Action action, string message = null,
        params object[] args) where T : Exception => ThrowsExactly<T>(action);
    public static T ThrowsException<T>(Func<object> action, string message = null,
        params object[] args) where T : Exception =>
        ThrowsExactly<T>(() => action());
    public static Task<T> ThrowsAsync<T>(Func<Task> action, string message = null) where T : Exception =>
        Task.FromResult(Throws<T>(() => action().GetAwaiter().GetResult()));
    public static Task<T> ThrowsExactlyAsync<T>(Func<Task> action, string message = null) where T : Exception =>
        ThrowsExceptionAsync<T>(action);
    public static Task<T> ThrowsExceptionAsync<T>(Func<Task> action, string message = null,
        params object[] args) where T : Exception =>
        Task.FromResult(ThrowsExactly<T>(() => action().GetAwaiter().GetResult()));
}

public static class CollectionAssert
{
    public static void AreEqual(IEnumerable expected, IEnumerable actual, string message = null,
        params object[] args) =>
        That(Equal(expected, actual), Shown(expected), actual, message);
    public static void AreNotEqual(IEnumerable unexpected, IEnumerable actual, string message = null,
        params object[] args) =>
        That(!Equal(unexpected, actual), "other items", actual, message);
    public static void AreEquivalent(IEnumerable expected, IEnumerable actual, string message = null,
        params object[] args) =>
        That(SameItems(actual, expected, Equal), Shown(expected), actual, message);
    public static void Contains(IEnumerable collection, object item, string message = null, params object[] args) =>
        That(Has(collection, item), $"to hold {Shown(item)}", collection, message);
    public static void DoesNotContain(IEnumerable collection, object item, string message = null,
        params object[] args) =>
        That(!Has(collection, item), $"to lack {Shown(item)}", collection, message);
}

public static class StringAssert
{
    public static void Contains(string value, string part, string message = null, params object[] args) =>
        That(value.Contains(part), $"to hold {part}", value, message);
    public static void StartsWith(string value, string start, string message = null, params object[] args) =>
        That(value.StartsWith(start, StringComparison.Ordinal), $"to start with {start}", value, message);
    public static void EndsWith(string value, string end, string message = null, params object[] args) =>
        That(value.EndsWith(end, StringComparison.Ordinal), $"to end with {end}", value, message);
}
