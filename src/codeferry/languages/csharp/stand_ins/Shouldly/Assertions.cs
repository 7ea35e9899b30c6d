using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using Codeferry.StandIns;
using static Codeferry.StandIns.Checks;

namespace Shouldly;

public static class Should
{
    public static T Throw<T>(Action action, string message = null) where T : Exception =>
        (T)Throws(typeof(T), false, action);
    public static T Throw<T>(Func<object> action, string message = null) where T : Exception =>
        Throw<T>(() => { action(); });
    public static void NotThrow(Action action, string message = null) => action();
}

public static class Assertions
{
    public static void ShouldBe<T>(this T actual, T expected, string message = null) =>
        That(Equal(expected, actual), Shown(expected), actual, message);
    public static void ShouldBe<T>(this IEnumerable<T> actual, IEnumerable<T> expected, string message = null) =>
        That(Equal(expected, actual), Shown(expected), actual, message);
    public static void ShouldBe(this double actual, double expected, double tolerance, string message = null) =>
        That(Near(expected, actual, tolerance), Shown(expected), actual, message);
    public static void ShouldNotBe<T>(this T actual, T unexpected, string message = null) =>
        That(!Equal(unexpected, actual), "another value", actual, message);
    public static void ShouldBeTrue(this bool actual, string message = null) => That(actual, "true", actual, message);
    public static void ShouldBeFalse(this bool actual, string message = null) =>
        That(!actual, "false", actual, message);
    public static void ShouldBeNull(this object actual, string message = null) =>
        That(actual is null, "null", actual, message);
    public static void ShouldNotBeNull(this object actual, string message = null) =>
        That(actual is not null, "a value", actual, message);
    public static void ShouldBeSameAs(this object actual, object expected, string message = null) =>
        That(ReferenceEquals(expected, actual), "the same object", actual, message);
    public static void ShouldNotBeSameAs(this object actual, object unexpected, string message = null) =>
        That(!ReferenceEquals(unexpected, actual), "another object", actual, message);
    public static void ShouldBeGreaterThan<T>(this T actual, T bound, string message = null) =>
        That(Compare(actual, bound) > 0, $"more than {bound}", actual, message);
    public static void ShouldBeGreaterThanOrEqualTo<T>(this T actual, T bound, string message = null) =>
        That(Compare(actual, bound) >= 0, $"at least {bound}", actual, message);
    public static void ShouldBeLessThan<T>(this T actual, T bound, string message = null) =>
        That(Compare(actual, bound) < 0, $"less than {bound}", actual, message);
    public static void ShouldBeLessThanOrEqualTo<T>(this T actual, T bound, string message = null) =>
        That(Compare(actual, bound) <= 0, $"at most {bound}", actual, message);
    public static void ShouldBeEmpty(this IEnumerable actual, string message = null) =>
        That(Items(actual).Count == 0, "no items", actual, message);
    public static void ShouldNotBeEmpty(this IEnumerable actual, string message = null) =>
        That(Items(actual).Count > 0, "items", actual, message);
    public static void ShouldBeNullOrEmpty(this string actual, string message = null) =>
        That(string.IsNullOrEmpty(actual), "no text", actual, message);
    public static void ShouldNotBeNullOrEmpty(this string actual, string message = null) =>
        That(!string.IsNullOrEmpty(actual), "text", actual, message);
    public static void ShouldContain<T>(this IEnumerable<T> actual, T item, string message = null) =>
        That(Has(actual, item), $"to hold {Shown(item)}", actual, message);
    public static void ShouldContain<T>(this IEnumerable<T> actual, Func<T, bool> test, string message = null) =>
        That(actual.Any(test), "a match", actual, message);
    public static void ShouldNotContain<T>(this IEnumerable<T> actual, T item, string message = null) =>
        That(!Has(actual, item), $"to lack {Shown(item)}", actual, message);
    public static void ShouldAllBe<T>(this IEnumerable<T> actual, Func<T, bool> test, string message = null) =>
        That(actual.All(test), "only matches", actual, message);

    // Shouldly ignores case in these.
    public static void ShouldContain(this string actual, string part) =>
        That(actual.Contains(part, StringComparison.OrdinalIgnoreCase), $"to hold {part}", actual);
    public static void ShouldStartWith(this string actual, string start) =>
        That(actual.StartsWith(start, StringComparison.OrdinalIgnoreCase), $"to start with {start}", actual);
    public static void ShouldEndWith(this string actual, string end) =>
        That(actual.EndsWith(end, StringComparison.OrdinalIgnoreCase), $"to end with {end}", actual);

    public static T ShouldBeOfType<T>(this object actual, string message = null)
    {
        That(actual?.GetType() == typeof(T), typeof(T).Name, actual, message);
        return (T)actual;
    }

    public static T ShouldThrow<T>(this Action action, string message = null) where T : Exception =>
        Should.Throw<T>(action);
    public static T ShouldThrow<T>(this Func<object> action, string message = null) where T : Exception =>
        Should.Throw<T>(action);
    public static void ShouldNotThrow(this Action action, string message = null) => action();
}
