using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace Codeferry.StandIns;

public class AssertionFailure(string message) : Xunit.Sdk.XunitException(message);

public class TestSkipped(string reason) : Exception(reason);

/// <summary>What the stand-ins for the test libraries share.</summary>
public static class Checks
{
    public static void That(bool holds, string expectation, object actual, string message = null)
    {
        if (!holds)
            throw new AssertionFailure($"{message} Expected {expectation}, but found {Shown(actual)}.".TrimStart());
    }

    public static string Shown(object value) => value switch
    {
        null => "null",
        string text => $"\"{text}\"",
        IEnumerable items => $"[{string.Join(", ", Items(items).Take(20).Select(Shown))}]",
        _ => value.ToString(),
    };

    public static List<object> Items(object items) => ((IEnumerable)items).Cast<object>().ToList();

    /// <summary>Collections by their items, and numbers by value whatever their types.</summary>
    public static bool Equal(object left, object right)
    {
        if (left is null || right is null || left is string || right is string)
            return Equals(left, right);
        if (IsNumber(left) && IsNumber(right) && left.GetType() != right.GetType())
            return Compare(left, right) == 0;
        if (left is IDictionary && right is IDictionary || IsSet(left) && IsSet(right))
            return SameItems(left, right, Equal);
        if (left is IEnumerable && right is IEnumerable)
            return InOrder(left, right, Equal);
        if (left.GetType().Name == "KeyValuePair`2" && left.GetType() == right.GetType())
            return SameMembers(left, right, Equal);
        var typed = typeof(IEquatable<>).MakeGenericType(right.GetType());
        return typed.IsInstanceOfType(left) ? (bool)typed.GetMethod("Equals").Invoke(left, [right])
            : left.Equals(right);
    }

    /// <summary>
    /// Collections in any order, and objects without an equality of their own by their public members.
    /// </summary>
    public static bool Equivalent(object actual, object expected)
    {
        if (actual is null || expected is null || expected is string)
            return Equals(actual, expected);
        if (expected is IEnumerable)
            return actual is IEnumerable && SameItems(actual, expected, Equivalent);
        bool ownEquality = expected.GetType().GetMethod("Equals", [typeof(object)]).DeclaringType != typeof(object);
        return ownEquality && !expected.GetType().IsGenericType ? Equal(actual, expected)
            : SameMembers(actual, expected, Equivalent);
    }

    public static bool InOrder(object left, object right, Func<object, object, bool> same)
    {
        List<object> first = Items(left), second = Items(right);
        return first.Count == second.Count && first.Zip(second, same).All(equal => equal);
    }

    public static bool SameItems(object left, object right, Func<object, object, bool> same)
    {
        var unmatched = Items(right);
        foreach (object item in Items(left))
        {
            int index = unmatched.FindIndex(other => same(item, other));
            if (index < 0)
                return false;
            unmatched.RemoveAt(index);
        }
        return unmatched.Count == 0;
    }

    public static bool Has(object items, object wanted) =>
        items is string text ? text.Contains(wanted.ToString()) : Items(items).Any(item => Equal(item, wanted));

    public static int Compare(object left, object right) =>
        left is double or float || right is double or float ? Convert.ToDouble(left).CompareTo(Convert.ToDouble(right))
        : IsNumber(left) && IsNumber(right) ? Convert.ToDecimal(left).CompareTo(Convert.ToDecimal(right))
        : Comparer.Default.Compare(left, right);

    public static bool Near(double left, double right, double tolerance) =>
        left.Equals(right) || Math.Abs(left - right) <= tolerance;

    public static Exception Thrown(Action action)
    {
        try
        {
            action();
            return null;
        }
        catch (Exception thrown)
        {
            return thrown;
        }
    }

    public static Exception Throws(Type type, bool exactly, Action action)
    {
        var thrown = Thrown(action);
        That(exactly ? thrown?.GetType() == type : type.IsInstanceOfType(thrown), type.Name, thrown?.GetType().Name);
        return thrown;
    }

    static bool IsNumber(object value) =>
        value is not (null or Enum) && Type.GetTypeCode(value.GetType()) is >= TypeCode.SByte and <= TypeCode.Decimal;

    static bool IsSet(object value) => value.GetType().GetInterface("ISet`1") != null;

    static bool SameMembers(object actual, object expected, Func<object, object, bool> same)
    {
        var found = Members(actual);
        return Members(expected)
            .All(member => found.TryGetValue(member.Key, out object value) && same(value, member.Value));
    }

    static Dictionary<string, object> Members(object value)
    {
        const BindingFlags Public = BindingFlags.Public | BindingFlags.Instance;
        var members =
            value.GetType().GetFields(Public).ToDictionary(field => field.Name, field => field.GetValue(value));
        foreach (var property in value.GetType().GetProperties(Public)
            .Where(each => each.GetIndexParameters().Length == 0))
            members[property.Name] = property.GetValue(value);
        return members;
    }
}
