using System;
using System.Collections;
using System.Collections.Generic;

namespace Xunit
{
    public class FactAttribute : Attribute
    {
        public virtual string DisplayName { get; set; }
        public virtual string Skip { get; set; }
        public virtual int Timeout { get; set; }
    }

    public class TheoryAttribute : FactAttribute;

    [AttributeUsage(AttributeTargets.Method, AllowMultiple = true)]
    public sealed class InlineDataAttribute(params object[] data) : Attribute
    {
        public object[] Arguments => data ?? [null];
        public string Skip { get; set; }
    }

    [AttributeUsage(AttributeTargets.Method, AllowMultiple = true)]
    public sealed class MemberDataAttribute(string memberName, params object[] parameters) : Attribute
    {
        public string MemberName => memberName;
        public object[] Parameters => parameters;
        public Type MemberType { get; set; }
        public bool DisableDiscoveryEnumeration { get; set; }
    }

    [AttributeUsage(AttributeTargets.Method, AllowMultiple = true)]
    public sealed class ClassDataAttribute(Type @class) : Attribute
    {
        public Type MemberType => @class;
    }

    [AttributeUsage(AttributeTargets.All, AllowMultiple = true)]
    public sealed class TraitAttribute(string name, string value) : Attribute;

    public sealed class CollectionAttribute(string name) : Attribute;

    public interface IClassFixture<TFixture> where TFixture : class;

    public abstract class TheoryData : IEnumerable<object[]>
    {
        readonly List<object[]> rows = [];

        protected void AddRow(params object[] values) => rows.Add(values);
        public IEnumerator<object[]> GetEnumerator() => rows.GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }

    public class TheoryData<T1> : TheoryData
    {
        public void Add(T1 first) => AddRow([first]);
    }

    public class TheoryData<T1, T2> : TheoryData
    {
        public void Add(T1 first, T2 second) => AddRow(first, second);
    }

    public class TheoryData<T1, T2, T3> : TheoryData
    {
        public void Add(T1 first, T2 second, T3 third) => AddRow(first, second, third);
    }

    public class TheoryData<T1, T2, T3, T4> : TheoryData
    {
        public void Add(T1 first, T2 second, T3 third, T4 fourth) => AddRow(first, second, third, fourth);
    }
}

namespace Xunit.Abstractions
{
    public interface ITestOutputHelper
    {
        void WriteLine(string message) { }
        void WriteLine(string format, params object[] args) { }
    }

    public sealed class TestOutputHelper : ITestOutputHelper;
}

namespace Xunit.Extensions { }
