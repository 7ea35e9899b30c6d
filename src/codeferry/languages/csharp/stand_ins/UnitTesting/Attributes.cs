using System;

namespace Microsoft.VisualStudio.TestTools.UnitTesting
{
    public class TestClassAttribute : Attribute;

    public class TestMethodAttribute(string displayName = null) : Marks.FactAttribute;

    public class DataTestMethodAttribute : TestMethodAttribute;

    [AttributeUsage(AttributeTargets.Method, AllowMultiple = true)]
    public class DataRowAttribute(params object[] data) : Marks.InlineDataAttribute
    {
        public object[] Arguments => data ?? [null];
        public string DisplayName { get; set; }
    }

    public enum DynamicDataSourceType { Property, Method }

    public class DynamicDataAttribute(string name, DynamicDataSourceType kind = default) : Marks.MemberDataAttribute
    {
        public string MemberName => name;
    }

    public class ExpectedExceptionAttribute(Type exceptionType, string message = null) : Attribute
    {
        public Type Expected => exceptionType;
    }

    public class IgnoreAttribute(string reason = "") : Attribute
    {
        public string Skip => reason;
    }

    public class TestInitializeAttribute : Marks.SetUpAttribute;

    public class TestCleanupAttribute : Marks.TearDownAttribute;

    [AttributeUsage(AttributeTargets.All, AllowMultiple = true)]
    public class TestCategoryAttribute(string name) : Attribute;

    public class DescriptionAttribute(string description) : Attribute;

    public class TimeoutAttribute(int milliseconds) : Attribute;
}

// The driver knows marks by these names.
namespace Microsoft.VisualStudio.TestTools.UnitTesting.Marks
{
    public abstract class FactAttribute : Attribute;

    public abstract class InlineDataAttribute : Attribute;

    public abstract class MemberDataAttribute : Attribute;

    public abstract class SetUpAttribute : Attribute;

    public abstract class TearDownAttribute : Attribute;
}
