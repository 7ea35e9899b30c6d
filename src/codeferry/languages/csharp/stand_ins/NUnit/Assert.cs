using System;
using System.Collections;
using Codeferry.StandIns;

namespace NUnit.Framework
{
    public delegate void TestDelegate();

    public class Assert
    {
        public static void That(bool condition, string message = null, params object[] args) =>
            That(condition, Is.True, message);
        public static void That<T>(T actual, Constraint expression, string message = null, params object[] args) =>
            expression.Check(actual, message);
        public static void That(TestDelegate code, Constraint expression, string message = null,
            params object[] args) =>
            expression.Check(Checks.Thrown(code.Invoke), message);
        public static void That<T>(Func<T> code, Constraint expression, string message = null, params object[] args) =>
            expression.Check(expression.AboutThrowing ? Checks.Thrown(() => code()) : code(), message);
        public static void Multiple(TestDelegate code) => code();
        public static void Fail(string message = null, params object[] args) =>
            Checks.That(false, "no failure", null, message);
        public static void Ignore(string message = "", params object[] args) => throw new TestSkipped(message);
        public static void Inconclusive(string message = "", params object[] args) => throw new TestSkipped(message);

        public static Exception Throws(Type type, TestDelegate code, string message = null, params object[] args) =>
            Checks.Throws(type, true, code.Invoke);
        public static T Throws<T>(TestDelegate code, string message = null, params object[] args) where T : Exception =>
            (T)Throws(typeof(T), code);
        public static T Catch<T>(TestDelegate code, string message = null, params object[] args) where T : Exception =>
            (T)Checks.Throws(typeof(T), false, code.Invoke);
        public static T ThrowsAsync<T>(Func<System.Threading.Tasks.Task> code) where T : Exception =>
            Throws<T>(() => code().GetAwaiter().GetResult());
        public static void DoesNotThrow(TestDelegate code, string message = null, params object[] args) => code();

        public static void AreEqual(object expected, object actual, string message = null, params object[] args) =>
            That(actual, Is.EqualTo(expected), message);
        public static void AreEqual(double expected, double actual, double delta, string message = null,
            params object[] args) =>
            That(actual, Is.EqualTo(expected).Within(delta), message);
        public static void AreNotEqual(object expected, object actual, string message = null, params object[] args) =>
            That(actual, Is.Not.EqualTo(expected), message);
        public static void AreSame(object expected, object actual, string message = null, params object[] args) =>
            That(actual, Is.SameAs(expected), message);
        public static void AreNotSame(object expected, object actual, string message = null, params object[] args) =>
            That(actual, Is.Not.SameAs(expected), message);
        public static void IsTrue(bool? condition, string message = null, params object[] args) =>
            That(condition, Is.True, message);
        public static void IsFalse(bool? condition, string message = null, params object[] args) =>
            That(condition, Is.False, message);
        public static void IsNull(object value, string message = null, params object[] args) =>
            That(value, Is.Null, message);
        public static void IsNotNull(object value, string message = null, params object[] args) =>
            That(value, Is.Not.Null, message);
        public static void True(bool? condition, string message = null, params object[] args) =>
            IsTrue(condition, message);
        public static void False(bool? condition, string message = null, params object[] args) =>
            IsFalse(condition, message);
        public static void Null(object value, string message = null, params object[] args) => IsNull(value, message);
        public static void NotNull(object value, string message = null, params object[] args) =>
            IsNotNull(value, message);
        public static void IsEmpty(IEnumerable items, string message = null, params object[] args) =>
            That(items, Is.Empty, message);
        public static void IsNotEmpty(IEnumerable items, string message = null, params object[] args) =>
            That(items, Is.Not.Empty, message);
        public static void Contains(object expected, ICollection actual, string message = null, params object[] args) =>
            That(actual, Does.Contain(expected), message);
        public static void Greater(object left, object right, string message = null, params object[] args) =>
            That(left, Is.GreaterThan(right), message);
        public static void GreaterOrEqual(object left, object right, string message = null, params object[] args) =>
            That(left, Is.GreaterThanOrEqualTo(right), message);
        public static void Less(object left, object right, string message = null, params object[] args) =>
            That(left, Is.LessThan(right), message);
        public static void LessOrEqual(object left, object right, string message = null, params object[] args) =>
            That(left, Is.LessThanOrEqualTo(right), message);
        public static void Zero(object value, string message = null, params object[] args) =>
            That(value, Is.Zero, message);
        public static void IsInstanceOf(Type type, object actual) => That(actual, Is.InstanceOf(type));

        public static T IsInstanceOf<T>(object actual, string message = null, params object[] args)
        {
            That(actual, Is.InstanceOf<T>(), message);
            return (T)actual;
        }
    }

    public static class TestContext
    {
        public static void WriteLine(object message = null, params object[] args) { }
    }

    public static class CollectionAssert
    {
        public static void AreEqual(IEnumerable expected, IEnumerable actual, string message = null,
            params object[] args) =>
            Assert.AreEqual(expected, actual, message);
        public static void AreNotEqual(IEnumerable expected, IEnumerable actual, string message = null,
            params object[] args) =>
            Assert.AreNotEqual(expected, actual, message);
        public static void AreEquivalent(IEnumerable expected, IEnumerable actual, string message = null,
            params object[] args) =>
            Assert.That(actual, Is.EquivalentTo(expected), message);
        public static void Contains(IEnumerable collection, object actual, string message = null,
            params object[] args) =>
            Assert.That(collection, Does.Contain(actual), message);
        public static void DoesNotContain(IEnumerable collection, object actual, string message = null,
            params object[] args) =>
            Assert.That(collection, Does.Not.Contain(actual), message);
        public static void IsEmpty(IEnumerable collection, string message = null, params object[] args) =>
            Assert.IsEmpty(collection, message);
        public static void IsNotEmpty(IEnumerable collection, string message = null, params object[] args) =>
            Assert.IsNotEmpty(collection, message);
    }

    public static class StringAssert
    {
        public static void Contains(string expected, string actual, string message = null, params object[] args) =>
            Assert.That(actual, Does.Contain(expected), message);
        public static void StartsWith(string expected, string actual, string message = null, params object[] args) =>
            Assert.That(actual, Does.StartWith(expected), message);
        public static void EndsWith(string expected, string actual, string message = null, params object[] args) =>
            Assert.That(actual, Does.EndWith(expected), message);
    }
}

namespace NUnit.Framework.Legacy
{
    public class ClassicAssert : Assert;
}
