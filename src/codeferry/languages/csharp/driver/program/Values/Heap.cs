using System.Reflection;
using System.Runtime.Loader;
using System.Text.RegularExpressions;
using Codeferry.Building;
using Codeferry.Probes;

namespace Codeferry.Values;

/// <summary>One loaded copy of the project: its types and fields by the pivot's names, and its constants.</summary>
sealed class Heap(Build build, Dictionary<string, string> libraryTypes)
{
    public const BindingFlags Declared = BindingFlags.Public | BindingFlags.NonPublic
        | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly;

    static readonly Type[] UsualArguments = [typeof(object), typeof(int), typeof(string)];

    readonly Dictionary<object, string> constants = new(ReferenceEqualityComparer.Instance);
    readonly Dictionary<Type, Dictionary<string, FieldInfo>> fields = [];
    readonly Dictionary<Type, string?> ids = [];
    readonly Dictionary<string, Type?> found = [];
    ILookup<string, Type>? helpers;

    /// <summary>An original has them, and a translation does not.</summary>
    public bool HasProbes => build.Probes != null;

    public Catalogue Catalogue => build.Catalogue;
    public Assembly Assembly { get; } =
        new AssemblyLoadContext(null, isCollectible: true).LoadFromStream(new MemoryStream(build.Image));

    /// <summary>Null for a type that the pivot does not declare.</summary>
    public string? IdOf(Type type) =>
        ids.TryGetValue(type, out string? id) ? id
            : ids[type] = type.Assembly == Assembly ? Catalogue.TypeId(Catalogue.NameOf(type)) : null;

    public string NameOf(Type type) =>
        type.IsArray ? NameOf(type.GetElementType()!) + string.Concat(Enumerable.Repeat("[]", type.GetArrayRank()))
        : Nullable.GetUnderlyingType(type) is { } inner ? NameOf(inner) + "?" : Known(type).FirstOrDefault()
            ?? Catalogue.NameOf(type);

    /// <summary>The kinds of exception that a class stands for, nearest first.</summary>
    public List<string> Kinds(Type thrown) =>
        [.. Lineage(thrown).SkipLast(1).SelectMany(Known).Append("error").Distinct()];

    public Type? Find(string name) => found.TryGetValue(name, out var type) ? type : found[name] = Search(name);

    /// <summary>
    /// A class of the support code that a translation has, by its name without the number of its type parameters.
    /// </summary>
    public Type? Helper(string name) => (helpers ??= Assembly.GetTypes()
        .Where(type => type.DeclaringType?.Name == "Support")
        .ToLookup(type => type.Name.Split('`')[0]))[name].FirstOrDefault();

    public FieldInfo? Field(string id) =>
        Catalogue.Field(id) is { } entry && Assembly.GetType(entry.Owner) is { } owner
            ? Field(Closed(owner), entry.Name) : null;

    /// <summary>An object's fields by id, those of its bases first.</summary>
    public Dictionary<string, FieldInfo> FieldsOf(Type type) =>
        fields.TryGetValue(type, out var known) ? known : fields[type] = Lineage(type).Reverse()
        .SelectMany(owner =>
            Catalogue.FieldsOf(Catalogue.NameOf(owner)).Select(entry => (entry.Id, Field: Field(owner, entry.Name))))
        .Where(each => each.Field is { IsStatic: false })
        .ToDictionary(each => each.Id, each => each.Field!);

    public void AddConstant(string id, object? value)
    {
        if (value != null && (Containers.HasIdentity(value) || Containers.IsOwnCollection(value)))
            constants.TryAdd(value, id);
    }

    /// <summary>The id of the field that holds this very object, or null.</summary>
    public string? Constant(object value) => value is Enum member
        ? Catalogue.FieldsOf(Catalogue.NameOf(value.GetType()))
            .FirstOrDefault(field => field.Name == member.ToString() && IdOf(value.GetType()) != null)?.Id
        : constants.GetValueOrDefault(value);

    public static IEnumerable<Type> Lineage(Type? type)
    {
        for (; type != null; type = type.BaseType)
            yield return type;
    }

    public static Type Closed(Type type) =>
        type.IsGenericTypeDefinition ? Closed(type.GetGenericArguments().Length, type.MakeGenericType) : type;

    /// <summary>
    /// Cases do not say what a type parameter stands for, so it gets the widest type that its constraints allow.
    /// </summary>
    public static T Closed<T>(int arity, Func<Type[], T> close)
    {
        foreach (var argument in UsualArguments)
        {
            try
            {
                return close([.. Enumerable.Repeat(argument, arity)]);
            }
            catch (ArgumentException)
            {
                // The constraints refuse it.
            }
        }
        throw Stop.Voided("no usual type meets its constraints");
    }

    static FieldInfo? Field(Type owner, string name) =>
        owner.GetField(name, Declared) ?? owner.GetField($"<{name}>k__BackingField", Declared)
            ?? owner.GetField($"<{name}>P", Declared);

    /// <summary>One class may stand for several of the pivot's types.</summary>
    public string[] Known(Type type) => IdOf(type) is { } id ? [id]
        : libraryTypes.GetValueOrDefault(Regex.Replace(Catalogue.NameOf(type), @"`\d+|.*[.+](?=Support\+)", "")
            .Replace('+', '.'))?.Split() ?? [];

    Type? Search(string name)
    {
        if (name.EndsWith("[]"))
            return Find(name[..^2])?.MakeArrayType();
        if (name.EndsWith('?'))
            return Find(name[..^1]) is { IsValueType: true } inner ? typeof(Nullable<>).MakeGenericType(inner)
                : Find(name[..^1]);
        if (Catalogue.Types.TryGetValue(name, out string? own))
            return Assembly.GetType(own);
        return libraryTypes.Where(row => row.Value.Split().Contains(name))
            .OrderBy(row => Array.IndexOf(row.Value.Split(), name)).Select(row => row.Key).Append(name)
            .Select(each => Assembly.GetType(each) ?? Helper(each.Replace("Support.", ""))
                ?? typeof(object).Assembly.GetType(each)
                ?? typeof(System.Numerics.BigInteger).Assembly.GetType(each))
            .FirstOrDefault(type => type != null);
    }
}
