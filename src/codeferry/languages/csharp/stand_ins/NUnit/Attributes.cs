using System;

namespace NUnit.Framework;

public class TestFixtureAttribute : Attribute
{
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
