using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using Codeferry.StandIns;
using static Codeferry.StandIns.Checks;

namespace FluentAssertions;

public static class AssertionExtensions
{
    public static ObjectAssertions Should(this object subject) => new(subject);
    public static StringAssertions Should(this string subject) => new(subject);
    public static CollectionAssertions<T> Should<T>(this IEnumerable<T> subject) => new(subject);
    public static ActionAssertions Should(this Action subject) => new(subject);
    public static ActionAssertions Should<T>(this Func<T> subject) => new(() => subject());
    public static Action Invoking<T>(this T subject, Action<T> action) => () => action(subject);
    public static Func<TResult> Invoking<T, TResult>(this T subject, Func<T, TResult> action) => () => action(subject);
}

public static class FluentActions
{
    public static Action Invoking(Action action) => action;
    public static Func<T> Invoking<T>(Func<T> action) => action;
}

public record AndConstraint<T>(T And);

public record AndWhichConstraint<T, TItem>(T And, TItem Which) : AndConstraint<T>(And)
{
    public TItem Subject => Which;
}

public abstract class Assertions<TSelf>(object subject) where TSelf : Assertions<TSelf>
{
    public AndConstraint<TSelf> BeNull(string because = "", params object[] becauseArgs) =>
        Holds(subject is null, "null");
    public AndConstraint<TSelf> NotBeNull(string because = "", params object[] becauseArgs) =>
        Holds(subject is not null, "a value");
    public AndConstraint<TSelf> BeSameAs(object expected, string because = "", params object[] becauseArgs) =>
        Holds(ReferenceEquals(subject, expected), "the same object");
    public AndConstraint<TSelf> NotBeSameAs(object unexpected, string because = "", params object[] becauseArgs) =>
        Holds(!ReferenceEquals(subject, unexpected), "another object");
    public AndWhichConstraint<TSelf, T> BeOfType<T>(string because = "", params object[] becauseArgs) =>
        new(Holds(subject?.GetType() == typeof(T), typeof(T).Name).And, (T)subject);
    public AndWhichConstraint<TSelf, T> BeAssignableTo<T>(string because = "", params object[] becauseArgs) =>
        new(Holds(subject is T, typeof(T).Name).And, (T)subject);

    protected AndConstraint<TSelf> Holds(bool holds, string expectation)
    {
        That(holds, expectation, subject);
        return new((TSelf)this);
    }
}

public class ObjectAssertions(object subject) : Assertions<ObjectAssertions>(subject)
{
    public AndConstraint<ObjectAssertions> Be(object expected, string because = "", params object[] becauseArgs) =>
        Holds(Checks.Equal(subject, expected), Shown(expected));
    public AndConstraint<ObjectAssertions> NotBe(object unexpected, string because = "", params object[] becauseArgs) =>
        Holds(!Checks.Equal(subject, unexpected), "another value");
    public AndConstraint<ObjectAssertions> BeEquivalentTo(object expected, string because = "",
        params object[] becauseArgs) =>
        Holds(Equivalent(subject, expected), Shown(expected));
    public AndConstraint<ObjectAssertions> BeTrue(string because = "", params object[] becauseArgs) => Be(true);
    public AndConstraint<ObjectAssertions> BeFalse(string because = "", params object[] becauseArgs) => Be(false);
    public AndConstraint<ObjectAssertions> BePositive(string because = "", params object[] becauseArgs) =>
        BeGreaterThan(0);
    public AndConstraint<ObjectAssertions> BeNegative(string because = "", params object[] becauseArgs) =>
        BeLessThan(0);
    public AndConstraint<ObjectAssertions> BeGreaterThan(object expected, string because = "",
        params object[] becauseArgs) =>
        Holds(Compare(subject, expected) > 0, $"more than {expected}");
    public AndConstraint<ObjectAssertions> BeLessThan(object expected, string because = "",
        params object[] becauseArgs) =>
        Holds(Compare(subject, expected) < 0, $"less than {expected}");
    public AndConstraint<ObjectAssertions> BeGreaterThanOrEqualTo(object expected, string because = "",
        params object[] becauseArgs) =>
        Holds(Compare(subject, expected) >= 0, $"at least {expected}");
    public AndConstraint<ObjectAssertions> BeLessThanOrEqualTo(object expected, string because = "",
        params object[] becauseArgs) =>
        Holds(Compare(subject, expected) <= 0, $"at most {expected}");
    public AndConstraint<ObjectAssertions> BeGreaterOrEqualTo(object expected, string because = "",
        params object[] becauseArgs) =>
        BeGreaterThanOrEqualTo(expected);
    public AndConstraint<ObjectAssertions> BeLessOrEqualTo(object expected, string because = "",
        params object[] becauseArgs) =>
        BeLessThanOrEqualTo(expected);
    public AndConstraint<ObjectAssertions> BeInRange(object minimum, object maximum, string because = "",
        params object[] becauseArgs) =>
        BeGreaterThanOrEqualTo(minimum).And.BeLessThanOrEqualTo(maximum);
    public AndConstraint<ObjectAssertions> BeApproximately(double expected, double precision, string because = "",
        params object[] becauseArgs) =>
        Holds(Near(Convert.ToDouble(subject), expected, precision), $"about {expected}");
}

public class StringAssertions(string subject) : Assertions<StringAssertions>(subject)
{
    public AndConstraint<StringAssertions> Be(string expected, string because = "", params object[] becauseArgs) =>
        Holds(subject == expected, Shown(expected));
    public AndConstraint<StringAssertions> NotBe(string unexpected, string because = "", params object[] becauseArgs) =>
        Holds(subject != unexpected, "other text");
    public AndConstraint<StringAssertions> BeEquivalentTo(string expected, string because = "",
        params object[] becauseArgs) =>
        Holds(string.Equals(subject, expected, StringComparison.OrdinalIgnoreCase), Shown(expected));
    public AndConstraint<StringAssertions> BeEmpty(string because = "", params object[] becauseArgs) => Be("");
    public AndConstraint<StringAssertions> NotBeEmpty(string because = "", params object[] becauseArgs) => NotBe("");
    public AndConstraint<StringAssertions> BeNullOrEmpty(string because = "", params object[] becauseArgs) =>
        Holds(string.IsNullOrEmpty(subject), "no text");
    public AndConstraint<StringAssertions> NotBeNullOrEmpty(string because = "", params object[] becauseArgs) =>
        Holds(!string.IsNullOrEmpty(subject), "text");
    public AndConstraint<StringAssertions> NotBeNullOrWhiteSpace(string because = "", params object[] becauseArgs) =>
        Holds(!string.IsNullOrWhiteSpace(subject), "text");
    public AndConstraint<StringAssertions> HaveLength(int expected, string because = "", params object[] becauseArgs) =>
        Holds(subject?.Length == expected, $"{expected} characters");
    public AndConstraint<StringAssertions> Contain(string expected, string because = "", params object[] becauseArgs) =>
        Holds(subject?.Contains(expected) == true, $"to hold {expected}");
    public AndConstraint<StringAssertions> NotContain(string unexpected, string because = "",
        params object[] becauseArgs) =>
        Holds(subject?.Contains(unexpected) != true, $"to lack {unexpected}");
    public AndConstraint<StringAssertions> StartWith(string expected, string because = "",
        params object[] becauseArgs) =>
        Holds(subject?.StartsWith(expected, StringComparison.Ordinal) == true, $"to start with {expected}");
    public AndConstraint<StringAssertions> EndWith(string expected, string because = "", params object[] becauseArgs) =>
        Holds(subject?.EndsWith(expected, StringComparison.Ordinal) == true, $"to end with {expected}");
    public AndConstraint<StringAssertions> MatchRegex(string regularExpression, string because = "",
        params object[] becauseArgs) =>
        Holds(Regex.IsMatch(subject, regularExpression), $"to match {regularExpression}");
}

public class CollectionAssertions<T>(IEnumerable<T> subject) : Assertions<CollectionAssertions<T>>(subject)
{
    public AndConstraint<CollectionAssertions<T>> Equal(params T[] elements) => Equal(elements.AsEnumerable());
    public AndConstraint<CollectionAssertions<T>> Equal(IEnumerable<T> expected, string because = "",
        params object[] becauseArgs) =>
        Holds(InOrder(subject, expected, Checks.Equal), Shown(expected));
    public AndConstraint<CollectionAssertions<T>> NotEqual(IEnumerable<T> unexpected, string because = "",
        params object[] becauseArgs) =>
        Holds(!InOrder(subject, unexpected, Checks.Equal), "other items");
    public AndConstraint<CollectionAssertions<T>> BeEquivalentTo(params T[] expectation) =>
        BeEquivalentTo(expectation.AsEnumerable());
    public AndConstraint<CollectionAssertions<T>> BeEquivalentTo<TOther>(IEnumerable<TOther> expectation,
        string because = "", params object[] becauseArgs) =>
            Holds(Equivalent(subject, expectation), Shown(expectation));
    public AndConstraint<CollectionAssertions<T>> BeEmpty(string because = "", params object[] becauseArgs) =>
        HaveCount(0);
    public AndConstraint<CollectionAssertions<T>> NotBeEmpty(string because = "", params object[] becauseArgs) =>
        Holds(subject.Any(), "items");
    public AndConstraint<CollectionAssertions<T>> HaveCount(int expected, string because = "",
        params object[] becauseArgs) =>
        Holds(subject.Count() == expected, $"{expected} items");
    public AndConstraint<CollectionAssertions<T>> Contain(T expected, string because = "",
        params object[] becauseArgs) =>
        Holds(Has(subject, expected), $"to hold {Shown(expected)}");
    public AndConstraint<CollectionAssertions<T>> Contain(Func<T, bool> predicate, string because = "",
        params object[] becauseArgs) =>
        Holds(subject.Any(predicate), "a match");
    public AndConstraint<CollectionAssertions<T>> NotContain(T unexpected, string because = "",
        params object[] becauseArgs) =>
        Holds(!Has(subject, unexpected), $"to lack {Shown(unexpected)}");
    public AndConstraint<CollectionAssertions<T>> OnlyContain(Func<T, bool> predicate, string because = "",
        params object[] becauseArgs) =>
        Holds(subject.All(predicate), "only matches");
    public AndConstraint<CollectionAssertions<T>> OnlyHaveUniqueItems(string because = "",
        params object[] becauseArgs) =>
        Holds(subject.Distinct().Count() == subject.Count(), "no repeats");
    public AndConstraint<CollectionAssertions<T>> BeInAscendingOrder(string because = "",
        params object[] becauseArgs) => Equal(subject.Order());
    public AndWhichConstraint<CollectionAssertions<T>, T> ContainSingle(string because = "",
        params object[] becauseArgs) =>
        new(HaveCount(1).And, subject.First());
}

public class ActionAssertions(Action subject)
{
    public ExceptionAssertions<T> Throw<T>(string because = "", params object[] becauseArgs) where T : Exception =>
        new((T)Throws(typeof(T), false, subject));
    public ExceptionAssertions<T> ThrowExactly<T>(string because = "",
        params object[] becauseArgs) where T : Exception =>
        new((T)Throws(typeof(T), true, subject));
    public void NotThrow(string because = "", params object[] becauseArgs) => subject();
    public void NotThrow<T>(string because = "", params object[] becauseArgs) where T : Exception =>
        That(Thrown(subject) is not T, $"no {typeof(T).Name}", "one");
}

public record ExceptionAssertions<T>(T Which) where T : Exception
{
    public T And => Which;

    public ExceptionAssertions<T> WithParameterName(string paramName) =>
        Where(thrown => (thrown as ArgumentException)?.ParamName == paramName);

    public ExceptionAssertions<T> WithMessage(string expectedWildcardPattern, string because = "",
        params object[] becauseArgs)
    {
        string pattern = Regex.Escape(expectedWildcardPattern).Replace(@"\*", ".*").Replace(@"\?", ".");
        return Where(thrown =>
            Regex.IsMatch(thrown.Message, $"^{pattern}$", RegexOptions.IgnoreCase | RegexOptions.Singleline));
    }

    public ExceptionAssertions<T> Where(Func<T, bool> exceptionExpression, string because = "",
        params object[] becauseArgs)
    {
        That(exceptionExpression(Which), "a matching exception", Which.Message);
        return this;
    }
}
