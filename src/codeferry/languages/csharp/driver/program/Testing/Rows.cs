using System.Collections;
using System.Reflection;
using Codeferry.Values;

namespace Codeferry.Testing;

/// <summary>One call of a test method. `Expected` is what an NUnit test says that it returns.</summary>
record Row(object?[] Arguments, object? Expected = null, string? Skip = null);

/// <summary>Reads the attributes of xUnit, NUnit and MSTest, by the names that our stand-ins give them.</summary>
static class Rows
{
    const BindingFlags Statics =
        BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Static | BindingFlags.FlattenHierarchy;

    public static bool IsTest(MethodInfo method) => Marks(method, "Fact", "Test", "TestCase", "TestCaseSource").Any();

    public static IEnumerable<Attribute> Marks(ICustomAttributeProvider member, params string[] names) =>
        member.GetCustomAttributes(true).OfType<Attribute>()
        .Where(mark => Heap.Lineage(mark.GetType())
            .Any(type => type.Assembly.IsCollectible && names.Contains(type.Name.Replace("Attribute", ""))));

    public static string? Skip(MethodInfo method) =>
        Marks(method, "Fact", "Ignore").Concat(Marks(method.ReflectedType!, "Ignore"))
            .Select(mark => Read<string>(mark, "Skip")).FirstOrDefault(reason => reason != null);

    public static Type? ExpectedError(MethodInfo method) =>
        Marks(method, "ExpectedException").Select(mark => Read<Type>(mark, "Expected")).FirstOrDefault();

    public static List<Row> Of(MethodInfo method)
    {
        List<Row> rows =
        [
            .. Marks(method, "InlineData", "TestCase").Select(Described),
            .. Marks(method, "MemberData", "ClassData", "TestCaseSource")
                .SelectMany(mark => Source(mark, method.ReflectedType!)).Select(item => Given(item, method)),
        ];
        var expected = Marks(method, "Test").Select(mark => Read<object>(mark, "ExpectedResult")).FirstOrDefault();
        return rows.Count > 0 ? rows
            : [.. Combinations(method.GetParameters()).Select(arguments => new Row(arguments, expected))];
    }

    /// <summary>Attributes hold few types, so the frameworks convert what they hold to the parameters' types.</summary>
    public static object?[] Fitted(object?[] arguments, ParameterInfo[] parameters) =>
        [.. parameters.Select((parameter, index) =>
    {
        var type = parameter.ParameterType;
        bool gathers = parameter.IsDefined(typeof(ParamArrayAttribute))
            && !(arguments.Length == index + 1 && Decoder.Fits(arguments[index], type));
        bool spread = parameters.Length == 1 && type.IsArray && arguments.Length != 1;
        return gathers || spread ? Gathered(arguments[index..], type.GetElementType()!)
            : index < arguments.Length ? Converted(arguments[index], type) : parameter.DefaultValue;
    })];

    static Array Gathered(object?[] items, Type element)
    {
        var array = Array.CreateInstance(element, items.Length);
        foreach (var (index, item) in items.Index())
            array.SetValue(Converted(item, element), index);
        return array;
    }

    static object? Converted(object? value, Type wanted) =>
        value is IConvertible && !wanted.IsInstanceOfType(value)
            && (Nullable.GetUnderlyingType(wanted) ?? wanted) is var type
            ? type.IsEnum ? Enum.ToObject(type, value) : Convert.ChangeType(value, type)
            : value;

    static Row Described(object data) =>
        new(Read<object?[]>(data, "Arguments")!, Read<object>(data, "ExpectedResult"),
            Read<string>(data, "Skip") ?? Read<string>(data, "Ignore"));

    static Row Given(object? item, MethodInfo method) =>
        item?.GetType().Name == "TestCaseData" ? Described(item)
        : item is object?[] arguments && (item.GetType() == typeof(object[]) || method.GetParameters().Length > 1)
            ? new(arguments) : new([item]);

    static IEnumerable<object?> Source(Attribute mark, Type testClass)
    {
        var type = Read<Type>(mark, "MemberType") ?? testClass;
        object? items = Read<string>(mark, "MemberName") is not { } name ? Activator.CreateInstance(type)
            : type.GetMember(name, Statics)[0] switch
        {
            FieldInfo field => field.GetValue(null),
            PropertyInfo property => property.GetValue(null),
            var method => ((MethodInfo)method).Invoke(null, Read<object[]>(mark, "Parameters")),
        };
        return ((IEnumerable)items!).Cast<object?>();
    }

    static IEnumerable<object?[]> Combinations(ParameterInfo[] parameters) =>
        parameters is not [var first, .. var rest] ? [[]]
        : Values(first).SelectMany(value => Combinations(rest).Select(others => (object?[])[value, .. others]));

    static IEnumerable<object?> Values(ParameterInfo parameter) =>
        Marks(parameter, "ValueSource").FirstOrDefault() is { } source ? Source(source, parameter.Member.ReflectedType!)
        : Marks(parameter, "Values").Select(mark => Read<object?[]>(mark, "Arguments"))
            .FirstOrDefault() is { Length: > 0 } given ? given
        : parameter.ParameterType.IsEnum ? Enum.GetValues(parameter.ParameterType).Cast<object?>() : [true, false];

    static T? Read<T>(object holder, string property) where T : class =>
        holder.GetType().GetProperty(property)?.GetValue(holder) as T;
}
