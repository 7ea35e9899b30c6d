using System;
using System.Collections;
using System.Text.RegularExpressions;
using Codeferry.StandIns;

namespace NUnit.Framework;

public class Constraint(string description, Func<object, bool> holds, Prefix prefix, object expected = null)
{
    readonly Func<object, bool> test = prefix.Apply(holds);

    public bool AboutThrowing => prefix.AboutThrowing;
    public Prefix And => new(next => actual => test(actual) && next(actual), AboutThrowing);
    public Prefix Or => new(next => actual => test(actual) || next(actual), AboutThrowing);
    public Prefix With => And;
    public Constraint IgnoreCase =>
        new(description, actual => string.Equals((string)actual, (string)expected, StringComparison.OrdinalIgnoreCase),
            prefix);

    public Constraint Within(double amount) =>
        new(description, actual => Checks.Near(Convert.ToDouble(actual), Convert.ToDouble(expected), amount), prefix);

    internal void Check(object actual, string message) => Checks.That(test(actual), description, actual, message);
}

/// <summary>Its type says which type it asks for, so that the reader can see that.</summary>
public class TypeConstraint<T>(Func<object, bool> holds, Prefix prefix) : Constraint(typeof(T).Name, holds, prefix);

/// <summary>What has been said before a constraint, such as `Not` or `Length`.</summary>
public class Prefix(Func<Func<object, bool>, Func<object, bool>> apply, bool aboutThrowing = false)
{
    internal static readonly Prefix None = new(test => test);

    internal bool AboutThrowing => aboutThrowing;
    public Prefix Not => Then(test => actual => !test(actual));
    public Prefix All => Then(test => actual => Checks.Items(actual).TrueForAll(test.Invoke));
    public Prefix Some => Then(test => actual => Checks.Items(actual).Exists(test.Invoke));
    public Prefix Count => Property("Count");
    public Prefix Length => Property("Length");
    public Prefix Message => Property("Message");
    public Constraint Null => EqualTo(null);
    public Constraint True => EqualTo(true);
    public Constraint False => EqualTo(false);
    public Constraint Zero => EqualTo(0);
    public Constraint Empty => new("no items", actual => Checks.Items(actual).Count == 0, this);

    public Prefix Property(string name) =>
        Then(test => actual => test(actual.GetType().GetProperty(name).GetValue(actual)));
    public Constraint EqualTo(object expected) =>
        new(Checks.Shown(expected), actual => Checks.Equal(expected, actual), this, expected);
    public Constraint EquivalentTo(IEnumerable expected) =>
        new(Checks.Shown(expected), actual => Checks.SameItems(actual, expected, Checks.Equal), this);
    public Constraint SameAs(object expected) =>
        new("the same object", actual => ReferenceEquals(expected, actual), this);
    public Constraint GreaterThan(object bound) =>
        new($"more than {bound}", actual => Checks.Compare(actual, bound) > 0, this);
    public Constraint GreaterThanOrEqualTo(object bound) =>
        new($"at least {bound}", actual => Checks.Compare(actual, bound) >= 0, this);
    public Constraint LessThan(object bound) =>
        new($"less than {bound}", actual => Checks.Compare(actual, bound) < 0, this);
    public Constraint LessThanOrEqualTo(object bound) =>
        new($"at most {bound}", actual => Checks.Compare(actual, bound) <= 0, this);
    public Constraint InRange(object from, object to) =>
        new($"{from} to {to}", actual => Checks.Compare(from, actual) <= 0 && Checks.Compare(actual, to) <= 0, this);
    public Constraint InstanceOf(Type type) => new(type.Name, type.IsInstanceOfType, this);
    public Constraint TypeOf(Type type) => new(type.Name, actual => actual?.GetType() == type, this);
    public TypeConstraint<T> InstanceOf<T>() => new(actual => actual is T, this);
    public TypeConstraint<T> TypeOf<T>() => new(actual => actual?.GetType() == typeof(T), this);
    public Constraint Contain(object item) => new($"to hold {item}", actual => Checks.Has(actual, item), this);
    public Constraint Contains(object item) => Contain(item);
    public Constraint Member(object item) => Contain(item);
    public Constraint StartWith(string start) =>
        new($"to start with {start}", actual => ((string)actual).StartsWith(start, StringComparison.Ordinal), this);
    public Constraint EndWith(string end) =>
        new($"to end with {end}", actual => ((string)actual).EndsWith(end, StringComparison.Ordinal), this);
    public Constraint Match(string pattern) =>
        new($"to match {pattern}", actual => Regex.IsMatch((string)actual, pattern), this);

    internal Func<object, bool> Apply(Func<object, bool> test) => apply(test);

    Prefix Then(Func<Func<object, bool>, Func<object, bool>> inner) => new(test => apply(inner(test)), aboutThrowing);
}

public static class Is
{
    public static Prefix Not => Prefix.None.Not;
    public static Prefix All => Prefix.None.All;
    public static Constraint Null => Prefix.None.Null;
    public static Constraint True => Prefix.None.True;
    public static Constraint False => Prefix.None.False;
    public static Constraint Zero => Prefix.None.Zero;
    public static Constraint Empty => Prefix.None.Empty;
    public static Constraint Positive => GreaterThan(0);
    public static Constraint Negative => LessThan(0);

    public static Constraint EqualTo(object expected) => Prefix.None.EqualTo(expected);
    public static Constraint EquivalentTo(IEnumerable expected) => Prefix.None.EquivalentTo(expected);
    public static Constraint SameAs(object expected) => Prefix.None.SameAs(expected);
    public static Constraint GreaterThan(object bound) => Prefix.None.GreaterThan(bound);
    public static Constraint GreaterThanOrEqualTo(object bound) => Prefix.None.GreaterThanOrEqualTo(bound);
    public static Constraint LessThan(object bound) => Prefix.None.LessThan(bound);
    public static Constraint LessThanOrEqualTo(object bound) => Prefix.None.LessThanOrEqualTo(bound);
    public static Constraint InRange(object from, object to) => Prefix.None.InRange(from, to);
    public static Constraint InstanceOf(Type type) => Prefix.None.InstanceOf(type);
    public static Constraint TypeOf(Type type) => Prefix.None.TypeOf(type);
    public static TypeConstraint<T> InstanceOf<T>() => Prefix.None.InstanceOf<T>();
    public static TypeConstraint<T> TypeOf<T>() => Prefix.None.TypeOf<T>();
}

public static class Has
{
    public static Prefix No => Prefix.None.Not;
    public static Prefix All => Prefix.None.All;
    public static Prefix Some => Prefix.None.Some;
    public static Prefix Count => Prefix.None.Count;
    public static Prefix Length => Prefix.None.Length;
    public static Prefix Message => Prefix.None.Message;

    public static Prefix Property(string name) => Prefix.None.Property(name);
    public static Constraint Member(object item) => Prefix.None.Member(item);
}

public static class Does
{
    public static Prefix Not => Prefix.None.Not;

    public static Constraint Contain(object item) => Prefix.None.Contain(item);
    public static Constraint StartWith(string start) => Prefix.None.StartWith(start);
    public static Constraint EndWith(string end) => Prefix.None.EndWith(end);
    public static Constraint Match(string pattern) => Prefix.None.Match(pattern);
}

public static class Throws
{
    internal static readonly Prefix Any = new(test => test, aboutThrowing: true);

    public static Constraint Nothing => Any.Null;
    public static Thrown Exception => new();
    public static Constraint ArgumentException => TypeOf<ArgumentException>();
    public static Constraint ArgumentNullException => TypeOf<ArgumentNullException>();
    public static Constraint InvalidOperationException => TypeOf<InvalidOperationException>();

    public static Constraint TypeOf(Type type) => Any.TypeOf(type);
    public static TypeConstraint<T> TypeOf<T>() => Any.TypeOf<T>();
    public static TypeConstraint<T> InstanceOf<T>() => Any.InstanceOf<T>();
}

public class Thrown() : Constraint("an exception", actual => actual is Exception, Throws.Any)
{
    public TypeConstraint<T> TypeOf<T>() => Throws.TypeOf<T>();
    public TypeConstraint<T> InstanceOf<T>() => Throws.InstanceOf<T>();
}
