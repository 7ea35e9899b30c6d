using System;
using System.Linq;

namespace NUnit.Framework;

[AttributeUsage(AttributeTargets.Class, AllowMultiple = true)]
public class TestFixtureAttribute : Attribute
{
    public Type TestOf { get; set; }
    public string Description { get; set; }
    public string Category { get; set; }
}

public class TestAttribute : Attribute
{
    public string Description { get; set; }
    public object ExpectedResult { get; set; }
}

[AttributeUsage(AttributeTargets.Method, AllowMultiple = true)]
public class TestCaseAttribute(params object[] arguments) : Attribute
{
    public object[] Arguments => arguments ?? [null];
    public object ExpectedResult { get; set; }
    public string TestName { get; set; }
    public string Description { get; set; }
    public string Ignore { get; set; }
}

[AttributeUsage(AttributeTargets.Method, AllowMultiple = true)]
public class TestCaseSourceAttribute(Type sourceType, string sourceName = null) : Attribute
{
    public TestCaseSourceAttribute(string sourceName) : this(null, sourceName) { }

    public Type MemberType => sourceType;
    public string MemberName => sourceName;
}

public class TestCaseData(params object[] arguments)
{
    public object[] Arguments => arguments ?? [null];
    public object ExpectedResult { get; private set; }

    public TestCaseData SetName(string name) => this;
    public TestCaseData SetDescription(string description) => this;

    public TestCaseData Returns(object result)
    {
        ExpectedResult = result;
        return this;
    }
}

public class ValuesAttribute(params object[] values) : Attribute
{
    public object[] Arguments => values;
}

public class RangeAttribute(int from, int to, int step = 1)
    : ValuesAttribute([.. Enumerable.Range(0, (to - from) / step + 1).Select(at => from + at * step)]);

[AttributeUsage(AttributeTargets.Parameter)]
public class ValueSourceAttribute(Type sourceType, string sourceName) : TestCaseSourceAttribute(sourceType, sourceName)
{
    public ValueSourceAttribute(string sourceName) : this(null, sourceName) { }
}

public class ExpectedExceptionAttribute(Type exceptionType) : Attribute
{
    public Type Expected => exceptionType;
}

public class IgnoreAttribute(string reason = "") : Attribute
{
    public string Skip => reason;
}

public class ExplicitAttribute(string reason = "") : IgnoreAttribute(reason);

[AttributeUsage(AttributeTargets.All, AllowMultiple = true)]
public class CategoryAttribute(string name) : Attribute;

public class DescriptionAttribute(string description) : Attribute;

public class SetUpAttribute : Attribute;

public class TearDownAttribute : Attribute;

public class OneTimeSetUpAttribute : Attribute;

public class OneTimeTearDownAttribute : Attribute;

public class TestFixtureSetUpAttribute : OneTimeSetUpAttribute;

public class TestFixtureTearDownAttribute : OneTimeTearDownAttribute;

// These change nothing that is measured.
public enum ParallelScope { None, Self, Children, Fixtures, All }

public class ParallelizableAttribute(ParallelScope scope = default) : Attribute;

public class NonParallelizableAttribute : Attribute;

public class CombinatorialAttribute : Attribute;

public class TestOfAttribute(Type type) : Attribute;

public class TimeoutAttribute(int milliseconds) : Attribute;

public class RepeatAttribute(int count) : Attribute;

public class SetCultureAttribute(string culture) : Attribute;
